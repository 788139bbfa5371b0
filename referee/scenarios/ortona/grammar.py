"""How the orders of Ortona are read and written."""

from collections.abc import Iterator

from referee.orders.grammar.forms import AT, Forms, Words
from referee.orders.grammar.setting_up import ENTRY, entries, spell_entry
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import ENEMY, FIRE, MEN
from referee.rules.model.questions import Order
from referee.rules.sequence.reinforcements import EnterAs
from referee.scenarios.ortona.rules import HoldBack, MouseHole

form = Forms()


@form(
    "choose to hold back Hodge, Shannon, Tresham, Davis",
    rf"(?:choose to )?hold back:? (?:nobody|none|no one|({MEN})(,? with (?:the |a )?(?:demo(?:lition)? charge|dc))?)",
)
def _hold_back(names: Names, men: Words, charge: Words) -> Iterator[Order]:
    yield HoldBack(names.men(men), bool(charge))


@form("enter as A", rf"enter (?:as|at|on) (?:group )?([a-d]){ENTRY}")
def _enter_as(names: Names, to: str, *how: Words) -> Iterator[Order]:
    return (EnterAs(**vars(each), to=to.upper()) for each in entries(names, *how))


@form("B: mouse-hole C by Davis", rf"mouse[- ]?hole {AT}({ENEMY})(?: by ({MEN}))?(?: with ({FIRE}))?")
def _mouse_hole(names: Names, group: str, target: str, man: Words, card: Words) -> Iterator[Order]:
    for each in names.cards(f"fire {card}" if card and card.isdigit() else card, "fire"):
        yield from (MouseHole(group, each, number, names.enemy(target)) for number in names.anyone(group, man))


@form.writer
def _spell(order: HoldBack | EnterAs | MouseHole, writer: Writer) -> str:
    match order:
        case HoldBack(men, charge):
            return f"hold back {writer.men(men) or 'nobody'}" + " with demo charge" * charge
        case EnterAs():
            return spell_entry(order, writer).replace("enter", f"enter as {order.to}", 1)
        case MouseHole(_, card, man, target):
            return f"mouse-hole {writer.enemy(target)} by {writer.man(man)} with {writer.card(card, 'fire')}"
