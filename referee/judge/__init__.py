"""Rules cases: a position, a stacked deck, orders and what should follow. See docs/cases.md."""

from referee.judge.cases import BadCase, Case, read_cases
from referee.judge.trial import Verdict, try_case

__all__ = ["BadCase", "Case", "Verdict", "read_cases", "try_case"]
