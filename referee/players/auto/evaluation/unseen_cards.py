"""Counting the unseen cards: the chance of drawing each kind, and of the enemy holding it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.players.auto.evaluation.worth import cover_in, is_shelter
from referee.rules.men.rally import ALL_POINTS
from referee.rules.model.cards import RALLY_ALL, Face
from referee.rules.model.terrain_types import GROUND, Ground
from referee.rules.shipped import CARDS
from referee.rules.variants.registry import SPECIALS
from referee.rules.view import CardView, SideView, View

RESHUFFLED = 12  # cards of a whole deck that are counted in, since a short pile is soon shuffled


class Use(NamedTuple):
    """What a card is good for. Terrain is "shelter" or "obstacle", and a Cower card has no kind."""

    kind: str = ""
    value: int = 0  # its strength, points or cover
    needs: int = 0  # firepower
    prized: bool = False  # ground that scores


def ground_of(conditions: Iterable[str], printed: str) -> Ground:
    """What a terrain card stands for, in this climate (47.2)."""
    kind = printed
    for condition in conditions:
        kind = SPECIALS[condition].terrain.get(printed, kind)
    return GROUND[kind]


def use_of(face: Face, ground: Ground | None, prized: Sequence[str]) -> Use:
    if ground and is_shelter(ground, face):
        return Use("shelter", -cover_in(ground, face), prized=face.kind in prized)
    if ground:
        return Use("obstacle", bool(ground.forced or ground.trap))
    if face.kind == "rally":
        return Use("rally", ALL_POINTS if face.value == RALLY_ALL else face.value)
    return Use(face.kind, face.flank or face.value, face.needs)


def uses_of(card: CardView, prized: Sequence[str]) -> list[Use]:
    if card.ground and card.ground.mirage:
        return [Use("shelter", 1)]  # half the time it is there, 52.16
    return [use_of(face, card.ground, prized) for face in card.faces] or [Use()]


_DECKS: dict[tuple[object, ...], tuple[dict[int, Use], Counter[Use]]] = {}


def _deck(view: View, side: SideView, prized: tuple[str, ...]) -> tuple[dict[int, Use], Counter[Use]]:
    """Each card's first use, and how many of each use a whole deck has. Fire cards are told apart elsewhere."""
    cower = frozenset((*view.scenario.cower, *view.scenario.sides[side.seat].cower, *view.to_remove))
    cower |= set() if side.snipers else {"sniper"}
    cower |= {*side.doctrine.for_aircraft}
    key = side.doctrine.marks, side.doctrine.radio, side.doctrine.as_movement, cower, view.conditions, prized
    if key not in _DECKS:
        uses = dict.fromkeys(CARDS, Use())
        for number, halves in side.doctrine.faces.items():
            for face in reversed(halves.values()):
                if cower.isdisjoint((face.kind, f"{face.kind} -{face.value}")):
                    ground = ground_of(view.conditions, face.kind) if face.kind in GROUND else None
                    uses[number] = Use("fire") if face.kind == "fire" else use_of(face, ground, prized)
        _DECKS[key] = uses, Counter(uses.values())
    return _DECKS[key]


class Count:
    def __init__(self, view: View, side: SideView, unseen: Sequence[int], prized: tuple[str, ...]) -> None:
        uses, whole = _deck(view, side, prized)
        counts, total = Counter(map(uses.__getitem__, unseen)), len(unseen) + RESHUFFLED
        self.shares = {use: (counts.get(use, 0) + RESHUFFLED * n / len(CARDS)) / total for use, n in whole.items()}
        self._cards = side.cards
        self._kinds: dict[str, float] = {}
        for use, share in self.shares.items():
            self._kinds[use.kind] = self._kinds.get(use.kind, 0.0) + share

    def share(self, kind: str) -> float:
        return self._kinds.get(kind, 0.0)

    def holds(self, *kinds: str) -> float:
        """The chance of one of these in a hand that it cannot see."""
        return 1 - (1 - sum(map(self.share, kinds))) ** self._cards
