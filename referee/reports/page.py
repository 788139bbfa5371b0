"""An outline arranged for the HTML layout: groups in lanes, cards in a hand, orders as links."""

import binascii
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from referee.reports.outline import Block
from referee.rules.state import LETTERS
from referee.rules.view import GroupView, View

CLIP = 98_000  # Gmail cuts at 102 KB; the rest is for the lines that the mail writer adds
_RUNS = {"group": "groups", "state": "groups", "man": "groups", "aim": "groups", "card": "cards"}


class Lane(NamedTuple):
    """The groups that face each other under one letter."""

    letter: str
    own: GroupView | None
    enemies: list[GroupView]
    range: int | None


def runs(blocks: Iterable[Block]) -> list[tuple[str, list[Block]]]:
    """Neighbouring blocks that are drawn together."""
    return [(kind, list(run)) for kind, run in groupby(blocks, lambda block: _RUNS.get(block.tag, ""))]


def facing(blocks: Iterable[Block]) -> list[tuple[list[Block], list[Block]]]:
    """For each letter, the blocks about the reader's group and those about the enemy's."""
    found: dict[str, tuple[list[Block], list[Block]]] = {letter: ([], []) for letter in LETTERS}
    current: list[Block] = []
    for block in blocks:
        if block.tag == "group":
            whose, _, letter = block.style.partition(".")
            current = found[letter][whose != "own"]
        current.append(block)
    return [pair for pair in found.values() if any(pair)]


def lanes(view: View) -> list[Lane]:
    found = []
    for letter in LETTERS:
        own = next((group for group in view.own.groups if group.spot.letter == letter), None)
        enemies = [group for side in view.enemies for group in side.groups if group.spot.letter == letter]
        if own or enemies:
            ranges = (aim.range for aim in own.aims if aim.target.letter == letter) if own else iter(())
            found.append(Lane(letter, own, enemies, next(ranges, None)))
    return found


class Mailto:
    """Links that open a reply (RFC 6068)."""

    def __init__(self, address: str, subject: str, first: Sequence[str]) -> None:
        self._start = f"mailto:{quote(address, safe='@')}?subject={quote(subject, safe='')}&body="
        self._first = first

    def reply(self, *lines: str) -> str:
        return self._start + quote("".join(f"{line}\r\n" for line in lines), safe="")

    def step(self, order: str) -> str:
        """One order of a turn that then goes on."""
        return self.reply(*self._first, order, "more")

    def last(self, order: str) -> str:
        return self.reply(*self._first, order)


def fits(html: str) -> bool:
    sent = binascii.b2a_qp(html.encode(errors="replace"))
    return len(sent) + sent.count(b"\n") <= CLIP
