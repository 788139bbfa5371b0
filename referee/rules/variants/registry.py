"""The list of every rule object, the kinds of order and state that they add, and the making of a game's own.

The rest of the rules reach the variants and scenarios only through this module.
"""

from collections.abc import Iterable
from typing import TypeVar

from referee.rules.model.hooks import Special
from referee.rules.model.notes import owners_of
from referee.rules.model.questions import Order
from referee.rules.model.state import Game
from referee.rules.model.terms import Clause
from referee.rules.sequence.setup import DrawnYear, FirstTurn
from referee.rules.variants import nagel
from referee.rules.variants.battlefield import (
    boarding,
    fixed_terrain,
    hidden_groups,
    last_man,
    line_ups,
    positions,
    spare_hero,
    starshells,
    wrecks,
)
from referee.rules.variants.campaign import (
    armoured_relief,
    battle_result,
    berlin,
    chosen_hand,
    elan,
    end_scoring,
    fire_support,
    moving_front,
    strongpoints,
    terrain_limits,
    winter_war,
    withdrawal,
)
from referee.rules.variants.common import (
    allies,
    bought_forces,
    double_sniper,
    move_checks,
    multi_front,
    net_scoring,
    pillbox,
    radio_contact,
    random_reinforcements,
    ruined_town,
    scoring,
    series,
    starting_bonuses,
    starting_positions,
    starting_terrain,
    victory_goals,
)
from referee.rules.variants.conditions import (
    fog,
    historical_weather,
    jungle_desert,
    night,
    patrol_weather,
    winter,
    year,
)
from referee.rules.variants.equipment import base as equipment
from referee.rules.variants.equipment import grenades, medics, mine_clearing, tank_escorts, vehicle_smoke
from referee.rules.variants.house import fischer, fischer_last_turn, hawthorne, nagel_editor, urrah
from referee.rules.variants.nations import (
    banzai,
    berserk,
    charge,
    dalforce,
    force_changes,
    italian_surrender,
    minor_powers,
    spain,
    troop_types,
)
from referee.scenarios.bailey_bridge import rules as bailey_bridge
from referee.scenarios.baraque import rules as baraque
from referee.scenarios.beaches import defence as beach_defence
from referee.scenarios.beaches import landing as beach_landing
from referee.scenarios.beaches import support as beach_support
from referee.scenarios.biergarten import rules as biergarten
from referee.scenarios.big_prize import rules as big_prize
from referee.scenarios.bridgehead import rules as bridgehead
from referee.scenarios.chips import rules as chips
from referee.scenarios.city_fight_in_four import rules as city_fight_in_four
from referee.scenarios.colmar import rules as colmar
from referee.scenarios.derby import rules as derby
from referee.scenarios.devils_brigade import difensa, mountains
from referee.scenarios.die_hards import rules as die_hards
from referee.scenarios.flock import rules as flock
from referee.scenarios.force_nine import rules as force_nine
from referee.scenarios.fortino import rules as fortino
from referee.scenarios.fuel_shortage import rules as fuel_shortage
from referee.scenarios.fuhrer import rules as fuhrer
from referee.scenarios.holtzwihr import rules as holtzwihr
from referee.scenarios.iwo_jima import rules as iwo_jima
from referee.scenarios.iwo_jima import terrain as iwo_jima_terrain
from referee.scenarios.k_two_rounds import rules as k_two_rounds
from referee.scenarios.la_ponte import rules as la_ponte
from referee.scenarios.ortona import rules as ortona
from referee.scenarios.p_evacuation import rules as p_evacuation
from referee.scenarios.partisan_ship import rules as partisan_ship
from referee.scenarios.pegasus import rules as pegasus
from referee.scenarios.prisoner import rules as prisoner
from referee.scenarios.r_paradrop import rules as r_paradrop
from referee.scenarios.salerno import rules as salerno
from referee.scenarios.tokyo import attacks as tokyo_attacks
from referee.scenarios.tokyo import monster as tokyo
from referee.scenarios.treads import rules as treads
from referee.scenarios.w_surprise import rules as w_surprise

T = TypeVar("T")

