"""Which parts of an order are cards, so that two orders can be compared apart from them."""

from dataclasses import fields

from referee.rules.combat.close_combat import CloseCombat
from referee.rules.combat.fire import Fire
from referee.rules.combat.infiltration import Infiltrate
from referee.rules.combat.ordnance import Shell
from referee.rules.model.questions import Order

FIELDS = ("card", "cards", "cover", "ambush", "others", "hero")


def _parts(order: Order) -> tuple[list[int | None], list[object]]:
    cards: list[int | None] = []
    rest: list[object] = [type(order)]
    for field in fields(order):
        value = getattr(order, field.name)
        if field.name in FIELDS:
            cards += value if isinstance(value, tuple) else [value]
        elif isinstance(order, Fire) and field.name == "heroes":
            cards += [card for card, _ in order.heroes]
        elif isinstance(order, Infiltrate) and field.name == "attempts":
            cards += [card for attempt in order.attempts for card in (attempt.movement, attempt.concealed)]
        elif isinstance(order, Shell) and field.name == "rounds":
            cards += [card for each in order.rounds for card in (each.card, each.hero)]
            rest += [(each.man, each.slot) for each in order.rounds]
        elif isinstance(order, CloseCombat) and field.name == "men":
            cards += [card for _, card in order.men]
        else:
            rest.append(value)
    return cards, rest


def cards_of(order: Order) -> list[int]:
    return [card for card in _parts(order)[0] if card is not None]


def without_cards(order: Order) -> tuple[object, ...]:
    """What is left to tell apart two readings of the same words."""
    return tuple(_parts(order)[1])
