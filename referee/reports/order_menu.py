"""The legal orders as a short list: the useful ones first, and one example of each routine kind."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field

from referee.orders.cards import cards_of
from referee.play.outcome import Briefing, Option
from referee.rules.cardplay.discards import Discard
from referee.rules.combat.infiltration import Infiltrate
from referee.rules.combat.ordnance import Shell
from referee.rules.men.rally import Rally
from referee.rules.model.forces import Soldier
from referee.rules.model.game_data import game_data
from referee.rules.model.questions import Choose
from referee.rules.model.state import REAR
from referee.rules.movement.moves import ADVANCE, RETREAT, SIDEWAYS, Move
from referee.rules.movement.terrain_cards import Respond, TakeTerrain
from referee.rules.sequence.reinforcements import Enter
from referee.rules.sequence.setup import Place
from referee.rules.shipped import CARDS, WEAPONS
from referee.rules.view import View

ATTACKS = 4  # listed for one group, unless it has more targets than that
# Kinds of order, the most useful first. A kind that is not named here comes last among its group's.
USEFUL = (
    "Storm", "Rally", "CloseCombat", "Overrun", "Shell", "Fire", "CallArtillery", "TakeTerrain", "RemoveWire", "Unbog",
    "Receive", "Move", "Flank", "Infiltrate", "Open",
)  # fmt: skip
ROUTINE = {
    "Entrench", "Shift", "Swap", "Transfer", "Uncrew", "HandOver", "GiveUp", "Abandon", "ChangeGuard", "Arrange",
    "Panic", "Observe", "Starshell", "DeclareBanzai", "ButtonUp", "FireSmoke",
}  # fmt: skip
DRAFTED = {"Storm", "Rally", "Shell", "Fire", "TakeTerrain", "Unbog", "Move"}  # what a turn to edit is drafted from


@dataclass
class MenuItem:
    """An order to show, and the others that it stands for."""

    option: Option
    kind: str
    others: list[Option] = field(default_factory=list)
    recruit: Soldier | None = None  # whom it picks as a reinforcement

    @property
    def text(self) -> str:
        return self.option.text

    @property
    def weapon(self) -> str:
        return WEAPONS[self.recruit.weapon].name if self.recruit else ""

    @property
    def ways(self) -> list[int]:
        """The other ways in which the group can move."""
        ways = {each.order.way for each in self.others if isinstance(each.order, Move)}
        return [way for way in (ADVANCE, SIDEWAYS, RETREAT) if way in ways - {getattr(self.option.order, "way", None)}]

    @property
    def groups(self) -> list[str]:
        """The other groups that can give the same kind of order."""
        return sorted({_group(each) for each in self.others} - {_group(self.option), ""})

    @property
    def targets(self) -> list[tuple[int, str]]:
        return [spot for each in self.others if (spot := getattr(each.order, "target", None))]


@dataclass
class Menu:
    answers: list[MenuItem] = field(default_factory=list)  # to any question but the turn itself
    groups: dict[str, list[MenuItem]] = field(default_factory=dict)
    unlisted: dict[str, int] = field(default_factory=dict)  # attacks, by group
    free: list[MenuItem] = field(default_factory=list)  # of no one group
    reinforcements: list[MenuItem] = field(default_factory=list)
    routine: list[MenuItem] = field(default_factory=list)
    discards: list[MenuItem] = field(default_factory=list)
    endings: list[MenuItem] = field(default_factory=list)
    accepting: list[str] = field(default_factory=list)  # what the orders of the turn take for granted
    draft: list[str] = field(default_factory=list)  # a whole turn, to edit


def menu(briefing: Briefing) -> Menu:
    view, options = briefing.view, briefing.options
    if view.asked is None or view.asked.kind not in ("turn", "terrain"):
        options = sorted(options, key=lambda option: _is_poor_example(view, option))
        answers = _merge(options, lambda o: o.order.card if isinstance(o.order, Place) else o.text)
        for entry in answers if view.asked and view.asked.kind == "recruit" else ():
            assert isinstance(entry.option.order, Choose)
            entry.recruit = game_data(view.figures).roster[view.own.nation][int(entry.option.order.answer.split()[1])]
        return Menu(answers=answers)
    made = Menu(accepting=[o.text for o in options if isinstance(o.order, Respond) and o.order.accepts])
    kinds: dict[str, list[Option]] = {}
    for option in options:
        kinds.setdefault(_kind(option), []).append(option)
    for kind in sorted(kinds, key=lambda each: (*USEFUL, each).index(each)):
        _add(made, view, kind, kinds[kind])
    made.groups = {letter: entries for letter, entries in sorted(made.groups.items()) if entries}
    made.draft = _draft(made)
    return made


def _is_poor_example(view: View, option: Option) -> bool:
    """An example should put good terrain on his own group, and bad on the enemy's."""
    order = option.order
    if not isinstance(order, Place):
        return False
    ground = next(card.ground for card in view.hand if card.number == order.card)
    good = ground is not None and ground.cover[0] < 0 <= ground.fire[0]
    return good != (order.target.seat == view.seat)


def _add(made: Menu, view: View, kind: str, options: list[Option]) -> None:
    if kind in ("Respond", "EndTurn"):
        (made.answers if kind == "Respond" else made.endings).extend(MenuItem(option, kind) for option in options)
    elif kind == "Discard":
        made.discards = _discards(view, options)
    elif kind == "Summon" or isinstance(options[0].order, Enter):
        made.reinforcements += _merge(options, lambda each: each.text)
    elif kind in ROUTINE or options[0].order.routine:
        made.routine += _merge(sorted(options, key=_special_cards), _kind)
    else:
        for letter, own in _grouped(options, _group).items():
            listed = made.groups.setdefault(str(letter), []) if letter else made.free
            entries = _entries(view, kind, own)
            listed += entries
            if kind in ("Fire", "Shell"):
                unlisted = len(_grouped(own, _attack_key)) - len(entries)
                made.unlisted[str(letter)] = made.unlisted.get(str(letter), 0) + unlisted


