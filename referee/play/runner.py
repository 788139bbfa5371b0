"""Answering the table's questions from the seats' held orders, until a person must answer.

The four main questions (line-up, placing terrain, answering terrain, a turn's orders) are answered only by a seat's
lines. Any other is answered by a line of his if one fits, else by standing order, unless he wished to be asked. He is
asked at most once in an action.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile

from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.names import Names
from referee.orders.reading import read
from referee.orders.writing import write
from referee.play.held import MAIN, AutoSpan, HeldOrders, SeatOrders
from referee.play.lines import OrderLine
from referee.play.parsing import conditionals
from referee.play.parsing.script import LineRefused, is_answer, verb
from referee.play.refusals import explain, order_for
from referee.play.standing_orders import answer
from referee.rules.cardplay.discards import Discard
from referee.rules.engine import Table
from referee.rules.model.events import Facts
from referee.rules.model.questions import Choose, Decline, Illegal, Order, Question
from referee.rules.sequence.turn import EndTurn, Retire
from referee.rules.variants.registry import SPECIALS

# Too rare and too weighty for a standing order.
PERSONAL = ("design", *(kind for special in SPECIALS.values() for kind in special.personal))


class OrderRunner:
    def __init__(self, table: Table, held: HeldOrders, automatic: Callable[[], Order | None]) -> None:
        self.table, self.held, self.automatic = table, held, automatic

    def run(self) -> None:
        while self.table.asked and self.step(self.table.asked):
            pass

    def step(self, asked: Question) -> bool:
        """Answer one question. False if a person must."""
        game, seat = self.table.game, self.held.seats[asked.side.seat]
        if asked.kind in MAIN:
            self._end_action()
        else:
            self.held.strength = asked.facts.get("strength", self.held.strength)
        span = AutoSpan.now(game, asked.side.seat, self.held.action)
        if seat.lines and seat.lines[0].role == "auto" and (asked.kind in MAIN or seat.consulted):
            seat.auto = span
            seat.lapse(len(seat.lines))
        if seat.retiring and asked.kind == "turn":
            return self._play(seat, Retire(), "resignation")
        answering = asked.kind not in MAIN and seat.auto == self.held.this_action(game)
        if seat.automatic or answering or seat.auto == span:
            order = self.automatic()  # None if it is to decide later
            return order is not None and self._play(seat, order, "auto")
        return self._main(seat, asked) if asked.kind in MAIN else self._interruption(seat, asked)

    def _end_action(self) -> None:
        """Drop the answers that were given ahead, for questions that never came."""
        game = self.table.game
        for number, seat in enumerate(self.held.seats):
            if game.phase == "deploy" and seat.acted:  # a second round has begun
                seat.lapse(len(seat.lines))
                seat.acted = False
            elif not game.setting_up and (number != game.active or seat.placing):
                seat.lapse(len(seat.lines))
                seat.acted = seat.placing = seat.more = False
            elif seat.acted or seat.consulted:  # a Hero may yet be played between actions
                seat.lapse(len([*takewhile(lambda line: is_answer(line) and verb(line) != "hero", seat.lines)]))
            seat.consulted = False
        self.held.strength = None

    def _main(self, seat: SeatOrders, asked: Question) -> bool:
        if not seat.lines:
            if asked.kind == "place" and seat.placing:
                return self._play(seat, Decline(), "end of mail")
            if asked.kind != "turn" or not seat.acted or seat.more:
                return False
        line = seat.lines.pop(0) if seat.lines else None
        try:
            if line and line.role == "if":
                return self._branch(seat, asked, line)
            order = order_for(line.exact, self.table, line.words) if line else order_for("end turn", self.table)
        except LineRefused as refused:
            if asked.kind == "place" or (seat.acted and line and verb(line) == "hero"):
                seat.receipt.lapsed.append(refused.refusal)
                return True
            seat.receipt.stopped, seat.receipt.unplayed = refused.refusal, [each.words for each in seat.lines]
            seat.lines, seat.acted = [], False
            return False
        side, before = asked.side, asked.side.actions
        self._play(seat, order, "mail" if line else "end of mail", line.words if line else "")
        seat.acted |= asked.kind == "turn" and (isinstance(order, Discard) or side.actions > before)
        if isinstance(order, EndTurn):
            seat.acted = False
        return True

    def _branch(self, seat: SeatOrders, asked: Question, line: OrderLine) -> bool:
        try:
            true = conditionals.holds(line.exact, Names(self.table.game, asked))
        except (Unreadable, Illegal) as error:
            raise LineRefused(explain(line.words, error, self.table)) from None
        taken = line.then if true else line.otherwise
        seat.branches.append(true)
        seat.receipt.played.append(f"if {line.condition}: {'yes' if true else 'no'}")
        seat.more |= any(each.role == "more" for each in taken)
        seat.lines[:0] = [each for each in taken if each.role != "more"]
        return True

    def _interruption(self, seat: SeatOrders, asked: Question) -> bool:
        if found := held_answer(seat, self.table):
            line, order = found
            if not isinstance(order, Decline):  # a "no" stands for the rest of the action
                seat.lines.remove(line)
            return self._play(seat, order, "mail", line.words)
        if asked.kind in ("hero", "conceal") and any(line.mentions(asked.kind) for line in seat.lines):
            return self._play(seat, Decline(), "standing")  # a later line of his wants the card
        if asked.kind in PERSONAL:
            return False
        if not seat.consulted and answer.wants_asking(seat.standing, asked, self.held.strength):
            return False
        return self._play(seat, answer.answer(seat.standing, self.table), "standing")

    def _play(self, seat: SeatOrders, order: Order, by: str, line: str = "") -> bool:
        asked = self.table.asked
        assert asked
        silent = isinstance(order, Decline) or (isinstance(order, Choose) and by != "mail")
        if not silent and not seat.automatic:
            spoken = seat.receipt.by_standing if by == "standing" else seat.receipt.played
            spoken.append(write(order, self.table))
        if not seat.automatic:
            seat.recent = seat.recent.followed_by(order, self.table)
        note: Facts = {"by": by, "line": line, "mails": seat.mails, "branches": seat.branches}
        seat.mails, seat.branches = [], []
        self.held.action += asked.kind in MAIN
        self.table.answer(order, {name: value for name, value in note.items() if value})
        return True


def held_answer(seat: SeatOrders, table: Table) -> tuple[OrderLine, Order] | None:
    """The answer to the question in hand, if it is among his next lines."""
    found = []
    for line in takewhile(is_answer, seat.lines):
        with suppress(Unreadable, Illegal, Ambiguous):
            found.append((line, read(line.exact, table)))
    return min(found, key=lambda each: isinstance(each[1], Decline), default=None)
