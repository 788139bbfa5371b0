"""What the page needs to let a player form his groups: the legal line-ups, and the limits on changing one."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import ParamSpec

from referee.pages.packing import sparse
from referee.rules.engine import Table
from referee.rules.men.crews import check_crew
from referee.rules.men.weapons import check_carrier
from referee.rules.model.events import Facts
from referee.rules.model.hook_kinds import OrderHook, Value
from referee.rules.model.hook_objects import ProposedLineUp
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Game, Man
from referee.rules.sequence.lineup import LineUp, check_teams
from referee.rules.sequence.setup import Deploy, frontage, largest_group

P = ParamSpec("P")


def line_up_editor(table: Table) -> Facts:
    assert table.asked
    game, side = table.game, table.asked.side
    listed = [order for order in table.options(Deploy) if isinstance(order, Deploy)]
    editor: Facts = {"listed": [_as_facts(order) for order in dict.fromkeys(listed)]}
    own_rules = game.specials.seat_handlers[ProposedLineUp, side.seat]
    if own_rules or game.specials.seat_handlers[(OrderHook.CHECK_ORDER, Deploy), side.seat] or listed[0].rear:
        return editor | {"alike": _interchangeable(table, listed)}
    men = side.muster.men
    limits = sparse(
        letters=frontage(game, side),
        fewest=game.value(Value.FEWEST_GROUPS, 2, side.seat),
        largest=largest_group(game, side),
        alone=[man.number for man in men if man.machine],
        apart=[[a.number, b.number] for a, b in combinations(men, 2) if _kept_apart(game, side.seat, a, b)],
        inLargest=[man.number for man in men if man.leads == "commissar"],
        crews=[[a.number, b.number] for a in men for b in men if a is not b and _passes(check_crew, a, b)],
        carriers={
            weapon.spec.word: [man.number for man in men if _passes(check_carrier, None, man, weapon)]
            for weapon in side.muster.gear
        },
    )
    return editor | {"limits": limits}


def _as_facts(order: Deploy) -> Facts:
    lines = order.lettered()
    return {
        "groups": {letter: list(line.men) for letter, line in lines.items()},
        "crews": [list(crew) for line in lines.values() for crew in line.crews],
        "gear": [list(item) for line in lines.values() for item in line.gear],
    }


def _passes(check: Callable[P, None], *what: P.args, **named: P.kwargs) -> bool:
    try:
        check(*what, **named)
    except Illegal:
        return False
    return True


def _kept_apart(game: Game, seat: int, one: Man, other: Man) -> bool:
    return one.afv or other.afv or not _passes(check_teams, game, seat, [[one, other]])


def _interchangeable(table: Table, listed: list[Deploy]) -> list[int]:
    """Where a scenario has its own rules for the line-up: men of whom any two may change places in any listed one."""
    assert table.asked
    found: list[int] = []
    for man in table.asked.side.muster.men:
        plain = man.weapon and man.weapon.spec.light and not man.weapon.spec.automatic and man.leads != "commissar"
        if plain and all(table.allows(_swapped(order, man.number, other)) for order in listed for other in found):
            found.append(man.number)
    return found


def _swapped(order: Deploy, one: int, other: int) -> Deploy:
    """Each takes the other's place, with its duty as an assistant and its secondary weapon."""

    def swap(man: int) -> int:
        return {one: other, other: one}.get(man, man)

    def change(line: LineUp) -> LineUp:
        crews = tuple((swap(gunner), swap(assistant)) for gunner, assistant in line.crews)
        return LineUp(tuple(map(swap, line.men)), crews, tuple((swap(man), item) for man, item in line.gear))

    return replace(order, groups=tuple(map(change, order.groups)), rear=tuple(map(change, order.rear)))
