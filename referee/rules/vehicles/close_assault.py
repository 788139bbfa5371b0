"""Close combat against a vehicle (28.8)."""

from referee.rules.cardplay import deck
from referee.rules.combat.casualties import drop, lose, lose_acquisition, withdraw
from referee.rules.corrections import WEAPON_FALLS_AT_VEHICLE
from referee.rules.men.rally import offer_hero
from referee.rules.model.hook_kinds import Value
from referee.rules.model.questions import Procedure
from referee.rules.model.state import Game, Group, Man
from referee.rules.model.tally import Tally
from referee.rules.movement.ranges import escorts
from referee.rules.vehicles.damage import immobilise, parts
from referee.rules.vehicles.events import AssaultEffect, AssaultEvent


def assault_column(tank: Man) -> int:
    return 2 if not tank.crew_exposed else 5 if parts(tank)[0].open_topped else 4  # 28.8


def odds(game: Game, group: Group, man: Man, target: Group, explosive: bool) -> Tally:
    """What is added to the attacker's draw (28.81)."""
    tank = target.men[0]
    machine, hull = parts(tank)
    tally = Tally()
    tally.add("earlier attacks", hull.assaults, "28.81")
    tally.add("berserk", -3 * man.berserk, "28.81")
    if group.charge:
        tally.add(group.charge.name, -3, "45.46")
    tally.add("wounded", -2 * man.hurt, "28.81")
    tally.add("Hero", len(man.heroes[man.wounded :][:1]), "28.81")
    tally.apply("bushido", game.sides[group.seat].doctrine.tank_hunting)
    if explosive and man.secondary:  # 31.2
        tally.add(man.secondary.spec.name, 4, "31.21" if man.secondary.spec.kind == "atmm" else "28.81")
    tally.add(target.ground.name, target.ground.stalking, "28.81")
    tally.add("Smoke", len(target.smoke), "28.81")
    tally.add("crew exposed", -tank.crew_exposed, "28.81")
    tally.add("buttoned up", int(tank.closed_up and not machine.open_topped), "28.81")
    tally.add(
        "escorts", -2 * sum(any(not other.pinned for other in each.infantry) for each in escorts(game, target)), "28.81"
    )
    tally.add("crew killed", 2 * hull.crew_lost, "28.81")
    tally.add("stuck", 2 * (hull.immobile or hull.bogged), "28.81")
    tally.add("open-topped", 3 * machine.open_topped, "28.81")
    tally.add("close defence weapon", -game.value(Value.CLOSE_DEFENCE, 0, target.seat, target), "Midnight Oil 3")
    return tally


def assault(game: Game, group: Group, man: Man, target: Group, keeps_charge: bool = False) -> Procedure:
    tank = target.men[0]
    if not man.berserk and not man.heroes[man.wounded :]:
        yield from offer_hero(game, game.sides[group.seat], [man], "assault", group=group, target=target)
    explosive = not keeps_charge and man.secondary is not None and man.secondary.spec.kind in ("atmm", "demo charge")
    tally, card = odds(game, group, man, target, explosive), deck.draw(game)
    if explosive:
        man.secondary = None
    parts(tank)[1].assaults += 1
    lose_acquisition(tank)
    total = tally.total + card.signed
    effect: AssaultEffect = (
        "killed" if total <= 0 else "none" if total < 6 else "immobilise" if total == 6 else "destroy"
    )
    game.tell(
        AssaultEvent(
            "28.82",
            group=group,
            man=man,
            target=target,
            odds=tally,
            drawn=card,
            total=total,
            effect=effect,
            explosive=explosive,
        )
    )
    withdraw(game, group, man, "28.82")
    if effect == "killed":
        for weapon in man.weapons() if game.corrected(WEAPON_FALLS_AT_VEHICLE) else ():
            drop(game, target, man, weapon, "18.1")
        yield from lose(game, group, man, "killed", target.seat, "28.82")
    elif effect == "immobilise":
        yield from immobilise(game, target, tank, group.seat, "28.82")
    elif effect == "destroy":
        yield from lose(game, target, tank, "killed", group.seat, "28.82")
