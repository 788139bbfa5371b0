"""Commands that only ask: help, and what the referee knows of his games."""

from pathlib import Path

from jinja2 import TemplateNotFound

from referee.desk.games import outgoing
from referee.desk.games.stored_game import seats_of
from referee.desk.intake.commands import command
from referee.desk.request import Request
from referee.reports.narration import card_settings

HISTORY_TURNS, MOST_TURNS = 6, 40


def page(request: Request, name: str, **values: object) -> str:
    """Empty if there is no such template."""
    try:
        return request.context.templates.render(name, address=request.context.config.address, **values).strip()
    except TemplateNotFound:
        return ""


@command("help TOPIC", r"help(?: (?:on |with )?([a-z]{1,20})(?: orders)?)?\??", proof=False, everyday=True)
def help_(request: Request, topic: str) -> None:
    text = page(request, f"help/{topic.lower() or 'start'}.txt")
    request.notices += [text] if text else []
    pages = request.context.templates.names("help")
    topics = sorted((Path(name).stem for name in pages), key=lambda each: each != "start")
    request.notice("help.topics", unknown="" if text else topic, topics=topics)


@command("games", r"(?:my )?games", proof=False, everyday=True)
def games(request: Request) -> None:
    seats = seats_of(request.context, request.letter.sender)
    request.notice("help.games", games=[(seat.game, outgoing.standing(seat)) for seat in seats])


@command("status", r"status\??", in_game=True)
def status(request: Request) -> None:
    request.show_report = True


@command("history 6", r"history(?: (\d{1,4})(?: turns?)?)?", in_game=True)
def history(request: Request, turns: str) -> None:
    seat = request.seated
    game, count = seat.game, min(max(int(turns or HISTORY_TURNS), 1), MOST_TURNS)
    if not game.match:
        request.show_report = True
        return
    first = game.row.turn - count + 1 if game.row.turn > count else 0
    events, names = game.events(seat.number, turn=first), [each.name for each in game.seats]
    terms = game.match.table.game.terms
    nations, troops = [army.nation for army in terms.armies], [army.troops for army in terms.armies]
    setting = card_settings(terms.scenario, terms.conditions, terms.added())
    story = request.context.reports.story(events, nations, seat.number, names, troops=troops, conditions=setting)
    request.notice("help.history", first=first, chapters=story)


@command("audit", in_game=True)
def audit(request: Request) -> None:
    seat = request.seated

    def send() -> None:
        file = seat.game.audit_file(seat.number)
        key = "help.campaign_audit" if seat.game.state.series else "help.audit"
        text = request.context.words(key, file=file.name, over=seat.game.log.tip.over)
        outgoing.tell(seat, [*request.answer(), text, seat.game.log.head().text()], attachments=[file])

    request.take("audit")
    request.later.append(send)
