"""When something other than a player holds a game up: bounces, lost mail, the host."""

from datetime import datetime

from referee.desk import mailer
from referee.desk.context import Context
from referee.desk.games import clock, ending, invitations, jobs, outgoing, time_commands
from referee.desk.games.stored_game import Seat, StoredGame, seats_of
from referee.desk.intake.reply_tokens import tokens_in
from referee.desk.recovery import memos
from referee.mail.message import Letter
from referee.store import games, people
from referee.store.games import INVITED, PLAYING
from referee.store.journal import changes

STANDINGS = {
    "block": ("blocked", True),
    "unblock": ("blocked", False),
    "admit": ("member", True),
    "dismiss": ("member", False),
}


def read_bounce(context: Context, letter: Letter) -> None:
    """Note a bounce, but only if it quotes a seat's present token, which no other player knows."""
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


def mail_lost(context: Context, since: datetime) -> None:
    """Pause every game in play, and close every open challenge.

    Nothing shows whose mail was lost, so any player may have seen his game's next draws, or its secret.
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
        mailer.send(context)
        context.clear_cache()
    for work in context.services.hooks.on_mail_lost:
        work(context)


def resume(context: Context, name: str) -> bool:
    """The host's ruling that a game lost no mail. False if it was not in doubt."""
    game = StoredGame.find(context, name)
    if not (game and game.row.phase == PLAYING and game.state.in_doubt):
        return False
    memos.write(context, "resume", name)
    game.state.in_doubt = False
    if not (game.state.dispute or game.play.stuck):
        game.row.paused = False
        clock.start(game, context.now)
        for seat in game.people:
            outgoing.tell(seat, [context.words("incidents.mended")])
    for hook in context.services.hooks.after_resume:
        hook(game)
    return True


def set_standing(context: Context, address: str, action: str) -> None:
    memos.write(context, action, address)
    setattr(context.enrol(address), *STANDINGS[action])


def claim_again(context: Context, name: str, claimant: str, late: str) -> None:
    game = StoredGame.find(context, name)
    if game:
        jobs.finish_now(game)
    if game and game.row.phase == PLAYING:
        time_commands.grant(game.seats[int(claimant)], game.seats[int(late)])
    elif game:
        _close(game, "undeliverable", game.seats[int(claimant)], "incidents.ended_before")


def undeliverable_again(context: Context, name: str, number: str) -> None:
    if game := StoredGame.find(context, name):
        _close(game, "undeliverable", game.seats[int(number)], "incidents.ended_before")


def _close(game: StoredGame, why_off: str, by: Seat, why_stopped: str) -> None:
    if game.row.phase == INVITED:
        invitations.call_off(game, why_off, by)
    elif game.row.phase == PLAYING:
        why = game.context.words(why_stopped)
        game.note("ruling", outcome="void", winners=[], why=why)
        ending.stop(game, [], why)


def forget(context: Context, address: str) -> int:
    """Erase a person. His name is signed into each log, so his games go too; the others get the audit file first."""
    memos.write(context, "forget", address)
    for seat in seats_of(context, address):
        jobs.finish_now(seat.game)
    seats = seats_of(context, address, live_only=False)
    for seat in seats:
        seat.game.erasing = True
    for seat in seats:
        _close(seat.game, "closed", seat, "incidents.forgotten")
    for erase in context.services.hooks.on_forget:
        erase(context, address)
    context.save()
    mailer.send(context)  # so that his own mail is erased with the rest
    context.clear_cache()
    context.tx.session.flush()
    for seat in seats:
        games.erase(context.tx.session, seat.game.id)
    people.erase(context.tx.session, address, context.now)
    changes.ask_for_snapshot(context.tx.session)
    return len(seats)
