"""Other words for an order, which the reader knows wherever that order can be given. They are no part of the notation.

A phrase is matched in any of its regular forms, and with articles between its words. In it:

    a/b       is either word
    ...       is up to three other words, as in "patch ... up"
    VEHICLE   is "the tank", or any vehicle by name
    ALLY      is "my ally", or an ally by his nation or name
    ?         at the end, makes the referee ask whether that order was meant
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from referee.rules.model.questions import Choose, Order

GAP, VEHICLE, ALLY = "...", "VEHICLE", "ALLY"


@dataclass(frozen=True)
class Synonym:
    words: tuple[tuple[str, ...], ...]  # each with its alternatives
    doubtful: bool


@dataclass(frozen=True, eq=False)
class Synonyms:
    kind: type[Order]
    phrases: str  # parted by commas
    fields: Mapping[str, object]  # the values that these words stand for; of an answer, its first words
    only_if_legal: bool  # the words have an everyday or a rulebook meaning too

    @cached_property
    def sense(self) -> str:
        return f"order {self.kind.key} {self.fields}"

    @cached_property
    def wordings(self) -> list[Synonym]:
        texts = [text.strip() for text in self.phrases.split(",")]
        return [
            Synonym(tuple(tuple(word.split("/")) for word in text.removesuffix("?").split()), text.endswith("?"))
            for text in texts
        ]

    def fit(self, order: Order) -> bool:
        if isinstance(order, Choose):
            return f"{order.answer} ".startswith(f"{self.fields['answer']} ")
        return all(getattr(order, name) == value for name, value in self.fields.items())
