"""Who fires, and with how much (6.2, 11, 12)."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

from referee.rules.corrections import (
    BONUS_FOR_INFANTRY,
    NO_BOXED_FIRE_BY_ASSISTANT,
    RIFLE_MUST_HIT_VEHICLES,
    STAFF_SERGEANTS_PISTOL,
    UNCREWED_ATR,
)
from referee.rules.model.forces import WeaponType
from referee.rules.model.hook_objects import Marksmanship
from referee.rules.model.state import Game, Group, Man, Weapon
from referee.rules.model.terrain_types import NONE, Modifier
from referee.rules.movement.ranges import CLOSEST, adjacent, held_fire, relative_range

_FIREPOWER = attrgetter("firepower")


@dataclass(slots=True)
class Firer:
    man: Man
    firepower: int
    weapon: Weapon | None
    bracketed: bool = False
    notes: tuple[tuple[str, str], ...] = ()  # what changed it, and by which rule


def flanking(firer: Group, target: Group) -> str:
    """The rule that gives Flanking Fire, if one does."""
    if target.ground.fort:  # 23.8
        return "23.7" if target.id in firer.passed and adjacent(firer, target) else ""
    if target.encirclers:
        return "17.612"
    return "17.4" if target.id in firer.flanks else ""


def marksmanship(game: Game, group: Group, target: Group | None = None) -> Modifier:
    """What is added to the firepower that its Fire cards need. A bonus is for infantry only (44.3, 50.3)."""
    change = game.modify(Marksmanship(group, target, game.sides[group.seat].doctrine.marksmanship)).change
    return NONE if change[0] < 0 and not group.infantry and game.corrected(BONUS_FOR_INFANTRY) else change


def firers(
    game: Game,
    group: Group,
    target: Group,
    holding: Collection[int] = (),
    heroes: Mapping[int, int] | None = None,
    all_black: bool = False,
) -> list[Firer]:
    """Everyone whose weapon takes part, even with no firepower (19.13)."""
    distance, flank = relative_range(group, target), flanking(group, target)
    found: list[Firer] = []
    held, at_vehicle = held_fire(game, group, target), target.afv
    for man in group.men:
        if man.pinned or man.number in held:
            continue  # 10.11, 11.4
        if man.serves is not None:
            continue  # 11.2
        if man.machine:
            found += _mounted(game, group, man, target, flank, man.number in holding)
            continue
        if man.number in holding:
            continue  # 20.531, 20.532, 22.2
        cards = [*man.heroes, heroes[man.number]] if heroes and man.number in heroes else man.heroes
        if (mg := man.turret) and not mg.broken:  # he mans a wreck's machine gun, in place of his own weapon
            found.append(
                _scaled(game, group, target, Firer(man, mg.spec.firepower[distance], mg), mg.spec, flank, cards)
            )
        elif man.weapon is None:
            if all_black and distance == CLOSEST and (rule := _pistol(game, group, man)):
                found.append(
                    _scaled(game, group, target, Firer(man, 1, None, notes=(("pistol", rule),)), None, flank, cards)
                )
        elif at_vehicle and man.weapon.spec.piercing and game.corrected(RIFLE_MUST_HIT_VEHICLES):
            continue  # 30.6
        elif not man.weapon.broken and (base := _base(game, group, man, spec := man.weapon.spec, distance)):  # 19.2
            found.append(_scaled(game, group, target, base, spec, flank, cards))
    return found


def _mounted(game: Game, group: Group, man: Man, target: Group, flank: str, holds_flame: bool) -> Iterator[Firer]:
    for weapon in man.weapons():
        spec = weapon.spec
        row = spec.buttoned if man.closed_up and spec.buttoned else spec.firepower  # 28.43
        firepower = row[relative_range(group, target)]
        if firepower and not weapon.broken and not (spec.flame and holds_flame):
            yield _scaled(game, group, target, Firer(man, firepower, weapon), spec, flank, ())


def boxed_firepower(
    game: Game, group: Group, target: Group, firing: Sequence[Firer], holding: Collection[int]
) -> tuple[int, int]:
    """What can go against armour or a gun's shield: that of flamethrowers, and the men's own (22.5, 28.7)."""
    flames = [firer for firer in firing if firer.weapon and firer.weapon.spec.flame]
    soft = target.guns or (target.afv and target.afv.machine and target.afv.machine.open_topped)
    holding = (*holding, *held_fire(game, group, target))
    others = [man for man in group.unpinned if man.number not in holding and all(f.man is not man for f in flames)]
    if game.corrected(NO_BOXED_FIRE_BY_ASSISTANT):
        others = [man for man in others if man.serves is None]  # 11.2
    return total(flames) if target.afv else 0, len(others) if soft and relative_range(group, target) == CLOSEST else 0


def _pistol(game: Game, group: Group, man: Man) -> str:
    who, rule = game.sides[group.seat].doctrine.pistols
    sergeant = man.rank == "SGT" or (man.rank == "SSG" and game.corrected(STAFF_SERGEANTS_PISTOL))
    return rule if who == "all" or (who == "sergeants" and sergeant) else ""


def _base(game: Game, group: Group, man: Man, spec: WeaponType, distance: int) -> Firer | None:
    """A weapon's own figure, if it can fire at all."""
    full = spec.firepower[distance]
    if not full and (spec.flame or spec.ordnance):
        return None  # 19.13
    if group.moves and spec.halted:
        return None  # 12.12
    if spec.bracketed is None or spec.ordnance:
        return Firer(man, full, man.weapon)
    assistant = group.assistant(man.weapon)
    crewed = assistant is not None and not assistant.pinned  # 11.1
    hampered = group.ground.hampers or ("13.32" if group.wire else "")
    if hampered and (group.moves or not crewed or (spec.cumbersome and group.ground.hampers)):
        return None
    if group.moves and not crewed:
        return None  # 12.13
    unimpaired = crewed or (spec.piercing and game.corrected(UNCREWED_ATR))  # its crew matters only To Hit
    rule = hampered or ("12.13" if group.moves else "" if unimpaired else "11.1")
    return (
        Firer(man, spec.bracketed[distance], man.weapon, True, (("bracketed", rule),))
        if rule
        else Firer(man, full, man.weapon)
    )


