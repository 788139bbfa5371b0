"""Which waiting mail may be handled while jobs are queued. A job holds the place of the mail that caused it."""

from collections.abc import Iterator, Sequence

from sqlmodel import Session, select

from referee.store import games
from referee.store.database import LOBBY
from referee.store.inbox import Incoming
from referee.store.job_queue import QueuedJob


def ready(session: Session, waiting: Sequence[tuple[int, str]], jobs: Sequence[QueuedJob]) -> Iterator[tuple[int, str]]:
    """The waiting mail, without that which must come after a job."""
    if not jobs:
        yield from waiting
        return
    if any(job.blocks_all for job in jobs):
        return
    held = [(job.game, _players(session, job.game)) for job in jobs]
    for number, lane in waiting:
        sender = session.exec(select(Incoming.sender).where(Incoming.id == number)).first()
        if sender is None:  # another worker has just finished it
            continue
        people, reach = {sender, *_players(session, lane)}, LOBBY if _in_battle(session, lane) else lane
        if any(_follows(reach, people, *earlier) for earlier in held):
            held.append((reach, people))
        else:
            yield number, lane


def _in_battle(session: Session, lane: str) -> bool:
    """A campaign that waits for no seat waits for a battle. Its mail may change that game, as lobby mail may."""
    row = select(games.GameRow.phase, games.GameRow.waiting).where(games.GameRow.id == lane)
    return session.exec(row).first() == (games.PLAYING, None)


def _players(session: Session, game: str) -> set[str]:
    return {seat.address for seat in games.seats(session, game) if seat.address}


def _follows(lane: str, people: set[str], earlier_lane: str, earlier_people: set[str]) -> bool:
    """A game's mail keeps its order. So does a person's lobby mail with that of his games, which it may change."""
    return bool(people & earlier_people) if LOBBY in (lane, earlier_lane) else lane == earlier_lane
