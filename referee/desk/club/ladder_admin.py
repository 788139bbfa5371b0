"""The Keeper's duties that need a person. The host's commands call these."""

from collections.abc import Sequence

from referee.club.ladder_state import Ballot
from referee.club.member_csv import MemberRow
from referee.club.names import name_key
from referee.desk.club import ladder_results, ladder_store
from referee.desk.club.ladder_store import LadderView
from referee.desk.context import Context
from referee.desk.games import ending, invitations, jobs
from referee.desk.games.stored_game import StoredGame
from referee.desk.host import officers
from referee.desk.people import names
from referee.desk.reply import MailRefused
from referee.store.games import INVITED


def _player(view: LadderView, who: str) -> int:
    try:
        return view.ladder.number_of(names.find(who, view.people, "%s", by_address=True).address)
    except MailRefused:
        raise MailRefused(
            "ladder_admin.not_on", who=who, alike=names.alike(who, view.people), mail=view.context.by_mail
        ) from None


def _announce(view: LadderView, key: str, **values: object) -> None:
    for person in view.people:
        ladder_store.tell(view.context, person.address, [view.context.words(key, **values)])


def _tell_moved(view: LadderView, player: int) -> str:
    for move in view.ladder.moves:
        if move.player == player:
            ladder_store.tell(
                view.context, view.person(player).address, [view.context.words("ladder.moved", view=view, move=move)]
            )
    return view.context.words("ladder_admin.moves", view=view)


def summary(context: Context) -> str:
    return context.words("ladder_admin.book", view=LadderView(context, ladder_store.load(context)))


def place(context: Context, who: str, rung: int) -> str:
    with ladder_store.editing(context) as ladder:
        player = _player(view := LadderView(context, ladder), who)
        if not 1 <= rung <= len(ladder.book.rungs):
            raise MailRefused("ladder_admin.no_rung", last=len(ladder.book.rungs))
        ladder.place(player, rung)
    officers.log_act(context, "ladder place", str(rung), view.person(player).address)
    return _tell_moved(view, player)


def remove(context: Context, who: str) -> str:
    with ladder_store.editing(context) as ladder:
        ladder.leave(player := _player(view := LadderView(context, ladder), who))
    officers.log_act(context, "ladder remove", address=view.person(player).address)
    return _tell_moved(view, player)


def set_active(context: Context, who: str, active: bool) -> str:
    with ladder_store.editing(context) as ladder:
        player = _player(view := LadderView(context, ladder), who)
        changed = ladder.inactive(player) == active
        (ladder.come_back if active else ladder.rest)(player)
    if changed:
        officers.log_act(context, f"ladder {'active' if active else 'inactive'}", address=view.person(player).address)
        text = (
            context.words("ladder.back", rung=ladder.rung(player))
            if active
            else context.words("ladder.resting", view=view, player=player)
        )
        ladder_store.tell(context, view.person(player).address, [text])
    return context.words("ladder_admin.standing", view=view, player=player)


def settle(context: Context, name: str, winner: str, panel: list[str], why: str) -> str:
    """End a match: by a panel after its time (4), else by the Keeper's or an arbiter's word (8, 18)."""
    if game := StoredGame.find(context, name):
        jobs.finish_now(game)
    view = LadderView(context, ladder_store.load(context))
    match = view.ladder.match_in(name)
    if not (game and match):
        raise MailRefused("ladder_admin.no_match", game=name, mail=context.by_mail)
    player, late = _player(view, winner) if winner else 0, context.now >= match.deadline
    if player not in (0, *match.players) or (player and game.row.phase == INVITED):
        raise MailRefused(
            "ladder_admin.not_a_winner", view=view, match=match, begun=game.row.phase != INVITED, mail=context.by_mail
        )
    if panel and not late:
        raise MailRefused("ladder_admin.too_early", match=match, mail=context.by_mail)
    if late and player and not panel:
        raise MailRefused("ladder_admin.needs_panel", mail=context.by_mail)
    parties = {name_key(each) for person in map(view.person, match.players) for each in (person.shown, person.address)}
    if parties & set(map(name_key, panel)):
        raise MailRefused("ladder_admin.partial")
    if not (panel or why):
        raise MailRefused("ladder_admin.needs_reason", mail=context.by_mail)
    officers.log_act(context, "ladder settle", game.id)
    if game.row.phase == INVITED:
        invitations.call_off(game, "closed")
        return context.words("ladder_admin.settled")
    if not panel:
        ladder_results.check_impartial(game)
    why = context.words("ladder_admin.reason", panel=panel, arbiter=match.arbiter, why=why)
    winners = [game.seats[match.players.index(player)]] if player else []
    game.note("ruling", outcome="award" if player else "void", winners=[seat.number for seat in winners], why=why)
    for seat in game.people:
        seat.state.news.append(why)
    ending.stop(game, winners, context.words("ladder_admin.by_ruling", panel=panel))
    return context.words("ladder_admin.settled")


