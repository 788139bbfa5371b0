"""The legal orders as a short list: the useful ones first, and one example for each lot of routine ones."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field

from referee.orders.cards import cards_of
from referee.play.outcome import Briefing, Option
from referee.rules.cards import CARDS
from referee.rules.discards import Discard
from referee.rules.fire import Fire
from referee.rules.infiltration import Infiltrate
from referee.rules.movement import ADVANCE, RETREAT, SIDEWAYS, Move
from referee.rules.rally import Rally
from referee.rules.setup import Place
from referee.rules.terrain import Respond, TakeTerrain
from referee.rules.view import View

ATTACKS = 4  # listed for one group, unless it has more targets than that
# Kinds of order, the most useful first. A kind that is not named here comes last among its group's.
USEFUL = (
    "Storm", "Rally", "CloseCombat", "Fire", "CallArtillery", "TakeTerrain", "RemoveWire", "Receive", "Move", "Flank",
    "Infiltrate", "Open",
)  # fmt: skip
ROUTINE = {
    "Entrench", "Shift", "Swap", "Transfer", "Uncrew", "HandOver", "GiveUp", "Abandon", "ChangeGuard", "Arrange",
    "Panic", "Observe", "Starshell", "DeclareBanzai",
}  # fmt: skip
STARTERS = {"Storm", "Rally", "Fire", "TakeTerrain", "Move"}  # what a turn to edit is drafted from


@dataclass
class Entry:
    """An order to show, and the others that it stands for."""

    option: Option
    kind: str
    others: list[Option] = field(default_factory=list)
    strength: int | None = None  # of an attack, before any Concealed card

    @property
    def text(self) -> str:
        return self.option.text

    @property
    def ways(self) -> list[int]:
        """The other ways in which the group can move."""
        ways = {each.order.way for each in self.others if isinstance(each.order, Move)}
        return [way for way in (SIDEWAYS, RETREAT) if way in ways and way != getattr(self.option.order, "way", None)]

    @property
    def groups(self) -> list[str]:
        """The other groups that can do the like."""
        return sorted({_group(each) for each in self.others} - {_group(self.option), ""})

    @property
    def targets(self) -> list[tuple[int, str]]:
        return [spot for each in self.others if (spot := getattr(each.order, "target", None))]


@dataclass
class Menu:
    answers: list[Entry] = field(default_factory=list)  # to any question but the turn itself
    groups: dict[str, list[Entry]] = field(default_factory=dict)
    unlisted: dict[str, int] = field(default_factory=dict)  # attacks, by group
    free: list[Entry] = field(default_factory=list)  # of no one group
    routine: list[Entry] = field(default_factory=list)
    discards: list[Entry] = field(default_factory=list)
    endings: list[Entry] = field(default_factory=list)
    accepting: list[str] = field(default_factory=list)  # what the orders of the turn take for granted
    draft: list[str] = field(default_factory=list)  # a whole turn, to edit


def menu(briefing: Briefing) -> Menu:
    view, options = briefing.view, briefing.options
    if view.asked is None or view.asked.kind not in ("turn", "terrain"):
        options = sorted(options, key=lambda option: _misplaced(view, option))
        return Menu(answers=_fold(options, lambda o: o.order.card if isinstance(o.order, Place) else o.text))
    made = Menu(accepting=[o.text for o in options if isinstance(o.order, Respond) and o.order.accepts])
    kinds: dict[str, list[Option]] = {}
    for option in options:
        kinds.setdefault(_kind(option), []).append(option)
    for kind in sorted(kinds, key=lambda each: (*USEFUL, each).index(each)):
        _add(made, view, kind, kinds[kind])
    made.groups = dict(sorted(made.groups.items()))
    made.draft = _draft(made, view)
    return made


def _misplaced(view: View, option: Option) -> bool:
    """An example should put good terrain on his own group, and bad on the enemy's."""
    order = option.order
    if not isinstance(order, Place):
        return False
    ground = next(card.ground for card in view.hand if card.number == order.card)
    good = ground is not None and ground.cover[0] < 0 <= ground.fire[0]
    return good != (order.target.seat == view.seat)


def _add(made: Menu, view: View, kind: str, options: list[Option]) -> None:
    if kind in ("Respond", "EndTurn"):
        (made.answers if kind == "Respond" else made.endings).extend(Entry(option, kind) for option in options)
    elif kind == "Discard":
        made.discards = _discards(view, options)
    elif kind in ROUTINE:
        made.routine += _fold(sorted(options, key=_plainness), _kind)
    else:
        for letter, own in _by(options, _group).items():
            listed = made.groups.setdefault(str(letter), []) if letter else made.free
            entries = _entries(view, kind, own)
            listed += entries
            if kind == "Fire":
                made.unlisted[str(letter)] = len(own) - len(entries)


