"""When something other than a player holds a game up: bounces, changed rules, lost mail, the host."""

from datetime import datetime

from referee.desk import hooks
from referee.desk.campaigns import flow
from referee.desk.context import Context
from referee.desk.games import clock, invitations, outgoing, time_commands, turns
from referee.desk.games.stored_game import Seat, StoredGame, seats_of
from referee.desk.intake.reply_tokens import marks_in
from referee.desk.recovery import memos
from referee.mail.message import Letter
from referee.store import games, people
from referee.store.games import INVITED, OVER, PLAYING

STANDINGS = {
    "block": ("blocked", True),
    "unblock": ("blocked", False),
    "admit": ("member", True),
    "dismiss": ("member", False),
}


def read_bounce(errand: Context, letter: Letter) -> None:
    """A bounce counts only if it quotes a seat's present mark, which no other player knows."""
    for message_id in letter.bounced:
        for mark in marks_in(message_id, errand.tx.keys, ""):
            game = None if mark.personal else StoredGame.find(errand, mark.game)
            if game and game.seats[mark.seat].mark == mark:
                bouncing(errand, game.seats[mark.seat].address)
                return


def bouncing(errand: Context, address: str) -> None:
    for seat in seats_of(errand, address):
        if not seat.state.accepted:
            memos.write(errand, "undeliverable", seat.game.id, seat.number)
            invitations.call_off(seat.game, "undeliverable", seat)
    person = errand.person(address)
    if person.proved and not person.bounced:
        person.bounced = errand.now
        for seat in time_commands.retime(errand, address):
            outgoing.tell_others(seat, "troubles.bouncing", days=clock.LONGEST_BOUNCE.days)


def heard_from(errand: Context, address: str) -> None:
    person = errand.person(address)
    if person.bounced:
        person.bounced = None
        for seat in time_commands.retime(errand, address):
            outgoing.repeat(seat, "info", [errand.words("troubles.missed")])
            outgoing.tell_others(seat, "troubles.back")


def watch_rules(game: StoredGame) -> None:
    """Pause a game that this release cannot take up as it was logged, and go on once a release can."""
    errand, stuck = game.errand, game.state.in_doubt if game.state.series else not game.match
    diverged = game.row.phase == PLAYING and stuck
    if diverged == game.row.paused or game.state.dispute:
        return
    game.row.paused = diverged
    clock.stop(game)
    clock.start(game, errand.now)
    for seat in game.people:
        outgoing.tell(seat, [errand.words("troubles.diverged" if diverged else "troubles.mended")])
    if diverged and errand.house.host:
        errand.write(errand.house.host, "info", [errand.words("troubles.tell_host", game=game.id)])


def mail_lost(errand: Context, since: datetime) -> None:
    """Nothing shows whose mail it was, so a player in any open game may have seen its next draws, or its secret.

    The pause is not logged: a game whose mail all survived must keep the very heads that its players hold.
    """
    for name in [row.id for row in games.in_phases(errand.tx.session, INVITED, PLAYING)]:
        game = StoredGame.find(errand, name)
        if game and game.row.phase == INVITED:
            invitations.call_off(game, "closed")
        elif game:
            clock.stop(game)
            game.state.in_doubt = game.row.paused = True
            for seat in game.people:
                outgoing.tell(seat, [errand.words("troubles.mail_lost", since=since), game.log.head().text()])
        errand.save()
        errand.start_over()
    for work in hooks.AFTER_LOSS:
        work(errand)


def resume(errand: Context, name: str) -> bool:
    """The host's ruling that a game lost no mail. False if it was not in doubt."""
    game = StoredGame.find(errand, name)
    if not (game and game.row.phase == PLAYING and game.state.in_doubt):
        return False
    memos.write(errand, "resume", name)
    game.state.in_doubt = False
    watch_rules(game)
    flow.take_result(game)
    return True


def set_standing(errand: Context, deed: str, address: str) -> None:
    memos.write(errand, deed, address)
    setattr(errand.enrol(address), *STANDINGS[deed])


def repeat(errand: Context, memo: memos.Memo) -> None:
    """Do again what was done after the backup from which this store was restored."""
    if not memos.is_new(errand, memo):
        return
    deed, name = memo.deed, memo.about[0] if memo.about else ""
    if deed in hooks.DEEDS:
        hooks.DEEDS[deed](errand, memo)
    elif deed in STANDINGS:
        set_standing(errand, deed, name)
    elif deed == "forget":
        forget(errand, name)
    elif deed == "resume":
        resume(errand, name)
    elif deed in ("claim", "undeliverable") and (game := StoredGame.find(errand, name)) and game.row.phase != OVER:
        seats = [game.seats[int(number)] for number in memo.about[1:]]
        if deed == "claim" and game.row.phase == PLAYING:
            time_commands.grant(seats[0], seats[1])
        else:
            _close(game, "undeliverable", seats[0], "troubles.ended_before")


def _close(game: StoredGame, why_off: str, by: Seat, why_stopped: str) -> None:
    if game.row.phase == INVITED:
        invitations.call_off(game, why_off, by)
    elif game.row.phase == PLAYING:
        why = game.errand.words(why_stopped)
        game.note("ruling", outcome="void", winners=[], why=why)
        turns.stop(game, [], why)


def forget(errand: Context, address: str) -> int:
    """His name is signed into each log, so his games go whole. The others get the audit file first."""
    memos.write(errand, "forget", address)
    seats = seats_of(errand, address, live_only=False)
    for seat in seats:
        _close(seat.game, "closed", seat, "troubles.forgotten")
    for erase in hooks.ERASERS:
        erase(errand, address)
    errand.save()
    errand.start_over()
    errand.tx.session.flush()
    for seat in seats:
        games.erase(errand.tx.session, seat.game.id)
    people.erase(errand.tx.session, address, errand.now)
    return len(seats)
