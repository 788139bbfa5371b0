"""Where a service of the club joins in the desk's own work.

Locks are taken in one order: a game's lane first, then the service's.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session

from referee.desk.context import Context
from referee.desk.games.stored_game import StoredGame
from referee.desk.recovery.memos import Memo
from referee.rules.model.events import Facts

Listener = Callable[[StoredGame, Facts], None]
Work = Callable[[Context], None]
Deed = Callable[[Context, Memo], None]
Eraser = Callable[[Context, str], None]
Mover = Callable[[Context, str, str], None]
Check = Callable[[StoredGame], None]


@dataclass(frozen=True)
class Chore:
    lane: str
    due: Callable[[Session, datetime], bool]
    work: Work


LISTENERS: list[Listener] = []
SEQUELS: list[Callable[[StoredGame], None]] = []
CHORES: list[Chore] = []
DEEDS: dict[str, Deed] = {}
ERASERS: list[Eraser] = []
MOVERS: list[Mover] = []
RULING_CHECKS: list[Check] = []
AFTER_LOSS: list[Work] = []


def after_game(listener: Listener) -> Listener:
    """It gets each game as it closes, begun or not, and its result. The last reports are not yet written."""
    LISTENERS.append(listener)
    return listener


def after_last_reports(sequel: Callable[[StoredGame], None]) -> Callable[[StoredGame], None]:
    """It gets each game that was begun, once its players have been told that it is over."""
    SEQUELS.append(sequel)
    return sequel


def chore(lane: str, due: Callable[[Session, datetime], bool]) -> Callable[[Work], Work]:
    """Timed work on a lane that is no game's. It may be run when nothing is due."""

    def register(work: Work) -> Work:
        CHORES.append(Chore(lane, due, work))
        return work

    return register


def action(name: str) -> Callable[[Deed], Deed]:
    """How a restored store does again what a memo tells of."""

    def register(repeat: Deed) -> Deed:
        DEEDS[name] = repeat
        return repeat

    return register


def on_forget(eraser: Eraser) -> Eraser:
    """It erases what a service keeps of an address."""
    ERASERS.append(eraser)
    return eraser


def on_move(mover: Mover) -> Mover:
    """It carries what a service keeps of an old address over to the new one. It may raise MailRefused."""
    MOVERS.append(mover)
    return mover


def before_ruling(check: Check) -> Check:
    """It raises MailRefused if the host may not rule on this game."""
    RULING_CHECKS.append(check)
    return check


def on_mail_lost(work: Work) -> Work:
    """It runs when a restored store has caught up, and some mail since the backup is gone."""
    AFTER_LOSS.append(work)
    return work
