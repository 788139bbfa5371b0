"""What the two kinds of case share: the verdict, and the refusals that a case expects."""

import re
from dataclasses import dataclass, field

from referee.judge.case_file import BadCase, Case
from referee.judge.denials import Vocabulary
from referee.judge.expectations import ExpectationFailed
from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.words import fold
from referee.play.query import Slot
from referee.rules.model.questions import Illegal
from referee.rules.model.terms import BadTerms

REFUSAL = re.compile(r"expect (not )?(refused(?: .+)?|ambiguous|unreadable)")


class NotSure(Exception):
    """The referee would ask about the line, and not play it."""

    def __init__(self, doubt: Slot) -> None:
        readings = " or ".join(f'"{choice.words}"' for choice in doubt.choices)
        super().__init__(f"it may mean {readings}" if readings else "no order can be made of it")
        self.ambiguous = doubt.why == "ambiguous"


@dataclass
class CaseVerdict:
    case: Case
    line: int = 0
    fault: str = ""  # empty if the case holds
    rules: set[str] = field(default_factory=set)  # that were applied, or that refused an order


class CaseRunner:
    def __init__(self, case: Case) -> None:
        self.verdict, self.steps = CaseVerdict(case), list(case.steps)
        self.refusal: Illegal | Unreadable | Ambiguous | NotSure | None = None

    def run(self) -> None:
        """Raises ExpectationFailed if the case does not hold."""
        raise NotImplementedError

    def decide(self) -> CaseVerdict:
        try:
            if not any(line.startswith("expect") for _, line in self.steps):
                raise BadCase("the case expects nothing")
            self.run()
        except ExpectationFailed as difference:
            self.verdict.fault = str(difference)
        except (BadCase, BadTerms, Unreadable, ValueError) as mistake:
            self.verdict.fault = f"cannot follow this line: {mistake}"
        self.verdict.line = self.verdict.line or self.verdict.case.line
        return self.verdict

    def _next(self) -> str:
        self.verdict.line, line = self.steps.pop(0)
        return line

    def _unexpected_refusal(self) -> None:
        if isinstance(self.refusal, NotSure):
            raise ExpectationFailed(f"the referee is not sure of the line before this: {self.refusal}")
        if self.refusal:
            raise ExpectationFailed(f"the order before this was refused: {self.refusal}")

    def _expect_no_refusal(self, denied: str, words: Vocabulary) -> None:
        """The order was played or, if `denied` names a rule, refused under another."""
        if denied.startswith("refused "):
            words.check_rule(rule := fold(denied.removeprefix("refused ")))
            if isinstance(self.refusal, Illegal) and fold(self.refusal.rule) != rule:
                self.refusal = None
        self._unexpected_refusal()

    def _expect_refusal(self, wanted: str) -> None:
        refusal, self.refusal = self.refusal, None
        if refusal is None:
            raise ExpectationFailed("the order was played")
        several = isinstance(refusal, Ambiguous) or (isinstance(refusal, NotSure) and refusal.ambiguous)
        kind = "ambiguous" if several else "unreadable"
        found = f"refused {refusal.rule}" if isinstance(refusal, Illegal) else kind
        if wanted not in (found, found.partition(" ")[0]):
            if isinstance(refusal, NotSure):
                raise ExpectationFailed(f"the referee is not sure of it: {refusal}")
            raise ExpectationFailed(f"it was {found}: {refusal}")
        if isinstance(refusal, Illegal):
            self.verdict.rules.add(refusal.rule)
