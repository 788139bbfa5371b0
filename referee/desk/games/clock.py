"""The arithmetic of the clock. Each turn has its days; time beyond them comes out of the seat's bank."""

from datetime import datetime, timedelta

from referee.desk.games.stored_game import Clock, Seat, StoredGame
from referee.store.downtime import downtime

LONGEST_BOUNCE = timedelta(days=30)  # then his clock runs again, so that the others can end the game


def allowance(game: StoredGame) -> timedelta:
    return timedelta(days=game.state.days)


def used(game: StoredGame) -> timedelta:
    clock, context = game.state.clock, game.context
    if not clock.started or clock.started >= context.now:
        return clock.spent
    return clock.spent + (context.now - clock.started) - downtime(context.tx, clock.started, context.now)


def left(game: StoredGame) -> timedelta:
    """The time until the seat that the game waits for has used both the turn's days and his bank."""
    assert game.waiting
    return allowance(game) + game.waiting.state.bank - used(game)


def stop(game: StoredGame) -> None:
    clock = game.state.clock
    clock.spent, clock.started, game.row.due = used(game), None, None


def start(game: StoredGame, when: datetime) -> None:
    if game.waiting and game.state.days and not game.row.paused:
        person = game.context.person(game.waiting.address)
        back = person.bounced + LONGEST_BOUNCE if person.bounced else when
        game.state.clock.started = max(when, game.row.moved, back, person.away_until or when)
        schedule(game)


def schedule(game: StoredGame) -> None:
    clock, game.row.due = game.state.clock, None
    if clock.started and clock.warnings < 2:
        wait = left(game) if clock.warnings else allowance(game) - used(game)
        game.row.due = max(clock.started, game.context.now) + max(wait, timedelta())


def end_turn(game: StoredGame) -> None:
    if seat := game.waiting:
        seat.state.bank = max(timedelta(), min(seat.state.bank, left(game)))
        seat.state.used += used(game)
    game.state.clock, game.row.due = Clock(), None


def due(reader: Seat) -> datetime | None:
    """When the days for his move run out or, once they have, his bank. None unless the clock runs for him."""
    game, now = reader.game, reader.game.context.now
    if game.waiting is not reader or not game.state.days or game.row.paused:
        return None
    begins = max(now, game.state.clock.started or game.context.person(reader.address).away_until or now)
    return next((begins + time for time in (allowance(game) - used(game), left(game)) if time > timedelta()), None)


def in_words(reader: Seat) -> str:
    game, seat = reader.game, reader.game.waiting
    if not seat or not game.state.days:
        return ""
    turn, whole = max(allowance(game) - used(game), timedelta()), max(left(game), timedelta())
    return game.context.words(
        "clocks.time_left", name="" if seat is reader else seat.name, turn=turn, bank=whole - turn
    )
