"""What a seat's standing orders say in so many words. How the referee chooses beyond that may change."""

from referee.play.standing_orders.model import BY_ODDS, Standing
from referee.play.standing_orders.settings import beginnings
from referee.rules.combat.attack import Conceal
from referee.rules.engine import Table
from referee.rules.men.rally import Hero
from referee.rules.model.questions import Choose, Order


def goes_against(standing: Standing, table: Table, order: Order) -> bool:
    asked = table.asked
    assert asked
    facts = asked.facts
    if asked.kind == "conceal":
        wanted, mark = standing.conceal_in_combat, standing.conceal_at(facts["group"][1])
        if mark == BY_ODDS and (wanted or "strength" in facts):
            return False
        if "strength" in facts:
            wanted = facts["strength"] >= mark
        return not wanted if isinstance(order, Conceal) else wanted and any(table.options(Conceal))
    if isinstance(order, Hero):
        named = [man.number for man in asked.men if man.name in standing.hero_men]
        return standing.hero == "nobody" or (standing.hero == "named" and order.man not in named)
    if asked.kind == "press" and standing.press is not None and standing.press != BY_ODDS and "numbers" not in facts:
        return order != Choose("press" if facts["strength"] >= standing.press else "call off")
    preferred = [each for start in beginnings(standing, asked.kind) for each in asked.choices if each.startswith(start)]
    return bool(preferred) and order != Choose(preferred[0])
