"""Two of the three kinds of refusal. The third, Illegal, comes from the rules."""

from collections.abc import Sequence

from referee.rules.model.questions import Order


class Unreadable(Exception):
    """The words are not an order, or name something that is not there."""

    def __init__(self, why: str, meant: Sequence[str] = ()) -> None:
        super().__init__(why)
        self.why = why
        self.meant = list(meant)  # what he may have meant


class Misspelt(Unreadable):
    """A name that is nearly one man's."""

    def __init__(self, wrong: str, right: str) -> None:
        super().__init__(f'you have no man "{wrong}"; the nearest is {right}')
        self.wrong, self.right = wrong, right


class Ambiguous(Exception):
    """The words fit several legal orders, and the choice matters."""

    def __init__(self, why: str, choices: Sequence[Order]) -> None:
        super().__init__(why)
        self.why = why
        self.choices = list(choices)
