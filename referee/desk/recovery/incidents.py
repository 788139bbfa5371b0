"""When something other than a player holds a game up: bounces, and the host."""

from referee.desk import mailer
from referee.desk.context import Context
from referee.desk.games import clock, ending, invitations, jobs, outgoing, time_commands
from referee.desk.games.stored_game import Seat, StoredGame, seats_of
from referee.desk.intake.reply_tokens import tokens_in
from referee.mail.message import Letter
from referee.store import games, people
from referee.store.community import guests
from referee.store.community.guests import GuestRole
from referee.store.games import INVITED, PLAYING
from referee.store.journal import changes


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


def _close(game: StoredGame, why_off: str, by: Seat, why_stopped: str) -> None:
    if game.row.phase == INVITED:
        invitations.call_off(game, why_off, by)
    elif game.row.phase == PLAYING:
        why = game.context.words(why_stopped)
        game.note("ruling", outcome="void", winners=[], why=why)
        ending.stop(game, [], why)


def forget(context: Context, address: str) -> int:
    """Erase a person. His name is signed into each log, so his games go too; the others get the audit file first."""
    for seat in seats_of(context, address):
        jobs.finish_now(seat.game)
    seats = seats_of(context, address, live_only=False)
    for row in guests.of_person(context.tx.session, address, GuestRole.FORMER_PLAYER):
        if game := StoredGame.find(context, row.game):
            jobs.finish_now(game)
            seats.append(game.seats[row.seat or 0])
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
        guests.erase_game(context.tx.session, seat.game.id)
    people.erase(context.tx.session, address)
    changes.ask_for_snapshot(context.tx.session)
    return len(seats)
