"""What happens to a vehicle or an infantry gun: hits, pins, stuns and bogging (28.3 to 28.5, 34)."""

from referee.rules.cardplay import deck
from referee.rules.combat.casualties import lose, lose_acquisition, resolve_panic
from referee.rules.combat.events import Effect, MoraleCheckEvent
from referee.rules.corrections import GUN_TRANSFERS_AS_IT_MOVES, STUN_BUTTONS_UP
from referee.rules.men.rally import offer_hero
from referee.rules.model.cards import Card
from referee.rules.model.forces import Machine
from referee.rules.model.hook_objects import BogColumn, GroupHalted
from referee.rules.model.questions import Illegal, Procedure
from referee.rules.model.state import Game, Group, Hull, Laid, Man
from referee.rules.model.tally import Tally
from referee.rules.model.terrain_types import GROUND, Ground
from referee.rules.movement import group_transfer
from referee.rules.vehicles.events import (
    ArmourEffect,
    ArmourHitEvent,
    BogEvent,
    ButtonedEvent,
    CrewHitEvent,
    CrewKilledEvent,
    CriticalEvent,
    ImmobilisedEvent,
    StunnedEvent,
)

CREW = 3  # 34.7, 28.4311


def parts(man: Man) -> tuple[Machine, Hull]:
    assert man.machine and man.hull
    return man.machine, man.hull


def halt(game: Game, group: Group) -> None:
    """A vehicle stops where it is, at the chit that it had reached (28.441)."""
    if group.moves and (len(group.moves) > 1 or group.ground.high or group.ground.facing):
        deck.lift_terrain(game, group.terrain)
        group.terrain = None
    deck.discard_from_table(game, *(step.card for step in group.moves))
    group.moves = []
    group_transfer.cancel(game, group, "28.441")
    if group.afv and group.afv.hull:
        group.afv.hull.overran = None


def button_up(game: Game, group: Group, man: Man, rule: str) -> None:
    """An open-topped vehicle or a gun is pinned instead (28.42)."""
    machine, hull = parts(man)
    closes = not (machine.open_topped or machine.towed)
    hull.buttoned, man.pinned = closes, not closes
    lose_acquisition(man)
    game.tell(ButtonedEvent(rule, group=group, man=man, pinned=not closes))


def suppress_crew(game: Game, group: Group, man: Man, killed: bool, by: int | None) -> Procedure:
    """The crew is driven under cover, and perhaps one of them is killed."""
    sighted = [weapon.acquired for weapon in man.weapons()]
    if not man.pinned:
        button_up(game, group, man, "28.42" if parts(man)[0].open_topped else "28.43")
    if killed:
        yield from kill_crewman(game, group, man, by)  # 28.41
    elif (
        man.afv
        and (man.pinned or not parts(man)[1].crew_lost)
        and (yield from offer_hero(game, game.sides[group.seat], [man], "pinned", group=group, at_stake="crew"))
    ):
        for weapon, target in zip(man.weapons(), sighted, strict=True):
            weapon.acquired = target if parts(man)[0].open_topped else None  # 28.421


def kill_crewman(game: Game, group: Group, man: Man, by: int | None) -> Procedure:
    machine, hull = parts(man)
    hull.crew_lost += 1
    rule = "34.71" if machine.towed else "28.4311" if hull.crew_lost > 1 else "28.431"
    game.tell(CrewKilledEvent(rule, group=group, man=man, count=hull.crew_lost))
    if hull.crew_lost >= CREW:
        yield from lose(game, group, man, "killed", by, rule)
    else:
        game.sides[group.seat].crew_lost.append(by)  # 16.4


def effect_on_crew(man: Man, result: int) -> tuple[int, Effect]:
    """The figure that a vehicle's crew defends with, and what this result does to it."""
    machine = parts(man)[0]
    panics = man.pinned and bool(machine.panics)
    limit = man.panic + man.changed("panic").total if panics else man.morale + man.changed("morale").total
    if result < limit or not man.crew_at_risk:
        return limit, "none"
    return limit, "panic" if panics else "kill" if result >= machine.exposed else "pin"


def hit_crew(game: Game, group: Group, man: Man, strength: Tally, card: Card, by: int | None) -> Procedure:
    """An unboxed attack on a vehicle. It can touch only a crew that is exposed (28.4)."""
    machine = parts(man)[0]
    result, panics = strength.total, man.pinned and bool(machine.panics)
    limit, effect = effect_on_crew(man, result)
    game.tell(CrewHitEvent(
        machine.panics if panics else "28.4", group=group, man=man, strength=strength, drawn=card, result=result,
        limit=limit, exposed=machine.exposed, closed=not man.crew_at_risk, effect=effect,
    ))  # fmt: skip
    if effect == "panic":
        yield from resolve_panic(game, group, man, card, by)  # 44.7
    elif effect != "none":
        yield from suppress_crew(game, group, man, effect == "kill", by)


