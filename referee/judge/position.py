"""Laying out a case's table, and describing the table in the same words."""

import re
from collections.abc import Iterator

from referee.judge.case_file import BadCase
from referee.judge.stack_deck import find
from referee.orders.names import find_men
from referee.orders.words import fold
from referee.rules.cardplay.hand import terrain_kind
from referee.rules.combat import firepower
from referee.rules.men import values as figures
from referee.rules.model.cards import NO_CARD
from referee.rules.model.outcomes import Loss
from referee.rules.model.state import Charge, Game, Group, Laid, Man, Side, Smoke, Step, Weapon
from referee.rules.model.terrain_types import GROUND
from referee.rules.movement.man_transfer import add_group
from referee.rules.movement.ranges import relative_range
from referee.rules.shipped import CARDS, WEAPONS
from referee.rules.vehicles.damage import parts

WAYS = {"advancing": 1, "sideways": 0, "retreating": -1}
MAN_FLAGS = ("pinned", "wounded", "berserk")
HULL_FLAGS = ("buttoned", "bogged", "immobile", "revealed")
GROUP_FLAGS = ("entrenched", "surrendered")
WITHOUT_GUNNER = -1  # what an assistant serves until his group's loose weapons are laid out


def split_commas(text: str) -> list[str]:
    """Split at commas that are outside brackets."""
    return [part.strip() for part in re.split(r",(?![^()]*\))", text) if part.strip()]


def take_card(game: Game, description: str) -> int:
    card = find(description, game.deck.pile)
    game.deck.pile.remove(card)
    return card


def enemy(game: Game, side: Side, words: str) -> Group:
    for group in game.enemies(side.seat):
        if words in (group.letter.lower(), f"{game.sides[group.seat].nation} {group.letter.lower()}"):
            return group
    raise BadCase(f"there is no enemy group {words.upper()}")


def place_group(game: Game, side: Side, letter: str, text: str) -> Group:
    """Put a group's men on the table. Their traits are applied later, since they may name other groups."""
    roll = {man.number: man.name for man in side.muster.men}
    numbers = find_men(fold(re.sub(r"\(.*?\)", "", text)), roll)
    group = Group(
        game.new_id(), side.seat, letter, [man for n in numbers for man in side.muster.men if man.number == n]
    )
    side.muster.men = [man for man in side.muster.men if man not in group.men]
    add_group(side, group)
    return group


def apply_men_traits(game: Game, group: Group, text: str) -> None:
    everyone = {man.number: man for man in group.men}
    roll = {number: man.name for number, man in everyone.items()}
    for part in split_commas(fold(text)):
        team = []
        for name, traits in re.findall(r"([^+()]*[^+() ])(?: *\((.*?)\))?", part):
            team.append(everyone[find_men(name, roll)[-1]])
            for trait in split_commas(traits):
                _apply_man_trait(game, group, team[-1], trait)
        if len(team) == 2 and team[0].weapon:
            team[1].serves = team[0].weapon.id


def _weapon(game: Game, side: Side, name: str) -> Weapon:
    owner = game.rivals(side.seat)[0] if name.startswith("captured ") else side
    name = name.removeprefix("captured ")
    for key, spec in WEAPONS.items():
        nation, _, own_name = key.partition("/")
        if nation in (owner.nation, "any", "scenario") and name in (own_name, fold(spec.word)):
            return game.new_weapon(key, owner.seat)
    raise BadCase(f"the {owner.nation} side has no {name}")


