"""Mail to a seat: always to its own address, with its token, and referring to the mails before it."""

from collections.abc import Sequence

from referee.desk import mailer
from referee.desk.games.protocol import MailBody
from referee.desk.games.stored_game import Seat
from referee.desk.intake import quote_check
from referee.desk.reply import OrdersOutcome
from referee.mail.message import Attachment, OutgoingMail

LONGEST_SUBJECT = 240  # Outlook cuts a subject at 255 characters, and the token is at its end


def tell(seat: Seat, paragraphs: Sequence[str], status: str = "info", attachments: Sequence[Attachment] = ()) -> None:
    """Send a mail that is not a new report."""
    send(seat, status, plain(seat, paragraphs), attachments)


def tell_others(seat: Seat, key: str, **values: object) -> None:
    for other in seat.others:
        if other.state.accepted:
            tell(other, [seat.game.context.words(key, name=seat.name, **values)])


def announce(seat: Seat, status: str, paragraphs: Sequence[str], attachments: Sequence[Attachment] = ()) -> None:
    """Send a new report that has no table to show."""
    seat.state.reports += 1
    send(seat, status, plain(seat, paragraphs), attachments, new_report=True)


def repeat(
    seat: Seat, status: str, notices: Sequence[str], outcome: OrdersOutcome | None = None, *, whole: bool = True
) -> None:
    """Send his current report again, brought up to date. Unless `whole`, leave out the story that he has read."""
    if seat.game.play.has_report:
        first = seat.state.shown[0 if whole else 1]
        send(seat, status, seat.game.play.report(seat.number, notices, outcome, first), ())
    else:
        tell(seat, [*notices, standing(seat)], status)


def send_audit_file(seat: Seat, notices: Sequence[str]) -> None:
    game = seat.game
    file = game.audit_file(seat.number)
    text = game.context.words(game.play.audit_note, file=file.name, over=game.log.tip.over)
    how, page = mailer.offer_check_page(game.context)
    command = game.context.words("help.check_command", file=file.name)
    tell(seat, [*notices, text, how, command, game.log.head().text()], attachments=[file, *page])


def standing(seat: Seat) -> str:
    """How the game stands, in a line."""
    return seat.game.play.standing(seat.number)


def plain(seat: Seat, paragraphs: Sequence[str]) -> MailBody:
    return seat.game.context.words.plain("\n\n".join([*paragraphs, *seat.state.news, *seat.state.small_print]))


def subject(seat: Seat, headline: str = "") -> str:
    name = f"{seat.game.state.title} [{seat.token.text(seat.game.context.tx.keys)}]"
    headline = headline[: max(LONGEST_SUBJECT - len(name), 0)]
    return f"{headline} - {name}" if headline else name


def link_target(seat: Seat) -> tuple[str, str]:
    """The address and subject of a mailto link. Its mail answers none, so one of them must have the report's number."""
    context, number = seat.game.context, seat.state.reports
    token = seat.token.text(context.tx.keys)
    address = mailer.reply_address(context, token, number)
    return address, subject(seat) if token in address else subject(seat).replace(token, f"{token}-{number}")


def report_number(seat: Seat) -> int:
    """The number that a mail carries if it is no new report. While he waits, an order is meant for his next turn."""
    return seat.state.reports + (seat.game.waiting not in (None, seat))


def send(seat: Seat, status: str, body: MailBody, attachments: Sequence[Attachment], new_report: bool = False) -> None:
    game, context, state = seat.game, seat.game.context, seat.state
    person = context.person(seat.address)
    if person.blocked:
        return
    if state.wants_replay and status != "finished":  # the last report has it anyway
        attachments = [*attachments, *context.services.game_type.replay_files(game, seat.number)]
    if state.wants_page:
        attachments = [*attachments, *context.services.game_type.page_files(game, seat.number)]
    state.wants_replay = state.wants_page = False
    state.notes += not new_report
    state.news, state.small_print = [], []
    token, number = seat.token.text(context.tx.keys), state.reports if new_report else report_number(seat)
    draft = OutgoingMail(
        seat.address,
        subject(seat, body.headline),
        body.text,
        mailer.message_id(context, token, number),
        body.html if person.html else "",
        mailer.reply_address(context, token, number),
        tuple(dict.fromkeys((*state.thread, *mailer.in_reply_to(context, seat.address)))),
        {"X-Referee-Status": status, "X-Referee-Game": game.id, "X-Referee-Turn": str(game.row.turn)},
        tuple(attachments),
        body.headline,
    )
    state.thread = [*state.thread[:1], draft.message_id]
    quote_check.keep(seat, body, new_report=new_report)
    starts_clock = status == "your-move" and game.state.days
    mailer.post(context, draft, tag=clock_tag(seat) if starts_clock else "", low=game.solo, lane=game.id)


def clock_tag(seat: Seat) -> str:
    return f"report {seat.state.reports} of seat {seat.number}"
