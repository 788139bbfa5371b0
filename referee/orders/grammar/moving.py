"""Movement, terrain and transfers."""

from collections.abc import Iterator

from referee.orders.grammar.forms import ORDER, WITH, Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import CARDS_, ENEMY, LETTER, MEN, TERRAIN
from referee.rules.model.questions import Illegal, Order
from referee.rules.movement.man_transfer import Receive, Transfer
from referee.rules.movement.mines import ClearMines
from referee.rules.movement.moves import ADVANCE, RETREAT, SIDEWAYS, Move, RemoveWire, Swap
from referee.rules.movement.terrain_cards import TakeTerrain

form = Forms()


@form("A: advance", rf"(advance|retreat|sideways|ford|move)(?: to (?:range )?(?:chit )?(-?\d))?{WITH}")
def _move(names: Names, group: str, way: str, chit: Words, card: Words) -> Iterator[Order]:
    ways = {"advance": [ADVANCE], "retreat": [RETREAT], "move": [ADVANCE, SIDEWAYS, RETREAT]}.get(way, [SIDEWAYS])
    if chit:
        now = names.group(group).chit
        if int(chit) - now not in ways:
            raise Illegal("5.4", f"group {group} is at chit {now}, and that move does not bring it to chit {chit}")
        ways = [int(chit) - now]
    cards = names.cards(card, "movement")
    if way == "ford" and not card:
        cards = [each for each in cards if names.game.cards[each].faces[0].ford] or cards
    return (Move(group, each, step) for step in ways for each in cards)


@form("A: flank B", rf"flank ({ENEMY})(?:,? (?:and )?shift to ({LETTER}))?{WITH}")
def _flank(names: Names, group: str, target: str, to: Words, card: Words) -> Iterator[Order]:
    cards = names.cards(card, "movement")
    cards = [each for each in cards if names.game.cards[each].faces[0].flank] or cards
    return (Move(group, each, SIDEWAYS, names.enemy(target), to=(to or "").upper()) for each in cards)


@form("A: encircle B", rf"encircle ({ENEMY}){WITH}")
def _encircle(names: Names, group: str, target: str, card: Words) -> Iterator[Order]:
    return (Move(group, each, SIDEWAYS, encircle=names.enemy(target)) for each in names.cards(card, "movement"))


@form("C: shift to D", rf"(?:shift|sideways|move) to ({LETTER}){WITH}")
def _shift(names: Names, group: str, to: str, card: Words) -> Iterator[Order]:
    return (Move(group, each, SIDEWAYS, to=to.upper()) for each in names.cards(card, "movement"))


@form("A: swap with B", rf"swap (?:with )?({LETTER})(?: with ({CARDS_}))?")
def _swap(names: Names, group: str, other: str, cards: Words) -> Iterator[Order]:
    return (Swap(group, other.upper(), (way[0], way[-1])) for way in names.each(cards, 2, "movement"))


@form("A: remove wire", rf"(?:remove|clear|cut) (?:the )?wire{WITH}")
def _remove_wire(names: Names, group: str, card: Words) -> Iterator[Order]:
    return (RemoveWire(group, each) for each in names.cards(card, "movement"))


@form("A: woods", rf"(?:enter |take |(?:move |go )?(?:in|into|onto|to) )?(?:the |an? )?({TERRAIN})")
def _terrain(names: Names, group: str, card: str) -> Iterator[Order]:
    return (TakeTerrain(group, each) for each in names.cards(card))


@form("A: open with cower", rf"open(?: ground)?( under smoke)?{WITH}( under smoke)?")
def _open(names: Names, group: str, under: Words, card: Words, after: Words) -> Iterator[Order]:
    return (TakeTerrain(group, each, True, bool(under or after)) for each in names.cards(card))


@form("A: clear mines with Beck", rf"(?:clear|remove) mine(?:s|field)(?: (?:with )?({MEN}))?")
def _clear_mines(names: Names, group: str, man: Words) -> Iterator[Order]:
    return (ClearMines(group, each) for each in names.anyone(group, man))


@form("A: transfer Beck to B", rf"(?:transfer|send) ({MEN}) to ({LETTER})(?: with ({CARDS_}))?")
def _transfer(names: Names, group: str, men: str, to: str, cards: Words) -> Iterator[Order]:
    going = names.men(men)
    return (Transfer(group, going, way, to.upper()) for way in names.each(cards, len(going), "movement"))


@form("B: receive", rf"receive{ORDER}")
def _receive(names: Names, group: str, line: Words) -> Iterator[Order]:
    yield Receive(group, names.men(line))


@form.writer
def _spell_move(order: Move, writer: Writer) -> str:
    purposes = [f"flank {writer.enemy(order.flank)}"] if order.flank else []
    purposes += [f"encircle {writer.enemy(order.encircle)}"] if order.encircle else []
    purposes += [f"shift to {order.to}"] if order.to else []
    way = {ADVANCE: "advance", SIDEWAYS: "sideways", RETREAT: "retreat"}[order.way]
    return (" and ".join(purposes) or way) + writer.using(order.card)


@form.writer
def _spell(order: Swap | RemoveWire | TakeTerrain | ClearMines | Transfer | Receive, writer: Writer) -> str:
    match order:
        case Swap(_, other, cards):
            return f"swap with {other}{writer.using(*cards)}"
        case RemoveWire(_, card):
            return f"remove wire{writer.using(card)}"
        case TakeTerrain(_, card, face_down, under):
            return f"open with {writer.card(card)}{' under smoke' * under}" if face_down else writer.card(card)
        case ClearMines(_, man):
            return f"clear mines with {writer.man(man)}"
        case Transfer(_, men, cards, to):
            return f"transfer {writer.men(men)} to {to}{writer.using(*cards)}"
        case Receive(_, line):
            return f"receive{writer.line(line)}"
