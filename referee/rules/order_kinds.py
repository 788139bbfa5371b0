"""Every kind of order, by the key under which it is logged and stored."""

from referee.rules.combat.attack import Conceal
from referee.rules.dyo import ano, orders, sealed_bids
from referee.rules.model.questions import Choose, Decline, Order
from referee.rules.movement.terrain_cards import Respond
from referee.rules.sequence.setup import Deploy, Place
from referee.rules.sequence.turn import ACTIONS, NOT_ACTIONS
from referee.rules.variants.registry import ADDED_ORDERS, by_name

RULEBOOK_ORDERS = (*ACTIONS, *NOT_ACTIONS, Deploy, Place, Respond, Conceal, Decline, Choose)
DESIGN_ORDERS = (orders.Pick, orders.Bid, orders.Ready, orders.Agree, orders.Buy, ano.Select, sealed_bids.Forgo)
ORDERS: dict[str, type[Order]] = by_name((*RULEBOOK_ORDERS, *DESIGN_ORDERS, *ADDED_ORDERS), "key")
