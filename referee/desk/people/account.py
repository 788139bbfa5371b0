"""What a person settles for all his games: his name, his address, the form of his mail, and whether he wants any."""

from referee.desk import hooks
from referee.desk.context import Context
from referee.desk.games import outgoing
from referee.desk.games.stored_game import seats_of
from referee.desk.intake.commands import Rank, command
from referee.desk.intake.confirmations import HeldRequest, approach, hold
from referee.desk.intake.reply_tokens import MOST_RENEWALS
from referee.desk.people.names import LONGEST_NAME, as_name, is_free
from referee.desk.request import MailRefused, Request
from referee.mail.parse.headers import is_address


@command("name NAME", r"name (.+)", Rank.FIRST, free_text=True, everyday=True)
def name(visit: Request, text: str) -> None:
    if len(text) > LONGEST_NAME or not as_name(text):
        raise MailRefused("account.bad_name", longest=LONGEST_NAME)
    visit.person.name, visit.person.named = as_name(text), True
    visit.person.name = as_name(visit.person.shown)  # anyone may find him by it, so it holds no address
    if not is_free(visit.errand, visit.person):
        raise MailRefused("account.name_taken", name=visit.person.shown)
    visit.notice("account.named", name=visit.person.name)


@command("text only", r"(text[ -]only|plain text)", Rank.FIRST, everyday=True)
@command("html", "()html", Rank.FIRST)
def form_of_mail(visit: Request, plain: str) -> None:
    visit.person.html = not plain
    visit.notice("account.form", html=not plain)


@command("stop", "stop|unsubscribe", Rank.FIRST, proof=False, everyday=True)
def stop(visit: Request) -> None:
    visit.errand.enrol(visit.letter.sender).stopped = True
    visit.notice("account.stopped")


@command("start", rank=Rank.FIRST, everyday=True)
def start(visit: Request) -> None:
    visit.person.stopped = False
    visit.notice("account.started")


@command("new mark", rank=Rank.FIRST, in_game=True, everyday=True)
def new_mark(visit: Request) -> None:
    if visit.seated.state.renewals >= MOST_RENEWALS // 2:  # the rest are kept for changes of address
        raise MailRefused("account.no_more_marks")
    visit.seated.renew_mark()
    visit.notice("account.new_mark")
    visit.show_report = True


@command("change address ADDRESS", r"change address:? (?:to )?<?(\S+?)>?", everyday=True)
def change_address(visit: Request, new: str) -> None:
    """The old address confirms even a marked request: a stolen mark must not carry off all his games."""
    errand, old, new = visit.errand, visit.letter.sender, new.lower()
    if not is_address(new) or new == old:
        raise MailRefused("account.bad_address")
    _check_move(errand, old, new)
    if visit.confirmed:
        approach(visit, new)
        hold(errand, new, [errand.words("account.confirm_new", old=old)], HeldRequest(moving_from=old))
        visit.notice("account.asked_new", new=new)
    else:
        hold(errand, old, [errand.words("account.confirm_old", new=new)], HeldRequest(lines=(f"change address {new}",)))
        visit.answered = True


def _check_move(errand: Context, old: str, new: str) -> None:
    shared = any(other.address == new for seat in seats_of(errand, old) for other in seat.others)
    if shared or errand.house.host in (old, new):  # the others were told at the start whether the host plays
        raise MailRefused("account.cannot_move", shared=shared)


def move(visit: Request, old: str) -> None:
    """Both addresses have confirmed."""
    errand, new = visit.errand, visit.person
    _check_move(errand, old, new.address)
    was = errand.enrol(old)
    if was.named or not new.named:
        new.name, new.named, was.named = was.name, was.named, False
    for setting in "html", "away_until", "vacation_year", "vacation_days":
        setattr(new, setting, getattr(was, setting))
    new.member, was.member = new.member or was.member, False
    for seat in seats_of(errand, old, live_only=False):
        seat.row.address = new.address
        seat.renew_mark()
        if seat.row.live:
            outgoing.repeat(seat, "info", [errand.words("account.new_mark")])
    for carry_over in hooks.MOVERS:
        carry_over(errand, old, new.address)
    errand.write(old, "info", [errand.words("account.moved", new=new.address)])
    visit.notice("account.moved", new=new.address)