def _apply_man_trait(game: Game, group: Group, man: Man, trait: str) -> None:
    side = game.sides[group.seat]
    match trait.split(" ", 1):
        case [flag] if flag in MAN_FLAGS:
            setattr(man, flag, True)
        case [flag] if flag in HULL_FLAGS and man.hull:
            setattr(man.hull, flag, True)
        case ["stunned", *twice] if man.hull:
            man.hull.stunned = 1 + (twice == ["twice"])
            man.pinned |= parts(man)[0].open_topped  # 28.45
            man.hull.buttoned = not parts(man)[0].open_topped
        case [count, "crew killed"] if man.hull and count.isdigit():
            man.hull.crew_lost = int(count)
        case ["mg", "broken"] if man.secondary:
            man.secondary.broken = True
        case ["overran", letter] if man.hull:
            man.hull.overran = enemy(game, side, letter).id
        case [points, "rally credit"] if man.hull and points in ("1", "2"):
            man.hull.credit, man.hull.credit_cards = int(points), [take_card(game, f"rally {points}")]
        case ["acquired", letter] if man.weapon:
            man.weapon.acquired = enemy(game, side, letter).id
        case ["morale", figure] if figure.isdigit():
            man.morale = int(figure)
        case ["ssg"]:
            man.rank = "SSG"
        case ["unarmed"]:
            man.weapon = None
        case ["broken"] if man.weapon:
            man.weapon.broken = True
        case ["assistant"]:
            man.serves = WITHOUT_GUNNER
        case ["with", name]:
            weapon = _weapon(game, side, name.removeprefix("broken "))
            weapon.broken = name.startswith("broken ")
            setattr(man, "secondary" if weapon.spec.secondary else "weapon", weapon)
        case ["infiltrating", letter]:
            man.infiltrates = enemy(game, side, letter).id
        case ["going", to]:
            group.men.remove(man)
            group.leaving.append(man)
            man.bound_for = to.removeprefix("to ").upper()
        case ["guarding", count] if count.isdigit():
            other = game.rivals(side.seat)[0]
            for prisoner in [other.muster.men.pop() for _ in range(int(count))]:
                other.losses.append(Loss(prisoner.number, prisoner.name, "captured", side.seat))
                man.prisoners.append((other.seat, prisoner.number))
        case _:
            raise BadCase(f'"{trait}" cannot be said of a man in a position')


def apply_group_trait(game: Game, group: Group, trait: str) -> None:
    side = game.sides[group.seat]
    match trait.split(" ", 1):
        case [flag] if flag in GROUP_FLAGS:
            setattr(group, flag, True)
        case ["chit", number] if number.lstrip("-").isdigit():
            group.chit = int(number)
        case [way] if way in WAYS:
            group.moves.append(Step(take_card(game, "movement"), WAYS[way]))
            for smoke in group.smoke:
                smoke.above += 1
        case ["smoke"]:
            group.smoke.append(Smoke(take_card(game, "smoke")))
        case ["wire"]:
            group.wire.append(take_card(game, "wire"))
        case ["hidden"]:
            group.hidden = "men"
        case ["on", ground] if ground in GROUND:
            group.terrain = Laid(NO_CARD, ground)
        case ["lit"]:
            group.starshell = 2
        case ["open"] | ["open", "ground"]:
            group.terrain = Laid(take_card(game, "fire"), "open", hidden_by=group.seat)
        case ["offered", card]:
            group.offered = _terrain(game, side, card)
        case ["shifting", to] if re.fullmatch(r"to [a-ez]", to):
            group.heading = to[-1].upper()
        case ["sniped", number] if re.fullmatch(r"with [0-6]", number):
            group.sniped[game.rivals(side.seat)[0].seat] = int(number[-1])
        case ["behind", letter]:
            group.passed.append(enemy(game, side, letter).id)
        case ["loose", name]:
            group.loose.append(_weapon(game, side, name.removeprefix("broken ")))
            group.loose[-1].broken = name.startswith("broken ")
        case ["flanking", letter]:
            group.flanks.append(enemy(game, side, letter).id)
        case ["encircled", by]:
            group.encirclers = [enemy(game, side, words).id for words in (by.removeprefix("by "), group.letter.lower())]
        case ["banzai" | "charge" as kind, at]:
            target = enemy(game, side, at.removeprefix("at "))
            group.charge = Charge(target.id, target.chit, steady=kind == "charge")
        case [_, rest] if rest.partition("as ")[2] in GROUND:
            printed, _, kind = trait.partition(" as ")
            group.terrain = Laid(take_card(game, printed), kind)
        case [kind, *_] if kind in GROUND and kind != "open":
            group.terrain = _terrain(game, side, trait)
        case _:
            raise BadCase(f'"{trait}" cannot be said of a group in a position')


