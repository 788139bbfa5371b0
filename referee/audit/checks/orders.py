"""Checking that each order of a finished game came from its seat: a line of his mail, or his standing orders.

The log holds each mail as typed, what it was read as, and the standing orders that it left. Orders are held against
those, so no later change to the reader, the default standing orders or the automatic player can fail an honest game.
Typed words can fail a game only if they are the exact notation; any other difference from today is a remark.

A mail is logged with its sender's next answer, not when it came. Nothing that it says can matter before that answer.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from referee.audit.checks import notation
from referee.audit.checks.mails import LoggedMail, cut_from, mails_of
from referee.audit.checks.standing_orders import goes_against
from referee.audit.log.chain import LogEntry
from referee.audit.log.encoding import AuditError, canonical, quoted
from referee.audit.log.milestones import LoggedSeat
from referee.play.held import MAIN, AutoSpan
from referee.play.lines import OrderLine
from referee.play.runner import PERSONAL
from referee.play.standing_orders import answer
from referee.play.standing_orders.model import Standing
from referee.rules.engine import Table, order_to_json
from referee.rules.men.rally import Hero
from referee.rules.model.events import Facts
from referee.rules.model.questions import Decline, Order, Question
from referee.rules.sequence.turn import EndTurn

_FIRST_CONCEAL_AT = 3  # the default of release 0.1.0, which logged no standing orders


@dataclass
class _SeatMail:
    """What one seat's logged mail has left to be played."""

    held: list[OrderLine] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # typed lines of mails that have no logged reading
    # Typed lines of his turn that no order has come from, each with whether it was seen to spell a legal order.
    unused: dict[str, bool] = field(default_factory=dict)
    more: bool = False
    acted: bool = False
    placing: bool = False
    consulted: bool = False
    auto: AutoSpan | None = None
    auto_typed: bool = False  # in an unread line
    has_written: bool = False
    standing: Standing | None = None  # None while they are not known
    standing_is_sure: bool = True  # False if it rests on today's reading of loose words

    def end_turn(self) -> None:
        self.held, self.unread, self.unused = [], [], {}
        self.more = self.acted = self.placing = self.auto_typed = False


@dataclass
class _Count:
    action: int = 0
    strength: int | None = None  # of the attack in hand


class OrderSources:
    """Call it with each order, just before that is played."""

    def __init__(self, seats: Sequence[LoggedSeat]) -> None:
        self.remarks: list[str] = []
        self._automatic = [seat.holder == "auto" for seat in seats]
        self._seats, self._count = [_SeatMail() for _ in seats], _Count()
        self._undone = 0

    def __call__(self, table: Table, entry: LogEntry, order: Order) -> None:
        asked, game = table.asked, table.game
        assert asked and entry.event.private
        if game.undone != self._undone:  # an undo drops all that was held
            self._undone = game.undone
            for each in self._seats:
                each.end_turn()
                each.auto, each.consulted = None, False
        if asked.kind in MAIN:
            self._count.strength = None
            for number, each in enumerate(self._seats):
                each.consulted = False
                if not game.setting_up and number != game.active:
                    each.end_turn()
        else:
            self._count.strength = asked.facts.get("strength", self._count.strength)
        check = _OneOrder(table, asked, order, entry.event.private, self._seats[asked.side.seat], self._count)
        check.run(self._automatic[asked.side.seat] or asked.side.resigned)
        self.remarks += [f"Entry {entry.index}, turn {entry.turn}: {each}." for each in dict.fromkeys(check.remarks)]
        self._count.action += asked.kind in MAIN


