"""What a person settles for all his games: his name, his address, the form of his mail, and whether he wants any."""

from referee.desk import mailer
from referee.desk.context import Context
from referee.desk.games import outgoing
from referee.desk.games.stored_game import seats_of
from referee.desk.intake.commands import Rank, command
from referee.desk.intake.confirmations import HeldRequest, check_may_contact, hold
from referee.desk.intake.reply_tokens import MOST_RENEWALS
from referee.desk.people import personal_tokens
from referee.desk.people.names import LONGEST_NAME, PickedNames, as_name
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.mail.parse.headers import normal_address


@command("name NAME", r"name (.+)", Rank.FIRST, free_text=True, everyday=True)
def name(request: Request, text: str) -> None:
    if len(text) > LONGEST_NAME or not as_name(text):
        raise MailRefused("account.bad_name", longest=LONGEST_NAME)
    request.person.name, request.person.named = as_name(text), True
    request.person.name = as_name(request.person.shown)  # anyone may find him by it, so it holds no address
    if not PickedNames(request.context, but=request.person.address).is_free(request.person.shown):
        raise MailRefused("account.name_taken", name=request.person.shown)
    request.reply.notice("account.named", name=request.person.name)


@command("html", "()html", Rank.FIRST)
@command("text only", r"(text[ -]only|plain text)", Rank.FIRST, everyday=True)
def form_of_mail(request: Request, plain: str) -> None:
    request.person.html = not plain
    request.reply.notice("account.form", html=not plain)


@command("report brief", "()(?:report:? brief|brief reports?)", Rank.FIRST, everyday=True)
@command("report full", "(report:? full|full reports?)", Rank.FIRST, everyday=True)
def length_of_reports(request: Request, full: str) -> None:
    request.person.full_reports = bool(full)
    request.reply.notice("account.reports", full=bool(full))
    request.reply.show_report = bool(request.seat)


@command("stop", "stop|unsubscribe", Rank.FIRST, proof=False, everyday=True)
def stop(request: Request) -> None:
    request.context.enrol(request.letter.sender).stopped = True
    request.reply.notice("account.stopped")


@command("start", rank=Rank.FIRST, everyday=True)
def start(request: Request) -> None:
    request.person.stopped = False
    request.reply.notice("account.started")


@command("new mark", rank=Rank.FIRST, everyday=True)
def new_mark(request: Request) -> None:
    """Renew the token of the game whose mail he answers, or else that of all his other mail."""
    request.take("new")
    if not request.seat:
        if personal_tokens.renewals(request.context, request.letter.sender) >= MOST_RENEWALS:
            raise MailRefused("account.no_more_marks")
        personal_tokens.renew(request.context, request.letter.sender)
        request.reply.notice("account.new_personal_mark")
        return
    if request.seated.state.renewals >= MOST_RENEWALS // 2:  # the rest are kept for changes of address
        raise MailRefused("account.no_more_marks")
    request.seated.renew_token()
    request.reply.notice("account.new_mark")
    request.reply.show_report = True


@command("change address ADDRESS", r"change address:? (?:to )?<?(\S+?)>?", everyday=True)
def change_address(request: Request, new: str) -> None:
    """Ask both addresses to confirm. The old one must even with a token, so that a thief cannot take all his games."""
    context, old, new = request.context, request.letter.sender, normal_address(new)
    if not new or new == old:
        raise MailRefused("account.bad_address")
    _check_move(context, old, new)
    if request.confirmed:
        check_may_contact(request, new)
        hold(context, new, [context.words("account.confirm_new", old=old)], HeldRequest(moving_from=old))
        request.reply.notice("account.asked_new", new=new)
    else:
        hold(
            context, old, [context.words("account.confirm_old", new=new)], HeldRequest(lines=(f"change address {new}",))
        )
        request.reply.answered = True


def _check_move(context: Context, old: str, new: str) -> None:
    shared = any(other.address == new for seat in seats_of(context, old) for other in seat.others)
    if shared or context.config.host in (old, new):  # the others were told at the start whether the host plays
        raise MailRefused("account.cannot_move", shared=shared)
    if context.config.owns_mailbox(new):
        raise MailRefused("invitations.own_mailbox")


def move(request: Request, old: str) -> None:
    """Move his games and settings from the old address to the sender's, once both have confirmed."""
    context, new = request.context, request.person
    _check_move(context, old, new.address)
    was = context.enrol(old)
    if was.named or not new.named:
        new.name, new.named, was.named = was.name, was.named, False
    for setting in "html", "full_reports", "away_until", "vacation_year", "vacation_days":
        setattr(new, setting, getattr(was, setting))
    new.member, was.member = new.member or was.member, False
    for seat in seats_of(context, old, live_only=False):
        seat.row.address = new.address
        seat.renew_token()
        if seat.row.live:
            outgoing.repeat(seat, "info", [context.words("account.new_mark")])
    for carry_over in context.services.hooks.on_address_change:
        carry_over(context, old, new.address)
    mailer.write(context, old, "info", [context.words("account.moved", new=new.address)])
    request.reply.notice("account.moved", new=new.address)