def _terrain(game: Game, side: Side, description: str) -> Laid:
    printed = CARDS[card := take_card(game, description)].faces[0].kind
    if printed not in GROUND:
        raise BadCase(f'"{description}" is not a terrain card')
    return Laid(card, terrain_kind(game, side, printed), spent=printed == "minefield")


def complete_group(game: Game, group: Group) -> None:
    """Add what follows from a group's traits and its men's, once all are set."""
    side = game.sides[group.seat]
    if (group.heading or group.offered) and not group.moves:
        raise BadCase("a group that is shifting, or is offered terrain, needs a Movement card")
    for man in group.leaving:
        if all(other.letter != man.bound_for for other in (*side.groups, *side.forming)):
            side.forming.append(Group(game.new_id(), side.seat, man.bound_for, chit=group.chit))
    for man in [man for man in group.men if man.serves == WITHOUT_GUNNER]:
        crewed = [weapon for weapon in group.loose if weapon.spec.bracketed and not group.assistant(weapon)]
        if not crewed:
            raise BadCase(f"{man.name} needs a gunner before a +, or a loose weapon to be assistant to")
        man.serves = crewed[0].id


def _letter(game: Game, group_id: int | None) -> str:
    group = game.find(group_id)
    return group.letter if group else "?"


def describe_group(game: Game, group: Group) -> Iterator[str]:
    yield from (f"chit {group.chit}", group.ground.name, f"{len(group.men)} men", f"{len(group.pinned)} pinned")
    yield "men " + " ".join(figures.names(group.men))
    yield from (flag for flag in GROUP_FLAGS if getattr(group, flag))
    yield from ("moving", f"{len(group.moves)} moves") if group.moves else ("halted",)
    yield from (word for word, way in WAYS.items() if group.moves and group.moves[-1].way == way)
    for word, count in ("smoke", len(group.smoke)), ("wire", len(group.wire)):
        yield from (word, f"{count} {word}") if count else ()
    yield from (f"loose {weapon.spec.word}" for weapon in group.loose)
    yield from (f"flanking {_letter(game, target)}" for target in group.flanks)
    yield from (f"range {relative_range(group, other)} to {other.letter}" for other in game.enemies(group.seat))
    yield from (f"behind {_letter(game, other)}" for other in group.passed)
    yield from [f"observing {_letter(game, group.observed)}"] * (group.observed is not None)
    for other in game.enemies(group.seat):
        yield f"firepower {firepower.total(firepower.firers(game, group, other))} at {other.letter}"
    states = {"encircled": group.encirclers, "banzai": group.charge, "lit": group.starshell, "acted": group.acted}
    yield from ["hidden"] * bool(group.hidden)
    yield from (word for word, state in states.items() if state)
    yield from [f"shifting to {group.heading}"] if group.heading else []


def describe_man(game: Game, group: Group, man: Man) -> Iterator[str]:
    yield from (flag for flag in MAN_FLAGS if getattr(man, flag))
    yield from (f"in {group.letter}", f"morale {figures.morale(group, man)}", f"panic {figures.panic(group, man)}")
    yield from (f"kia {figures.kia(man)}", f"ccv {figures.combat_value(group, man).total}")
    if hull := man.hull:
        yield from (flag for flag in HULL_FLAGS if getattr(hull, flag))
        yield from ("stunned", "stunned twice")[: hull.stunned]
        yield from (f"{hull.crew_lost} crew killed", f"needs {man.rally_needed}")
        yield from ["mg broken"] * bool(man.secondary and man.secondary.broken)
        yield from [f"overran {_letter(game, hull.overran)}"] * (hull.overran is not None)
    yield from (f"acquired {_letter(game, each.acquired)}" for each in man.weapons() if each.acquired is not None)
    for weapon in man.weapon, man.secondary:
        if weapon:
            yield f"with {'captured ' * (weapon.owner != group.seat)}{weapon.spec.word}"
            yield from ["broken"] * weapon.broken
    states = {
        "unpinned": not man.pinned,
        "unarmed": not man.weapon,
        "assistant": man.serves is not None,
        f"infiltrating {_letter(game, man.infiltrates)}": man.infiltrates is not None,
        f"going to {man.bound_for}": man.bound_for,
        f"guarding {len(man.prisoners)}": man.prisoners,
    }
    yield from (words for words, state in states.items() if state)
