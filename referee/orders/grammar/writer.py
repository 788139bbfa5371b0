"""Writing the cards, men and groups of an order."""

from collections.abc import Iterable

from referee.orders.names import Names
from referee.rules.cardplay.hand import face_name
from referee.rules.model.questions import named
from referee.rules.model.state import Spot

UNNAMED, NAMED, NUMBERED = range(3)  # how much is said of each card


class Writer:
    def __init__(self, names: Names, detail: int) -> None:
        self.names, self.detail = names, detail

    def card(self, card: int, kind: str = "") -> str:
        names = self.names
        usable = [*names.side.doctrine.faces[card].values()] or [*names.game.cards[card].faces]
        face = next((face for face in (*usable, *names.game.cards[card].faces) if face.kind == kind), usable[0])
        name = face_name(names.game, names.side, face).lower()
        return f"{name} #{card}" if self.detail == NUMBERED else name

    def using(self, *cards: int, kind: str = "movement") -> str:
        return "" if self.detail == UNNAMED else " with " + " + ".join(self.card(card, kind) for card in cards)

    def men(self, numbers: Iterable[int]) -> str:
        return ", ".join(self.names.person(number).name for number in numbers)

    def man(self, number: int) -> str:
        return self.men([number])

    def line(self, numbers: tuple[int, ...]) -> str:
        return f" order {self.men(numbers)}" if numbers else ""

    def enemy(self, spot: Spot) -> str:
        return named(self.names.game, spot)

    def spot(self, spot: Spot) -> str:
        if spot.seat == self.names.side.seat:
            return f"my {spot.letter}"
        return "their " * (len(self.names.game.sides) == 2) + self.enemy(spot)