def appoint(context: Context, who: str) -> str:
    """The next Keeper (19): a member, or the host again."""
    with ladder_store.editing(context) as ladder:
        view = LadderView(context, ladder)
        person = None if who.lower() in ("", context.config.host) else view.person(_player(view, who))
        if person and not ladder_store.takes_mail(person):
            raise MailRefused("ladder_admin.deaf", name=person.shown)
        ladder.book.keeper = person.address if person else ""
    officers.log_act(context, "ladder keeper", address=ladder.book.keeper)
    _announce(view, "ladder.new_keeper", name=view.keeper)
    return context.words("ladder.new_keeper", name=view.keeper)


def propose(context: Context, motion: str) -> str:
    with ladder_store.editing(context) as ladder:
        if ladder.book.ballot:
            raise MailRefused("ladder_admin.ballot_open", ballot=ladder.book.ballot, mail=context.by_mail)
        ladder.book.ballot = Ballot(motion=motion)
    officers.log_act(context, "ladder propose", motion)
    _announce(LadderView(context, ladder), "ladder.ballot", ballot=ladder.book.ballot)
    return context.words("ladder_admin.proposed", mail=context.by_mail)


def count(context: Context) -> str:
    with ladder_store.editing(context) as ladder:
        if not ladder.book.ballot:
            raise MailRefused("ladder_admin.no_ballot", mail=context.by_mail)
        facts = {"ballot": ladder.book.ballot, "votes": ladder.count_votes(), "members": len(ladder.book.rungs)}
        ladder.book.ballot = None
    officers.log_act(context, "ladder count")
    _announce(LadderView(context, ladder), "ladder.counted", **facts)
    return context.words("ladder.counted", **facts)


def import_roll(context: Context, entries: Sequence[MemberRow]) -> list[str]:
    """Make members of the rows, and put those with a rung on the ladder. Mails nobody; returns remarks for the host."""
    entries = sorted(entries, key=lambda entry: (not entry.rung, entry.rung))
    if ours := [entry for entry in entries if context.config.is_ours(entry.address)]:
        raise MailRefused("ladder_admin.own_address", line=ours[0].line)
    remarks, ranked = _make_members(context, entries), [entry for entry in entries if entry.rung]
    with ladder_store.editing(context) as ladder:
        numbers = ladder.enrol(entry.address for entry in ranked)
        ladder.seed({numbers[entry.address]: entry.rung for entry in ranked})
        for entry in ranked:
            member = ladder.book.members[player := numbers[entry.address]]
            member.area = entry.area or member.area
            member.lacks = member.lacks if entry.lacks is None else tuple(entry.lacks)
            if entry.active:
                ladder.come_back(player)
            elif entry.active is False:
                ladder.rest(player, drop=False)
    if any(ladder.rung(numbers[entry.address]) != entry.rung for entry in ranked):
        remarks.append(context.words("ladder_admin.gaps"))
    return remarks


def _make_members(context: Context, entries: Sequence[MemberRow]) -> list[str]:
    remarks, picked = [], names.PickedNames(context)
    for entry in entries:
        person = context.enrol(entry.address)
        person.member, wanted = True, names.as_name(entry.name)
        nameless = bool(entry.rung and not (wanted or person.name))
        if not person.named and (wanted or entry.rung):
            person.name = wanted or person.name
            picked.assign(person)
        if nameless or (wanted and person.shown != wanted):
            remarks.append(context.words("ladder_admin.other_name", line=entry.line, wanted=wanted, name=person.shown))
    return remarks