RULE_OBJECTS: tuple[type[Special], ...] = (
    # National rules and troop types
    banzai.Banzai,
    berserk.Berserk,
    charge.SteadyCharge,
    italian_surrender.Surrender,
    troop_types.Partisans,
    troop_types.Marines,
    troop_types.NeverPanics,
    dalforce.Dalforce,
    dalforce.GuerillaArms,
    dalforce.ChineseAsl,
    force_changes.ForceRule,
    force_changes.DrawnForce,
    force_changes.ShortSquad,
    force_changes.ExtraWeapon,
    force_changes.OtherWeapon,
    force_changes.ExtraMen,
    force_changes.DrawnTank,
    hawthorne.OtherLeaders,
    hawthorne.HopeForTheItalians,
    hawthorne.DeadlyFrench,
    minor_powers.Chinese,
    minor_powers.MinorPower,
    spain.PoorSupply,
    spain.Militia,
    spain.Moroccans,
    spain.Anarchists,
    spain.TwoMachinePistols,
    spain.RifleOrCharge,
    spain.Basques,
    spain.Chaplain,
    # Night, climate and weather
    fog.Fog,
    fog.BlowingSnow,
    historical_weather.HistoricalWeather,
    historical_weather.LightRain,
    historical_weather.HeavyRain,
    historical_weather.DeepMud,
    historical_weather.Frozen,
    historical_weather.DeepSnow,
    historical_weather.WorseningWeather,
    jungle_desert.Jungle,
    jungle_desert.Desert,
    jungle_desert.NoOases,
    night.Night,
    patrol_weather.LightPrecipitation,
    patrol_weather.HeavyPrecipitation,
    patrol_weather.ExtremeTemperatures,
    patrol_weather.MuddyGround,
    winter.Winter,
    winter.Cold,
    winter.SkiTroops,
    year.Year,
    # Building blocks for any scenario
    boarding.Boarding,
    boarding.EmptyVehicle,
    fixed_terrain.FixedTerrain,
    hidden_groups.HiddenGroups,
    last_man.PlaysOn,
    line_ups.Formation,
    line_ups.ChosenChits,
    positions.Occupy,
    starshells.NoStarshells,
    starshells.StrayStarshells,
    spare_hero.SpareHero,
    wrecks.Wreck,
    double_sniper.DoubleSniper,
    bought_forces.Snipers,
    bought_forces.SecretForce,
    series.BestOf,
    move_checks.MoveCheck,
    multi_front.FreeForAll,
    multi_front.Pincer,
    net_scoring.Balance,
    net_scoring.WeaponPits,
    pillbox.Pillbox,
    random_reinforcements.RandomReinforcements,
    ruined_town.Ruins,
    ruined_town.TrappedStreets,
    ruined_town.PillboxInTheDeck,
    ruined_town.Sappers,
    allies.Allies,
    radio_contact.RadioContact,
    scoring.Scoring,
    scoring.WinsTies,
    scoring.NeverBreaks,
    scoring.BreaksOver,
    scoring.NoPrisoners,
    starting_bonuses.ExtraCard,
    starting_bonuses.SureOfTerrain,
    starting_bonuses.DugIn,
    starting_bonuses.Hardened,
    starting_positions.StartAt,
    starting_positions.OwnTerrainOnly,
    starting_positions.NoFirstTerrain,
    starting_positions.WalkingWounded,
    starting_terrain.InCover,
    starting_terrain.DealtBuildings,
    starting_terrain.InBuildings,
    starting_terrain.DrawnBuildings,
    victory_goals.Objective,
    victory_goals.Goal,
    victory_goals.GroupGoal,
    victory_goals.Assemble,
    victory_goals.CloseIn,
    victory_goals.OneGroupLeft,
    victory_goals.Sweep,
    victory_goals.BreakThem,
    victory_goals.HoldThePillbox,
    victory_goals.Foothold,
    # House rules
    fischer.DrawnForFirst,
    fischer.NoMarshPlaced,
    fischer.NoNuisanceFire,
    fischer.StackedConcealment,
    fischer.WoundsFirst,
    fischer.SafePanic,
    fischer.ColourlessCombat,
    fischer.NoLoneTransfer,
    fischer.HeroPreventsPin,
    fischer_last_turn.LastTurn,
    nagel_editor.InUseStaysOut,
    nagel_editor.HiddenDeployment,
    urrah.Urrah,
    # The newsletter's equipment
    equipment.Equipment,
    equipment.SeveralMachineGuns,
    grenades.Launcher,
    grenades.RifleGrenades,
    grenades.Gas,
    medics.Medic,
    mine_clearing.MineSweeper,
    mine_clearing.MineFlail,
    tank_escorts.FollowingTanks,
    tank_escorts.RidingTanks,
    vehicle_smoke.VehicleSmoke,
    vehicle_smoke.WhitePhosphorus,
    # Nagel's solitaire system
    nagel.Nagel,
    # Campaigns
    armoured_relief.ArmouredRelief,
    battle_result.Debriefing,
    battle_result.FromTheRoster,
    battle_result.WithinMeans,
    berlin.Rubble,
    berlin.BoobyTraps,
    chosen_hand.PreparedDefence,
    elan.Elan,
    end_scoring.CutOff,
    end_scoring.Pockets,
    end_scoring.Breakthrough,
    end_scoring.HouseToHouse,
    fire_support.Barrages,
    fire_support.AirSupport,
    moving_front.GivingGround,
    moving_front.OpenFlanks,
    strongpoints.Strongpoint,
    strongpoints.HoldTheStrongpoint,
    strongpoints.Prize,
    strongpoints.StrongpointPrize,
    strongpoints.OptionalPillbox,
    terrain_limits.BeachLanding,
    terrain_limits.TerrainLimit,
    terrain_limits.Caves,
    terrain_limits.OutsideTheCaves,
    terrain_limits.TerrainByChit,
    terrain_limits.OnlyAt,
    terrain_limits.EdgeOfTown,
    terrain_limits.BareHeights,
    winter_war.WinterWeather,
    winter_war.Stealth,
    winter_war.Spotting,
    winter_war.AleutianFog,
    winter_war.NoMarines,
    withdrawal.Pursuit,
    withdrawal.PursuitMorale,
    withdrawal.TrialByFire,
    # Single scenarios
    bailey_bridge.Bridge,
    baraque.Crossroads,
    baraque.VehicleAtTheCrossroads,
    baraque.DugInVehicles,
    city_fight_in_four.SecondGroupBeyond,
    baraque.StrungOut,
    beach_defence.SeaWall,
    beach_defence.Bombarded,
    beach_defence.Clifftop,
    beach_defence.PillboxRadio,
    beach_landing.Shore,
    beach_landing.Breaching,
    beach_landing.ShellHoles,
    beach_landing.SwimmingTanks,
    beach_support.NavalFire,
    beach_support.AirAttacks,
    difensa.Cliffs,
    difensa.SleepingSummit,
    difensa.NightFog,
    difensa.FalseSurrender,
    mountains.Escarpments,
    mountains.ImpassableStreams,
    mountains.Hilltop,
    mountains.EnemyArms,
    mountains.EarlyArtillery,
    biergarten.TheTap,
    biergarten.Latecomers,
    big_prize.Salvage,
    bridgehead.FlakGun,
    bridgehead.Scouts,
    bridgehead.FindThem,
    colmar.LastStand,
    die_hards.Nests,
    die_hards.LeaderTakesTheGun,
    die_hards.WipeOut,
    fuhrer.Manhunt,
    fuhrer.ReinforcementsByLuck,
    holtzwihr.OneManArmy,
    holtzwihr.GetThrough,
    pegasus.River,
    pegasus.BridgeGuard,
    pegasus.SeizeTheBridge,
    pegasus.PlacesFirst,
    pegasus.RearPillbox,
    pegasus.EmplacedGun,
    prisoner.Asleep,
    prisoner.Snatch,
    salerno.LurkingTank,
    salerno.SlipPast,
    chips.Abbey,
    chips.InTheTown,
    chips.SlowOnTheSlope,
    chips.TwoCardsToMove,
    derby.ShrinkingTime,
    derby.MinesReturn,
    derby.LateGoal,
    derby.MassDrop,
    flock.Dawn,
    flock.FallBack,
    force_nine.Raid,
    force_nine.HiddenBuilding,
    force_nine.HiddenBearer,
    force_nine.Guards,
    fortino.Surprised,
    fortino.RoundUp,
    fuel_shortage.OutOfFuel,
    fuel_shortage.NoPanic,
    iwo_jima.HaraKiri,
    iwo_jima.UncommonValour,
    iwo_jima_terrain.VolcanicAsh,
    iwo_jima_terrain.Tunnels,
    k_two_rounds.TwiceOver,
    la_ponte.HighGround,
    la_ponte.Fervour,
    la_ponte.Vow,
    ortona.OneStreet,
    ortona.StoneTown,
    ortona.AlleyParty,
    ortona.MouseHoling,
    p_evacuation.StretcherCases,
    p_evacuation.Evacuation,
    partisan_ship.Boats,
    partisan_ship.RovingPatrol,
    r_paradrop.Drop,
    treads.NoCommandControl,
    treads.LastTank,
    tokyo.Monster,
    tokyo.FreeRetreat,
    tokyo.Rampage,
    tokyo_attacks.MonstrousAttacks,
    w_surprise.CaughtNapping,
)