def _scaled(
    game: Game, group: Group, target: Group, base: Firer, spec: WeaponType | None, flank: str, heroes: Sequence[int]
) -> Firer:
    """All halving and doubling comes before the rounding (17.4)."""
    man = base.man
    hurt = man.wounded and not heroes  # 33.9
    if hurt and group.moves:
        return Firer(man, 0, base.weapon, base.bracketed, (("wounded and moving", "33.2"),))
    halves, doubles = [], []
    if group.moves and spec and spec.slow:
        halves.append(("halved, moving", "12.11"))
    if hurt:
        halves.append(("halved, wounded", "33.2"))
    if man.prisoners or man.was_guard:
        halves.append(("halved, guard", "32.21"))
    if man.burden:
        halves.append(("halved, laden", man.burden))
    if flank:
        doubles.append(("doubled, flanking", flank))
    if man.infiltrates == target.id:
        doubles.append(("doubled, infiltrating", "20.51"))
    if doubles and spec and spec.flame:
        doubles = []  # 22.6
    if not (halves or doubles or heroes):
        return base
    times = 2 ** len(doubles)
    figure, notes = base.firepower * times, [*base.notes, *halves, *doubles]
    if any(not (spec and spec.black_hero and game.cards[card].red) for card in heroes[man.wounded :]):  # 44.9
        own = spec.bracketed[relative_range(group, target)] if spec and spec.bracketed else base.firepower
        heroic = own * (times * 3 // 2 if doubles else 2)  # 10.45
        if heroic > figure and not (spec and spec.ordnance):
            figure = heroic
            notes.append(("Hero", "10.45"))
    return Firer(man, figure // 2 ** len(halves), base.weapon, base.bracketed, tuple(notes))


def total(firing: Sequence[Firer]) -> int:
    return sum(map(_FIREPOWER, firing))  # 6.2