def hit_armour(
    game: Game, group: Group, man: Man, strength: Tally, card: Card, by: int | None, flank: str, hull_down: bool
) -> Procedure:
    """A boxed attack; `flank` is the rule, if any, by which it meets the flank armour."""
    machine, hull = parts(man)
    flank = "28.44" if hull.immobile else flank
    stops, stuns, kills = machine.flank if flank else machine.armour
    result = strength.total
    effect: ArmourEffect = (
        "kill" if result >= kills else "stun" if result == stuns else "immobilise" if result == stops else "none"
    )
    toss = deck.draw(game) if result == stops == stuns and effect != "kill" else None
    if toss and toss.red:
        effect = "immobilise"  # 28.4
    game.tell(ArmourHitEvent(
        "28.4", group=group, man=man, strength=strength, drawn=card, result=result, flank=flank,
        armour=[stops, stuns, kills], toss=toss, effect=effect,
    ))  # fmt: skip
    if effect == "kill":
        yield from lose(game, group, man, "killed", by, "28.4")
    elif effect == "immobilise" and hull_down:
        yield from stun(game, group, man, by, "28.93")
    elif effect == "immobilise":
        yield from immobilise(game, group, man, by, "28.44")
    elif effect == "stun":
        yield from stun(game, group, man, by, "28.45")


def critical(
    game: Game, group: Group, man: Man, card: Card, by: int | None, rule: str, hull_down: bool
) -> Procedure | None:
    """A mortar or artillery shell may score a Critical Hit (26.5, 40.22)."""
    if card.red or card.rnc < 6 - parts(man)[0].open_topped:
        return None
    game.tell(CriticalEvent(rule, group=group, man=man, drawn=card, destroyed=card.rnc == 5))
    if card.rnc == 5:
        return lose(game, group, man, "killed", by, rule)
    return stun(game, group, man, by, "28.93") if hull_down else immobilise(game, group, man, by, rule)


def immobilise(game: Game, group: Group, man: Man, by: int | None, rule: str) -> Procedure:
    hull = parts(man)[1]
    if hull.immobile:
        yield from stun(game, group, man, by, "28.44")
        return
    hull.immobile = True
    game.tell(ImmobilisedEvent(rule, group=group, man=man))
    halt(game, group)


def stun(game: Game, group: Group, man: Man, by: int | None, rule: str) -> Procedure:
    hull = parts(man)[1]
    hull.stunned += 1
    game.tell(StunnedEvent("28.451" if hull.stunned > 1 else rule, group=group, man=man, times=hull.stunned))
    deck.void_credit(game, hull)  # 28.45
    if not game.corrected(STUN_BUTTONS_UP):
        lose_acquisition(man)
    elif not (hull.buttoned or man.pinned):
        button_up(game, group, man, "28.45")
    halt(game, group)
    if hull.stunned > 2:
        yield from lose(game, group, man, "killed", by, "28.451")


def check_bog(
    game: Game, group: Group, rule: str, wire: bool = False, shift: int = 0, into: Ground | None = None
) -> bool:
    """Whether the group is a vehicle that has now bogged (28.53)."""
    man = group.afv
    if not man or parts(man)[1].bogged or parts(man)[1].immobile:
        return False
    machine, hull = parts(man)
    shift = game.modify(BogColumn(None if wire else into or group.ground, shift)).shift
    column, card = min(max(machine.bog[man.closed_up][wire] + shift, 1), 10), deck.draw(game, number=False)
    hull.bogged = column in card.red_columns
    game.tell(BogEvent("28.53", group=group, man=man, drawn=card, column=column, bogged=hull.bogged, why=rule))
    if hull.bogged:
        halt(game, group)
    return hull.bogged


def barred(game: Game, group: Group, laid: Laid) -> tuple[str, str] | None:
    """The rule and the reason, if the group, or a vehicle or gun in it, may not enter this terrain."""
    ground = GROUND[laid.kind]
    if ground.impassable:
        return ground.impassable, f"here a {ground.name} cannot be entered"
    dense = not ground.no_dense or game.cards[laid.card].faces[0].value > 2
    if group.afv and (rule := ground.no_vehicle or (ground.no_dense if dense else "")):
        return rule, f"a vehicle cannot enter that {ground.name}"
    if group.guns and ground.no_gun:
        return ground.no_gun, f"a gun cannot enter {ground.name}"
    return None


def check_gun_climbs(game: Game, home: Group, men: list[Man], ground: Ground) -> None:
    """A gun that transfers to a Hill has one card of its own, and needs its group's as the first (34.31, 17.8)."""
    ready = home.moves and not home.moves[0].way
    if ground.high and not ready and any(man.gun for man in men) and game.corrected(GUN_TRANSFERS_AS_IT_MOVES):
        raise Illegal("34.31", f"to send a gun up a Hill, group {home.letter} must have a sideways Movement card down")


def enter_bad_ground(game: Game, group: Group, entering: bool) -> None:
    """Check a vehicle for Bog as it enters terrain, and a gun's morale as it enters terrain or moves in it."""
    ground = group.ground
    if entering and group.afv:
        parts(group.afv)[1].overran = None  # 29.5
    if entering and ground.bogs:
        check_bog(game, group, ground.bogs[1], shift=ground.bogs[0])
    if entering:
        game.announce(GroupHalted(group))
    for gun in group.guns if ground.strains else ():
        if not gun.pinned:
            card = deck.draw(game)
            passed = card.rnc < gun.morale
            game.tell(
                MoraleCheckEvent(
                    ground.strains,
                    group=group,
                    man=gun,
                    drawn=card,
                    morale=gun.morale,
                    passed=passed,
                    under=ground.strains,
                )
            )
            if not passed:
                button_up(game, group, gun, ground.strains)
