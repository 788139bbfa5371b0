"""What the host is shown of people, games and mail. None of it needs a key, so none of it can show a hand."""

from sqlmodel import Session

from referee.store import games, inbox, outbox, people, sent_mail
from referee.store.community import acts
from referee.store.games import GameRow

ACTS_SHOWN = 50


def game_lines(session: Session, row: GameRow) -> list[str]:
    seats = [seat.address or "automatic" for seat in games.seats(session, row.id)]
    waiting = "" if row.waiting is None else f", waiting for {seats[row.waiting]}"
    phase = "paused" if row.paused else row.phase
    return [
        f"{row.id}  {' vs '.join(seats)}; {row.about}",
        f"        {phase}, turn {row.turn}{waiting}; last move {row.moved:%Y-%m-%d %H:%M} UTC",
    ]


def list_games(session: Session, everything: bool) -> str:
    rows = games.in_phases(session, games.INVITED, games.PLAYING, *[games.OVER] * everything)
    return "\n".join([*(line for row in rows for line in game_lines(session, row)), f"Games: {len(rows)}."])


def list_players(session: Session) -> str:
    lines = []
    for person in people.everyone(session):
        flags = [flag for flag in ("member", "deputy", "blocked", "stopped", "bounced") if getattr(person, flag)]
        flags += ["no announcements"] * person.no_announcements + ["has not written"] * (not person.proved)
        count = f"games: {len(games.seats_of(session, person.address))}"
        lines.append(f'{person.address}  "{person.called}", {", ".join([count, *flags])}')
    return "\n".join([*lines, f"People: {len(lines)}."])


def list_queue(session: Session) -> str:
    lines = [f"To handle: {inbox.count(session, aside=False)}", f"To send: {outbox.count(session)}"]
    for recipient, mails, failures, retry_at in outbox.by_recipient(session):
        held = f", put off until {retry_at:%Y-%m-%d %H:%M} UTC (failures: {failures})" if retry_at else ""
        lines.append(f"  {mails} to {recipient}{held}")
    for mail in sent_mail.to_resend(session):
        lines.append(f"  1 to {mail.recipient} came back ({mail.cause}); again at {mail.resend_at:%Y-%m-%d %H:%M} UTC")
    if due := acts.count_due(session):
        lines.append(f"Announcements and welcomes that wait for room in the quota: {due}")
    aside = inbox.set_aside(session)
    lines.append(f"Set aside: {len(aside)}")
    for number, arrived, sender, fault in aside:
        lines.append(f"  {number}: from {sender or 'nobody'} at {arrived:%Y-%m-%d %H:%M} UTC: {fault}")
    return "\n".join(lines)


def list_acts(session: Session, most: int = ACTS_SHOWN) -> str:
    """The latest first."""
    lines = []
    for act in acts.latest(session, most):
        done = " ".join(f"{act.what} {act.address} {act.about[:80]}".split())
        lines.append(f"{act.number}. {act.done:%Y-%m-%d %H:%M} UTC, {act.officer or 'the shell'}: {done}")
    return "\n".join(lines) or "No act of the host's is logged yet."
