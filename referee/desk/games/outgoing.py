"""Mail to a seat: always to its own address, with its mark, in its one thread."""

from collections.abc import Sequence

from referee.desk.campaigns import pages
from referee.desk.games import clock
from referee.desk.games.stored_game import Seat
from referee.desk.intake import quote_check
from referee.desk.upfront import dyo_pages
from referee.mail.message import Attachment, OutgoingMail
from referee.play.outcome import Outcome
from referee.reports.inputs import Body, Report
from referee.store.games import OVER


def tell(seat: Seat, paragraphs: Sequence[str], status: str = "info", attachments: Sequence[Attachment] = ()) -> None:
    """Anything but a new report."""
    _send(seat, status, _plain(seat, paragraphs), attachments)


def tell_others(seat: Seat, key: str, **values: object) -> None:
    for other in seat.others:
        if other.state.accepted:
            tell(other, [seat.game.context.words(key, name=seat.name, **values)])


def announce(seat: Seat, status: str, paragraphs: Sequence[str], attachments: Sequence[Attachment] = ()) -> None:
    """A new report with no table to show."""
    seat.state.reports += 1
    _send(seat, status, _plain(seat, paragraphs), attachments, new_report=True)


def report(
    seat: Seat, notices: Sequence[str] = (), outcome: Outcome | None = None, attachments: Sequence[Attachment] = ()
) -> None:
    """A new report, which makes all earlier ones old."""
    game, state = seat.game, seat.state
    state.reports += 1
    state.shown = state.shown[1], game.log.tip.count
    status = "finished" if game.row.phase == OVER else "your-move" if game.waiting is seat else "waiting"
    _send(seat, status, _report(seat, notices, outcome, state.shown[0]), attachments, new_report=True)


def repeat(
    seat: Seat, status: str, notices: Sequence[str], outcome: Outcome | None = None, *, whole: bool = True
) -> None:
    """His current report again, brought up to date. Unless `whole`, without the story that he has read."""
    if seat.game.match:
        _send(seat, status, _report(seat, notices, outcome, seat.state.shown[0 if whole else 1]), ())
    elif seat.game.campaign:
        tell(seat, [*notices, *pages.page(seat, seat.state.shown[0 if whole else 1])], status)
    else:
        tell(seat, [*notices, standing(seat)], status)


def standing(seat: Seat) -> str:
    """How the game stands, in a line."""
    game = seat.game
    if game.state.series:
        return pages.standing(seat)
    awaited = [game.waiting] if game.waiting else [each for each in game.seats if not each.state.accepted]
    names = [each.name for each in awaited]
    disputed = bool(game.state.dispute)
    return game.context.words("game.standing", row=game.row, names=names, yours=seat in awaited, disputed=disputed)


def _plain(seat: Seat, paragraphs: Sequence[str]) -> Body:
    return seat.game.context.reports.plain("\n\n".join([*paragraphs, *seat.state.news, *seat.state.small_print]))


def _report(seat: Seat, notices: Sequence[str], outcome: Outcome | None, first: int) -> Body:
    game, context = seat.game, seat.game.context
    assert game.match
    quote_check.note_own(seat, outcome.ignored if outcome else [])
    events = game.events(seat.number, first)
    if dyo_pages.designing(game):
        ending = filter(None, [clock.in_words(seat), game.log.head().text()])
        return _plain(seat, [*notices, *dyo_pages.news(seat, events), *dyo_pages.page(seat), *ending])
    return context.reports.report(
        Report(
            game=game.id,
            number=seat.state.reports,
            names=[each.name for each in game.seats],
            briefing=game.match.briefing(seat.number),
            events=events,
            head=game.log.head().text(),
            reply_to=context.reply_address(seat.token.text(context.tx.keys), seat.state.reports),
            subject=_subject(seat),
            receipt=game.match.take_receipt(seat.number),
            outcome=outcome,
            notices=_parted([*notices, *seat.state.news, *[standing(seat)] * game.row.paused]),
            footer=_parted(seat.state.small_print),
            clock=clock.in_words(seat),
            sent=context.words("game.moment", when=context.now),
        )
    )


def _parted(texts: Sequence[str]) -> list[str]:
    return [paragraph for text in texts for paragraph in text.split("\n\n")]


def _subject(seat: Seat) -> str:
    return f"{seat.game.state.title} [{seat.token.text(seat.game.context.tx.keys)}]"


def _send(seat: Seat, status: str, body: Body, attachments: Sequence[Attachment], new_report: bool = False) -> None:
    game, context, state = seat.game, seat.game.context, seat.state
    person = context.person(seat.address)
    if person.blocked:
        return
    state.notes += not new_report
    state.news, state.small_print = [], []
    token, number = seat.token.text(context.tx.keys), state.reports if new_report else 0
    draft = OutgoingMail(
        seat.address,
        _subject(seat),
        body.text,
        context.message_id(token, number),
        body.html if person.html else "",
        context.reply_address(token, number),
        tuple(dict.fromkeys((*state.thread, *context.answering(seat.address)))),
        {"X-Referee-Status": status, "X-Referee-Game": game.id, "X-Referee-Turn": str(game.row.turn)},
        tuple(attachments),
    )
    state.thread = [*state.thread[:1], draft.message_id]
    quote_check.keep(seat, body, new_report=new_report)
    starts_clock = status == "your-move" and game.state.days
    context.post(draft, tag=clock_tag(seat) if starts_clock else "", low=game.solo, lane=game.id)


def clock_tag(seat: Seat) -> str:
    return f"report {seat.state.reports} of seat {seat.number}"