@dataclass
class _OneOrder:
    table: Table
    asked: Question
    order: Order
    logged: Facts
    mail: _SeatMail
    count: _Count
    remarks: list[str] = field(default_factory=list)

    @property
    def who(self) -> str:
        return f"seat {self.asked.side.seat}"

    @property
    def played(self) -> str:
        return canonical(order_to_json(self.order))[:200]

    def run(self, automatic: bool) -> None:
        by = self.logged["by"]
        for mail in mails_of(self.logged, self.asked.side.seat):
            self._take(mail)
        if automatic and by in ("auto", "resignation"):
            return
        checks = {"mail": self._by_mail, "standing": self._by_standing, "auto": self._by_auto}
        if automatic or by not in (*checks, "end of mail"):
            raise AuditError(f"{self.who}'s order is given by someone who may not give it")
        for true in self.logged.get("branches", []):
            self._branch(true)
        if self.asked.kind == "turn":
            self._look_at_unused()
        checks.get(by, self._by_end_of_mail)()

    def _differs(self, exact: bool, failure: str, remark: str) -> None:
        if exact:
            raise AuditError(failure)
        self.remarks.append(remark)

    # ---- His mail ----

    def _take(self, new: LoggedMail) -> None:
        mail, game = self.mail, self.table.game
        if self.asked.kind != "design":
            self._take_standing(new)
        if new.read is None:
            mail.unread += new.lines
            mail.auto_typed |= any(re.search(r"(?i)\bauto\b", line) for line in new.lines)
        elif new.orders:
            self._hold(new)
        else:
            return
        mail.placing |= game.phase == "place"
        mail.consulted |= self.asked.kind not in MAIN
        if self.asked.kind in MAIN:
            used = {typed for line in new.read or () for typed in line.typed}
            is_his_turn = new.read or any(self.logged.get("line", "auto") in line for line in new.lines)
            mail.unused = {line: False for line in new.lines if line not in used and is_his_turn}

    def _hold(self, new: LoggedMail) -> None:
        mail, held = self.mail, new.orders if new.held is None else new.held
        added, lost = Counter(held) - Counter(mail.held + new.orders), Counter(new.orders) - Counter(held)
        if any(not cut_from(line.words, mail.unread, self.asked.kind) for line in added):
            raise AuditError(f"{self.who} is given a line to play that was in none of his mail")
        if any(line.role != "auto" for line in lost):
            raise AuditError(f"an order in {self.who}'s mail is dropped")
        if lost:  # a bare `auto`, which gives only the answer
            mail.auto = AutoSpan(self.table.game.turn, action=self.count.action)
        for line in new.orders:
            if line.role == "auto":
                self._compare_auto(line)
        mail.held, mail.more = list(held), new.more

    def _take_standing(self, new: LoggedMail) -> None:
        mail, side = self.mail, self.asked.side
        before, first, mail.has_written = mail.standing, not mail.has_written, True
        if new.standing is None:  # logged by 0.1.0, where `standing reset` went back to that release's defaults
            before = _first_defaults() if first else before
            read = notation.settings_today(before, new.lines, side, _first_defaults) if before else (None, False)
            mail.standing, exact = read
            mail.standing_is_sure &= exact
            return
        known = before if before and mail.standing_is_sure else new.standing
        mail.standing, mail.standing_is_sure = new.standing, True
        sources = [typed for line in new.read or () if line.role == "standing" for typed in line.typed]
        loose = [line for line in new.read or () if line.role == "standing" and line.loose]
        lines = ["; ".join(line.words for line in loose if typed in line.typed) or typed for typed in new.lines]
        today, exact = notation.settings_today(known, lines, side)
        if today and sorted(today.lines()) != sorted(new.standing.lines()):
            now = f"{self.who}'s standing orders became {quoted('; '.join(new.standing.lines()))}"
            remark = f"{now}, and today's reader takes {quoted('; '.join(new.lines))} otherwise"
            exact &= not loose and all(map(notation.is_setting, sources))
            self._differs(exact, f"{self.who}'s standing orders are not those that his mail gives", remark)

    def _branch(self, true: bool) -> None:
        held = self.mail.held
        at = next((at for at, line in enumerate(held) if line.role == "if"), None)
        if at is None:  # its mail has no logged reading
            return
        line = held[at]
        if notation.condition_today(line.exact, self.table) not in (None, true):
            taken = "true" if true else "false"
            self.remarks.append(f"{self.who}'s {quoted(line.words)} was taken as {taken}, and today it is not")
        branch = line.then if true else line.otherwise
        self.mail.more |= any(each.role == "more" for each in branch)
        held[at : at + 1] = [each for each in branch if each.role != "more"]

    # ---- Where the order came from ----

    def _by_mail(self) -> None:
        mail, words = self.mail, self.logged["line"]
        at = next((at for at, line in enumerate(mail.held) if line.words == words), None)
        if at is not None:
            line = mail.held[at]
            # The notation passes over what stands in brackets, and the reader may not have.
            sole = () if line.typed[1:] or (line.loose and "(" in line.typed[0]) else line.typed
            self._compare(words, line.exact, *sole)
            if self.asked.kind in MAIN:
                self._pass_over(mail.held[:at])
                del mail.held[: at + 1]
            elif not isinstance(self.order, Decline):  # a "no" stands for the rest of the action
                del mail.held[at]
        elif cut_from(words, mail.unread, self.asked.kind):
            self._compare(words)
        else:
            raise AuditError(f"{self.who}'s order is no line of his logged mail")
        if mail.unused.pop(words, None) is not None and isinstance(self.order, EndTurn):
            self._check_unused()
        mail.acted |= self.asked.kind == "turn"

    def _by_end_of_mail(self) -> None:
        mail = self.mail
        ends_turn = self.order == EndTurn() and mail.acted and not mail.more and "more" not in mail.unused
        if not (ends_turn or (self.order == Decline() and self.asked.kind == "place" and mail.placing)):
            raise AuditError(f"{self.who} is given an order, but his mail holds none for this moment")
        self._pass_over(mail.held)
        if ends_turn:
            self._check_unused()
        mail.held = []

    def _by_auto(self) -> None:
        mail, game = self.mail, self.table.game
        span = AutoSpan.now(game, self.asked.side.seat, self.count.action)
        answering = self.asked.kind not in MAIN and mail.auto == AutoSpan(game.turn, action=self.count.action)
        at = next((at for at, line in enumerate(mail.held) if line.role == "auto"), None)
        if answering or (mail.auto == span and self.asked.kind != "design"):
            return
        if at is not None:
            self._pass_over(mail.held[:at])
            mail.held = []
        elif not mail.auto_typed:
            raise AuditError(f"{self.who} is given an order, but his mail holds none for this moment")
        if self.asked.kind == "turn":
            self._check_unused()
        mail.auto, mail.auto_typed = span, False

    def _by_standing(self) -> None:
        mail, asked = self.mail, self.asked
        if asked.kind in (*MAIN, "design"):
            raise AuditError(f"{self.who} is given an order, but his mail holds none for this moment")
        self._pass_over([*takewhile(lambda line: line.role == "answer", mail.held)])
        mentioned = any(line.mentions(asked.kind) for line in mail.held) or asked.kind in " ".join(mail.unread).lower()
        if not mail.standing or (mentioned and self.order == Decline()):  # a later line of his may want the card
            return
        remark = f"{self.who}'s standing orders gave {self.played}, and today they would not"
        unasked = not mail.consulted and answer.wants_asking(mail.standing, asked, self.count.strength)
        if unasked or goes_against(mail.standing, self.table, self.order):
            failure = f"the order played for {self.who} does not follow from his mail and standing orders"
            self._differs(mail.standing_is_sure, failure, remark)
        elif asked.kind in PERSONAL or self.order != answer.answer(mail.standing, self.table):
            self.remarks.append(remark)

    # ---- Today's reading of his words ----

    def _compare(self, *texts: str) -> None:
        for words in dict.fromkeys(texts):
            today = notation.read_today(words, self.table)
            if today and today.order != self.order:
                # Words that name no card spell the order with any card that fits.
                exact = today.exact and not notation.spells(words, self.order, self.table)
                failure = f"the order played for {self.who} does not follow from his line {quoted(words)}"
                remark = f"{self.who}'s {quoted(words)} was played as {self.played}, and today's reader takes it "
                self._differs(exact, failure, remark + f"for {canonical(order_to_json(today.order))[:200]}")

    def _compare_auto(self, line: OrderLine) -> None:
        for words in line.typed:
            if today := notation.read_today(words, self.table):
                failure = f'{self.who}\'s line {quoted(words)} is taken for "auto"'
                self._differs(today.exact, failure, f"{failure}, and today's reader takes it for an order")

    def _pass_over(self, lines: Sequence[OrderLine]) -> None:
        """A held line is rightly left unplayed if it is not legal, or answers a question that did not come."""
        for line in lines:
            playable = line.role == ("order" if self.asked.kind in MAIN else "answer")
            if playable and (today := notation.read_today(line.exact, self.table)) and today.order != self.order:
                failure = f"{self.who}'s order {quoted(line.words)} is passed over"
                self._differs(today.exact, failure, f"{failure}, and today's reader could play it")
            elif line.role == "if" and self.asked.kind == "turn":
                raise AuditError(f"{self.who}'s order {quoted(line.words)} is passed over")

    def _look_at_unused(self) -> None:
        for words, seen in self.mail.unused.items():
            today = None if seen else notation.read_today(words, self.table)
            # A Hero may rightly lapse, and be legal later in the turn.
            self.mail.unused[words] |= bool(today and today.exact and not isinstance(today.order, Hero))

    def _check_unused(self) -> None:
        for words, legal in self.mail.unused.items():
            if legal:
                raise AuditError(f"{self.who}'s order {quoted(words)} is passed over")


def _first_defaults() -> Standing:
    return Standing(conceal={"": _FIRST_CONCEAL_AT})
