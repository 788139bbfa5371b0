"""Running the table until a person must answer.

Each seat has a chair: the lines of his that are still to be played, and his standing orders. The four main
questions (line-up, placing terrain, answering terrain, a turn's orders) are answered only by his lines. Any other
is answered by a line of his if one fits, else by standing order, unless he wished to be asked. He is asked at
most once in an action.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Annotated

from referee.orders import Ambiguous, Unreadable, read, write
from referee.orders.names import Names
from referee.orders.words import tidy
from referee.play.outcome import Receipt, Refusal
from referee.play.parsing import conditionals
from referee.play.parsing.script import AUTO, LineRefused, is_answer, verb
from referee.play.refusals import explain, order_for
from referee.play.standing_orders import answer
from referee.play.standing_orders.model import Standing
from referee.rules.cardplay.discards import Discard
from referee.rules.engine import Table
from referee.rules.model.events import Facts
from referee.rules.model.questions import Choose, Decline, Illegal, Order, Question
from referee.rules.sequence.turn import EndTurn, Retire
from referee.rules.variants.registry import SPECIALS
from referee.stored import StoredData, key

MAIN = ("deploy", "place", "terrain", "turn")
# Too rare and too weighty for a standing order.
PERSONAL = ("design", *(kind for special in SPECIALS.values() for kind in special.personal))


@dataclass
class SeatOrders(StoredData):
    automatic: Annotated[bool, key("automatic")] = False
    retiring: Annotated[bool, key("retiring")] = False  # he has resigned, and two others play on
    standing: Annotated[Standing, key("standing")] = field(default_factory=Standing)
    lines: Annotated[list[str], key("lines")] = field(default_factory=list)
    more: Annotated[bool, key("more")] = False  # his mail keeps the turn open
    acted: Annotated[bool, key("acted")] = False  # his mail has taken an action or discarded, so the turn ends with it
    placing: Annotated[bool, key("placing")] = False  # he has sent his list of terrain, and passes when it runs out
    auto: Annotated[str, key("auto")] = ""  # the stretch of play that he left to the automatic player
    consulted: Annotated[bool, key("consulted")] = False  # in this action
    receipt: Annotated[Receipt, key("receipt")] = field(default_factory=Receipt)
    mails: Annotated[list[Facts], key("mails")] = field(
        default_factory=list
    )  # logged with his next answer, so that no entry betrays them

    def lapse(self, count: int, why: str = "the moment for it never came") -> None:
        for line in self.lines[:count]:
            if line != AUTO and verb(line) != "no":
                self.receipt.lapsed.append(Refusal("illegal", line, why))
        del self.lines[:count]


@dataclass
class Seats(StoredData):
    chairs: Annotated[list[SeatOrders], key("chairs")]
    action: Annotated[int, key("action")] = 0
    strength: Annotated[int | None, key("strength")] = None  # of the attack in hand

    def this_action(self, table: Table) -> str:
        """As a stretch of play."""
        return f"action {self.action} of turn {table.game.turn}"


class OrderRunner:
    def __init__(self, table: Table, sitting: Seats, automatic: Callable[[], Order | None]) -> None:
        self.table, self.sitting, self.automatic = table, sitting, automatic

    def run(self) -> None:
        while self.table.asked and self.step(self.table.asked):
            pass

    def step(self, asked: Question) -> bool:
        """Answer one question, or say that a person must."""
        chair = self.sitting.chairs[asked.side.seat]
        if asked.kind in MAIN:
            self._end_action()
        else:
            self.sitting.strength = asked.facts.get("strength", self.sitting.strength)
        if chair.lines[:1] == [AUTO] and (asked.kind in MAIN or chair.consulted):
            chair.auto = self._stretch(asked)
            chair.lapse(len(chair.lines))
        if chair.retiring and asked.kind == "turn":
            return self._play(chair, Retire(), "resignation")
        answering = asked.kind not in MAIN and chair.auto == self.sitting.this_action(self.table)
        if chair.automatic or answering or chair.auto == self._stretch(asked):
            order = self.automatic()  # None if it is to decide later
            return order is not None and self._play(chair, order, "auto")
        return self._main(chair, asked) if asked.kind in MAIN else self._interruption(chair, asked)

    def _stretch(self, asked: Question) -> str:
        game = self.table.game
        if game.setting_up:
            return f"{game.phase} {game.turn}"
        return f"turn {game.turn}" if asked.side.seat == game.active else self.sitting.this_action(self.table)

    def _end_action(self) -> None:
        """Answers that were given ahead, for questions that never came, lapse."""
        game = self.table.game
        for seat, chair in enumerate(self.sitting.chairs):
            if game.phase == "deploy" and chair.acted:  # a second round has begun
                chair.lapse(len(chair.lines))
                chair.acted = False
            elif not game.setting_up and (seat != game.active or chair.placing):
                chair.lapse(len(chair.lines))
                chair.acted = chair.placing = chair.more = False
            elif chair.acted:  # a Hero may yet be played between actions
                chair.lapse(len([*takewhile(lambda line: is_answer(line) and verb(line) != "hero", chair.lines)]))
            chair.consulted = False
        self.sitting.strength = None

    def _main(self, chair: SeatOrders, asked: Question) -> bool:
        if not chair.lines:
            if asked.kind == "place" and chair.placing:
                return self._play(chair, Decline(), "end of mail")
            if asked.kind != "turn" or not chair.acted or chair.more:
                return False
        line = chair.lines.pop(0) if chair.lines else ""
        try:
            if conditionals.is_conditional(line):
                return self._branch(chair, asked, line)
            order = order_for(line or "end turn", self.table)
        except LineRefused as refused:
            if asked.kind == "place" or (chair.acted and verb(line) == "hero"):
                chair.receipt.lapsed.append(refused.refusal)
                return True
            chair.receipt.stopped, chair.receipt.unplayed = refused.refusal, chair.lines
            chair.lines, chair.acted = [], False
            return False
        side, before = asked.side, asked.side.actions
        self._play(chair, order, "mail" if line else "end of mail", line)
        chair.acted |= asked.kind == "turn" and (isinstance(order, Discard) or side.actions > before)
        if isinstance(order, EndTurn):
            chair.acted = False
        return True

    def _branch(self, chair: SeatOrders, asked: Question, line: str) -> bool:
        conditional = conditionals.split(line)
        try:
            true = conditionals.holds(conditional.test, Names(self.table.game, asked))
        except (Unreadable, Illegal) as error:
            raise LineRefused(explain(line, error, self.table)) from None
        taken = conditional.then if true else conditional.otherwise
        chair.receipt.played.append(f"if {conditional.test}: {'yes' if true else 'no'}")
        chair.more |= any(tidy(each) == "more" for each in taken)
        chair.lines[:0] = [each for each in taken if tidy(each) != "more"]
        return True

    def _interruption(self, chair: SeatOrders, asked: Question) -> bool:
        if found := given(chair, self.table):
            line, order = found
            if not isinstance(order, Decline):  # a "no" stands for the rest of the action
                chair.lines.remove(line)
            return self._play(chair, order, "mail", line)
        if asked.kind in ("hero", "conceal") and any(asked.kind in tidy(line) for line in chair.lines):
            return self._play(chair, Decline(), "standing")  # a later line of his wants the card
        if asked.kind in PERSONAL:
            return False
        if not chair.consulted and answer.wants_asking(chair.standing, asked, self.sitting.strength):
            return False
        return self._play(chair, answer.answer(chair.standing, self.table), "standing")

    def _play(self, chair: SeatOrders, order: Order, by: str, line: str = "") -> bool:
        asked = self.table.asked
        assert asked
        silent = isinstance(order, Decline) or (isinstance(order, Choose) and by != "mail")
        if not silent and not chair.automatic:
            spoken = chair.receipt.by_standing if by == "standing" else chair.receipt.played
            spoken.append(write(order, self.table))
        note: Facts = {"by": by} | ({"line": line} if line else {}) | ({"mails": chair.mails} if chair.mails else {})
        chair.mails = []
        self.sitting.action += asked.kind in MAIN
        self.table.answer(order, note)
        return True


def given(chair: SeatOrders, table: Table) -> tuple[str, Order] | None:
    """The answer to the question in hand, if it is among his next lines."""
    found = []
    for line in takewhile(is_answer, chair.lines):
        with suppress(Unreadable, Illegal, Ambiguous):
            found.append((line, read(line, table)))
    return min(found, key=lambda each: isinstance(each[1], Decline), default=None)
