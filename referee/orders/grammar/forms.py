"""What a form is, and the pieces of pattern that forms share."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from referee.orders.names import Names
from referee.orders.words import CARD, ENEMY, LETTER, MEN
from referee.rules.model.questions import Order

Meanings = Callable[..., Iterable[Order]]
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
    """One topic's forms, and the decorator that adds to them."""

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
