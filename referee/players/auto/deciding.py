"""Chooses one order from the scores. In its own turn it plans the actions together, and weighs the discards."""

from random import Random
from typing import NamedTuple

from referee.orders.cards import cards_of
from referee.players.auto.evaluation.hand_value import Hand
from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scorer_list import SCORERS
from referee.players.auto.weights import TUNED, Weights
from referee.players.player import DeadEnd, Decision
from referee.rules.cardplay.discards import Discard
from referee.rules.combat.fire import Fire
from referee.rules.combat.infiltration import Withdraw
from referee.rules.men.crews import Arrange
from referee.rules.men.weapons import GiveUp
from referee.rules.model.questions import Order
from referee.rules.movement.fieldworks import Entrench
from referee.rules.movement.moves import Move
from referee.rules.sequence.action import Action
from referee.rules.sequence.turn import EndTurn
from referee.rules.shipped import CARDS
from referee.rules.variants.common.random_reinforcements import Summon

WHIM = 0.01  # breaks ties, so that an opponent cannot count on them
UNUSED = frozenset({Arrange, EndTurn, GiveUp, Withdraw})  # not weighed, so not worth listing
BREADTH = 4  # orders of one group that a plan may choose from


class Scored(NamedTuple):
    score: float
    order: Order


def auto(decision: Decision, random: Random, weights: Weights = TUNED) -> Order:
    kinds = [kind for kind in decision.kinds if kind not in UNUSED]
    if decision.kind != "turn" and not any(base in SCORERS.by_kind for kind in kinds for base in kind.__mro__):
        kinds = []  # a question that it knows nothing of: the referee lists the usual answer first
    orders = list(decision.options(*kinds)) if kinds else []
    if order := _plain(decision, orders):
        return order
    now = Situation(decision, weights, Hand)
    ideas = SCORERS.ideas
    orders += [idea for kind in kinds if kind in ideas for idea in ideas[kind](now) if decision.allows(idea)]
    scored = [Scored(SCORERS.score(now, order) - WHIM * random.random(), order) for order in orders]
    scored.sort(key=lambda each: -each.score)
    best = _in_turn(now, scored) if decision.kind == "turn" else scored[0].order if scored else None
    if order := best or next(decision.options(), None):
        return order
    raise DeadEnd(f"no legal answer to the question: {decision.kind}")


def _plain(decision: Decision, orders: list[Order]) -> Order | None:
    """The answer, if there is nothing to weigh. That saves building a view."""
    if decision.kind == "turn":
        return EndTurn() if not orders and decision.allows(EndTurn()) else None
    strong = decision.kind == "press" and decision.facts["strength"] >= 0
    return orders[0] if strong or (len(orders) == 1 and decision.kind != "deploy") else None


def _in_turn(now: Situation, scored: list[Scored]) -> Order | None:
    discards = [each for each in scored if isinstance(each.order, Discard)]
    actions = [each for each in scored if each.score > 0 and not isinstance(each.order, Discard)]
    if free := next((each for each in actions if not isinstance(each.order, Action | Summon)), None):
        return free.order
    if plan := _plan(now, actions, discards):
        return max(plan, key=lambda each: (isinstance(each.order, Fire), each.score)).order  # then see what it did
    if discards and discards[0].score > 0:
        return discards[0].order
    if now.decision.allows(EndTurn()):
        return EndTurn()
    # Something is owed (4.6, 17.7, 45.422). A discard comes first because it runs the deck down, so no game stalls.
    return next((each.order for each in (*discards, *scored)), None)


def _plan(now: Situation, actions: list[Scored], discards: list[Scored]) -> list[Scored]:
    """The actions, one to a group, that gain the most together with the discards that they leave."""
    by_group: dict[str, list[Scored]] = {}
    for each in actions:
        by_group.setdefault(getattr(each.order, "group", ""), []).append(each)
    plans: list[list[Scored]] = [[]]
    for choices in by_group.values():
        plans += [[*plan, each] for plan in plans for each in choices[:BREADTH] if _fits(now, [*plan, each])]
    return max(plans, key=lambda plan: sum(each.score for each in plan) + _discarding(now, plan, discards))


def _fits(now: Situation, plan: list[Scored]) -> bool:
    """Whether the hand holds all the cards. An order names the first of several that are alike."""
    if len(plan) == 1:
        return True
    wanted = [CARDS[card].faces for each in plan for card in cards_of(each.order)]
    held = [CARDS[card].faces for card in now.hand]
    moves = sum(isinstance(each.order, Move) for each in plan)  # each was scored with the best landing to itself
    return moves < 2 and all(wanted.count(faces) <= held.count(faces) for faces in wanted)


def _discarding(now: Situation, plan: list[Scored], discards: list[Scored]) -> float:
    """What the discards that are allowed after these actions would gain."""
    own = now.view.own
    if any(isinstance(each.order, Summon) for each in plan):
        return 0.0  # 48.21
    limits, counted = own.doctrine.discards[0], sum(not _free(now, each.order) for each in plan)
    allowed = min(now.view.may_discard, limits[min(own.actions + counted, len(limits) - 1)] if counted else 99)
    spent = {card for each in plan for card in cards_of(each.order)}
    gains: list[float] = []
    for gain, order in discards:
        if len(gains) < allowed and gain > 0 and isinstance(order, Discard) and order.card not in spent:
            spent.add(order.card)
            gains.append(gain)
    return sum(gains)


def _free(now: Situation, order: Order) -> bool:
    doctrine = now.view.own.doctrine
    if isinstance(order, Entrench):
        return bool(doctrine.digs_freely)  # 36.5
    return isinstance(order, Action) and bool(doctrine.moves_freely) and order.only_movement()  # 45.11
