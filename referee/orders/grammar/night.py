"""Observing and starshells."""

from collections.abc import Iterator

from referee.orders.grammar.forms import AT, Forms
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import ENEMY
from referee.rules.model.questions import Order
from referee.rules.variants.battlefield.hidden_groups import ObserveHidden
from referee.rules.variants.conditions.night import Observe, Starshell

form = Forms()


@form("A: observe B", rf"observe ({ENEMY})")
def _observe(names: Names, group: str, target: str) -> Iterator[Order]:
    kinds = [kind for kind in (Observe, ObserveHidden) if kind in names.asked.accepts] or [Observe]
    return (kind(group, names.enemy(target)) for kind in kinds)


@form("A: starshell at B", rf"star ?shell {AT}({ENEMY})")
def _starshell(names: Names, group: str, target: str) -> Iterator[Order]:
    yield Starshell(group, names.enemy(target))


@form.writer
def _spell(order: Observe | Starshell, writer: Writer) -> str:
    match order:
        case Observe(_, target):
            return f"observe {writer.enemy(target)}"
        case Starshell(_, target):
            return f"starshell at {writer.enemy(target)}"
