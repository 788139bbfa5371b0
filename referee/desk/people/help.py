"""Commands that only ask: help, and what the referee knows of his games."""

from pathlib import Path

from referee.desk.games import outgoing
from referee.desk.games.stored_game import seats_of
from referee.desk.intake.commands import command
from referee.desk.request import Request


@command("help TOPIC", r"help(?: (?:on |with )?([a-z]{1,20})(?: orders)?)?\??", proof=False, everyday=True)
def help_(request: Request, topic: str) -> None:
    text = request.context.words.page(f"help/{topic.lower() or 'start'}.txt", address=request.context.config.address)
    request.reply.notices += [text] if text else []
    pages = request.context.words.templates.names("help")
    topics = sorted((Path(name).stem for name in pages), key=lambda each: each != "start")
    request.reply.notice("help.topics", unknown="" if text else topic, topics=topics)


@command(
    "help TOPIC",
    r"(?:.{0,200}\W)?(?:how (?:(?:do|can) (?:i|we|you)|to) (?:play|start|begin|join|get started)"
    r"(?: a game| here| this| up front| by e?-?mail)*|how does (?:this|it) work)(?:[?.!].*)?",
    name="how do I play",
    applies=lambda request: not request.seat,
    proof=False,
    everyday=True,
)
def how_to_play(request: Request) -> None:
    if not request.confirmed:  # else the confirmation has told him
        help_(request, "")
    elif not request.reply.progress:
        request.reply.notice("intake.no_order", in_game=False, address=request.context.config.address)


@command("games", r"(?:my )?games", proof=False, everyday=True)
def games(request: Request) -> None:
    seats = seats_of(request.context, request.letter.sender)
    request.reply.notice("help.games", games=[(seat.game, outgoing.standing(seat)) for seat in seats])


@command("status", r"status\??", in_game=True)
def status(request: Request) -> None:
    request.reply.show_report = True


@command("audit", in_game=True)
def audit(request: Request) -> None:
    seat = request.seated

    def send() -> None:
        if (job := seat.game.state.job) and seat.game.busy:  # the file is to hold the automatic player's turn
            job.audit_for.append(seat.number)
        else:
            outgoing.send_audit_file(seat, request.reply.take())

    request.take("audit")
    request.later.append(send)
