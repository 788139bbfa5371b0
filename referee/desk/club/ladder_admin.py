"""The Keeper's duties that need a person. The host's commands call these, and a restore repeats them from memos."""

import base64
import json
import zlib
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from referee.club.ladder_state import Ballot
from referee.club.member_csv import MemberRow
from referee.club.names import name_key
from referee.desk import hooks
from referee.desk.club import ladder_results, ladder_store
from referee.desk.club.ladder_store import LadderView
from referee.desk.context import Context
from referee.desk.games import invitations, turns
from referee.desk.games.stored_game import StoredGame
from referee.desk.people import names
from referee.desk.recovery import memos
from referee.desk.request import MailRefused
from referee.store.games import INVITED

BATCH = 10  # members to a memo, whose subject holds them
_WORD = 60  # so that the subject can be folded

Duty = Callable[..., str]
_DUTIES: dict[str, Duty] = {}


def duty(work: Duty) -> Duty:
    """It takes JSON values, returns what the host is told, and may raise Refused."""
    _DUTIES[work.__name__] = work
    return work


def carry_out(errand: Context, work: Duty, *given: Any) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(given).encode())).decode()
    memos.write(errand, "keeper", work.__name__, *(packed[at : at + _WORD] for at in range(0, len(packed), _WORD)))
    return work(errand, *given)


@hooks.deed("keeper")
def carry_out_again(errand: Context, memo: memos.Memo) -> None:
    given = json.loads(zlib.decompress(base64.urlsafe_b64decode("".join(memo.about[1:]))))
    memos.try_again(errand, lambda: _DUTIES[memo.about[0]](errand, *given))


def _player(sheet: LadderView, who: str) -> int:
    try:
        return sheet.ladder.number_of(names.find(who, sheet.people, "%s").address)
    except MailRefused:
        raise MailRefused("keeper.not_on", who=who, alike=names.alike(who, sheet.people)) from None


def _announce(sheet: LadderView, key: str, **context: object) -> None:
    for person in sheet.people:
        ladder_store.tell(sheet.errand, person.address, [sheet.errand.words(key, **context)])


def _tell_moved(sheet: LadderView, player: int) -> str:
    for move in sheet.ladder.moves:
        if move.player == player:
            ladder_store.tell(
                sheet.errand, sheet.person(player).address, [sheet.errand.words("ladder.moved", sheet=sheet, move=move)]
            )
    return sheet.errand.words("keeper.moves", sheet=sheet)


@duty
def place(errand: Context, who: str, rung: int) -> str:
    with ladder_store.keeping(errand) as ladder:
        player = _player(sheet := LadderView(errand, ladder), who)
        if not 1 <= rung <= len(ladder.book.rungs):
            raise MailRefused("keeper.no_rung", last=len(ladder.book.rungs))
        ladder.place(player, rung)
    return _tell_moved(sheet, player)


@duty
def remove(errand: Context, who: str) -> str:
    with ladder_store.keeping(errand) as ladder:
        ladder.leave(player := _player(sheet := LadderView(errand, ladder), who))
    return _tell_moved(sheet, player)


@duty
def set_active(errand: Context, who: str, active: bool) -> str:
    with ladder_store.keeping(errand) as ladder:
        player = _player(sheet := LadderView(errand, ladder), who)
        changed = ladder.inactive(player) == active
        (ladder.come_back if active else ladder.rest)(player)
    if changed:
        text = (
            errand.words("ladder.back", rung=ladder.rung(player))
            if active
            else errand.words("ladder.resting", sheet=sheet, player=player)
        )
        ladder_store.tell(errand, sheet.person(player).address, [text])
    return errand.words("keeper.standing", sheet=sheet, player=player)


@duty
def settle(errand: Context, name: str, winner: str, panel: list[str], why: str) -> str:
    """End a match: by a panel after its time (4), else by the Keeper's or an arbiter's word (8, 18)."""
    game, sheet = StoredGame.find(errand, name), LadderView(errand, ladder_store.reading(errand))
    match = sheet.ladder.match_in(name)
    if not (game and match):
        raise MailRefused("keeper.no_match", game=name)
    player, late = _player(sheet, winner) if winner else 0, errand.now >= match.deadline
    if player not in (0, *match.players) or (player and game.row.phase == INVITED):
        raise MailRefused("keeper.not_a_winner", sheet=sheet, match=match, begun=game.row.phase != INVITED)
    if panel and not late:
        raise MailRefused("keeper.too_early", match=match)
    if late and player and not panel:
        raise MailRefused("keeper.needs_panel")
    parties = {name_key(each) for person in map(sheet.person, match.players) for each in (person.shown, person.address)}
    if parties & set(map(name_key, panel)):
        raise MailRefused("keeper.partial")
    if not (panel or why):
        raise MailRefused("keeper.needs_reason")
    if game.row.phase == INVITED:
        invitations.call_off(game, "closed")
        return errand.words("keeper.settled")
    if not panel:
        ladder_results.check_impartial(game)
    why = errand.words("keeper.reason", panel=panel, arbiter=match.arbiter, why=why)
    winners = [game.seats[match.players.index(player)]] if player else []
    turns.note_version(game)
    game.note("ruling", outcome="award" if player else "void", winners=[seat.number for seat in winners], why=why)
    for seat in game.people:
        seat.state.news.append(why)
    turns.stop(game, winners, errand.words("keeper.by_ruling", panel=panel))
    return errand.words("keeper.settled")


