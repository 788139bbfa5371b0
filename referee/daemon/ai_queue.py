"""Mail that waits for the automatic player, while other people's goes by."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any

from sqlmodel import Session, select

from referee.daemon.runtime import Runtime, now
from referee.store import games, inbox
from referee.store.database import LOBBY
from referee.store.inbox import Incoming
from referee.thinking import Thoughts, Unthought

MOST_THOUGHTS = 8  # for one mail; the start of a game for three needs the most, which is four


class Thinker:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._began = now().replace(microsecond=0)  # a mail server counts whole seconds
        self._thoughts = defaultdict[int, dict[bytes, Future[Any]]](dict)  # by the mail's number

    def had_for(self, mail: Incoming) -> Thoughts | None:
        """None if it must be thought on the spot.

        Mail from before this process began may be a restore's, which is read again in strict order.
        """
        had = self._thoughts.get(mail.id, {})
        return had if mail.arrived >= self._began and len(had) < MOST_THOUGHTS else None

    def knows(self, number: int) -> bool:
        return number in self._thoughts

    def begin(self, number: int, wanted: Unthought, then: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()

        def done(future: asyncio.Future[Any]) -> None:
            if not future.cancelled():
                future.exception()  # it is raised again in the mail's own transaction
            then()
            self._runtime.mail_in.set()

        self._thoughts[number][wanted.key] = future = self._runtime.thinkers.submit(wanted.think)
        asyncio.wrap_future(future, loop=loop).add_done_callback(done)

    def line(self, session: Session) -> Iterator[tuple[int, str]]:
        """The waiting mail, without that which is being thought about and that which must come after it."""
        waiting = inbox.waiting(session)
        thinking = {number for number, had in self._thoughts.items() if not all(each.done() for each in had.values())}
        for number in self._thoughts.keys() - thinking - {number for number, _ in waiting}:
            del self._thoughts[number]
        if not thinking:
            yield from waiting
            return
        held: list[tuple[str, set[str]]] = []
        for number, lane in waiting:
            people, reach = _people(session, number, lane), LOBBY if _in_battle(session, lane) else lane
            if number in thinking or any(_follows(reach, people, *earlier) for earlier in held):
                held.append((reach, people))
            else:
                yield number, lane


def _in_battle(session: Session, lane: str) -> bool:
    """A campaign that waits for no seat waits for a battle. Its mail may change that game, as lobby mail may."""
    row = select(games.GameRow.phase, games.GameRow.waiting).where(games.GameRow.id == lane)
    return session.exec(row).first() == (games.PLAYING, None)


def _people(session: Session, number: int, lane: str) -> set[str]:
    """Its sender, and all who play in its game."""
    sender = session.exec(select(Incoming.sender).where(Incoming.id == number))
    return {*sender, *(seat.address for seat in games.seats(session, lane) if seat.address)}


def _follows(lane: str, people: set[str], earlier_lane: str, earlier_people: set[str]) -> bool:
    """A game's mail keeps its order. So does a person's lobby mail with that of his games, which it may change."""
    return bool(people & earlier_people) if LOBBY in (lane, earlier_lane) else lane == earlier_lane
