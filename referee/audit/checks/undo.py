"""Checking an undo without knowing the rules: that it was asked for and granted, and that the cards went back."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.audit.checks.cards import Cards
from referee.audit.log import encoding
from referee.audit.log.encoding import AuditError
from referee.audit.log.milestones import LoggedSeat
from referee.rules.model.events import Event

LEAVES = {"resign": "seat", "claim": "late", "broken": "seat"}  # the fact that names who is out
_Layout = list[tuple[int, frozenset[int]]]


@dataclass
class _UndoRequest:
    seat: int
    turn: int
    granted: list[int] = field(default_factory=list)


class UndoCheck:
    """Give `follow` each event before its cards are moved."""

    def __init__(self, seats: Sequence[LoggedSeat], cards: Cards) -> None:
        self._seats, self._cards = seats, cards
        self._request: _UndoRequest | None = None
        self.gone: list[object] = []  # the seats that are out
        self._starts: list[tuple[int, _Layout]] = []  # each turn's seat, and where the cards were
        self._undone = 0  # the turn that the next must begin like

    def follow(self, event: Event, finished: bool) -> None:
        def number(key: str) -> int:
            return encoding.field(event.facts, key, int)

        if event.kind == "undo asked":
            self._request = _UndoRequest(number("seat"), number("turn"))
        elif event.kind == "undo allowed" and self._request:
            self._request.granted.append(number("seat"))
        elif event.kind in ("undo refused", "order"):
            self._request = None
        elif event.kind == "undo":
            self._undo(number("seat"), number("turn"))
        elif event.kind == "turn":
            self._turn(number("seat"), finished)
        elif event.kind in LEAVES and self._seats[2:]:  # only then can others play on without him
            self.gone.append(event.facts.get(LEAVES[event.kind]))

    def _undo(self, seat: int, turn: int) -> None:
        request, self._request = self._request, None
        if not request or (request.seat, request.turn) != (seat, turn):
            raise AuditError(f"turn {turn} is taken back, but no request for that is open")
        for other, each in enumerate(self._seats):
            if each.holder != "auto" and other not in (seat, *request.granted, *self.gone):
                raise AuditError(f"turn {turn} is taken back, but seat {other} did not allow it")
        if not 1 <= turn <= len(self._starts):
            raise AuditError(f"there is no turn {turn} to take back")
        self._undone = turn

    def _turn(self, seat: int, finished: bool) -> None:
        layout = [(place.count, frozenset(place.may_hold if finished else ())) for place in self._cards.everywhere]
        if self._undone and (seat, layout) != self._starts[self._undone - 1]:
            raise AuditError(f"after the undo, the cards or the move are not as they were in turn {self._undone}")
        self._starts.append((seat, layout))
        self._undone = 0
