"""How the orders of Oh No! There Goes Tokyo! are read and written."""

from collections.abc import Iterator

from referee.orders.grammar.fighting import close_combats
from referee.orders.grammar.forms import AT, WITH, Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import CARD, ENEMY
from referee.rules.combat.close_combat import CloseCombat
from referee.rules.model.questions import Order
from referee.scenarios.tokyo.attacks import Grapple, Hurl, Roar, Stomp
from referee.scenarios.tokyo.monster import Trample

form = Forms()


@form("B: roar", rf"(?:roar|scare){WITH}")
def _roar(names: Names, group: str, card: Words) -> Iterator[Order]:
    return (Roar(group, each) for each in names.cards(card, "radio"))


@form("B: stomp A", rf"stomp {AT}({ENEMY})")
def _stomp(names: Names, group: str, target: str) -> Iterator[Order]:
    yield Stomp(group, names.enemy(target))


@form("B: hurl at A", rf"(?:hurl|throw)(?: (?:the )?(?:tank|vehicle|afv))? {AT}({ENEMY})")
def _hurl(names: Names, group: str, target: str) -> Iterator[Order]:
    yield Hurl(group, names.enemy(target))


@form("A: grapple with Wolff, Beck with movement", r"grapple(?::|,| with)? (.+)")
def _grapple(names: Names, group: str, men: str) -> Iterator[Order]:
    fights = close_combats(names, group, men)
    return (Grapple(group, each.men) for each in fights if isinstance(each, CloseCombat))


@form("trample woods", rf"trample (?:an? |the |my )?({CARD})")
def _trample(names: Names, card: str) -> Iterator[Order]:
    return map(Trample, names.cards(card))


@form.writer
def _spell(order: Roar | Stomp | Hurl | Grapple | Trample, writer: Writer) -> str:
    match order:
        case Roar(_, card):
            return f"roar{writer.using(card, kind='radio')}"
        case Stomp(_, target):
            return f"stomp {writer.enemy(target)}"
        case Hurl(_, target):
            return f"hurl at {writer.enemy(target)}"
        case Grapple(_, men):
            each = (writer.man(man) + (f" with {writer.card(card, 'movement')}" if card else "") for man, card in men)
            return f"grapple with {', '.join(each)}"
        case Trample(card):
            return f"trample {writer.card(card)}"
