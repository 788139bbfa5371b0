"""Every topic and scenario that has forms, in the order in which they are tried."""

from referee.orders.grammar import (
    allies,
    banzai,
    building_blocks,
    campaign_rules,
    equipment,
    fighting,
    group_upkeep,
    gunnery,
    moving,
    night,
    setting_up,
    turn,
    withdrawal,
)
from referee.orders.grammar.forms import all_forms, all_writers
from referee.orders.grammar.writer import Writer
from referee.rules.model.questions import Order
from referee.scenarios.bailey_bridge import grammar as bailey_bridge
from referee.scenarios.beaches import grammar as beaches
from referee.scenarios.bridgehead import grammar as bridgehead
from referee.scenarios.devils_brigade import grammar as devils_brigade
from referee.scenarios.die_hards import grammar as die_hards
from referee.scenarios.force_nine import grammar as force_nine
from referee.scenarios.fortino import grammar as fortino
from referee.scenarios.fuhrer import grammar as fuhrer
from referee.scenarios.iwo_jima import grammar as iwo_jima
from referee.scenarios.la_ponte import grammar as la_ponte
from referee.scenarios.ortona import grammar as ortona
from referee.scenarios.partisan_ship import grammar as partisan_ship
from referee.scenarios.salerno import grammar as salerno
from referee.scenarios.tokyo import grammar as tokyo

TOPICS = (
    moving.form,
    fighting.form,
    gunnery.form,
    group_upkeep.form,
    banzai.form,
    night.form,
    allies.form,
    building_blocks.form,
    equipment.form,
    # Single scenarios
    la_ponte.form,
    fortino.form,
    ortona.form,
    partisan_ship.form,
    tokyo.form,
    bailey_bridge.form,
    bridgehead.form,
    die_hards.form,
    fuhrer.form,
    salerno.form,
    force_nine.form,
    iwo_jima.form,
    beaches.form,
    devils_brigade.form,
    # Campaigns
    withdrawal.form,
    campaign_rules.form,
    # These stay last: an answer, a line-up and an entry each take almost any words after their first.
    turn.form,
    setting_up.form,
)
FORMS = all_forms(TOPICS)
WRITERS = all_writers(TOPICS)
SYNONYMS = [each for topic in TOPICS for each in topic.all_synonyms]


def spell(order: Order, writer: Writer) -> str:
    """An order's words, without the letter that begins an action. A kind with no writer uses that of its base."""
    for kind in type(order).__mro__:
        if kind in WRITERS:
            return WRITERS[kind](order, writer)
    raise TypeError(f"the notation has no words for {type(order).__name__}")
