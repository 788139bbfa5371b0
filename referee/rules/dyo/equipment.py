"""The newsletter's equipment, which is for sale where a game's house rules allow it."""

from collections.abc import Iterable

from referee.rules.model.forces import Soldier
from referee.rules.model.game_data import EQUIPMENT, model_of
from referee.rules.model.terms import Terms

PRICES: dict[str, int] = EQUIPMENT["prices"]
BY_THE_CARD = {
    "mine flail": "for a Sherman, Firefly or Chi-Ha",
    "white phosphorus": "per cent of each card that fires it",
}


def on_sale(terms: Terms) -> list[str]:
    named = {clause.name for rule in terms.house for clause in rule.specials}
    return [item for item in PRICES if item in named]


def users(item: str, cards: Iterable[Soldier]) -> list[Soldier]:
    """Those of the cards that can use it."""
    if item == "mine flail":
        return [card for card in cards if model_of(card) in EQUIPMENT["flails"]]
    if item == "white phosphorus":
        return [card for card in cards if "phosphorus" in EQUIPMENT["smoke"].get(model_of(card), ())]
    if item in ("rifle grenades", "gas"):
        return [card for card in cards if card.weapon.endswith("/bolt-action rifle")]
    return [card for card in cards if not card.machine and not card.leads]


def price_of(item: str, cards: Iterable[Soldier]) -> int:
    """For a force of these cards."""
    if item == "white phosphorus":
        return sum(-(-card.points * PRICES[item] // 100) for card in users(item, cards))
    return PRICES[item] * (len(users(item, cards)) if item in BY_THE_CARD else 1)
