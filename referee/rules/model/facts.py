"""The types of fact that name something on the table, and how the log writes each."""

from typing import Any, NamedTuple

from referee.rules.model.cards import Card
from referee.rules.model.event_types import EACH, BaseFact, Read, Told
from referee.rules.model.state import Group, Man, Spot, Weapon
from referee.rules.model.tally import Tally


class _Group(BaseFact[Told, Read]):
    def write(self, group: Group | Spot) -> list[int | str]:
        return [group.seat, group.letter]

    def read(self, value: Any) -> Spot:
        return Spot(*value)


class GroupFact(_Group[Group, Spot]):
    """A group, by its seat and letter."""


class OptionalSpotFact(_Group[Spot | None, Spot | None]):
    pass


class _Man(BaseFact[Told, Read]):
    def write(self, man: Man) -> str:
        return man.name


class ManFact(_Man[Man, str]):
    """A man, vehicle or gun, by name."""


class OptionalManFact(_Man[Man | None, str | None]):
    pass


class DrawnCard(NamedTuple):
    """What the log says of a drawn card, which need not be what this release ships."""

    number: int
    rnc: int
    red: bool

    @property
    def signed(self) -> int:
        return -self.rnc if self.red else self.rnc


class _Drawn(BaseFact[Told, Read]):
    def write(self, card: Card) -> dict[str, int]:
        return {"card": card.number, "rnc": card.rnc, "red": card.red}

    def read(self, value: Any) -> DrawnCard:
        return DrawnCard(value["card"], value["rnc"], value["red"])


class DrawnFact(_Drawn[Card, DrawnCard]):
    """A card that was turned up, with its Random Number and colour."""


class OptionalDrawnFact(_Drawn[Card | None, DrawnCard | None]):
    pass


class WeaponFact(BaseFact[Weapon, str]):
    """A weapon, by its name, which is wording."""

    wording = ((),)

    def write(self, weapon: Weapon) -> str:
        return weapon.spec.name


class TallyFact(BaseFact[Tally, Tally]):
    """A sum. Each term's label is wording; its amount and rule are not."""

    wording = ((EACH, 0),)

    def write(self, tally: Tally) -> list[list[int | str]]:
        return [list(term) for term in tally]

    def read(self, value: Any) -> Tally:
        return Tally(map(tuple, value))
