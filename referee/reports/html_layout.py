"""An outline arranged for the HTML layout: groups in lanes, cards in a hand, orders as links."""

import binascii
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from referee.reports.outline import Block
from referee.rules.model.state import LETTERS, REAR
from referee.rules.view import GroupView, SideView, View

CLIP = 98_000  # Gmail cuts at 102 KB; the rest is for the lines that the mail writer adds
_RUNS = dict.fromkeys(("group", "state", "man", "machine", "aim"), "groups") | {"card": "cards"}
_COLUMN = {letter: letter for letter in LETTERS} | dict(zip(REAR, "ABCD", strict=True))


class Cell(NamedTuple):
    """Where a row of the table crosses a lane."""

    group: GroupView | None
    own: bool
    nation: str  # where "their" would not say whose
    faces_down: bool
    range: int | None  # to the group in the next row


class Lane(NamedTuple):
    """The groups that face each other under one letter, from the top row down."""

    letter: str
    places: list[Cell]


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
            current = found[_COLUMN[letter]][whose != "own"]
        current.append(block)
    return [pair for pair in found.values() if any(pair)]


def _rows(view: View) -> list[tuple[SideView, bool]]:
    """Each force from the top down, and whether it is a side's rear one. Whoever faces two ways is in the middle."""
    sides = [side for side in view.enemies if not side.out] or view.enemies
    rows = [(sides[0], False), (view.own, False), *((side, False) for side in sides[1:])]
    for side in view.sides:
        if any(group.spot.letter in REAR for group in side.groups):
            rows.insert(0 if side is view.own else len(rows), (side, True))
    return rows


def lanes(view: View) -> list[Lane]:
    found, rows = [], _rows(view)
    for letter in dict.fromkeys(_COLUMN.values()):
        groups = [_group_in_lane(side, rear, letter) for side, rear in rows]
        places = []
        for (side, rear), group, below in zip(rows, groups, [*groups[1:], None], strict=True):
            own, nation = side is view.own, side.nation if view.sides[2:] else ""
            faces_down = not own and (rear or group is not groups[-1])
            ranges = (aim.range for aim in group.aims if aim.target == below.spot) if group and below else iter(())
            places.append(Cell(group, own, nation, faces_down, next(ranges, None)))
        if any(groups):
            found.append(Lane(letter, places))
    return found


def _group_in_lane(side: SideView, rear: bool, lane: str) -> GroupView | None:
    return next((g for g in side.groups if (_COLUMN[g.spot.letter], g.spot.letter in REAR) == (lane, rear)), None)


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
