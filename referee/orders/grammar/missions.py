"""Orders that only the newsletter's scenarios have."""

from collections.abc import Iterator

from referee.orders.grammar.forms import WITH, Forms, Words
from referee.orders.grammar.writer import Writer, spell
from referee.orders.names import Names
from referee.orders.words import AND, CARDS_, ENEMY, MEN
from referee.rules.model.questions import Order
from referee.rules.movement.moves import ADVANCE, RETREAT
from referee.rules.variants.common.move_checks import HeroicMove
from referee.rules.variants.common.ruined_town import BlowWire
from referee.scenarios.bailey_bridge.rules import FileIn, MendBridge
from referee.scenarios.force_nine.rules import Search, Sortie
from referee.scenarios.iwo_jima.rules import TakeOwnLives
from referee.scenarios.iwo_jima.terrain import TunnelFlank

form = Forms()


@form("A: heroic advance", rf"heroic (advance|retreat)(?: with ({CARDS_}))?")
def _heroic(names: Names, group: str, way: str, cards: Words) -> Iterator[Order]:
    said = AND.split(cards) if cards else []
    hero = next((each for each in said if each.startswith("hero")), None)
    move = next((each for each in said if each != hero), None)
    for card, brave in names.several([move, hero], ["movement", "hero"]):
        yield HeroicMove(group, card, ADVANCE if way == "advance" else RETREAT, hero=brave)


@form("A: file in", rf"file in{WITH}")
def _file_in(names: Names, group: str, card: Words) -> Iterator[Order]:
    return (FileIn(group, each) for each in names.cards(card, "movement"))


@form("A: mend bridge", "mend (?:the )?bridge")
def _mend_bridge(names: Names, group: str) -> Iterator[Order]:
    yield MendBridge(group)


@form("A: search with Beck", rf"search(?: with ({MEN}))?")
def _search(names: Names, group: str, man: Words) -> Iterator[Order]:
    return (Search(group, each) for each in names.anyone(group, man))


@form("A: sortie", "sortie")
def _sortie(names: Names, group: str) -> Iterator[Order]:
    yield Sortie(group)


@form("A: blow wire", rf"blow (?:up )?(?:the )?wire(?: with ({MEN}))?")
def _blow_wire(names: Names, group: str, man: Words) -> Iterator[Order]:
    men = names.anyone(group, man)
    return (BlowWire(group, each) for each in sorted(men, key=lambda number: not names.person(number).secondary))


@form("A: tunnel flank B", rf"tunnel flank ({ENEMY}){WITH}")
def _tunnel_flank(names: Names, group: str, target: str, card: Words) -> Iterator[Order]:
    return (TunnelFlank(group, each, names.enemy(target)) for each in names.cards(card or "flank"))


@form("A: hara kiri Beck, Wolff", rf"har[ai][- ]?k[ai]ri ({MEN})(?: with ({CARDS_}))?")
def _hara_kiri(names: Names, group: str, men: str, cards: Words) -> Iterator[Order]:
    return (TakeOwnLives(group, names.men(men), each) for each in names.each(cards, 0, "movement"))


@spell.register
def _spell(
    order: HeroicMove | FileIn | MendBridge | Search | Sortie | BlowWire | TunnelFlank | TakeOwnLives, pen: Writer
) -> str:
    match order:
        case HeroicMove(_, card, way):
            hero = f" + {pen.card(order.hero, 'hero')}" if pen.using(card) else ""
            return f"heroic {'advance' if way == ADVANCE else 'retreat'}{pen.using(card)}{hero}"
        case FileIn(_, card):
            return f"file in{pen.using(card)}"
        case MendBridge():
            return "mend bridge"
        case Search(_, man):
            return f"search with {pen.man(man)}"
        case Sortie():
            return "sortie"
        case BlowWire(_, man):
            return f"blow wire with {pen.man(man)}"
        case TunnelFlank(_, card, target):
            return f"tunnel flank {pen.enemy(target)}{pen.using(card)}"
        case TakeOwnLives(_, men, cards):
            spent = " + ".join(pen.card(card, "movement") for card in cards)
            return f"hara kiri {pen.men(men)}" + f" with {spent}" * bool(cards)
