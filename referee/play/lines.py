"""What a mail's lines were read as. It is stored and logged, so that nothing later has to read them again."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from referee.stored import StoredData, key

# An answer is to a question that comes up in the middle of an action. "more" is a line only in a branch of an "if".
LineRole = Literal["order", "answer", "auto", "if", "more", "standing"]


@dataclass(frozen=True)
class OrderLine(StoredData):
    """One order. Only `exact` is played; the player's own words are kept to show to him and to a verifier."""

    role: Annotated[LineRole, key("role")]
    exact: Annotated[str, key("exact")]  # in the exact notation; for an "if", its condition
    words: Annotated[str, key("words")]  # as a receipt or a refusal quotes it
    typed: Annotated[tuple[str, ...], key("typed")] = ()  # the whole lines of the mail that it was read from
    condition: Annotated[str, key("condition")] = ""  # as a receipt quotes it
    then: Annotated[tuple["OrderLine", ...], key("then")] = ()
    otherwise: Annotated[tuple["OrderLine", ...], key("otherwise")] = ()
    loose: Annotated[bool, key("loose")] = False  # `words` are the referee's, for a line in the player's own

    def quotes(self, words: str) -> bool:
        return any(each.words == words for each in (self, *self.then, *self.otherwise))

    def mentions(self, word: str) -> bool:
        return word in self.exact.lower() or any(each.mentions(word) for each in (*self.then, *self.otherwise))


@dataclass
class LineReading(StoredData):
    """Words of a player's own, and the orders that they were taken for."""

    typed: Annotated[str, key("typed")]
    orders: Annotated[list[str], key("orders")]


@dataclass
class Script(StoredData):
    """One mail, as it was read."""

    lines: Annotated[list[str], key("lines")] = field(default_factory=list)  # as typed, without the chatter
    orders: Annotated[list[OrderLine], key("orders")] = field(default_factory=list)  # in the order of play
    settings: Annotated[list[OrderLine], key("settings")] = field(default_factory=list)  # for standing orders
    ignored: Annotated[list[str], key("ignored")] = field(default_factory=list)
    more: Annotated[bool, key("more")] = False  # it keeps the turn open
    check: Annotated[bool, key("check")] = False

    @property
    def only_auto(self) -> bool:
        return [line.role for line in self.orders] == ["auto"]

    @property
    def readings(self) -> list[LineReading]:
        """Those of the lines that were not in the exact notation."""
        found: dict[str, list[str]] = {}
        for line in self.orders + self.settings:
            if line.loose:
                found.setdefault(" ".join(line.typed), []).append(line.words)
        return [LineReading(typed, orders) for typed, orders in found.items()]

    def followed_by(self, later: "Script") -> "Script":
        """Two mails from before the game began, as one. Settings add up, and new orders replace the old."""
        kept = [line for line in self.lines if not later.orders or any(line in each.typed for each in self.settings)]
        last = later if later.orders else self
        return replace(last, lines=kept + later.lines, settings=self.settings + later.settings, ignored=[])
