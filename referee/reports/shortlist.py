"""The few orders that a brief report offers.

They are picked by a fixed ranking of kinds and by printed figures. No position is weighed, so the list is no advice.
"""

from dataclasses import dataclass

from referee.orders.cards import cards_of
from referee.reports.order_menu import USEFUL, Menu, MenuItem
from referee.rules.combat.fire import Fire
from referee.rules.combat.ordnance import Shell
from referee.rules.model.cards import RALLY_ALL
from referee.rules.model.terrain_types import Ground
from referee.rules.view import CardView, View

GROUP_ORDERS = 6  # shared among the groups, though each has one at least
PER_GROUP = 3
ALL_MEN = 99  # a Rally that names nobody rallies them all, and the smallest such card is offered
LARGEST_RALLY = 10  # what a Rally All counts as
OTHER_ORDERS = 2  # of each other sort


@dataclass
class Shortlist:
    orders: list[MenuItem]
    others: dict[str, str]  # each other verb that he can use now, and its kind of order
    instead: dict[str, list[str]]  # by an order's text: the other terrain that its group can take, or its other targets


def shortlist(menu: Menu, view: View) -> Shortlist:
    hand = {card.number: card for card in view.hand}
    room = min(max(GROUP_ORDERS // max(len(menu.groups), 1), 1), PER_GROUP)
    orders = [entry for entries in menu.groups.values() for entry in _for_group(entries, hand, room)]
    if len(orders) < PER_GROUP:
        orders += [entry for entry in menu.routine if entry.kind == "Entrench"]
    orders += menu.reinforcements[:OTHER_ORDERS] + menu.free[:OTHER_ORDERS]
    aimed = [entry for entry in menu.discards if getattr(entry.option.order, "target", None)]
    orders += [entry for entry in aimed if not _is_cover(_card(entry, hand))][:OTHER_ORDERS]
    orders += [_spare_discard(entry, hand) for entry in menu.discards if entry not in aimed]
    rest = [*(entry for entries in menu.groups.values() for entry in entries), *menu.free, *menu.routine]
    listed = {entry.kind for entry in orders} | {"Arrange"}  # the men can always be put in another order
    others = {_verb(entry): entry.kind for entry in rest if entry.kind not in listed}
    return Shortlist(orders, others, {entry.text: _instead(entry, menu, hand) for entry in orders})


def _instead(entry: MenuItem, menu: Menu, hand: dict[int, CardView]) -> list[str]:
    def choice(each: MenuItem) -> str:
        if each.kind == "TakeTerrain":
            return card.name.lower() if (card := _card(each, hand)) else ""
        return each.option.order.target.letter if isinstance(each.option.order, Fire | Shell) else ""

    def side(each: MenuItem) -> int | None:
        return each.option.order.target.seat if isinstance(each.option.order, Fire | Shell) else None

    if not choice(entry):
        return []
    same_group = menu.groups.get(getattr(entry.option.order, "group", ""), [])
    choices = {choice(each) for each in same_group if each.kind == entry.kind and side(each) == side(entry)}
    return sorted(choices - {choice(entry), ""})


def _for_group(entries: list[MenuItem], hand: dict[int, CardView], room: int) -> list[MenuItem]:
    """One order of each of the most useful kinds, and of each kind that a scenario adds, which nobody could guess."""
    kinds: dict[str, list[MenuItem]] = {}
    for entry in entries:
        if entry.kind != "TakeTerrain" or _is_cover(_card(entry, hand)):
            kinds.setdefault(entry.kind, []).append(entry)
    if "TakeTerrain" in kinds:
        kinds.pop("Open", None)
    best = [max(each, key=lambda entry: _figure(entry, hand)) for each in kinds.values()]
    return [entry for rank, entry in enumerate(best) if rank < room or entry.kind not in USEFUL]


def _card(entry: MenuItem, hand: dict[int, CardView]) -> CardView | None:
    return next((hand[card] for card in cards_of(entry.option.order) if card in hand), None)


def _figure(entry: MenuItem, hand: dict[int, CardView]) -> int:
    """Ranks the orders of one kind. Among equals the menu's first is taken, which is its strongest attack."""
    card = _card(entry, hand) if entry.kind in ("TakeTerrain", "Rally") else None
    if not card or not card.faces:
        return 0
    if card.ground:
        return -card.ground.cover[0] * card.ground.times(card.faces[0].value)
    size = card.faces[0].value
    return len(getattr(entry.option.order, "men", ())) or ALL_MEN - (LARGEST_RALLY if size == RALLY_ALL else size)


def _is_cover(card: CardView | None) -> bool:
    ground: Ground | None = card.ground if card else None
    return ground is not None and ground.cover[0] < 0 <= ground.fire[0] and not ground.forced


def _spare_discard(entry: MenuItem, hand: dict[int, CardView]) -> MenuItem:
    """The example of a plain discard: a Cower card, else the Fire card that needs the most firepower."""

    def spareness(each: MenuItem) -> tuple[bool, int]:
        card = _card(each, hand)
        return (bool(card.cower), max((face.needs for face in card.faces), default=0)) if card else (False, 0)

    options = [entry.option, *entry.others]
    examples = (MenuItem(each, entry.kind, [other for other in options if other is not each]) for each in options)
    return max(examples, key=spareness)


def _verb(entry: MenuItem) -> str:
    first, *rest = entry.text.rpartition(": ")[2].split()
    return f"{first} {rest[0]}" if rest and rest[0] in ("ground", "up", "down", "over") else first