def _entries(view: View, kind: str, options: list[Option]) -> list[MenuItem]:
    if kind in ("Fire", "Shell"):
        return _attacks([each for each in options if each.shots or (each.strength, each.boxed) != (None, None)])
    if kind == "Move":
        return _merge(sorted(options, key=lambda each: (-_direction(each), _special_cards(each))), _kind)
    if kind in ("Overrun", "Unbog"):
        return _merge(sorted(options, key=_special_cards), _target)
    if kind == "Open":
        return _merge(_cower_first(view, options), lambda each: getattr(each.order, "under", False))
    if kind == "Infiltrate":
        return _merge(options, _infiltration_key)
    return _merge(options, lambda each: each.text)


def _direction(option: Option) -> int:
    """1 for a move towards the enemy, -1 for one away. A group behind him closes by retreating."""
    return getattr(option.order, "way", 0) * (-1 if _group(option) in REAR else 1)


def _infiltration_key(option: Option) -> Hashable:
    """Attempts on one group are merged, since they differ mainly in who goes."""
    assert isinstance(option.order, Infiltrate)
    first = option.order.attempts[0]
    return first.target, first.movement is None


def _kind(option: Option) -> str:
    order = option.order
    if type(order) is Move:
        return "Flank" if order.flank or order.encircle else "Shift" if order.to else "Move"
    return "Open" if isinstance(order, TakeTerrain) and order.face_down else order.key


def _special_cards(option: Option) -> tuple[bool, bool]:
    """An example should not spend a Flank or Ford card where any Movement card would do."""
    faces = [face for card in cards_of(option.order) for face in CARDS[card].faces]
    return any(face.flank for face in faces), any(face.ford for face in faces)


def _group(option: Option) -> str:
    return getattr(option.order, "group", "")


def _grouped(options: Iterable[Option], key: Callable[[Option], Hashable]) -> dict[Hashable, list[Option]]:
    groups: dict[Hashable, list[Option]] = {}
    for option in options:
        groups.setdefault(key(option), []).append(option)
    return groups


def _merge(options: Iterable[Option], key: Callable[[Option], Hashable]) -> list[MenuItem]:
    """One item for each key, which shows the first of its options."""
    return [MenuItem(first, _kind(first), others) for first, *others in _grouped(options, key).values()]


def _cower_first(view: View, options: list[Option]) -> list[Option]:
    cower = {card.number for card in view.hand if card.cower}
    return sorted(options, key=lambda option: (getattr(option.order, "card", 0) not in cower, _special_cards(option)))


def _discards(view: View, options: list[Option]) -> list[MenuItem]:
    """Each card that can go on the enemy, then one plain discard."""
    aimed = [each for each in options if isinstance(each.order, Discard) and each.order.target]
    plain = [each for each in options if isinstance(each.order, Discard) and not each.order.target]
    return _merge(aimed, lambda each: getattr(each.order, "card", 0)) + _merge(_cower_first(view, plain), _kind)


def _attacks(options: list[Option]) -> list[MenuItem]:
    """The strongest on each target, then the next strongest while there is room."""
    entries = sorted(
        _merge(sorted(options, key=_cost), _attack_key), key=lambda entry: _attack_strength(entry.option), reverse=True
    )
    best = {_target(entry.option): index for index, entry in reversed(list(enumerate(entries)))}
    rest = [index for index in range(len(entries)) if index not in best.values()]
    return [entries[index] for index in sorted([*best.values(), *rest[: max(ATTACKS - len(best), 0)]])]


def _target(option: Option) -> Hashable:
    return getattr(option.order, "target", None)


def _attack_key(option: Option) -> Hashable:
    """Any Fire card does as well as another for ordnance (25.3)."""
    order = option.order
    return (order.target, *(each._replace(card=0) for each in order.rounds)) if isinstance(order, Shell) else order


def _cost(option: Option) -> tuple[int, int]:
    cards = list(cards_of(option.order))
    return len(cards), sum(face.value for card in cards for face in CARDS[card].faces if face.kind == "fire")


def _attack_strength(option: Option) -> tuple[int, ...]:
    if option.shots:
        return len(option.shots), option.shots[0].rung, option.shots[0].at_armour, option.shots[0].most
    return (max(each for each in (option.strength, option.boxed) if each is not None),)


def _draft(made: Menu) -> list[str]:
    """The first plain order of each group that needs no card of an earlier one."""
    lines: list[str] = []
    spent: set[int] = set()
    for entries in made.groups.values():
        for entry in entries:
            cards = set(cards_of(entry.option.order))
            if _goes_in_draft(entry) and spent.isdisjoint(cards) and len(lines) <= entry.option.room:
                lines.append(entry.text)
                spent |= cards
                break
    idle = [*made.discards[-1:], *made.endings, *(entry for entries in made.groups.values() for entry in entries)]
    return made.accepting + (lines or [entry.text for entry in idle[:1]])


def _goes_in_draft(entry: MenuItem) -> bool:
    order = entry.option.order
    if isinstance(order, Move) and _direction(entry.option) < 1:
        return False
    return entry.kind in DRAFTED and not (isinstance(order, Rally) and order.also)
