"""A group of men as a target: what an attack of any strength may be expected to do to it."""

from functools import cache, lru_cache
from typing import NamedTuple

from referee.players.odds import DrawOdds
from referee.rules.shipped import CARDS

WHOLE_DECK = DrawOdds(())
FIRE_CARDS = [face for card in CARDS.values() for face in card.faces if face.kind == "fire"]


class TargetMan(NamedTuple):
    """One man, by the results that touch him (6.5)."""

    falls: int  # pins him, or worse
    dies: int  # removes him
    pin: float  # what each is worth
    loss: float
    pinned: bool


class Target(NamedTuple):
    men: tuple[TargetMan, ...]
    halt: float  # what its first pin is worth besides
    spare: int = 0  # men whom it can lose and still win by landing
    thwart: float = 0.0  # what taking one more is worth

    def harm(self, odds: DrawOdds, strength: int) -> float:
        total, steady, at_least = 0.0, 1.0, odds.at_least
        for falls, dies, pin, loss, _ in self.men:
            touched = at_least(falls - strength)
            total += touched * pin + at_least(dies - strength) * (loss - pin)
            steady *= 1 - touched
        total += self.halt * (1 - steady)
        return total + self.thwart * self.loses_more(odds, strength, self.spare) if self.thwart else total

    def loses_more(self, odds: DrawOdds, strength: int, spare: int) -> float:
        """The chance that more than so many of its unpinned men fall."""
        fallen = [1.0] + [0.0] * spare  # the chance of each number
        for chance in (odds.at_least(man.falls - strength) for man in self.men if not man.pinned):
            fallen = [same * (1 - chance) + fewer * chance for same, fewer in zip(fallen, [0.0, *fallen], strict=False)]
        return 1 - sum(fallen)


class Forecast:
    """Attacks in turns to come, for which the count of today's pile says little. It is kept between decisions."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._harms: dict[int, float] = {}
        self._cards: dict[tuple[int, int, bool], float] = {}

    def harm(self, strength: int) -> float:
        if (known := self._harms.get(strength)) is None:
            known = self._harms[strength] = self._target.harm(WHOLE_DECK, strength)
        return known

    def by_card(self, firepower: int, modifiers: int, halved: bool) -> float:
        """The harm that one card drawn may do, if it is a Fire card which this firepower can play."""
        key = firepower, modifiers, halved
        if (known := self._cards.get(key)) is None:
            shares = playable(firepower)
            known = self._cards[key] = sum(share * self.harm((value >> halved) + modifiers) for value, share in shares)
        return known


forecast = lru_cache(maxsize=256)(Forecast)


@cache
def playable(firepower: int) -> list[tuple[int, float]]:
    """Each strength of Fire card, with the share of a whole deck that has it and needs no more firepower (6.1)."""
    values = [face.value for face in FIRE_CARDS if face.needs <= firepower]
    return [(value, values.count(value) / len(CARDS)) for value in sorted(set(values))]
