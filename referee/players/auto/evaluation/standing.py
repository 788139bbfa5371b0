"""How a side stands against the clock: whether it would win if time ran out, and what a victory point is worth."""

from referee.players.auto.evaluation.aims import aim_of
from referee.players.auto.weights import Weights
from referee.rules.shipped import CARDS
from referee.rules.view import SideView, View

DECK = len(CARDS) - 25  # about how many cards are shuffled
STEP = 20  # cards; the clock is read in steps, so that forecasts can be kept between decisions
LAST_TURNS = 40  # cards; a man who is pinned now may not be rallied in time to score


class ClockStanding:
    def __init__(self, view: View, weights: Weights) -> None:
        scenario, own = view.scenario, view.own
        self.on_points = scenario.at_time != "defender"
        self.cards_left = view.pile + (scenario.decks - view.deck) * DECK
        left = self.cards_left // STEP * STEP + STEP // 2
        self.elapsed = max(1 - left / (scenario.decks * DECK), 0.0)
        times = {"attacker": 2, "defender": 0.5, "": 1}[own.role if scenario.at_time == "double" else ""]
        self.lead = _points(own) - times * max(map(_points, view.enemies))
        self.winning = self.lead > 0 if self.on_points else own.role == "defender"
        if (balance := aim_of(own, "balance")) and "start" in balance:
            self.winning = own.points.total > 0
        self.pressed = 0.0 if self.winning else self.elapsed**2  # from 0 to 1, as time runs out on a loser
        # A point matters more as fewer turns are left to undo it, and less to a side that is safely ahead.
        swing = 4 + left / 20
        safe = min(max(self.lead, 0) // swing, 2)
        self.point = (weights.early_points + weights.late_points * 10 / swing) / (1 + safe) if self.on_points else 0.0


def _points(side: SideView) -> float:
    """With half for the men who are moving, and so score nothing just now (16.41)."""
    return side.points.total + sum(len(group.men) * group.chit / 2 for group in side.groups if group.moves)