def _entries(view: View, kind: str, options: list[Option]) -> list[Entry]:
    if kind == "Fire":
        return _attacks(view, options)
    if kind == "Move":
        return _fold(sorted(options, key=lambda each: (-getattr(each.order, "way", 0), _plainness(each))), _kind)
    if kind == "Open":
        return _fold(_cower_first(view, options), lambda each: getattr(each.order, "under", False))
    if kind == "Infiltrate":
        return _fold(options, _raid)
    return _fold(options, lambda each: each.text)


def _raid(option: Option) -> Hashable:
    """Attempts on one group differ by little but who goes."""
    assert isinstance(option.order, Infiltrate)
    first = option.order.attempts[0]
    return first.target, first.movement is None


def _kind(option: Option) -> str:
    order = option.order
    if isinstance(order, Move):
        return "Flank" if order.flank or order.encircle else "Shift" if order.to else "Move"
    return "Open" if isinstance(order, TakeTerrain) and order.face_down else type(order).__name__


def _plainness(option: Option) -> tuple[bool, bool]:
    """An example should not spend a Flank or Ford card where any Movement card would do."""
    faces = [face for card in cards_of(option.order) for face in CARDS[card].faces]
    return any(face.flank for face in faces), any(face.ford for face in faces)


def _group(option: Option) -> str:
    return getattr(option.order, "group", "")


def _by(options: Iterable[Option], key: Callable[[Option], Hashable]) -> dict[Hashable, list[Option]]:
    lots: dict[Hashable, list[Option]] = {}
    for option in options:
        lots.setdefault(key(option), []).append(option)
    return lots


def _fold(options: Iterable[Option], key: Callable[[Option], Hashable]) -> list[Entry]:
    return [Entry(first, _kind(first), others) for first, *others in _by(options, key).values()]


def _cower_first(view: View, options: list[Option]) -> list[Option]:
    cower = {card.number for card in view.hand if card.cower}
    return sorted(options, key=lambda option: (getattr(option.order, "card", 0) not in cower, _plainness(option)))


def _discards(view: View, options: list[Option]) -> list[Entry]:
    """Each card that can go on the enemy, then one plain discard."""
    aimed = [each for each in options if isinstance(each.order, Discard) and each.order.target]
    plain = [each for each in options if isinstance(each.order, Discard) and not each.order.target]
    return _fold(aimed, lambda each: getattr(each.order, "card", 0)) + _fold(_cower_first(view, plain), _kind)


def _attacks(view: View, options: list[Option]) -> list[Entry]:
    """The strongest on each target, then the next strongest while there is room."""
    attacks = [(each, each.order) for each in options if isinstance(each.order, Fire)]
    entries = [(Entry(each, "Fire", strength=strength(view, order)), order) for each, order in attacks]
    entries.sort(key=lambda pair: (-(pair[0].strength or 0), len(pair[1].cards) + len(pair[1].heroes)))
    best = {order.target: index for index, (_, order) in reversed(list(enumerate(entries)))}
    rest = [index for index in range(len(entries)) if index not in best.values()]
    return [entries[index][0] for index in sorted([*best.values(), *rest[: max(ATTACKS - len(best), 0)]])]


def strength(view: View, order: Fire) -> int | None:
    """As in 6.4; None where the order itself, or terrain yet to be accepted, changes what the view worked out."""
    group = next((each for each in view.own.groups if each.spot.letter == order.group), None)
    aim = next((each for each in group.aims if each.target == order.target), None) if group else None
    if not group or not aim or group.offered or (aim.flame and (order.hold or order.heroes)):
        return None
    faces = view.own.doctrine.faces
    cards = [faces[card]["fire"] for card in order.cards]
    all_flame = aim.flame >= max(sum(card.needs for card in cards) + view.own.doctrine.marksmanship[0], 1)
    halvings = sum(not (all_flame and rule == "12.1") for _, rule in aim.halvings)  # 22.1
    ambush = 0 if order.ambush is None else faces[order.ambush]["concealed"].value
    return sum(card.value >> halvings for card in cards) + ambush + aim.modifiers.total


def _draft(made: Menu, view: View) -> list[str]:
    """The first plain order of each group that needs no card of an earlier one."""
    lines: list[str] = []
    spent: set[int] = set()
    for entries in made.groups.values():
        for entry in entries:
            if _starts(entry) and spent.isdisjoint(cards := set(cards_of(entry.option.order))):
                lines.append(entry.text)
                spent |= cards
                break
    if view.own.troops == "partisan":
        del lines[max(len(view.own.groups) - 1 - view.own.actions, 1) :]  # 37.1
    idle = [*made.discards[-1:], *made.endings, *(entry for entries in made.groups.values() for entry in entries)]
    return made.accepting + (lines or [entry.text for entry in idle[:1]])


def _starts(entry: Entry) -> bool:
    order = entry.option.order
    if isinstance(order, Move) and order.way != ADVANCE:
        return False
    return entry.kind in STARTERS and not (isinstance(order, Rally) and order.also)
