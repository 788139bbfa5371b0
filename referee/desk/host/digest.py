"""The referee's health, and the weekly digest of what needs an officer."""

from datetime import datetime, timedelta

from sqlmodel import Session

from referee.desk import mailer
from referee.desk.context import Context
from referee.desk.host import listings, officers
from referee.desk.tournaments.stored_tournament import by_id
from referee.store import club, games, inbox, key_values, outbox, people
from referee.store.downtime import downtime

WEEK = timedelta(days=7)


def figures(session: Session) -> dict[str, int]:
    phases = games.count_by_phase(session)
    return {
        "players": people.count_proved(session),
        "open invitations": phases.get(games.INVITED, 0),
        "games in play": phases.get(games.PLAYING, 0),
        "games over": phases.get(games.OVER, 0),
    }


def _turn_times(context: Context) -> dict[str, timedelta]:
    """For each tournament game in play, the time for a turn. Past that, its player is on his way to a forfeit."""
    live = (by_id(context, row.id).state for row in club.tournament_names(context.tx.session) if row.live)
    return {entry.id: timedelta(days=each.rules.turn_days) for each in live for _, entry in each.unfinished()}


def _needs_attention(context: Context) -> str:
    """Empty if nothing does."""
    session = context.tx.session
    playing = games.in_phases(session, games.PLAYING)
    awaited, turn_times = [row for row in playing if not row.paused and row.waiting is not None], _turn_times(context)
    late = [row for row in awaited if row.id in turn_times and row.moved <= context.now - turn_times[row.id]]
    idle = (row for row in awaited if row not in late and row.moved <= context.now - WEEK)
    stalled = [row for row in idle if sum(bool(seat.address) for seat in games.seats(session, row.id)) > 1]
    return context.words(
        "host.attention",
        stalled=[listings.game_lines(session, row) for row in stalled],
        late=[listings.game_lines(session, row) for row in late],
        paused=[listings.game_lines(session, row) for row in playing if row.paused],
        bouncing=[
            person for person in people.everyone(session) if person.bounced and _matters(context, person.address)
        ],
        aside=inbox.count(session, aside=True),
    )


def _matters(context: Context, address: str) -> bool:
    """A bounce is told once, and after that only while it holds up a game."""
    bounced = context.person(address).bounced
    since = key_values.moment(context.tx.session, key_values.DIGEST) or context.now
    return bool((bounced and bounced >= since) or games.seats_of(context.tx.session, address))


def health(context: Context) -> str:
    session, now = context.tx.session, context.now
    sent = [left for left, _ in outbox.departures(session)]
    return context.words(
        "host.health",
        figures=figures(session),
        minutes_down=downtime(context.tx, now - WEEK, now) // timedelta(minutes=1),
        quotas=[(sum(now - left < period for left in sent), most, period) for period, most in context.config.quotas],
        queue=listings.list_queue(session),
        attention=_needs_attention(context),
    )


def set_weekly(context: Context, weekly: bool) -> str:
    """A digest that comes every week shows by its absence that the referee has stopped."""
    key_values.put(context.tx.session, key_values.WEEKLY_DIGEST, "yes" if weekly else "")
    officers.log_act(context, "digest", "weekly" if weekly else "when needed")
    return context.words("host.digest_times", weekly=weekly)


def is_due(session: Session, now: datetime) -> bool:
    last = key_values.moment(session, key_values.DIGEST)
    return last is not None and abs(now - last) >= WEEK


def send(context: Context) -> None:
    if not is_due(context.tx.session, context.now):
        return
    weekly = bool(key_values.get(context.tx.session, key_values.WEEKLY_DIGEST))
    if text := health(context) if weekly else _needs_attention(context):
        for address in officers.addresses(context):
            paragraphs = [text, context.words("host.digest_foot", weekly=weekly)]
            mailer.write(context, address, "info", paragraphs, subject=context.words("host.digest_subject"))
    key_values.put(context.tx.session, key_values.DIGEST, context.now)
