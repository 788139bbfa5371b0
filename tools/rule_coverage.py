"""Lists the numbered rules that have neither a case nor a line in cases/rules-without-code.txt that excuses them.

    python -m tools.rule_coverage              by the cases' `rule:` lines
    python -m tools.rule_coverage --take-out   and only if one of those fails when the rule is taken out (or just
                                               for the rules that follow)

Taking a rule out removes all the code and data that cite its number, in a child process:

- a statement that cites it, in a string or in a comment on its line, is dropped;
- an `if` that cites it never holds, and a loop that cites it never runs;
- where the statement only announces the ruling, the whole block that makes the ruling goes;
- a function whose docstring cites it does nothing, and so does an order whose class's docstring does;
- a line of a data file that cites it is dropped.
"""

import ast
import os
import re
import signal
import sys
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
OUTCOMES = ("hold", "fail", "cannot be played")
NUMBER = r"\d+\.\d+[a-c]?"


def numbered() -> list[str]:
    return re.findall(NUMBER, (ROOT / "cases/rule-numbers.txt").read_text().partition("\n")[2])


def excused() -> set[str]:
    return set(re.findall(rf"(?m)^{NUMBER}", (ROOT / "cases/rules-without-code.txt").read_text()))


@cache
def cases() -> dict[str, list[str]]:
    """The text of each case, under each rule that it lists."""
    found: dict[str, list[str]] = {}
    for file in sorted((ROOT / "cases").glob("*.case")):
        for case in re.split(r"(?m)^(?=case:)", file.read_text())[1:]:
            cited = re.sub(r"[A-Z][^,]*", "", ",".join(re.findall(r"(?m)^rule:(.*)", case)))  # not "Short Campaign 4.1"
            for rule in re.findall(NUMBER, cited):
                found.setdefault(rule, []).append(case)
    return found


class TakeOut:
    def __init__(self, rule: str) -> None:
        self.cites = re.compile(rf"(?<![\d.]){re.escape(rule)}(?![\da-c]|\.\d)").search
        self.packages = ("referee.rules", "referee.scenarios", *["referee.campaign"] * rule.startswith("42."))
        self.lines: list[str] = []

    def code(self, source: str, path: str) -> CodeType:
        self.lines, tree = source.splitlines(), ast.parse(source)
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef) and self.cites(ast.get_docstring(node) or ""):
                for method in node.body:
                    if isinstance(method, ast.FunctionDef) and method.name in ("allowed", "check", "act", "play"):
                        method.body = [ast.Pass()]
            elif isinstance(node, ast.FunctionDef):
                node.body = [ast.Pass()] if self.cites(ast.get_docstring(node) or "") else self._block(node.body)
        return compile(ast.fix_missing_locations(tree), path, "exec")

    def _block(self, block: list[ast.stmt]) -> list[ast.stmt]:
        kept: list[ast.stmt] = []
        for statement in block:
            inner = [name for name in ("body", "orelse") if getattr(statement, name, None)]
            last = statement.body[0].lineno - 1 if inner else statement.end_lineno  # type: ignore[attr-defined]
            text = "\n".join(self.lines[statement.lineno - 1 : last])
            if self.cites(text) and "game.tell(" in text:
                return [ast.Pass()]
            if self.cites(text):
                kept += self._block(getattr(statement, "orelse", [])) if inner else []
                continue
            for name in inner:
                setattr(statement, name, self._block(getattr(statement, name)))
            kept.append(statement)
        return kept or [ast.Pass()]

    def data(self, text: str) -> str:
        return "\n".join(line for line in text.splitlines() if line.startswith(("[", "rule =")) or not self.cites(line))

    def install(self) -> None:
        get_code, loads = SourceFileLoader.get_code, tomllib.loads

        def mutated(loader: SourceFileLoader, name: str) -> CodeType | None:
            if name.startswith(self.packages) and self.cites(source := Path(loader.path).read_text()):
                return self.code(source, loader.path)
            return get_code(loader, name)

        def thinned(text: str) -> dict[str, Any]:
            return loads(self.data(text))

        SourceFileLoader.get_code = mutated  # type: ignore[method-assign, assignment]
        tomllib.loads = thinned  # type: ignore[assignment]


def without(rule: str) -> str:
    """What the rule's own cases do when it is taken out."""
    if child := os.fork():
        return OUTCOMES[min(abs(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])), 2)]
    outcome = 2
    try:
        signal.alarm(60)  # without some rules a turn never ends
        TakeOut(rule).install()
        from referee.judge import read_cases, try_case

        outcome = any(try_case(case).fault for text in cases()[rule] for case in read_cases(text))
    finally:
        os._exit(outcome)


def main(arguments: Sequence[str]) -> int:
    reasons = excused()
    rules = [rule for rule in numbered() if rule not in reasons]
    uncovered = [rule for rule in rules if rule not in cases()]
    print(f"{len(numbered())} numbered rules, {len(numbered()) - len(rules)} of them with nothing to take out.")
    if "--take-out" in arguments:
        import pydantic.dataclasses  # noqa: F401  once, before the forks

        cases()["0.0"] = [texts[0] for texts in cases().values()]
        if without("0.0") != "hold":
            print("Some cases fail with every rule in place: run `referee judge cases`.")
            return 2
        outcomes = {rule: without(rule) for rule in rules if rule in cases() and rule in (arguments[1:] or rules)}
        uncovered += [rule for rule, outcome in outcomes.items() if outcome == "hold"]
        for outcome in OUTCOMES:
            print(f"Rules whose cases {outcome} without them: {list(outcomes.values()).count(outcome)}")
    print(f"Not covered: {' '.join(uncovered) or 'none'}")
    return 1 if uncovered else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