def by_name(kinds: Iterable[type[T]], attribute: str) -> dict[str, type[T]]:
    """Index classes by one of their attributes. Raises ValueError if two have the same."""
    found: dict[str, type[T]] = {}
    for kind in kinds:
        name = getattr(kind, attribute)
        if found.setdefault(name, kind) is not kind:
            raise ValueError(f'{found[name].__name__} and {kind.__name__} both have the {attribute} "{name}"')
    return found


SPECIALS = by_name(RULE_OBJECTS, "name")
ADDED_ORDERS: tuple[type[Order], ...] = tuple(
    kind for each in RULE_OBJECTS for kind in (*each.orders, *each.enemy_orders, *each.placings, *each.answer_orders)
)
NOTE_OWNERS = owners_of(dict.fromkeys([FirstTurn, DrawnYear, *(kind for each in RULE_OBJECTS for kind in each.states)]))


def made(clause: Clause, seat: int | None = None) -> Special:
    return SPECIALS[clause.name](seat, **(clause.model_extra or {}))


def specials_for(game: Game) -> list[Special]:
    """The rule objects that a game's terms name, in the order in which they are called."""
    terms = game.terms
    found = [SPECIALS[name](None) for name in game.conditions]
    found += [winter.Cold(side.seat) for side in game.sides if "winter" in game.conditions]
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
    return equipment.for_each_side(game, found)
