"""Compares the cards that each side got with what random cards from the whole deck would give on average."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from referee.rules.cardplay.events import DealEvent
from referee.rules.combat.events import ShotEvent
from referee.rules.model.events import Event
from referee.rules.model.game_data import GameData

WANTED = ("fire", "movement", "rally")


@dataclass
class Luck:
    tries: int = 0
    got: int = 0
    expected: float = 0
    variance: float = 0

    def add(self, chance: float, came: bool) -> None:
        self.tries += 1
        self.got += came
        self.expected += chance
        self.variance += chance * (1 - chance)

    @property
    def deviations(self) -> float:
        return float((self.got - self.expected) / self.variance**0.5) if self.variance else 0


def luck(events: Sequence[Event], seats: int, data: GameData) -> list[dict[str, Luck]]:
    """For each seat: under `shot`, the shots that harmed its men; and each wanted kind among the cards dealt to it."""
    found = [{what: Luck() for what in ("shot", *WANTED)} for _ in range(seats)]
    for event in events:
        if shot := ShotEvent.from_log(event):
            needed = min(shot.limit, shot.kia) - (shot.result - shot.drawn.signed)
            found[shot.group.seat]["shot"].add(_at_least(data, needed), shot.effect != "none")
        elif (deal := DealEvent.from_log(event)) and event.seat is not None:
            for kind in WANTED:
                for card in deal.cards or ():
                    found[event.seat][kind].add(
                        len(_cards_of(data, kind)) / len(data.cards), card in _cards_of(data, kind)
                    )
    return found


@lru_cache(maxsize=256)
def _at_least(data: GameData, signed: int) -> float:
    return sum(card.signed >= signed for card in data.cards.values()) / len(data.cards)


@lru_cache(maxsize=256)
def _cards_of(data: GameData, kind: str) -> frozenset[int]:
    return frozenset(number for number, card in data.cards.items() if card.faces[0].kind == kind)
