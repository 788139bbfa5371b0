"""A view as the page draws it. The wording is the reports' own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

from jinja2 import Environment

from referee.pages.packing import sparse
from referee.play.standing_orders.model import Standing
from referee.reports.card_uses import BestFirer, firers
from referee.reports.narration import Viewer
from referee.reports.outline import Block, outline
from referee.rules.model.events import Facts
from referee.rules.model.state import LETTERS, REAR
from referee.rules.sequence.victory import leaders
from referee.rules.view import CardView, GroupView, ManView, SideView, View

Hands = Mapping[int, Sequence[CardView]]  # those that may be shown, by seat
Words = Iterator[list[str]]


class TableDrawer:
    def __init__(self, environment: Environment, viewer: Viewer) -> None:
        self._viewer, self._outline = viewer, partial(outline, environment, eyes=viewer)

    def part(self, name: str, view: View) -> list[Block]:
        """One part of a brief report, from templates/report."""
        scores = {side.seat: side.points.total for side in view.sides if not side.out}
        return self._outline(
            "page/part.txt", part=name, view=view, report=SimpleNamespace(number=0), stamp="", standing=Standing(),
            asked=view.asked if name == "question" else None, full=False, drawn_now=(), early=True,
            uses=firers(view) if name == "hand" else {},
            leaders=[] if view.result else leaders(view.scenario, scores),
        )  # fmt: skip

    def table(self, view: View, hands: Hands) -> Facts:
        words = (block.fields for block in self._outline("page/groups.txt", view=view, full=False))
        sides = [self._side(view, side, words) for side in view.sides]
        for seat, hand in hands.items():
            sides[seat]["hand"] = self._hand(replace(view, seat=seat, hand=list(hand)))
        deck = [view.deck, view.scenario.decks, view.pile] if view.turn else None
        return {"seat": view.seat, "sides": sides, **sparse(turn=view.turn, deck=deck)}

    def _side(self, view: View, side: SideView, words: Words) -> Facts:
        return sparse(
            name=self._viewer.names[side.seat],
            nation=side.nation,
            ally=view.seat in side.allies,
            score=[side.points.total, len(side.losses), side.strength],
            cards=side.cards,
            groups=[_group(group, words) for group in (*side.groups, *side.forming)],
            muster=[_man(man, words) for man in side.muster if side.seat == view.seat],
        )

    def _hand(self, view: View) -> list[list[object]]:
        blocks = {block.fields[1].split()[0]: block for block in self.part("hand", view) if block.tag == "card"}
        cards, uses = ((card, blocks.get(f"#{card.number}")) for card in view.hand), firers(view)
        return [_card(card, block, uses[card.number].firer) for card, block in cards if block]

    def verbs(self, orders: Iterable[str]) -> dict[str, str]:
        """A few words on each verb of these orders that needs them."""
        starts = {f"{order.rpartition(': ')[2]} " for order in orders}
        meanings = (block.fields for block in self._outline("page/verbs.txt"))
        return {verb: words for verb, words in meanings if any(each.startswith(f"{verb} ") for each in starts)}


def _card(card: CardView, block: Block, firer: BestFirer | None) -> list[object]:
    picture = card.ground.counts_as if card.ground and not card.cower else block.style
    needs = next((face.needs for face in card.faces if face.kind == "fire"), None)
    firepower = [firer.needs, firer.firepower] if firer else [needs, 0]
    return [card.number, card.name, picture, block.fields[2], *[firepower] * (needs is not None)]


def _group(group: GroupView, words: Words) -> Facts:
    letter, (marks, hindrance) = group.spot.letter, next(words)
    firepower = [aim.firepower for aim in group.aims if not aim.blocked]
    lane = "ABCD"[REAR.index(letter)] if letter in REAR else letter
    return sparse(
        letter=letter,
        lane=LETTERS.find(lane),
        rear=letter in REAR,
        chit=group.chit,
        ground=group.ground.counts_as,
        terrain=group.ground.name + (f" {group.cover:+}" if group.cover else ""),
        marks=marks,
        help=hindrance,
        firepower=firepower and sorted({min(firepower), max(firepower)}),
        moves=group.moves,
        works=[name for name in ("smoke", "wire", "entrenched") if getattr(group, name)],
        men=[_man(man, words) for man in (*group.men, *group.leaving)],
        aims=[[*aim.target, aim.range, *next(words)] for aim in group.aims],
    )


def _man(man: ManView, words: Words) -> list[object]:
    """His number, name, picture, Morale, Panic, weapons, and how he stands."""
    if man.machine:
        picture = "gun" if man.machine.towed else "vehicle"
    elif man.weapon and (man.weapon.spec.automatic or man.weapon.spec.bracketed or man.weapon.spec.ordnance):
        picture = "gunner"
    else:
        picture = "leader" if man.leads else "man"
    arms, state = next(words)
    figures = (man.morale, man.panic) if man.hit_points is None else (man.hit_points, man.hit_points)
    return [man.number, man.name, picture + " pinned" * man.pinned, *figures, arms, *[state] * bool(state)]


def as_lines(blocks: Iterable[Block]) -> list[list[str]]:
    """Each block's text, and for those that are not plain, how it is shown: as a title, a detail, grave, and so on."""
    looks = {
        "title": "title",
        "part": "title",
        "turn": "title",
        "detail": "detail",
        "small": "detail",
        "quote": "quote",
    }
    lines = (
        (", ".join(filter(None, fields)), looks.get(tag, style in ("grave", "shot") and style))
        for tag, style, fields in blocks
    )
    return [[text, look] if look else [text] for text, look in lines if text]
