"""Answering a question by standing order."""

from referee.play.standing_orders import by_odds
from referee.play.standing_orders.model import ANY, BY_ODDS, Standing
from referee.play.standing_orders.settings import beginnings
from referee.rules.combat.attack import Conceal
from referee.rules.engine import Table
from referee.rules.men.rally import Hero
from referee.rules.model.questions import Choose, Decline, Order, Question
from referee.rules.model.state import Man


def wants_asking(standing: Standing, asked: Question, strength: int | None) -> bool:
    """Whether he wishes to be asked this question. That never depends on what he holds."""
    least = standing.ask.get(asked.kind)
    return least is not None and (least == ANY or (strength is not None and strength >= least))


def answer(standing: Standing, table: Table) -> Order:
    asked = table.asked
    assert asked
    if asked.kind == "conceal":
        return _conceal(standing, table, asked)
    if asked.kind == "hero":
        return _hero(standing, table, asked)
    if asked.kind == "press" and standing.press is not None and "numbers" not in asked.facts:  # not for ordnance
        if standing.press == BY_ODDS:
            return by_odds.press(table.game, asked)
        return Choose("press" if asked.facts["strength"] >= standing.press else "call off")
    preferred = (each for start in beginnings(standing, asked.kind) for each in asked.choices if each.startswith(start))
    return Choose(next(preferred, _usual(table, asked)))


def _usual(table: Table, asked: Question) -> str:
    if asked.kind == "casualty":
        men = {f"wound {man.name}": man for _, man in asked.side.men()}
        return min(asked.choices, key=lambda each: (by_odds.is_key_man(men[each]), men[each].morale))
    if asked.kind == "equip" and any(group.afv for group in table.game.enemies(asked.side.seat)):
        return next((f"issue {item}" for item in asked.side.doctrine.issued), asked.choices[0])
    return asked.choices[0]


def _conceal(standing: Standing, table: Table, asked: Question) -> Order:
    """The smallest card that brings an attack below his mark, or else the largest."""
    cards = [order for order in table.options(Conceal) if isinstance(order, Conceal)]
    worth = {order: order.worth(table.game, asked.side) for order in cards}
    cards.sort(key=lambda order: (worth[order], len(order.others), len(asked.side.doctrine.faces[order.card])))
    mark = standing.conceal_at(asked.facts["group"][1])
    if mark == BY_ODDS and ("strength" in asked.facts or standing.conceal_in_combat):
        return by_odds.conceal(table.game, asked, cards)
    in_combat = 3 if standing.conceal_in_combat else -1
    over = asked.facts["strength"] - mark if "strength" in asked.facts else in_combat
    if over < 0 or not cards:
        return Decline()
    wanted = min(over + 1, worth[cards[-1]])
    return next(order for order in cards if worth[order] >= wanted)


def _hero(standing: Standing, table: Table, asked: Question) -> Order:
    """Play a Hero only where waiting for his own turn would cost something, and not to shift a draw by one."""
    facts = asked.facts
    if facts["moment"] in ("overrun", "assault"):
        return Decline()
    if (facts["moment"] == "pinned" and not facts["at_stake"]) or facts.get("against") == "infiltration":
        return Decline()
    cards = [order for order in table.options(Hero) if isinstance(order, Hero)]
    if standing.hero == "by odds":
        return by_odds.hero(table.game, asked, _saved(standing, asked), cards)
    for man in _saved(standing, asked):
        for order in cards:
            if order.man == man.number:
                return order
    return Decline()


def _saved(standing: Standing, asked: Question) -> list[Man]:
    # To a vehicle or gun a Hero is one rally point (10.41), unless it cancels a pin at once (28.421).
    men = [man for man in asked.men if not man.machine or asked.facts["moment"] == "pinned" or man.rally_needed == 1]
    if standing.hero == "named":
        return [man for name in standing.hero_men for man in men if man.name == name]
    men.sort(key=lambda man: (not by_odds.is_key_man(man), not man.leads, -man.morale))
    return [
        man
        for man in men
        if standing.hero in ("anyone", "by odds") or (standing.hero == "key men" and by_odds.is_key_man(man))
    ]
