"""What happened: the record that reports, the log and the tests all read.

Four kinds of event move cards. They mean the same under any version of the rules, so a verifier can follow
every card without knowing the game. A place is ``hand:<seat>``, ``table``, ``discard`` or ``removed``, and
all 162 cards start in ``discard``.

=========  ==========================================  =========================================
kind       facts                                       private
=========  ==========================================  =========================================
shuffle    number (from 1), size                       pile, top first; no seat may see it
draw       shuffle, position (from 0), card, to        (face up)
deal       shuffle, position (of the first), count,    cards
           to
cards      from, to, count, and cards if face up       cards, if face down
=========  ==========================================  =========================================

A shuffle takes the discard pile and whatever is left of the draw pile. Each answer to a question is an
``order`` event, whose facts are the seat and the kind of question, and whose private part holds the order.
A ``turn`` event opens each player turn, with its number and seat. Every other kind is a ruling.

This is the logged form, which needs no rules to read. The rules use typed events: see event_types.py.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Facts = dict[str, Any]  # plain JSON, without floats
_RULE = re.compile(r"\d+\.\d+[a-c]?")


@dataclass(slots=True)
class Event:
    kind: str
    rule: str
    facts: Facts
    seat: int | None = None  # who may see the private part; with None, nobody until the game is over
    private: Facts | None = None

    def seen_by(self, seat: int | None) -> "Event":
        """The event as a seat, or with None an onlooker, may know it."""
        if self.private is None or (seat is not None and seat == self.seat):
            return self
        return Event(self.kind, self.rule, self.facts, self.seat)

    def rules(self) -> set[str]:
        """Every rule that it applies: its own, and those of the terms in its arithmetic."""
        return {rule for rule in (self.rule, *_cited(list(self.facts.values()))) if rule}


def _cited(values: list[Any]) -> Iterator[str]:
    for value in values:
        if isinstance(value, list) and len(value) == 3 and [type(each) for each in value] == [str, int, str]:
            yield value[2]  # a term of a sum, whose rule may be from outside the rulebook
        elif isinstance(value, list):
            yield from _cited(value)
        elif isinstance(value, str) and _RULE.fullmatch(value):
            yield value
