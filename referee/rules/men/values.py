"""A man's figures as they stand now, and the order of men in a group (3.3)."""

from collections.abc import Sequence

from referee.rules.model.questions import Illegal
from referee.rules.model.state import Group, Man
from referee.rules.model.tally import Tally

KIA = 8


def armed(man: Man) -> bool:
    return man.machine is not None or (man.weapon is not None and not man.weapon.broken)


def morale_modifiers(group: Group, man: Man, in_combat: bool = False) -> Tally:
    """What raises or lowers both Morale and Panic."""
    tally = Tally()
    if man.machine:
        return tally
    if not armed(man) and not in_combat:
        tally.add("no working weapon", -1, "19.4")
    for other in group.men:
        if other.leads == "commissar" and not other.pinned and other is not man:
            tally.add("commissar", 1, "15.52")
            break
    if group.ground.heartens:
        tally.add(group.ground.name, 1, group.ground.heartens)
    return tally


def defence_modifiers(group: Group, man: Man) -> Tally:
    """What changes the figure that he now defends with: Morale, or Panic if he is pinned."""
    tally = morale_modifiers(group, man)
    tally += man.changed("panic" if man.pinned else "morale")
    if man.pinned and group.encirclers:
        tally.add("encircled", -1, "17.613")
    return tally


def morale(group: Group, man: Man) -> int:
    return man.morale + morale_modifiers(group, man).total + man.changed("morale").total


def panic(group: Group, man: Man) -> int:
    usual = man.panic + morale_modifiers(group, man).total + man.changed("panic").total
    return usual - bool(group.encirclers)  # 17.613


def kia(man: Man) -> int:
    value = man.machine.exposed if man.machine else KIA - man.green
    if man.pinned:
        value += 1  # 10.1
    if man.weapon and man.weapon.spec.flame and not man.machine:
        value -= 1  # 22.4
    return value


def combat_value(group: Group, man: Man) -> Tally:
    """The Close Combat Value (20.6)."""
    tally = Tally(
        [("Morale", man.morale, "20.6"), *morale_modifiers(group, man, in_combat=True), *man.changed("morale")]
    )
    weapon = man.weapon
    if man.machine:
        weapon = None  # 34.7
    if man.serves is not None:
        weapon = None  # 20.61
    if man.hurt and man.pinned:
        weapon = None  # 33.5
    if weapon:
        tally.add(weapon.spec.name, weapon.spec.combat, "20.6")
        tally.add("broken", -weapon.broken, "20.6")
    for why, amount, rule in man.changed("combat"):  # to the value on his card, which stays 1 at least
        tally.add(why, max(amount, 1 - man.morale - (weapon.spec.combat if weapon else 0)), rule)
    if man.weapon and man.secondary:
        tally.add("encumbered", -1, "20.6")
    if man.pinned:
        tally.add("pinned", -4, "20.6")
    elif man.hurt:
        tally.add("wounded", -4, "33.5")
    if man.prisoners or man.was_guard:
        tally.add("guard", tally.total // 2 - tally.total, "32.21")
    return tally


def disband(group: Group, man: Man) -> None:
    """End whatever crew he is part of."""
    man.serves = None
    if assistant := group.assistant(man.weapon):
        assistant.serves = None


def close_ranks(group: Group) -> None:
    """Stand each assistant beside his gunner (11.11)."""
    for man in list(group.men):
        gunner = group.gunner(man) if man.serves is not None else None
        if gunner and abs(group.men.index(gunner) - group.men.index(man)) != 1:
            group.men.remove(man)
            group.men.insert(group.men.index(gunner) + 1, man)


def crews(group: Group) -> list[tuple[Man, Man]]:
    pairs = [(man, group.assistant(man.weapon)) for man in group.men]
    return [(gunner, assistant) for gunner, assistant in pairs if assistant]


def check_line(men: Sequence[Man], line: Sequence[int], pairs: Sequence[tuple[Man, Man]]) -> None:
    """A new order must name every man once, and keep each crew together."""
    if sorted(line) != sorted(man.number for man in men):
        raise Illegal("3.3", f"name each of them once: {', '.join(man.name for man in men)}")
    for gunner, assistant in pairs:
        if abs(line.index(gunner.number) - line.index(assistant.number)) != 1:
            raise Illegal("11.11", f"{assistant.name} must stand next to {gunner.name}")


def line_up(group: Group, line: Sequence[int]) -> None:
    if line:
        group.men.sort(key=lambda man: (not man.afv, line.index(man.number)))
    close_ranks(group)


def names(men: Sequence[Man]) -> list[str]:
    return [man.name for man in men]
