"""Orders of one nation or setting: Banzai, night, and calling for reinforcements."""

from collections.abc import Iterator

from referee.orders.grammar.forms import AT, WITH, Forms, Words
from referee.orders.grammar.writer import Writer, spell
from referee.orders.names import Names
from referee.orders.words import ENEMY, MEN
from referee.rules.model.questions import Order
from referee.rules.variants.common.random_reinforcements import Summon
from referee.rules.variants.conditions.night import Observe, Starshell
from referee.rules.variants.nations.banzai import CancelBanzai, Counterattack, DeclareBanzai, Storm

form = Forms()


@form("A: banzai at B", rf"banzai {AT}({ENEMY}){WITH}")
def _banzai(names: Names, group: str, target: str, card: Words) -> Iterator[Order]:
    return (DeclareBanzai(group, each, names.enemy(target)) for each in names.cards(card, "movement"))


@form("A: charge", "charge")
def _charge(names: Names, group: str) -> Iterator[Order]:
    yield Storm(group)


@form("A: cancel banzai", "(?:cancel|end) banzai")
def _cancel_banzai(names: Names, group: str) -> Iterator[Order]:
    yield CancelBanzai(group)


@form("B: counterattack A", rf"counter-? ?attack ({ENEMY})(?: with ({MEN}))?")
def _counterattack(names: Names, group: str, target: str, men: Words) -> Iterator[Order]:
    yield Counterattack(group, names.enemy(target), names.men(men))


@form("A: observe B", rf"observe ({ENEMY})")
def _observe(names: Names, group: str, target: str) -> Iterator[Order]:
    yield Observe(group, names.enemy(target))


@form("A: starshell at B", rf"star ?shell {AT}({ENEMY})")
def _starshell(names: Names, group: str, target: str) -> Iterator[Order]:
    yield Starshell(group, names.enemy(target))


@form("summon", "summon(?: reinforcements)?|(?:call|try for) reinforcements")
def _summon(names: Names) -> Iterator[Order]:
    yield Summon()


@spell.register
def _spell(
    order: DeclareBanzai | Storm | CancelBanzai | Counterattack | Observe | Starshell | Summon, pen: Writer
) -> str:
    match order:
        case DeclareBanzai(_, card, target):
            return f"banzai at {pen.enemy(target)}{pen.using(card)}"
        case Storm():
            return "charge"
        case CancelBanzai(letter):
            return f"{letter}: cancel banzai"
        case Counterattack(_, target, men):
            return f"counterattack {pen.enemy(target)}" + (f" with {pen.men(men)}" if men else "")
        case Observe(_, target):
            return f"observe {pen.enemy(target)}"
        case Starshell(_, target):
            return f"starshell at {pen.enemy(target)}"
        case Summon():
            return "summon"
