"""A group's placement: its letter, range chit and terrain, now or after a card or two."""

from typing import NamedTuple

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.evaluation.worth import cover_of
from referee.rules.model.state import LETTERS, Spot
from referee.rules.model.terrain_types import GROUND, OPEN, Ground
from referee.rules.movement.ranges import apart, folded
from referee.rules.view import CardView, GroupView

APART = {(one, other): apart(one, other) for one in LETTERS for other in LETTERS}


class Placement(NamedTuple):
    letter: str
    chit: int
    ground: Ground
    shelter: int  # what the ground and any trench add to attacks on it
    moves: int = 0  # Movement cards
    scoring: bool = False
    wire: int = 0
    smoke: int = 0
    flanks: tuple[Spot, ...] = ()
    ends_flanking: bool = False  # it has played a card that ends the enemy's flanking fire (17.42, 17.43)

    @classmethod
    def of(cls, now: Situation, group: GroupView) -> "Placement":
        placement: Placement | None = now.known.get(("placement", group.spot))
        if placement is None:
            scoring = not now.prized or group.ground.counts_as in now.prized_ground
            placement = now.known["placement", group.spot] = cls(
                group.spot.letter, group.chit, group.ground, group.cover - group.entrenched, min(len(group.moves), 2),
                scoring, group.wire, group.smoke, tuple(group.flanks),
            )  # fmt: skip
        return placement

    @property
    def key(self) -> tuple[object, ...]:
        return self.letter, self.chit, self.ground.name, self[3:]

    @property
    def cover(self) -> int:
        """All that is added to attacks on it, Smoke aside (7.2)."""
        return self.shelter + self.wire + self.moves

    @property
    def protected(self) -> bool:
        return not self.moves and self.cover < 0  # 16.42

    def moved(self, group: GroupView, way: int, letter: str = "", flanks: tuple[Spot, ...] = ()) -> "Placement":
        """Under one more Movement card (5.2)."""
        if self.moves:
            return Placement(letter or self.letter, self.chit + way, OPEN, 0, 2, False, 0, 0, flanks, True)
        shelter = self.shelter + group.entrenched
        return Placement(
            letter or self.letter, self.chit + way, self.ground, shelter, 1, False, 0, self.smoke, flanks, True
        )

    def entered(self, ground: Ground, shelter: int, scoring: bool) -> "Placement":
        return Placement(self.letter, self.chit, ground, shelter, 0, scoring, self.wire, 0, self.flanks, True)

    def landed(self, now: Situation, card: CardView | None) -> "Placement":
        """On a terrain card, or in Open Ground."""
        if not card or not card.ground or not card.faces:
            return self.entered(OPEN, 0, not now.prized)
        return self.entered(card.ground, cover_of(card), not now.prized or card.faces[0].kind in now.prized)

    def sheltered(self, now: Situation, prized: bool = False) -> "Placement":
        """In the sort of terrain that it may hope to draw."""
        return self.entered(GROUND["buildings" if prized else "woods"], -2, prized or not now.prized)

    def gap(self, other: GroupView) -> int:
        """The Relative Range, which may be below 0 (5.6, 5.61)."""
        return folded(self.chit + other.chit) - (APART[self.letter, other.spot.letter] > 1)

    def distance(self, other: GroupView) -> int:
        return max(self.gap(other), 0)
