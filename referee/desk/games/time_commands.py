"""Reminders, vacations and claims on time. A clock ends no game by itself, but for a tournament's."""

from datetime import timedelta

from referee.desk.context import Context
from referee.desk.games import clock, outgoing, resign_draw
from referee.desk.games.stored_game import Seat, StoredGame, seats_of
from referee.desk.intake.commands import Rank, command
from referee.desk.reply import MailRefused
from referee.desk.request import Request

VACATION_DAYS = 30  # in a calendar year
DAY = timedelta(days=1)


def tick(game: StoredGame) -> None:
    seat, state = game.waiting, game.state.clock
    if seat and state.started:
        if state.warnings == 0 and clock.used(game) >= clock.allowance(game):
            state.warnings = 1
            outgoing.repeat(seat, "info", [game.context.words(game.play.reminder, left=clock.left(game))])
        if state.warnings == 1 and clock.left(game) <= timedelta():
            state.warnings = 2
            if not any(hook(game) for hook in game.context.services.hooks.on_time_out):
                game.play.time_out(seat.number)
        clock.schedule(game)


def restart_clocks(context: Context, address: str) -> list[Seat]:
    """Set his running clocks anew, since he has left or is back. Returns his seats in play."""
    seats = [seat for seat in seats_of(context, address) if seat.game.waiting]
    for seat in seats:
        if seat.game.waiting is seat and seat.game.state.clock.started:
            clock.stop(seat.game)
            clock.start(seat.game, context.now)
    return seats


@command("claim", r"claim(?: (?:a |the )?win)?(?: on time)?", Rank.CLOSING, in_game=True, binding=True)
def claim(request: Request) -> None:
    seat = resign_draw.in_play(request)
    game, late = seat.game, seat.game.waiting
    if game.state.on_hold:
        raise MailRefused("host.on_hold")
    if not game.state.days or late is None or late is seat:
        raise MailRefused("clocks.nothing_to_claim", clock=bool(game.state.days))
    if clock.left(game) > timedelta():
        raise MailRefused("clocks.too_soon", name=late.name, left=clock.left(game))
    game.note("claim", seat=seat.number, late=late.number)
    resign_draw.defeat(late, "clocks.on_time", request)


@command("vacation 7 days", r"vacation(?: for)?(?: (\d{1,4})(?: days?)?| off)")
def vacation(request: Request, days: str) -> None:
    """Start or end a vacation. It replaces the rest of an earlier one, whose whole days he gets back."""
    person, context, wanted = request.person, request.context, int(days or 0)
    if person.vacation_year != context.now.year:
        person.vacation_year, person.vacation_days = context.now.year, 0
    unused = max(0, ((person.away_until or context.now) - context.now) // DAY)
    taken = max(0, person.vacation_days - unused)
    if taken + wanted > VACATION_DAYS:
        raise MailRefused("clocks.too_long", left=VACATION_DAYS - taken)
    was_away = bool(person.away_until and person.away_until > context.now)
    person.vacation_days, person.away_until = taken + wanted, context.now + wanted * DAY if wanted else None
    for seat in restart_clocks(context, person.address):
        if seat.game.state.days and (wanted or was_away):
            outgoing.tell_others(seat, "clocks.away", until=person.away_until)
    request.reply.notice("clocks.vacation", until=person.away_until, left=VACATION_DAYS - person.vacation_days)
