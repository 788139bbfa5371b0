"""How the orders of Iwo Jima are read and written."""

from collections.abc import Iterator

from referee.orders.grammar.forms import WITH, Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import CARDS_, ENEMY, MEN
from referee.rules.model.questions import Order
from referee.scenarios.iwo_jima.rules import TakeOwnLives
from referee.scenarios.iwo_jima.terrain import TunnelFlank

form = Forms()


@form("A: tunnel flank B", rf"tunnel flank ({ENEMY}){WITH}")
def _tunnel_flank(names: Names, group: str, target: str, card: Words) -> Iterator[Order]:
    return (TunnelFlank(group, each, names.enemy(target)) for each in names.cards(card or "flank"))


@form("A: hara kiri Beck, Wolff", rf"har[ai][- ]?k[ai]ri ({MEN})(?: with ({CARDS_}))?")
def _hara_kiri(names: Names, group: str, men: str, cards: Words) -> Iterator[Order]:
    return (TakeOwnLives(group, names.men(men), each) for each in names.each(cards, 0, "movement"))


@form.writer
def _spell(order: TunnelFlank | TakeOwnLives, writer: Writer) -> str:
    match order:
        case TunnelFlank(_, card, target):
            return f"tunnel flank {writer.enemy(target)}{writer.using(card)}"
        case TakeOwnLives(_, men, cards):
            spent = " + ".join(writer.card(card, "movement") for card in cards)
            return f"hara kiri {writer.men(men)}" + f" with {spent}" * bool(cards)
