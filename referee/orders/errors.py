"""Two of the three kinds of refusal. The third, Illegal, comes from the rules."""

from collections.abc import Sequence

from referee.rules.model.questions import Order


class Unreadable(Exception):
    """The words are not an order, or name something that is not there."""

    def __init__(self, why: str, meant: Sequence[str] = ()) -> None:
        super().__init__(why)
        self.why = why
        self.meant = list(meant)  # what he may have meant


class Ambiguous(Exception):
    """The words fit several legal orders, and the choice matters."""

    def __init__(self, why: str, choices: Sequence[Order]) -> None:
        super().__init__(why)
        self.why = why
        self.choices = list(choices)
