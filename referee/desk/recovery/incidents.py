"""When something other than a player holds a game up: bounces, changed rules, lost mail, the host."""

from datetime import datetime

from referee.desk import hooks
from referee.desk.campaigns import flow
from referee.desk.context import Context
from referee.desk.games import clock, invitations, outgoing, time_commands, turns
from referee.desk.games.stored_game import Seat, StoredGame, seats_of
from referee.desk.intake.reply_tokens import tokens_in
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


def read_bounce(context: Context, letter: Letter) -> None:
    """A bounce counts only if it quotes a seat's present mark, which no other player knows."""
    for message_id in letter.bounced:
        for token in tokens_in(message_id, context.tx.keys, ""):
            game = None if token.personal else StoredGame.find(context, token.game)
            if game and game.seats[token.seat].token == token:
                bouncing(context, game.seats[token.seat].address)
                return


def bouncing(context: Context, address: str) -> None:
    for seat in seats_of(context, address):
        if not seat.state.accepted:
            memos.write(context, "undeliverable", seat.game.id, seat.number)
            invitations.call_off(seat.game, "undeliverable", seat)
    person = context.person(address)
    if person.proved and not person.bounced:
        person.bounced = context.now
        for seat in time_commands.restart_clocks(context, address):
            outgoing.tell_others(seat, "incidents.bouncing", days=clock.LONGEST_BOUNCE.days)


def clear_bounce(context: Context, address: str) -> None:
    person = context.person(address)
    if person.bounced:
        person.bounced = None
        for seat in time_commands.restart_clocks(context, address):
            outgoing.repeat(seat, "info", [context.words("incidents.missed")])
            outgoing.tell_others(seat, "incidents.back")


def pause_if_stuck(game: StoredGame) -> None:
    """Pause a game that this release cannot take up as it was logged, and go on once a release can."""
    context, stuck = game.context, game.state.in_doubt if game.state.series else not game.match
    diverged = game.row.phase == PLAYING and stuck
    if diverged == game.row.paused or game.state.dispute:
        return
    game.row.paused = diverged
    clock.stop(game)
    clock.start(game, context.now)
    for seat in game.people:
        outgoing.tell(seat, [context.words("incidents.diverged" if diverged else "incidents.mended")])
    if diverged and context.config.host:
        context.write(context.config.host, "info", [context.words("incidents.tell_host", game=game.id)])


def mail_lost(context: Context, since: datetime) -> None:
    """Nothing shows whose mail it was, so a player in any open game may have seen its next draws, or its secret.

    The pause is not logged: a game whose mail all survived must keep the very heads that its players hold.
    """
    for name in [row.id for row in games.in_phases(context.tx.session, INVITED, PLAYING)]:
        game = StoredGame.find(context, name)
        if game and game.row.phase == INVITED:
            invitations.call_off(game, "closed")
        elif game:
            clock.stop(game)
            game.state.in_doubt = game.row.paused = True
            for seat in game.people:
                outgoing.tell(seat, [context.words("incidents.mail_lost", since=since), game.log.head().text()])
        context.save()
        context.clear_cache()
    for work in hooks.AFTER_LOSS:
        work(context)


def resume(context: Context, name: str) -> bool:
    """The host's ruling that a game lost no mail. False if it was not in doubt."""
    game = StoredGame.find(context, name)
    if not (game and game.row.phase == PLAYING and game.state.in_doubt):
        return False
    memos.write(context, "resume", name)
    game.state.in_doubt = False
    pause_if_stuck(game)
    flow.take_result(game)
    return True


def set_standing(context: Context, action: str, address: str) -> None:
    memos.write(context, action, address)
    setattr(context.enrol(address), *STANDINGS[action])


def repeat(context: Context, memo: memos.Memo) -> None:
    """Do again what was done after the backup from which this store was restored."""
    if not memos.is_new(context, memo):
        return
    action, name = memo.action, memo.about[0] if memo.about else ""
    if action in hooks.DEEDS:
        hooks.DEEDS[action](context, memo)
    elif action in STANDINGS:
        set_standing(context, action, name)
    elif action == "forget":
        forget(context, name)
    elif action == "resume":
        resume(context, name)
    elif action in ("claim", "undeliverable") and (game := StoredGame.find(context, name)) and game.row.phase != OVER:
        seats = [game.seats[int(number)] for number in memo.about[1:]]
        if action == "claim" and game.row.phase == PLAYING:
            time_commands.grant(seats[0], seats[1])
        else:
            _close(game, "undeliverable", seats[0], "incidents.ended_before")


def _close(game: StoredGame, why_off: str, by: Seat, why_stopped: str) -> None:
    if game.row.phase == INVITED:
        invitations.call_off(game, why_off, by)
    elif game.row.phase == PLAYING:
        why = game.context.words(why_stopped)
        game.note("ruling", outcome="void", winners=[], why=why)
        turns.stop(game, [], why)


def forget(context: Context, address: str) -> int:
    """His name is signed into each log, so his games go whole. The others get the audit file first."""
    memos.write(context, "forget", address)
    seats = seats_of(context, address, live_only=False)
    for seat in seats:
        _close(seat.game, "closed", seat, "incidents.forgotten")
    for erase in hooks.ERASERS:
        erase(context, address)
    context.save()
    context.clear_cache()
    context.tx.session.flush()
    for seat in seats:
        games.erase(context.tx.session, seat.game.id)
    people.erase(context.tx.session, address, context.now)
    return len(seats)
