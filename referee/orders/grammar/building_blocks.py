"""The orders of rules that several scenarios share: those of rules/variants/common."""

import re
from collections.abc import Iterator

from referee.orders.grammar.forms import Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import AND, CARDS_, MEN
from referee.rules.model.questions import Choose, Order
from referee.rules.movement.moves import ADVANCE, RETREAT
from referee.rules.variants.battlefield.boarding import Board
from referee.rules.variants.battlefield.line_ups import SetChits
from referee.rules.variants.common.move_checks import HeroicMove
from referee.rules.variants.common.random_reinforcements import Summon
from referee.rules.variants.common.ruined_town import BlowWire

form = Forms()
_VEHICLE = "the (?:tank|vehicle|wreck)"


@form("summon", "summon(?: reinforcements)?|(?:call|try for) reinforcements")
def _summon(names: Names) -> Iterator[Order]:
    yield Summon()


@form("A: heroic advance", rf"heroic (advance|retreat)(?: with ({CARDS_}))?")
def _heroic(names: Names, group: str, way: str, cards: Words) -> Iterator[Order]:
    said = AND.split(cards) if cards else []
    hero = next((each for each in said if each.startswith("hero")), None)
    move = next((each for each in said if each != hero), None)
    for card, brave in names.several([move, hero], ["movement", "hero"]):
        yield HeroicMove(group, card, ADVANCE if way == "advance" else RETREAT, hero=brave)


@form("A: blow wire", rf"blow (?:up )?(?:the )?wire(?: with ({MEN}))?")
def _blow_wire(names: Names, group: str, man: Words) -> Iterator[Order]:
    men = names.anyone(group, man)
    return (BlowWire(group, each) for each in sorted(men, key=lambda number: not names.person(number).secondary))


@form("A: board Wolff, Beck", rf"(?:(?:board|man) {_VEHICLE} with|board) ({MEN})(?: with ({CARDS_}))?")
def _board(names: Names, group: str, men: str, cards: Words) -> Iterator[Order]:
    going = names.men(men)
    return (Board(group, going, each) for each in names.each(cards, len(going), "movement"))


@form("Wolff boards the tank", rf"(?:have )?({MEN}) (?:boards?|mans?|(?:gets?|climbs?) (?:in|on)(?:to)?) {_VEHICLE}")
def _board_by_name(names: Names, men: str) -> Iterator[Order]:
    going = names.men(men)
    for letter in {group.letter for group, man in names.side.men() if man.number in going[:1]}:
        yield from _board(names, letter, men, None)


@form(
    "choose chits B at 4, C at 0",
    r"(?:choose )?(?:chits?:? |(?=.*\d.*\d))((?:[a-d] at (?:chit )?\d(?:,? and |, | )?){1,4})",
)
def _set_chits(names: Names, text: str) -> Iterator[Order]:
    yield SetChits(tuple(sorted((each.upper(), int(n)) for each, n in re.findall(r"\b([a-d]) at \D*(\d)", text))))


@form.writer
def _spell(order: Summon | HeroicMove | BlowWire | Board | SetChits, writer: Writer) -> str:
    match order:
        case Summon():
            return "summon"
        case HeroicMove(_, card, way):
            hero = f" + {writer.card(order.hero, 'hero')}" if writer.using(card) else ""
            return f"heroic {'advance' if way == ADVANCE else 'retreat'}{writer.using(card)}{hero}"
        case Board(_, men, cards):
            return f"board {writer.men(men)}{writer.using(*cards)}"
        case SetChits(chits):
            return "chits " + ", ".join(f"{letter} at {chit}" for letter, chit in chits)
        case BlowWire(_, man):
            return f"blow wire with {writer.man(man)}"


form.synonyms(
    Board,
    """board/aboard, on board, mount/man/crew VEHICLE, mount up, into/onto/inside VEHICLE,
    climb/get/jump/hop/go/scramble in/on VEHICLE, take over VEHICLE, send/transfer/move ... to VEHICLE""",
)
form.synonyms(
    Choose, "ski/glide/continue/onward, keep/keeps going/skiing/moving, carry/press/push/go on", answer="ski on"
)
form.synonyms(Choose, "stop/halt/stay, pull up, stay put, not ski/continue", answer="pull up")
form.synonyms(
    BlowWire,
    """blow/blast/demolish/dynamite/bangalore wire, blow up/through wire, blow/blast gap/hole/path in/through wire,
    demo/satchel/demolition charge on/against wire, demo/dc/satchel on/against wire""",
)
