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
_DRAWN_TOGETHER = {
    "groups": ("group", "state", "man", "machine", "aim"),
    "board": ("board", "lane", "tile", "mark", "soldier", "vehicle", "gap"),
    "fire": ("fire",),
    "cards": ("card",),
    "orders": ("order", "answer", "step", "last"),
}
_RUNS = {tag: run for run, tags in _DRAWN_TOGETHER.items() for tag in tags}
_COLUMN = {letter: letter for letter in LETTERS} | dict(zip(REAR, "ABCD", strict=True))


class Cell(NamedTuple):
    """Where a row of the table crosses a lane."""

    group: GroupView | None
    own: bool  # or an ally's
    nation: str  # where "their" would not say whose
    faces_down: bool
    range: int | None  # to the group in the next row
    behind: int  # how many chits it stands behind the foremost group of its row


class Lane(NamedTuple):
    """The groups that face each other under one letter, from the top row down."""

    letter: str
    places: list[Cell]


def context(blocks: Iterable[Block], lanes: list[Lane]) -> dict[str, object]:
    """What report.html is given."""
    return {"sections": runs(blocks), "pairs": facing, "tiles": tiles, "abreast": abreast, "columns": lanes}


def runs(blocks: Iterable[Block]) -> list[tuple[str, list[Block]]]:
    """Neighbouring blocks that are drawn together."""
    return [(kind, list(run)) for kind, run in groupby(blocks, lambda block: _RUNS.get(block.tag, ""))]


def tiles(blocks: Iterable[Block]) -> dict[str, list[Block]]:
    """The blocks of each `@tile.SEAT.LETTER`, by what follows the tag."""
    found: dict[str, list[Block]] = {}
    current: list[Block] = []
    for block in blocks:
        if block.tag == "tile":
            current = found[block.style] = []
        current.append(block)
    return found


def abreast(men: Iterable[Block], width: int) -> list[list[Block]]:
    """Rows of men, in order. Two share a row only if each is at most `width` characters, so that neither is broken."""
    rows: list[list[Block]] = []
    room = False
    for man in men:
        short = len(" ".join(filter(None, man.fields))) <= width
        if room and short:
            rows[-1].append(man)
        else:
            rows.append([man])
        room = short and len(rows[-1]) == 1
    return rows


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


def _rows(view: View) -> list[tuple[list[GroupView], bool]]:
    """Each row's groups from the top down, and whether it is a rear force. Whoever faces two ways is in the middle."""
    first, *others = _abreast([side for side in view.enemies if not side.out] or view.enemies)
    rows = [(groups, False) for groups in (first, *_abreast([view.own, *view.allies]), *others)]
    for side in view.sides:
        if any(group.spot.letter in REAR for group in side.groups):
            rows.insert(0 if side is view.own else len(rows), (side.groups + side.forming, True))
    return rows


def _abreast(sides: Sequence[SideView]) -> list[list[GroupView]]:
    """A row of groups for each side. Allies share one, unless they have a letter in common."""
    rows: list[list[GroupView]] = []
    for side in sides:
        groups = side.groups + side.forming
        taken = {group.spot.letter for group in groups}
        allied = (row for row in rows if row and row[0].spot.seat in side.allies)
        if row := next((row for row in allied if taken.isdisjoint(group.spot.letter for group in row)), None):
            row += groups
        else:
            rows.append(groups)
    return rows


def lanes(view: View) -> list[Lane]:
    found, rows = [], _rows(view)
    for letter in dict.fromkeys(_COLUMN.values()):
        groups = [_group_in_lane(row, rear, letter) for row, rear in rows]
        places = []
        for (row, rear), group, below in zip(rows, groups, [*groups[1:], None], strict=True):
            side = view.sides[group.spot.seat] if group else view.own
            own = side is view.own or view.seat in side.allies
            nation = side.nation if view.sides[2:] and side is not view.own else ""
            faces_down = not own and (rear or (group is groups[0] if view.crowded else group is not groups[-1]))
            chits = [each.chit for each in row if (each.spot.letter in REAR) == rear and each not in side.forming]
            behind = 0 if not (group and chits) else group.chit - min(chits) if rear else max(chits) - group.chit
            places.append(Cell(group, own, nation, faces_down, _range(view, group, below), max(behind, 0)))
        if any(groups):
            found.append(Lane(letter, places))
    return found


def _range(view: View, group: GroupView | None, below: GroupView | None) -> int | None:
    """In a crowded game, only from or to the reader's own group."""
    if not (group and below) or (view.crowded and view.seat not in (group.spot.seat, below.spot.seat)):
        return None
    return next((aim.range for aim in group.aims if aim.target == below.spot), None)


def _group_in_lane(groups: Sequence[GroupView], rear: bool, lane: str) -> GroupView | None:
    return next((g for g in groups if (_COLUMN[g.spot.letter], g.spot.letter in REAR) == (lane, rear)), None)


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
