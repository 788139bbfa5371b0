"""The rule objects that nations, conditions and scenarios name in their data. Each module here registers its own."""

from importlib import import_module

from referee.rules.model.hooks import SPECIALS, Special
from referee.rules.model.state import Game
from referee.rules.model.terms import Clause

__all__ = ["SPECIALS", "made", "specials_for"]


def made(clause: Clause, seat: int | None = None) -> Special:
    return SPECIALS[clause.name](seat, **(clause.model_extra or {}))


def specials_for(game: Game) -> list[Special]:
    """A game's rule objects. They amend its sides' doctrines as they come, for a doctrine is not stored either."""
    found = _named(game)
    for side in game.sides:
        for special in found:
            if special.binds(side.seat):
                side.doctrine = special.amend(side.doctrine)
    return found


def _named(game: Game) -> list[Special]:
    terms = game.terms
    found = [SPECIALS[name](None) for name in game.conditions]
    found += map(made, terms.scenario.specials)
    for side, part in zip(game.sides, terms.scenario.sides, strict=True):
        found += [SPECIALS[name](side.seat) for name in side.doctrine.specials]
        found += [made(clause, side.seat) for clause in part.specials]
    found += [made(clause, seat) for seat, clause in terms.added()]
    for rule in terms.house:
        seats: list[int | None] = (
            [side.seat for side in game.sides if side.nation in rule.nations] if rule.nations else [None]
        )
        found += [made(clause, seat) for seat in seats for clause in rule.specials]
    return found


for _module in (
    "referee.rules.variants.common.net_scoring",
    "referee.rules.variants.nations.banzai",
    "referee.rules.variants.nations.berserk",
    "referee.scenarios.biergarten.rules",
    "referee.rules.variants.common.starting_terrain",
    "referee.scenarios.bailey_bridge.rules",
    "referee.rules.variants.conditions.jungle_desert",
    "referee.scenarios.baraque.rules",
    "referee.scenarios.flock.rules",
    "referee.rules.variants.campaign.battle_result",
    "referee.rules.variants.common.starting_bonuses",
    "referee.scenarios.r_paradrop.rules",
    "referee.rules.variants.campaign.elan",
    "referee.rules.variants.conditions.historical_weather",
    "referee.scenarios.p_evacuation.rules",
    "referee.rules.variants.house.fischer",
    "referee.rules.variants.conditions.fog",
    "referee.rules.variants.common.multi_front",
    "referee.rules.variants.common.victory_goals",
    "referee.rules.variants.house.fischer_last_turn",
    "referee.rules.variants.campaign.letters",
    "referee.rules.variants.common.double_sniper",
    "referee.rules.variants.nagel",
    "referee.scenarios.w_surprise.rules",
    "referee.rules.variants.conditions.night",
    "referee.scenarios.ortona.rules",
    "referee.rules.variants.common.move_checks",
    "referee.rules.variants.common.pillbox",
    "referee.rules.variants.campaign.chosen_hand",
    "referee.rules.variants.campaign.withdrawal",
    "referee.scenarios.force_nine.rules",
    "referee.rules.variants.campaign.moving_front",
    "referee.rules.variants.campaign.end_scoring",
    "referee.rules.variants.campaign.armoured_relief",
    "referee.scenarios.k_two_rounds.rules",
    "referee.scenarios.fortino.rules",
    "referee.rules.variants.campaign.berlin",
    "referee.rules.variants.common.scoring",
    "referee.rules.variants.campaign.terrain_limits",
    "referee.rules.variants.common.starting_positions",
    "referee.scenarios.fuel_shortage.rules",
    "referee.rules.variants.common.ruined_town",
    "referee.rules.variants.campaign.strongpoints",
    "referee.scenarios.la_ponte.rules",
    "referee.rules.variants.common.random_reinforcements",
    "referee.rules.variants.campaign.fire_support",
    "referee.rules.variants.nations.italian_surrender",
    "referee.rules.variants.house.nagel_editor",
    "referee.rules.variants.nations.troop_types",
    "referee.rules.variants.house.urrah",
    "referee.scenarios.iwo_jima.rules",
    "referee.scenarios.iwo_jima.terrain",
    "referee.rules.variants.conditions.patrol_weather",
):
    import_module(_module)
