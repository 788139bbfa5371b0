"""Terms that between them cover every scenario, pairing, environment and troop type."""

from random import Random

from referee.rules.forces import troop_types
from referee.rules.scenario import SCENARIOS, agree

ENVIRONMENTS = [(), ("night",), ("jungle",), ("desert",), ("night", "jungle"), ("night", "desert")]


def varied(number):
    """The 756 numbers from 0 give each scenario with each environment and pairing; troop types are drawn."""
    scenario = SCENARIOS["ABC"[number % 3]]
    pairings = scenario.pairings()
    nations = pairings[(number // 18 + number % 18 * 5) % len(pairings)]
    random = Random(number)
    troops = tuple(random.choice(list(troop_types(nation))) for nation in nations)
    return agree(scenario, nations, troops, ENVIRONMENTS[number // 3 % 6])
