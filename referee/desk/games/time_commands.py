"""Reminders, vacations and claims on time. A clock never ends a game by itself."""

from datetime import timedelta

from referee.desk.campaigns import flow
from referee.desk.context import Context
from referee.desk.games import clock as timing
from referee.desk.games import outgoing, resign_draw
from referee.desk.games.stored_game import Seat, StoredGame, seats_of
from referee.desk.intake.commands import Rank, command
from referee.desk.recovery import memos
from referee.desk.request import MailRefused, Request

VACATION_DAYS = 30  # in a calendar year
DAY = timedelta(days=1)


def tick(game: StoredGame) -> None:
    seat, clock = game.waiting, game.state.clock
    if seat and clock.started:
        if clock.warnings == 0 and timing.used(game) >= timing.allowance(game):
            clock.warnings = 1
            key = "campaigns.reminder" if game.state.series else "clocks.reminder"
            outgoing.repeat(seat, "info", [game.errand.words(key, left=timing.left(game))])
        if clock.warnings == 1 and timing.left(game) <= timedelta():
            clock.warnings = 2
            if game.state.series:
                flow.time_out(seat)
            else:
                outgoing.tell_others(seat, "clocks.overdue")
        timing.schedule(game)


def retime(errand: Context, address: str) -> list[Seat]:
    """Set his running clocks anew, since he has left or is back. Returns his seats in play."""
    seats = [seat for seat in seats_of(errand, address) if seat.game.waiting]
    for seat in seats:
        if seat.game.waiting is seat and seat.game.state.clock.started:
            timing.stop(seat.game)
            timing.start(seat.game, errand.now)
    return seats


@command("claim", r"claim(?: (?:a |the )?win)?(?: on time)?", Rank.CLOSING, in_game=True, binding=True)
def claim(visit: Request) -> None:
    seat = resign_draw.in_play(visit)
    game, late = seat.game, seat.game.waiting
    if not game.state.days or late is None or late is seat:
        raise MailRefused("clocks.nothing_to_claim", clock=bool(game.state.days))
    if timing.left(game) > timedelta():
        raise MailRefused("clocks.too_soon", name=late.name, left=timing.left(game))
    grant(seat, late, visit)


def grant(claimant: Seat, late: Seat, visit: Request | None = None) -> None:
    game = late.game
    memos.write(game.errand, "claim", game.id, claimant.number, late.number)
    game.note("claim", seat=claimant.number, late=late.number)
    resign_draw.beat(late, "clocks.on_time", visit)


@command("vacation 7 days", r"vacation(?: for)?(?: (\d{1,4})(?: days?)?| off)")
def vacation(visit: Request, days: str) -> None:
    """A new vacation replaces the rest of the old one, whose whole days he gets back."""
    person, errand, wanted = visit.person, visit.errand, int(days or 0)
    if person.vacation_year != errand.now.year:
        person.vacation_year, person.vacation_days = errand.now.year, 0
    unused = max(0, ((person.away_until or errand.now) - errand.now) // DAY)
    taken = max(0, person.vacation_days - unused)
    if taken + wanted > VACATION_DAYS:
        raise MailRefused("clocks.too_long", left=VACATION_DAYS - taken)
    was_away = bool(person.away_until and person.away_until > errand.now)
    person.vacation_days, person.away_until = taken + wanted, errand.now + wanted * DAY if wanted else None
    for seat in retime(errand, person.address):
        if seat.game.state.days and (wanted or was_away):
            outgoing.tell_others(seat, "clocks.away", until=person.away_until)
    visit.notice("clocks.vacation", until=person.away_until, left=VACATION_DAYS - person.vacation_days)
