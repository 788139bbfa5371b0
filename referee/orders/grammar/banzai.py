"""Banzai attacks, and the Charge that is adapted from them."""

from collections.abc import Iterator

from referee.orders.grammar.forms import AT, WITH, Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import ENEMY, MEN
from referee.rules.model.questions import Order
from referee.rules.variants.nations.banzai import CancelBanzai, Counterattack, DeclareBanzai, Storm
from referee.rules.variants.nations.charge import CancelCharge, DeclareCharge

form = Forms()


@form("A: banzai at B", rf"banzai {AT}({ENEMY}){WITH}")
def _banzai(names: Names, group: str, target: str, card: Words) -> Iterator[Order]:
    return (DeclareBanzai(group, each, names.enemy(target)) for each in names.cards(card, "movement"))


@form("A: charge", "charge")
def _charge(names: Names, group: str) -> Iterator[Order]:
    yield Storm(group)


@form("A: declare charge at B", rf"declare (?:a )?charge {AT}({ENEMY}){WITH}")
def _declare_charge(names: Names, group: str, target: str, card: Words) -> Iterator[Order]:
    return (DeclareCharge(group, each, names.enemy(target)) for each in names.cards(card, "movement"))


@form("A: cancel banzai", "(?:cancel|end) (?:banzai|charge)")
def _cancel_banzai(names: Names, group: str) -> Iterator[Order]:
    yield CancelCharge(group) if CancelCharge in names.asked.accepts else CancelBanzai(group)


@form("B: counterattack A", rf"counter-? ?attack ({ENEMY})(?: with ({MEN}))?")
def _counterattack(names: Names, group: str, target: str, men: Words) -> Iterator[Order]:
    yield Counterattack(group, names.enemy(target), names.men(men))


@form.writer
def _spell(order: DeclareBanzai | Storm | CancelBanzai | Counterattack, writer: Writer) -> str:
    match order:
        case DeclareCharge(_, card, target):
            return f"declare charge at {writer.enemy(target)}{writer.using(card)}"
        case CancelCharge(letter):
            return f"{letter}: cancel charge"
        case DeclareBanzai(_, card, target):
            return f"banzai at {writer.enemy(target)}{writer.using(card)}"
        case Storm():
            return "charge"
        case CancelBanzai(letter):
            return f"{letter}: cancel banzai"
        case Counterattack(_, target, men):
            return f"counterattack {writer.enemy(target)}" + (f" with {writer.men(men)}" if men else "")
