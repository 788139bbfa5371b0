"""The orders of La Ponte du Morte, Il Fortino and Ortona."""

from collections.abc import Iterator

from referee.orders.errors import Unreadable
from referee.orders.grammar.forms import AT, Forms, Words
from referee.orders.grammar.setting_up import ENTRY, entries, spell_entry
from referee.orders.grammar.writer import Writer, spell
from referee.orders.names import Names, find_men, roll
from referee.orders.words import ENEMY, FIRE, MEN
from referee.rules.model.questions import Order
from referee.rules.sequence.reinforcements import EnterAs
from referee.scenarios.fortino.rules import Wake
from referee.scenarios.la_ponte.rules import Carry, PutDown
from referee.scenarios.ortona.rules import HoldBack, MouseHole

form = Forms()


def _dead(names: Names, text: str) -> int:
    numbers = find_men(text, roll(names.side))
    if len(numbers) != 1:
        raise Unreadable("name one dead SL here")
    return numbers[0]


@form("A: carry Petrou with Baudet, Bernet, Piccard", rf"carry ({MEN})(?: (?:with|by) ({MEN}))?")
def _carry(names: Names, group: str, body: str, men: Words) -> Iterator[Order]:
    yield Carry(group, _dead(names, body), names.men(men))


@form("A: put down Petrou", rf"put down ({MEN})")
def _put_down(names: Names, group: str, body: str) -> Iterator[Order]:
    yield PutDown(group, _dead(names, body))


@form("choose to wake Beck, Wolff", rf"(?:choose to )?wake:? ({MEN})")
def _wake(names: Names, men: str) -> Iterator[Order]:
    yield Wake(names.men(men))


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


@spell.register
def _spell(order: Carry | PutDown | Wake | HoldBack | EnterAs | MouseHole, pen: Writer) -> str:
    match order:
        case Carry(_, body, men):
            return f"carry {roll(pen.names.side)[body]} with {pen.men(men)}"
        case PutDown(_, body):
            return f"put down {roll(pen.names.side)[body]}"
        case Wake(men):
            return f"wake {pen.men(men)}"
        case HoldBack(men, charge):
            return f"hold back {pen.men(men) or 'nobody'}" + " with demo charge" * charge
        case EnterAs():
            return spell_entry(order, pen).replace("enter", f"enter as {order.to}", 1)
        case MouseHole(_, card, man, target):
            return f"mouse-hole {pen.enemy(target)} by {pen.man(man)} with {pen.card(card, 'fire')}"
