"""What a form is, and the pieces of pattern that forms share."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, get_args, get_type_hints

from referee.orders.grammar.synonyms import Synonyms
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import CARD, ENEMY, LETTER, MEN, tidy
from referee.rules.model.questions import Order

Meanings = Callable[..., Iterable[Order]]
Spelling = Callable[[Any, Writer], str]
Words = str | None
GROUP = rf"(?:group |my )?({LETTER})(?::| -|,)? "
WITH = rf"(?: with ({CARD}))?"
ORDER = rf"(?:,? order:? ({MEN}))?"
ANY_GROUP = rf"(?:(?:my|our) (?:group )?({LETTER})|({LETTER})|({ENEMY}))"
AT = "(?:at |on |into |against )?"


class Form(NamedTuple):
    pattern: re.Pattern[str]
    example: str
    meanings: Meanings


class Forms(list[Form]):
    """One topic's forms and writers, and the decorators that add to them. It counts once it is in TOPICS."""

    def __init__(self) -> None:
        self.writers: list[tuple[type[Order], Spelling]] = []
        self.all_synonyms: list[Synonyms] = []

    def synonyms(self, kind: type[Order], phrases: str = "", if_legal: str = "", **fields: object) -> None:
        """Add other words for the orders of a kind that have these fields; see synonyms.py.

        Those in `if_legal` count only while such an order is legal, since they have another meaning too.
        """
        lists = (phrases, False), (if_legal, True)
        self.all_synonyms += [Synonyms(kind, text, fields, only) for text, only in lists if text]

    def writer(self, spelling: Spelling) -> Spelling:
        """Add a function that writes the kinds of order in the annotation of its parameter `order`."""
        kinds = get_type_hints(spelling)["order"]
        self.writers += [(kind, spelling) for kind in get_args(kinds) or [kinds]]
        return spelling

    def __call__(self, example: str, pattern: str) -> Callable[[Meanings], Meanings]:
        """A form whose example starts with a letter is a group's action, and gets that letter first."""

        def register(meanings: Meanings) -> Meanings:
            def of_group(names: Names, letter: str, *rest: Any) -> Iterable[Order]:
                return meanings(names, letter.upper(), *rest)

            if example[1] == ":":
                self.append(Form(re.compile(f"{GROUP}(?:{pattern})"), example, of_group))
            else:
                self.append(Form(re.compile(pattern), example, meanings))
            return meanings

        return register


def all_forms(topics: Iterable[Forms]) -> list[Form]:
    """Raises ValueError if a form would not be the one that reads its own example."""
    forms = [form for topic in topics for form in topic]
    for form in forms:
        words = tidy(form.example)
        first = next((other for other in forms if other.pattern.fullmatch(words)), None)
        if first is None:
            raise ValueError(f'the example "{form.example}" does not fit its own pattern')
        if first is not form:
            raise ValueError(f'"{form.example}" would be read by the earlier form "{first.example}"')
    return forms


def all_writers(topics: Iterable[Forms]) -> dict[type[Order], Spelling]:
    """Raises ValueError if a kind of order has two."""
    writers: dict[type[Order], Spelling] = {}
    for kind, spelling in (each for topic in topics for each in topic.writers):
        if kind in writers:
            raise ValueError(f"{writers[kind].__module__} and {spelling.__module__} both write {kind.__name__}")
        writers[kind] = spelling
    return writers
