"""Splitting a file into its cases."""

import re
from dataclasses import dataclass, field

from referee import limits


class BadCase(Exception):
    """A line that the judge cannot follow, as opposed to a ruling that differs."""


@dataclass
class Case:
    title: str
    line: int
    rules: list[str] = field(default_factory=list)
    steps: list[tuple[int, str]] = field(default_factory=list)


def read_cases(text: str) -> list[Case]:
    cases: list[Case] = []
    for number, raw in enumerate(text.splitlines(), 1):
        line = raw.strip()
        if not line or line == "#" or line.startswith("# "):
            continue
        if len(line) > limits.MAX_CASE_LINE:
            raise BadCase(f"line {number}: a line has at most {limits.MAX_CASE_LINE:,} characters")
        if line.startswith("case:"):
            cases.append(Case(line.removeprefix("case:").strip(), number))
        elif not cases:
            raise BadCase(f'line {number}: a case begins with "case:" and its title')
        elif line.startswith("rule:"):
            cases[-1].rules += re.findall(r"\d[^ ,]*|[^ ,][^,]*", line.removeprefix("rule:"))  # 6.5, Fischer 3
        elif len(cases[-1].steps) == limits.MAX_CASE_STEPS:
            raise BadCase(f"line {number}: a case has at most {limits.MAX_CASE_STEPS:,} lines; split it")
        else:
            cases[-1].steps.append((number, line))
    if not cases:
        raise BadCase('there is no case here: one begins with "case:" and its title')
    return cases
