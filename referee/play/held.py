"""The orders that a game holds for each seat between mails, and the record of a mail that goes into the log."""

from dataclasses import dataclass, field
from typing import Annotated, Self

from pydantic import TypeAdapter

from referee.play.lines import OrderLine, Script
from referee.play.outcome import Receipt, Refusal
from referee.play.parsing.script import verb
from referee.play.standing_orders.model import Standing
from referee.reader.recent import RecentOrders
from referee.rules.model.events import Facts
from referee.rules.model.state import Game
from referee.stored import StoredData, key

# The questions that only a line answers. Any other interrupts an action, and a standing order may answer it.
MAIN = ("deploy", "place", "terrain", "turn")
LINES = TypeAdapter(list[OrderLine])
STANDING = TypeAdapter(Standing)


@dataclass(frozen=True)
class AutoSpan(StoredData):
    """What one `auto` leaves to the automatic player: a phase of the set-up, a turn, or one action of a turn."""

    turn: Annotated[int, key("turn")]
    phase: Annotated[str, key("phase")] = ""
    action: Annotated[int | None, key("action")] = None

    @classmethod
    def now(cls, game: Game, seat: int, action: int) -> Self:
        """The span of an `auto` that this seat's lines reach now."""
        if game.setting_up:
            return cls(game.turn, game.phase)
        return cls(game.turn, action=None if seat == game.active else action)


@dataclass
class SeatOrders(StoredData):
    automatic: Annotated[bool, key("automatic")] = False
    retiring: Annotated[bool, key("retiring")] = False  # he has resigned, and two others play on
    standing: Annotated[Standing, key("standing")] = field(default_factory=Standing)
    lines: Annotated[list[OrderLine], key("held")] = field(default_factory=list)
    more: Annotated[bool, key("more")] = False  # his mail keeps the turn open
    acted: Annotated[bool, key("acted")] = False  # his mail has taken an action or discarded, so the turn ends with it
    placing: Annotated[bool, key("placing")] = False  # he has sent his list of terrain, and passes when it runs out
    auto: Annotated[AutoSpan | None, key("auto_for")] = None
    consulted: Annotated[bool, key("consulted")] = False  # in this action
    receipt: Annotated[Receipt, key("receipt")] = field(default_factory=Receipt)
    # Logged with his next answer, so that no entry shows when he wrote.
    mails: Annotated[list[Facts], key("mails")] = field(default_factory=list)
    branches: Annotated[list[bool], key("branches")] = field(default_factory=list)  # how his last "if" lines came out
    recent: Annotated[RecentOrders, key("recent")] = field(default_factory=RecentOrders)

    def lapse(self, count: int, why: str = "the moment for it never came") -> None:
        """Drop his first lines unplayed, and say so in his receipt."""
        for line in self.lines[:count]:
            if line.role != "auto" and verb(line) != "no":
                self.receipt.lapsed.append(Refusal("illegal", line.words, why))
        del self.lines[:count]

    def record(self, mail: str, script: Script) -> Facts:
        """A mail that has left his orders as they now are, for the log. See docs/developers/audit-format.md."""
        standing = STANDING.dump_python(self.standing, mode="json")
        standing["conceal"] = {"": self.standing.conceal_at("")} | standing["conceal"]
        facts = {
            "id": mail,
            "lines": script.lines,
            "read": LINES.dump_python(script.settings + script.orders, mode="json", exclude_defaults=True),
            "more": self.more,
            "standing": standing,
        }
        if script.orders and self.lines != script.orders:
            facts["held"] = LINES.dump_python(self.lines, mode="json", exclude_defaults=True)
        return facts


@dataclass
class HeldOrders(StoredData):
    seats: Annotated[list[SeatOrders], key("chairs")]
    action: Annotated[int, key("action")] = 0  # how many main questions have been answered
    strength: Annotated[int | None, key("strength")] = None  # of the attack in hand

    def this_action(self, game: Game) -> AutoSpan:
        return AutoSpan(game.turn, action=self.action)
