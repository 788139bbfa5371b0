"""The position in which each line of a mail is read: a blind copy, on which the earlier lines have been played."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.reading import read
from referee.orders.writing import write
from referee.play.dry_run import at_next_question, blind_copy
from referee.play.held import MAIN
from referee.play.lines import OrderLine
from referee.play.parsing.script import KEYWORDS, is_answer, order_line, setting, verb
from referee.play.query import Slot, Why
from referee.play.refusals import SHOWN, nearest
from referee.play.standing_orders.settings import is_setting
from referee.reader.choice import distinct, legal, most_telling
from referee.reader.scene import Scene
from referee.reader.triage import Wanted
from referee.rules.engine import Table
from referee.rules.model.questions import Decline, Illegal, Order

Copier = Callable[[Table, int], Table]  # it may give the table itself, on which nothing is then played


def copy_for(table: Table, seat: int) -> Table:
    """A blind copy. In the set-up he may write before he is asked, so it is taken on to his question."""
    early = table.asked and table.game.setting_up and table.asked.kind in MAIN
    formed = table.game.phase == "deploy" and table.game.sides[seat].groups
    return at_next_question(table, seat) if early and not formed else blind_copy(table, seat)


class Position:
    def __init__(self, table: Table, seat: int, held: Sequence[OrderLine], copy: Copier) -> None:
        """`held` are the lines of his that a question has interrupted."""
        self.table, self.seat, self._held = copy(table, seat), seat, list(held)
        self._fixed = self.table is table or table.game.setting_up  # terrain is placed turn about
        self._turn = self.table.game.turn
        self.last: Order | None = None  # the order that was played last

    @property
    def is_his(self) -> bool:
        asked = self.table.asked
        return bool(asked and asked.side.seat == self.seat and self.table.game.turn == self._turn)

    def play(self, order: Order) -> None:
        """Questions in the middle of an action get their usual answers."""
        table, self.last = self.table, order
        if self._fixed:
            return
        if table.game.active != self.seat:  # the other's turn cannot go on without his hand, and no order follows
            self._turn = -1
            return
        table.answer(order)
        while table.asked and table.asked.kind not in MAIN:
            table.answer(Decline() if table.allows(Decline()) else next(table.options()))
        held, self._held = self._held, []
        for line in held:
            self.follow(line)

    def follow(self, line: OrderLine) -> bool:
        """Play an exact line, if it means one legal order now."""
        orders = legal([line.exact], self.table) if self.is_his and line.role in ("order", "answer") else []
        if len(orders) == 1:
            self.play(orders[0])
        return len(orders) == 1

    def settle(self, wanted: Wanted, typed: Sequence[str], plays: bool = True) -> Slot | None:
        """What a wanted order comes to here. None if it is to be left aside after all."""
        if wanted.test:
            return self._condition(wanted, typed)
        quoted, texts = " ".join(typed), wanted.texts
        if texts and (is_setting(texts[0]) or texts[0] in KEYWORDS):
            return Slot(quoted, [own_words(texts[0], typed)], wanted.doubt)
        orders = self.readings(wanted)
        if not orders:
            return self._not_legal(wanted, typed)
        why: Why = wanted.doubt or ("ambiguous" if orders[1:] else "")
        choices = [own_words(write(order, self.table), typed) for order in orders[: 2 * SHOWN]]
        slot = Slot(quoted, choices, why, why != "talk", wanted.unexplained)
        if slot.assumed and plays:
            self.play(orders[0])
        return slot

    def readings(self, wanted: Wanted) -> list[Order]:
        if not self.is_his:
            return []
        orders = [order for each in wanted.plans for order in legal(each.steps[0], self.table, each.best_first)]
        return distinct(list(dict.fromkeys(orders)), Scene(self.table, self.seat), wanted.kept)

    def _not_legal(self, wanted: Wanted, typed: Sequence[str]) -> Slot | None:
        """An order that was plainly meant goes on to the dry run, which refuses it by its rule."""
        if wanted.if_legal:
            return None
        if wanted.doubt:
            why: Why = "unclear" if wanted.doubt == "unsure" else wanted.doubt
            instead = nearest(" ".join(typed), self.table) if self.is_his and why == "unclear" else []
            return Slot(" ".join(typed), [], why, False, wanted.unexplained, instead)
        line = own_words(most_telling(wanted.texts, self.table) if self.is_his else wanted.texts[0], typed)
        slot = Slot(" ".join(typed), [line])
        if verb(line) == "hero" and self.is_his and self.table.asked and self.table.asked.kind == "turn":
            return self._doubted(replace(wanted, guessed=True), line, typed)  # else it would lapse unplayed
        # Some other draw may make it legal, and then the group or target must not have been a guess.
        guessed = len({(each.group, each.target) for each in wanted.plans}) > 1
        drawn = any(event.kind == "draw" for event in self.table.game.events)
        hand = {*self.table.game.sides[self.seat].hand}
        if drawn and any(
            word.fits and word.kind == "card" and not word.denied and hand.isdisjoint(word.fits)
            for word in wanted.words
        ):
            return Slot(" ".join(typed), [], "unclear", False)  # no draw gives back a card that an earlier order spent
        actors = [self.table.game.sides[self.seat].group(each.group) for each in wanted.plans]
        if drawn and wanted.guessed and all(group and group.acted for group in actors):
            return Slot(" ".join(typed), [], "unclear", False)  # nor a group's action
        if drawn or is_answer(line) or not self.is_his:
            return replace(slot, why="unsure") if guessed and not is_answer(line) and drawn else slot
        return self._doubted(wanted, line, typed) or slot

    def _doubted(self, wanted: Wanted, line: OrderLine, typed: Sequence[str]) -> Slot | None:
        """A forbidden reading may be the referee's mistake. Unless every word was plain, he asks about it."""
        quoted, guess = " ".join(typed), ""
        try:
            read(line.exact, self.table)
        except Illegal as refusal:
            if not wanted.guessed:
                return None
            guess = f'"{line.words}", but {refusal.why} [rule {refusal.rule}]'
        except (Unreadable, Ambiguous):
            pass
        return Slot(quoted, [], "unclear", False, [], nearest(quoted, self.table), guess)

    def _condition(self, wanted: Wanted, typed: Sequence[str]) -> Slot:
        """Neither branch is played here, since either may be the one."""
        then, otherwise = (
            [slot for each in branch if (slot := self.settle(each, typed, plays=False))] for branch in wanted.branches
        )
        slots = then + otherwise
        if not slots or not all(slot.choices and slot.assumed for slot in slots):
            return Slot(" ".join(typed), [], "condition", False)
        yes, no = (
            tuple(replace(slot.choices[0], typed=(), loose=False) for slot in branch) for branch in (then, otherwise)
        )
        words = f"if {wanted.test}: {'; '.join(each.words for each in yes) or 'A: hold'}"
        words += f", else {'; '.join(each.words for each in no)}" * bool(no)
        line = OrderLine("if", wanted.test.lower(), words, tuple(typed), wanted.test, yes, no, loose=True)
        return Slot(" ".join(typed), [line], "unsure" if wanted.doubt or any(slot.why for slot in slots) else "")


def own_words(text: str, typed: Sequence[str]) -> OrderLine:
    """An exact line that the reader has made of a player's own words."""
    return replace(setting(text, typed) if is_setting(text) else order_line(text, typed), loose=True)


def is_untimely(line: OrderLine, table: Table) -> bool:
    """Whether its form has no place at this stage of the game, so that it has no exact meaning to keep."""
    kind = table.asked.kind if table.asked else ""
    if verb(line) in ("call", "choose", "no"):
        return True
    return (verb(line) in ("place", "group", "deploy")) != (kind in ("place", "deploy")) or (
        kind not in MAIN and not is_answer(line)
    )
