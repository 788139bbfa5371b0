"""A sum that keeps its terms, so that a report can show the arithmetic."""

from referee.rules.model.terrain_types import Modifier


class Tally(list[tuple[str, int, str]]):
    """Each term says what, how much, and by which rule."""

    def add(self, what: str, amount: int, rule: str) -> None:
        if amount:
            self.append((what, amount, rule))

    def apply(self, what: str, modifier: Modifier) -> None:
        self.add(what, *modifier)

    @property
    def total(self) -> int:
        total = 0
        for _, amount, _ in self:
            total += amount
        return total
