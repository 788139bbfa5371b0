"""Folds the blocks of templates/report/events_brief.txt into one sentence for each action."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from referee.reports.outline import Block

_RULE = re.compile(r" \[\d[\d.]*\]")


@dataclass
class _Sentence:
    clauses: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    otherwise: str = ""  # what to say if there are no results
    asides: list[str] = field(default_factory=list)

    def block(self) -> Block:
        results = ", ".join(filter(None, self.results)) if self.results else self.otherwise
        text = ": ".join(filter(None, ["; ".join(self.clauses), results]))
        sentences = (f"{each[:1].upper()}{each[1:]}." for each in (text, *self.asides) if each)
        return Block("item", "grave" if self.results or self.asides else "", [" ".join(sentences)])


def fold(blocks: Iterable[Block]) -> list[Block]:
    """`@act` starts a sentence, `@how` adds a clause, `@result` a result, and `@miss` says that a draw did nothing.

    `@aside` is what the action did to those who took it. It follows as a sentence of its own.
    """
    told: list[Block | _Sentence] = []
    current: _Sentence | None = None
    action = _Sentence()  # it may be interrupted, as by a Hero, and have its results in a later sentence
    for block in blocks:
        tag, text = block.tag, block.fields[0]
        if tag not in ("act", "how", "result", "miss", "aside"):
            current = current if tag == "detail" else None
            if tag != "turn":
                told.append(block._replace(fields=[_RULE.sub("", each) for each in block.fields]))
            continue
        if tag == "miss" and not current and (action.results or action.otherwise):
            continue  # the rest of an attack that was interrupted
        if tag == "act" or not current:
            told.append(current := _Sentence())
        if tag == "act":
            action = current
        if tag == "result":
            current.results.append(text)
            action.otherwise = ""
        elif tag == "miss":
            current.otherwise = text
        elif tag == "aside":
            current.asides.append(text)
        else:
            current.clauses.append(text)
    folded = (each.block() if isinstance(each, _Sentence) else each for each in told)
    return [block for block in folded if block.fields[0]]
