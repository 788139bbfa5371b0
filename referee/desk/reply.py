"""The answer to a mail while it is being put together, and the two ways in which a mail is turned down."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol


class OrdersOutcome(Protocol):
    """What a game made of a mail's lines. The desk reads these fields, and hands the whole back for the report."""

    @property
    def refusal(self) -> object: ...
    @property
    def settings(self) -> list[str]: ...
    @property
    def ignored(self) -> list[str]: ...


class MailRefused(Exception):
    """Nothing in the mail is done. `key` names the reason's macro. With `show_report`, the current report follows."""

    def __init__(self, key: str, /, *, show_report: bool = False, **values: object) -> None:
        super().__init__(key)
        self.key, self.show_report, self.values = key, show_report, values


class NotPlayed(Exception):
    """The game refused the orders, or was only asked to check them. Nothing in the mail is done."""

    def __init__(self, outcome: OrdersOutcome) -> None:
        super().__init__()
        self.outcome = outcome


@dataclass
class Reply:
    words: Callable[..., str]
    notices: list[str] = field(default_factory=list)  # paragraphs for the sender
    show_report: bool = False
    answered: bool = False
    progress: bool = False  # a game was begun, moved or ended

    def notice(self, key: str, /, **values: object) -> None:
        self.notices.append(self.words(key, **values))

    def take(self) -> list[str]:
        """Hand over the notices so far, for a mail that will serve as the answer."""
        notices, self.notices, self.answered = self.notices, [], True
        return notices
