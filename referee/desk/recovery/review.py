"""Going over the stored games once, after an upgrade, a change of mailbox, or a system date that has gone back."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta

from sqlmodel import Session

from referee.desk import mailer
from referee.desk.club import ladder_store
from referee.desk.config import HostConfig
from referee.desk.context import Context
from referee.desk.games import clock, disputes, invitations, outgoing
from referee.desk.games.stored_game import StoredGame
from referee.store import club, downtime, games, key_values, people
from referee.store.games import INVITED, PLAYING
from referee.stored import CannotOpen

REVIEWED = "games reviewed for"  # the mailbox; release 0.1.0 never wrote it


def _mailbox(config: HostConfig) -> str:
    return f"{config.address} {config.login}"


def is_due(session: Session, config: HostConfig) -> bool:
    return key_values.get(session, REVIEWED) != _mailbox(config) or bool(key_values.get(session, downtime.WENT_BACK))


def run(context: Context) -> None:
    session, config = context.tx.session, context.config
    if key_values.get(session, downtime.WENT_BACK):
        _for_each(context, [row.id for row in games.in_phases(session, INVITED, PLAYING)], _set_times_anew)
        with ladder_store.editing(context):
            pass  # saving it sets its next deadline anew
        key_values.drop(session, downtime.WENT_BACK)
    if (reviewed := key_values.get(session, REVIEWED)) == _mailbox(config):
        return
    if not key_values.get(session, key_values.DIGEST):
        key_values.put(session, key_values.DIGEST, context.now)
    _for_each(context, games.paused(session), disputes.give_deadline)
    everyone = people.everyone(session)
    for address in [person.address for person in everyone if config.owns_mailbox(person.address)]:
        _for_each(context, [seat.game for seat in games.seats_of(session, address)], _tell_of_mailbox)
    if not reviewed and any(person.member for person in everyone):
        context.tx.lock(club.LANE)
        ladder_store.close_club(context)
    key_values.put(session, REVIEWED, _mailbox(config))


def _for_each(context: Context, names: Iterable[str], work: Callable[[StoredGame], None]) -> None:
    for name in names:
        with suppress(CannotOpen), context.all_or_nothing():  # the host is told when that game next gets mail
            if game := StoredGame.find(context, name):
                work(game)
        mailer.send(context)
        context.clear_cache()


def _tell_of_mailbox(game: StoredGame) -> None:
    for owner in (seat for seat in game.people if game.context.config.owns_mailbox(seat.address)):
        for other in owner.others:
            if not other.state.told_of_mailbox and not game.context.config.owns_mailbox(other.address):
                other.state.told_of_mailbox = True
                outgoing.tell(other, [game.context.words("invitations.mailbox_seen", name=owner.name)])


def _set_times_anew(game: StoredGame) -> None:
    """Nobody can tell which date was right, so whatever began in what is now the future begins now."""
    row, state, now = game.row, game.state, game.context.now
    if row.moved > now and row.phase == PLAYING and state.days and not state.series and not state.in_doubt:
        game.note("date")  # a verifier counts a turn's days from here, and not from the turn's own time
        state.clock.spent, state.clock.warnings = timedelta(), 0
    row.moved = min(row.moved, now)
    if row.phase == INVITED:
        row.due = min(row.due or now, now + invitations.OPEN_FOR)
    elif (dispute := state.dispute) and dispute.opened:
        dispute.opened, dispute.until = min(dispute.opened, now), now  # the next tick works out what is left
    elif state.clock.started and state.clock.started > now:
        clock.start(game, now)
    else:
        clock.schedule(game)
