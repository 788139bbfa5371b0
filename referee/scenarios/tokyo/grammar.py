"""How the orders of Oh No! There Goes Tokyo! are read and written."""

from collections.abc import Iterator

from referee.orders.grammar.forms import AT, WITH, Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import CARD, ENEMY
from referee.rules.model.questions import Order
from referee.scenarios.tokyo.attacks import Hurl, Maul, Roar
from referee.scenarios.tokyo.monster import Trample

form = Forms()


@form("B: roar", rf"(?:roar|scare){WITH}")
def _roar(names: Names, group: str, card: Words) -> Iterator[Order]:
    return (Roar(group, each) for each in names.cards(card, "radio"))


@form("B: maul A", rf"(?:maul|stomp) {AT}({ENEMY})")
def _maul(names: Names, group: str, target: str) -> Iterator[Order]:
    yield Maul(group, names.enemy(target))


@form("B: hurl at A", rf"(?:hurl|throw)(?: (?:the )?(?:tank|vehicle|afv))? {AT}({ENEMY})")
def _hurl(names: Names, group: str, target: str) -> Iterator[Order]:
    yield Hurl(group, names.enemy(target))


@form("trample woods", rf"trample (?:an? |the |my )?({CARD})")
def _trample(names: Names, card: str) -> Iterator[Order]:
    return map(Trample, names.cards(card))


@form.writer
def _spell(order: Roar | Maul | Hurl | Trample, writer: Writer) -> str:
    match order:
        case Roar(_, card):
            return f"roar{writer.using(card, kind='radio')}"
        case Maul(_, target):
            return f"maul {writer.enemy(target)}"
        case Hurl(_, target):
            return f"hurl at {writer.enemy(target)}"
        case Trample(card):
            return f"trample {writer.card(card)}"


form.synonyms(Roar, "roar/bellow/scare/frighten/terrify/scream/howl")
form.synonyms(Maul, "maul/stomp/claw/bite/chomp/squash/swat/savage/eat, stomp/stamp/step on, tear/rip into")
form.synonyms(Hurl, "hurl/fling/heave, throw/toss/chuck/lob VEHICLE, throw/toss/chuck/lob it")
form.synonyms(Trample, "trample/flatten/demolish/raze, knock down/over", if_legal="crush/smash/destroy/stomp/level")