@duty
def appoint(errand: Context, who: str) -> str:
    """The next Keeper (19): a member, or the host again."""
    with ladder_store.keeping(errand) as ladder:
        sheet = LadderView(errand, ladder)
        person = None if who.lower() in ("", errand.house.host) else sheet.person(_player(sheet, who))
        if person and not ladder_store.hears(person):
            raise MailRefused("keeper.deaf", name=person.shown)
        ladder.book.keeper = person.address if person else ""
    _announce(sheet, "ladder.new_keeper", name=sheet.keeper)
    return errand.words("ladder.new_keeper", name=sheet.keeper)


@duty
def propose(errand: Context, motion: str) -> str:
    with ladder_store.keeping(errand) as ladder:
        if ladder.book.ballot:
            raise MailRefused("keeper.ballot_open", ballot=ladder.book.ballot)
        ladder.book.ballot = Ballot(motion=motion)
    _announce(LadderView(errand, ladder), "ladder.ballot", ballot=ladder.book.ballot)
    return errand.words("keeper.proposed")


@duty
def count(errand: Context) -> str:
    with ladder_store.keeping(errand) as ladder:
        if not ladder.book.ballot:
            raise MailRefused("keeper.no_ballot")
        facts = {"ballot": ladder.book.ballot, "votes": ladder.count_votes(), "members": len(ladder.book.rungs)}
        ladder.book.ballot = None
    _announce(LadderView(errand, ladder), "ladder.counted", **facts)
    return errand.words("ladder.counted", **facts)


def import_roll(errand: Context, entries: Sequence[MemberRow]) -> list[str]:
    """Nobody is mailed. Returns remarks for the host."""
    entries, remarks = sorted(entries, key=lambda entry: (not entry.rung, entry.rung)), []
    if ours := [entry for entry in entries if errand.house.is_ours(entry.address)]:
        raise MailRefused("keeper.own_address", line=ours[0].line)
    for at in range(0, len(entries), BATCH):
        remarks += carry_out(errand, enter, *map(asdict, entries[at : at + BATCH])).splitlines()
    ladder = ladder_store.reading(errand)
    seeded = {ladder.number_of(entry.address): entry.rung for entry in entries if entry.rung}
    steps = [[ladder.book.members[player].address, rung] for player, rung in ladder.seed(seeded)]
    for at in range(0, len(steps), BATCH):
        carry_out(errand, arrange, *steps[at : at + BATCH])
    if any(ladder.rung(player) != rung for player, rung in seeded.items()):
        remarks.append(errand.words("keeper.gaps"))
    return remarks


@duty
def enter(errand: Context, *rows: dict[str, Any]) -> str:
    remarks = []
    with ladder_store.keeping(errand) as ladder:
        for entry in (MemberRow(**row) for row in rows):
            person = errand.enrol(entry.address)
            person.member, wanted = True, names.as_name(entry.name)
            nameless = bool(entry.rung and not (wanted or person.name))
            if not person.named and (wanted or entry.rung):
                person.name = wanted or person.name
                names.fix_name(errand, person)
            if nameless or (wanted and person.shown != wanted):
                remarks.append(errand.words("keeper.other_name", line=entry.line, wanted=wanted, name=person.shown))
            if not entry.rung:
                continue
            member = ladder.book.members[player := ladder.join(entry.address)]
            member.area, member.lacks = (
                entry.area or member.area,
                member.lacks if entry.lacks is None else tuple(entry.lacks),
            )
            if entry.active:
                ladder.come_back(player)
            elif entry.active is False:
                ladder.rest(player, drop=False)
    return "\n".join(remarks)


@duty
def arrange(errand: Context, *steps: tuple[str, int]) -> str:
    with ladder_store.keeping(errand) as ladder:
        for address, rung in steps:
            ladder.place(_player(LadderView(errand, ladder), address), rung)
    return ""
