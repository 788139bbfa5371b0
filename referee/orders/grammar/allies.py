"""The orders of allied seats."""

from collections.abc import Iterator

from referee.orders.grammar.forms import Forms
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import CARD
from referee.rules.model.questions import Order
from referee.rules.variants.common.radio_contact import MakeContact, OverToAlly, PlayFirst

form = Forms()


@form("A: contact ally", rf"(?:contact (?:my |the )?ally|(?:make |establish )?radio contact)(?: with ({CARD}))?")
def _contact(names: Names, group: str, card: str | None) -> Iterator[Order]:
    return (MakeContact(group, each) for each in names.cards(card, "radio"))


@form("play first", "play first")
def _play_first(names: Names) -> Iterator[Order]:
    yield PlayFirst()


@form("over to ally", "(?:hand )?(?:over|back) to (?:my |the )?ally")
def _over_to_ally(names: Names) -> Iterator[Order]:
    yield OverToAlly()


@form.writer
def _spell(order: MakeContact | PlayFirst | OverToAlly, writer: Writer) -> str:
    if isinstance(order, MakeContact):
        return f"contact ally{writer.using(order.card, kind='radio')}"
    return "play first" if isinstance(order, PlayFirst) else "over to ally"


form.synonyms(
    MakeContact,
    """contact/radio/raise/call/reach/signal ALLY, make/establish/attempt/try contact, try for contact, radio contact,
    make/establish/attempt/try radio contact, get in touch/contact, get through to ALLY,
    get/raise/call/contact ALLY on radio, make/establish contact with ALLY, get in touch/contact with ALLY,
    radio contact with ALLY""",
)
form.synonyms(
    OverToAlly,
    if_legal="""let ALLY act/go/play/move, hand/pass over to ALLY, hand/pass/yield to ALLY, over/back to ally,
    over/back to ALLY?, hand/pass turn/initiative/play to ALLY, ALLY can/may act/go/play/move?""",
)
form.synonyms(
    PlayFirst,
    if_legal="""go/play first, go/play/move first next round/turn/time, go/play/move first from next round/turn,
    go/play/move before/ahead ALLY, go/play/move before ALLY next round/turn/time, swap/change/reverse turn order,
    swap/change/reverse order of play""",
)
