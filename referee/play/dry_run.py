"""Checking a whole mail before any card is drawn.

The lines are played on a copy of the table from which all that this seat may not know has been taken: the other
hands are empty, and every draw turns up the same made-up card. A line is refused only if it fails with a mild card
and with a deadly one alike. So a refusal draws nothing and can reveal nothing, and a line that only some result
makes possible is let through.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial

from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.names import Names
from referee.orders.reading import read
from referee.play.held import MAIN, HeldOrders, SeatOrders
from referee.play.lines import OrderLine
from referee.play.odds import Attacking, odds
from referee.play.outcome import Odds, Receipt, Refusal
from referee.play.parsing import conditionals
from referee.play.parsing.script import LineRefused, is_answer, verb
from referee.play.refusals import explain, nearest, order_for
from referee.play.runner import PERSONAL, OrderRunner
from referee.players.odds import unseen
from referee.rules.cardplay.events import DrawEvent
from referee.rules.engine import Table
from referee.rules.model.hooks import Special
from referee.rules.model.questions import Decline, Illegal, Order
from referee.rules.view import view

# Movement cards, which no scenario removes: black 0, black 6, black 1 and red 4.
STAND_INS = (12, 1, 10, 23)


def blind_copy(table: Table, seat: int, stand_in: int = STAND_INS[0]) -> Table:
    return blinded(Table.resume(table.save(), table.game.shuffler), seat, stand_in)


def blinded(copy: Table, seat: int, stand_in: int = STAND_INS[0]) -> Table:
    """Take from a copy of the table all that this seat may not know."""
    game = copy.game
    game.shuffler = lambda number: [stand_in] * len(game.cards)
    game.deck.pile = [stand_in] * len(game.deck.pile)
    game.deck.discard = [stand_in]
    for side in game.sides:
        if side.seat != seat:
            side.hand = []
    for hide_secrets in game.specials.overriding(Special.hide_secrets):
        hide_secrets(game, seat)
    return copy


def at_next_question(table: Table, seat: int) -> Table:
    """A blind copy at this seat's next question of the set-up, the others having done the least that they could."""
    copy = blind_copy(table, seat)
    while copy.asked and copy.asked.side.seat != seat:
        for side in copy.game.sides:
            side.passed = False
        copy.answer(Decline() if copy.asked.kind == "place" else next(copy.options()))
    return copy


def check_set_up(table: Table, seat: int, lines: Sequence[OrderLine]) -> None:
    """A line-up may come before its question, and each line of a terrain list must be possible by itself."""
    game = table.game
    if game.phase == "deploy" and game.sides[seat].groups:
        raise LineRefused(
            Refusal("illegal", lines[0].words, "your groups are formed, and the cards are not yet dealt", "3.5")
        )
    copy = at_next_question(table, seat)
    for line in lines:
        if line.role != "auto":
            if verb(line) not in ("group", "deploy", "place", "no", "pass"):
                why = "play has not begun: this comes in your first turn"
                raise LineRefused(Refusal("illegal", line.words, why, "3.6", nearest(line.words, copy)))
            order_for(line.exact, copy, line.words)
    if game.phase == "deploy" and len(lines) > 1:
        why = "send one line-up, and terrain once you have your hand"
        raise LineRefused(Refusal("ambiguous", lines[1].words, why, "", [lines[0].words]))


def rehearse(
    table: Table, held: HeldOrders, seat: int, orders: SeatOrders, gone: Sequence[int] | None = None
) -> list[Odds]:
    """Raises LineRefused unless all his lines could be played. Given the cards seen to be gone, works out odds."""
    check_names(table, orders.lines)
    first: Refusal | None = None
    for stand_in in STAND_INS:
        run = _DryRunner(blind_copy(table, seat, stand_in), held, seat, orders, gone)
        refusal = run.refusal()
        if refusal is None:
            return run.odds
        first = first or refusal
        if not any(event.kind == DrawEvent.kind for event in run.table.take_events()):
            break
    assert first
    raise LineRefused(_spent_above(first, table))


def _spent_above(refusal: Refusal, table: Table) -> Refusal:
    """Reword "you hold no such card" if he does hold it, but an earlier line has used it."""
    with suppress(Unreadable, Ambiguous, Illegal):
        if refusal.rule == "3.5":
            read(refusal.line, table)
            return replace(refusal, why="an earlier line of this mail has already used that card")
    return refusal


def check_names(table: Table, lines: Sequence[OrderLine]) -> None:
    """Lines that a rehearsal may not reach must still be clear, and name real men and cards that he holds."""
    assert table.asked
    names = Names(table.game, table.asked)
    for line in lines:
        if is_answer(line):
            _check_line(line.words, table, partial(read, line.exact, table))
        elif line.role == "if":
            _check_line(line.words, table, partial(conditionals.holds, line.exact, names))
            for each in line.then + line.otherwise:
                if verb(each) not in ("", "pass"):
                    _check_line(each.words, table, partial(read, each.exact, table))


def _check_line(line: str, table: Table, reading: Callable[[], object]) -> None:
    try:
        reading()
    except (Unreadable, Ambiguous, Illegal) as error:
        if not isinstance(error, Illegal) or error.rule == "3.5":
            raise LineRefused(explain(line, error, table)) from None


def _starts_with_auto(lines: Sequence[OrderLine]) -> bool:
    return bool(lines) and lines[0].role == "auto"


class _DryRunner(OrderRunner):
    """Plays one seat's lines on a blind copy, and stops at the end of his turn."""

    def __init__(
        self, table: Table, held: HeldOrders, seat: int, orders: SeatOrders, gone: Sequence[int] | None
    ) -> None:
        self.orders = replace(
            orders,
            lines=list(orders.lines),
            receipt=Receipt(),
            mails=[],
            branches=[],
            standing=deepcopy(orders.standing),
        )
        self.orders.standing.ask = {}
        seats = [self.orders if index == seat else SeatOrders() for index in range(len(held.seats))]
        super().__init__(table, replace(held, seats=seats), lambda: None)
        self.seat, self.gone = seat, gone
        self.odds: list[Odds] = []

    def refusal(self) -> Refusal | None:
        turn, orders = self.table.game.turn, self.orders
        while (asked := self.table.asked) and not _starts_with_auto(orders.lines) and self.table.game.turn == turn:
            if (
                self.table.game.setting_up
                or (asked.kind in MAIN and asked.side.seat != self.seat)
                or not self.step(asked)
            ):
                break
        late = [line for line in orders.lines if not is_answer(line)]
        if _starts_with_auto(late) and self.table.game.turn == turn:
            late = late[1:]
        if late and self.table.asked and not self.table.game.setting_up and self.table.asked.kind not in PERSONAL:
            why = "your turn is over, or given to the automatic player, before this line"
            return Refusal("illegal", late[0].words, why, "4.2")
        return orders.receipt.stopped

    def _play(self, orders: SeatOrders, order: Order, by: str, line: str = "") -> bool:
        if self.gone is not None and isinstance(order, Attacking):
            game = self.table.game
            self.odds += odds(game, game.sides[self.seat], order, line, unseen(view(game, self.seat, None), self.gone))
        self.held.action += 1
        self.table.answer(order)
        return True
