"""Forming men into groups, at set-up or as reinforcements (3.2, 11.12, 21.1, 46.4)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from referee.rules.men.crews import check_crew
from referee.rules.men.values import check_line, names
from referee.rules.men.weapons import check_carrier
from referee.rules.model.hook_kinds import Value
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Game, Group, Man, Side, Waiting
from referee.rules.movement.man_transfer import automatic, check_with_vehicle
from referee.stored import StoredData, key


@dataclass(frozen=True)
class LineUp(StoredData):
    """One group."""

    men: Annotated[tuple[int, ...], key("men")]
    crews: Annotated[tuple[tuple[int, int], ...], key("crews")] = ()  # gunner and assistant
    gear: Annotated[tuple[tuple[int, str], ...], key("gear")] = ()  # a man, and the name of his secondary weapon


def check_line_ups(game: Game, seat: int, waiting: Waiting, groups: Sequence[LineUp]) -> list[list[Man]]:
    """Every man and secondary weapon has one place. Returns the men, group by group."""
    men = {man.number: man for man in waiting.men}
    named = [number for group in groups for number in group.men]
    if stranger := next((number for number in named if number not in men), None):
        raise Illegal("3.1", f"man {stranger} is not in this force")
    if twice := [man for number, man in men.items() if named.count(number) > 1]:
        raise Illegal("3.2", f"{twice[0].name} is named twice")
    if missing := [man for number, man in men.items() if number not in named]:
        raise Illegal("3.2", f"every man needs a group; left out: {', '.join(names(missing))}")
    for group in groups:
        if len(group.men) > 1 and any(men[number].afv for number in group.men):
            check_with_vehicle(game, seat, [men[number] for number in group.men])
        _check_crews(group, men)
    _check_gear(waiting, groups, men)
    return [[men[number] for number in group.men] for group in groups]


def _check_crews(group: LineUp, men: dict[int, Man]) -> None:
    crewmen = [number for crew in group.crews for number in crew]
    if len(set(crewmen)) != len(crewmen) or not set(crewmen) <= set(group.men):
        raise Illegal("11.11", "a crew is two men of one group, and a man is in one crew at most")
    pairs = [(men[gunner], men[assistant]) for gunner, assistant in group.crews]
    for pair in pairs:
        check_crew(*pair)
    check_line([men[number] for number in group.men], group.men, pairs)


def _check_gear(waiting: Waiting, groups: Sequence[LineUp], men: dict[int, Man]) -> None:
    given = [(number, name) for group in groups for number, name in group.gear if number in group.men]
    issued = {weapon.spec.word: weapon for weapon in waiting.gear}
    if sorted(name for _, name in given) != sorted(weapon.spec.word for weapon in waiting.gear):
        what = ", ".join(weapon.spec.name for weapon in waiting.gear) or "none"
        raise Illegal("21.1", f"say who carries each secondary weapon; you have: {what}")
    if len({number for number, _ in given}) != len(given):
        raise Illegal("21.1", "a man carries one secondary weapon at most")
    for number, name in given:
        check_carrier(None, men[number], issued[name])


def check_teams(game: Game, seat: int, groups: Sequence[Sequence[Man]]) -> None:
    together = any(sum(automatic(man.weapon) for man in men) > 1 for men in groups)
    if together and game.value(Value.GUNS_APART, 1, seat):
        raise Illegal("46.4", "machine guns and BARs set up in different groups")


def form(game: Game, side: Side, waiting: Waiting, letter: str, line: LineUp) -> Group:
    men = {man.number: man for man in waiting.men}
    for gunner, assistant in line.crews:
        weapon = men[gunner].weapon
        men[assistant].serves = weapon.id if weapon else None
    for number, name in line.gear:
        men[number].secondary = next(weapon for weapon in waiting.gear if weapon.spec.word == name)
        waiting.gear = [weapon for weapon in waiting.gear if weapon is not men[number].secondary]
    return Group(game.new_id(), side.seat, letter, sorted((men[n] for n in line.men), key=lambda man: not man.afv))


def outfit(groups: list[list[Man]], waiting: Waiting, unladen: int | None = None) -> tuple[LineUp, ...]:
    """Give these groups their crews and secondary weapons, in a sensible way."""
    crews: list[list[tuple[Man, Man]]] = [_crew_up(men) for men in groups]
    busy = {man for pairs in crews for pair in pairs for man in pair}
    fit = [
        man
        for i, men in enumerate(groups)
        if i != unladen
        for man in men
        if man.weapon and man.weapon.spec.light and not man.secondary
    ]
    led = {man for men in groups if any(each.leads for each in men) for man in men}
    fit.sort(key=lambda man: (man in busy, man not in led, bool(man.leads), automatic(man.weapon), -man.morale))
    gear = {man: weapon.spec.word for man, weapon in zip(fit, waiting.gear, strict=False)}
    return tuple(
        LineUp(
            tuple(man.number for man in men),
            tuple((gunner.number, assistant.number) for gunner, assistant in pairs),
            tuple((man.number, gear[man]) for man in men if man in gear),
        )
        for men, pairs in zip(groups, crews, strict=True)
    )


def _crew_up(men: list[Man]) -> list[tuple[Man, Man]]:
    spare = [man for man in men if man.weapon and man.weapon.spec.light and not man.weapon.spec.automatic]
    spare.sort(key=lambda man: (bool(man.leads), -man.morale))
    gunners = [man for man in men if man.weapon and man.weapon.spec.bracketed]
    pairs = list(zip(gunners, spare, strict=False))
    for gunner, assistant in pairs:
        men.remove(assistant)
        men.insert(men.index(gunner) + 1, assistant)
    return sorted(pairs, key=lambda pair: men.index(pair[0]))
