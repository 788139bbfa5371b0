"""Every type of event that a game can have. Two types for one kind fail here, at start."""

from referee.rules.cardplay import events as cardplay
from referee.rules.combat import events as combat
from referee.rules.dyo import events as dyo
from referee.rules.men import events as men
from referee.rules.model.event_types import EventTypes
from referee.rules.movement import events as movement
from referee.rules.sequence import events as sequence
from referee.rules.variants.common import events as common
from referee.rules.variants.conditions import events as conditions
from referee.rules.variants.nations import events as nations
from referee.rules.variants.registry import SPECIALS
from referee.rules.vehicles import events as vehicles

GAME_EVENTS = EventTypes((
    *cardplay.EVENTS, *combat.EVENTS, *dyo.EVENTS, *men.EVENTS, *movement.EVENTS, *sequence.EVENTS, *vehicles.EVENTS,
    *common.EVENTS, *conditions.EVENTS, *nations.EVENTS,
    *(event for special in SPECIALS.values() for event in special.news),
))  # fmt: skip
KINDS = frozenset(GAME_EVENTS.by_kind)
