"""The host's duties about people: admitting, blocking, forgetting, naming deputies, and importing a list."""

from contextlib import suppress

from referee.club.member_csv import BadMemberList, MemberList, read_members
from referee.desk import mailer
from referee.desk.club import ladder_admin, ladder_store
from referee.desk.context import Context
from referee.desk.games import outgoing
from referee.desk.games.stored_game import StoredGame, seats_of
from referee.desk.host import announcements, officers
from referee.desk.intake.confirmations import refuses_mail
from referee.desk.recovery import incidents
from referee.desk.reply import MailRefused
from referee.mail.parse.headers import is_address
from referee.store import people
from referee.store.community import acts, guests
from referee.store.community.acts import DueAnnouncement
from referee.store.community.guests import GuestRole
from referee.store.games import OVER

FORGOTTEN = "(forgotten)"  # in the log of acts


def _check_not_ours(context: Context, address: str) -> None:
    if context.config.is_ours(address):
        raise MailRefused("host.own_address", address=address)


def check_impartial(context: Context, address: str) -> None:
    """By mail, nobody shuts out an officer, or his own opponent, whose game he would win on time or make void."""
    if not context.sender:
        return
    if officers.is_officer(context, address):
        raise MailRefused("host.an_officer", address=address)
    for seat in seats_of(context, address):
        if seat.state.accepted and officers.plays_in(seat.game, context.sender):
            raise MailRefused("host.own_opponent", address=address, game=seat.game.id)


def check_may_forget(context: Context, address: str) -> None:
    """The games in which a substitute took his seat are erased too, so those must not be the officer's own either."""
    check_impartial(context, address)
    for row in guests.of_person(context.tx.session, address, GuestRole.FORMER_PLAYER) if context.sender else ():
        game = StoredGame.find(context, row.game)
        if game and game.row.phase != OVER and officers.plays_in(game, context.sender):
            raise MailRefused("host.former_player", address=address, game=game.id)


def admit(context: Context, address: str) -> str:
    _check_not_ours(context, address)
    person = context.enrol(address)
    if not person.member:
        person.member = True
        officers.log_act(context, "admit", address=address)
        announcements.welcome(context, [address])
    return context.words("host.admitted", address=address, blocked=person.blocked)


def dismiss(context: Context, address: str) -> str:
    if not context.person(address).member:
        raise MailRefused("host.is_not", address=address, what="a member", mail=context.by_mail)
    context.person(address).member = False
    officers.log_act(context, "dismiss", address=address)
    ladder_store.tell(context, address, [context.words("host.you_are_dismissed")])
    return context.words("host.dismissed", address=address)


def block(context: Context, address: str) -> str:
    check_impartial(context, address)
    person = context.enrol(address)
    if not person.blocked:
        ladder_store.tell(context, address, [context.words("host.you_are_blocked")])
        person.blocked = True
        _tell_opponents(context, address, "host.opponent_blocked")
        officers.log_act(context, "block", address=address)
    return context.words("host.blocked", address=address)


def unblock(context: Context, address: str) -> str:
    if not context.person(address).blocked:
        raise MailRefused("host.is_not", address=address, what="blocked", mail=context.by_mail)
    context.person(address).blocked = False
    ladder_store.tell(context, address, [context.words("host.you_are_unblocked")])
    _tell_opponents(context, address, "host.opponent_unblocked")
    officers.log_act(context, "unblock", address=address)
    return context.words("host.unblocked", address=address)


def _tell_opponents(context: Context, address: str, key: str) -> None:
    for seat in seats_of(context, address):
        outgoing.tell_others(seat, key)


def forget(context: Context, address: str) -> int:
    """Returns how many games were erased with him."""
    check_may_forget(context, address)
    count = incidents.forget(context, address)
    officers.log_act(context, "forget", address=FORGOTTEN)
    return count


def set_deputy(context: Context, address: str, appointed: bool) -> str:
    """Only the host names a deputy. A deputy may step down."""
    if officers.acting(context) != context.config.host and (appointed or address != context.sender):
        raise MailRefused("host.host_only")
    _check_not_ours(context, address)
    if appointed and (address == context.config.host or refuses_mail(context, address)):
        raise MailRefused("host.cannot_be_deputy", address=address, host=address == context.config.host)
    if not (appointed or context.person(address).deputy):
        raise MailRefused("host.is_not", address=address, what="a deputy", mail=context.by_mail)
    person = context.enrol(address)
    if person.deputy != appointed:
        person.deputy = appointed
        officers.log_act(context, "deputy" if appointed else "remove deputy", address=address)
        told = context.words("host.you_are_deputy", appointed=appointed)
        if address != context.sender and not refuses_mail(context, address):
            mailer.write(context, address, "info", [told])
    return list_deputies(context)


def list_deputies(context: Context) -> str:
    return context.words("host.deputies", addresses=[each.address for each in people.deputies(context.tx.session)])


class _OnlyChecked(Exception):
    """Takes back an import."""


def import_list(context: Context, content: bytes, *, closes: bool, check: bool) -> str:
    """Make members of all in a spreadsheet. `closes` says whether the club is then for members only."""
    try:
        members = read_members(content, is_address)
    except BadMemberList as fault:
        raise MailRefused("ladder_admin.bad_list", fault=str(fault)) from None
    with suppress(_OnlyChecked), context.all_or_nothing():
        said = _import(context, members, closes, check)
        if check:
            raise _OnlyChecked
    return said


def _import(context: Context, members: MemberList, closes: bool, check: bool) -> str:
    context.load_people(entry.address for entry in members.entries)
    new = [entry.address for entry in members.entries if not context.person(entry.address).member]
    remarks = ladder_admin.import_roll(context, members.entries)
    ladder_store.close_club(context)
    officers.log_act(context, "import", f"{len(members.entries)} members")
    welcomed = new if announcements.welcome_text(context) else []
    announcements.welcome(context, welcomed)
    access = context.words("ladder_admin.access", closed=closes, mail=context.by_mail)
    counts = context.words("ladder_admin.imported", entries=members.entries, check=check, welcomed=len(welcomed))
    return "\n".join([*members.notes, *remarks, ladder_admin.summary(context), access, counts])


def erase_from_log(context: Context, address: str) -> None:
    acts.rename(context.tx.session, address, FORGOTTEN)
    for due in acts.due_to(context.tx.session, address):
        context.tx.session.delete(due)


def change_address(context: Context, old: str, new: str) -> None:
    session, was, now = context.tx.session, context.person(old), context.person(new)
    now.no_announcements, now.deputy, was.deputy = was.no_announcements, now.deputy or was.deputy, False
    acts.rename(session, old, new)
    for due in acts.due_to(session, old):
        session.merge(DueAnnouncement(act=due.act, address=new))
        session.delete(due)
