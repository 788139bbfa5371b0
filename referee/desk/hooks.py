"""The moments at which a service joins in the desk's work. `registry.py` lists what runs at each.

Locks are taken in one order: a game's lane first, then the service's.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Generic, TypeVar

from sqlmodel import Session

C = TypeVar("C")  # Context and StoredGame, whose modules import this one
G = TypeVar("G")


def check_unique(what: str, names: Iterable[str]) -> None:
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f'Two {what} have the name "{twice[0]}".')


@dataclass(frozen=True)
class Scheduled(Generic[C]):
    """Timed work on a lane that is no game's. It may be run when nothing is due."""

    name: str
    lane: str
    due: Callable[[Session, datetime], bool]
    work: Callable[[C], None]


@dataclass(frozen=True)
class Hooks(Generic[C, G]):
    """Each list runs in its order."""

    on_game_end: Sequence[Callable[[G, dict[str, Any]], None]]  # begun or not, with its result; before the last reports
    after_turn: Sequence[Callable[[G, int], None]]  # a new turn has begun; the last to be reported is given
    after_last_reports: Sequence[Callable[[G], None]]  # of a game that was begun
    on_time_out: Sequence[Callable[[G], bool]]  # whether it has seen to the seat that has no time left
    before_ruling: Sequence[Callable[[G], bool]]  # whether the ruling is an arbiter's; may raise MailRefused
    after_resume: Sequence[Callable[[G], None]]  # the host has let a paused game go on
    before_seat_change: Sequence[Callable[[G, int, str], None]]  # a seat, and who would take it; may raise MailRefused
    on_seat_change: Sequence[Callable[[G, int, str], None]]  # a seat that a substitute has taken, and who had it
    on_annul: Sequence[Callable[[G], None]]  # it is over, and any result is to be taken back; may raise MailRefused
    after_lobby_mail: Sequence[Callable[[C], None]]
    on_forget: Sequence[Callable[[C, str], None]]  # erases what is kept of an address
    on_address_change: Sequence[Callable[[C, str, str], None]]  # from the old to the new; may raise MailRefused
    on_mail_lost: Sequence[Callable[[C], None]]  # a restore has lost some mail outside the games
    scheduled: Sequence[Scheduled[C]]

    def __post_init__(self) -> None:
        for moment in fields(self):
            check_unique(f"{moment.name} hooks", map(_name, getattr(self, moment.name)))


def _name(hook: Any) -> str:
    return hook.name if isinstance(hook, Scheduled) else f"{hook.__module__}.{hook.__name__}"
