"""Sealed bids for the roles in a battle (43.1, 43.36), and a battle whose victory conditions are drawn (43.33)."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from referee.campaign.choices import Wishes
from referee.campaign.plan import Battle
from referee.orders.errors import Unreadable
from referee.orders.words import fold
from referee.rules.dyo.orders import HIGHEST_BID, ODDS, USUAL_DEFENCE
from referee.rules.dyo.tables import design_tables, situation
from referee.rules.model.game_data import SHIPPED
from referee.rules.model.questions import Illegal
from referee.rules.model.terms import Scenario, find_scenario
from referee.stored import StoredModel, key

DRAWN = "DYO"
LEAST_ATTACK = 100  # points; fewer may not buy two groups
_BID = re.compile(r"bid:? (\d{1,6})(?: points?)?(?: (?:for|to|as|on)(?: be)?(?: the)? (attack|defen)\w*)?")


class RoleBid(StoredModel):
    role: Annotated[Literal["attacker", "defender"], key("role")]
    points: Annotated[int, key("points")]


def scenario_for(battle: Battle, scenarios: Mapping[str, Scenario]) -> Scenario:
    """For a battle that is still to be drawn, a stand-in with an attacker and a defender. Raises BadTerms."""
    if battle.scenario != DRAWN:
        return find_scenario(battle.scenario, scenarios)
    return situation(design_tables(SHIPPED), 1, 3).model_copy(update={"name": "Drawn when its turn comes"})


def read_bid(battle: Battle, wishes: Wishes) -> RoleBid:
    """Raises Illegal or Unreadable."""
    if battle.bids == "roles":
        rule, least, usual = "43.1", 0, "bid 0 for attacker"
        about = (
            "Bid for attacker or defender in the next battle. If you both want one role, the higher bid has it, and"
            " the other player may spend that many more points."
        )
    else:
        rule, least, usual = "43.36", LEAST_ATTACK, f"bid {(battle.budget or USUAL_DEFENCE) * ODDS[0] // 100}"
        about = (
            f"Bid the points with which you would attack {f'a defence of {battle.budget} ' * bool(battle.budget)}in"
            " the next battle. The lower bid attacks, with that much to spend."
        )
    lines = wishes.take("bid", about, rule, lambda: [usual])
    found = _BID.fullmatch(fold(lines[0]).strip(" .")) if len(lines) == 1 else None
    if not found or (not found[2] if battle.bids == "roles" else found[2] == "defen"):
        raise Unreadable(f'send one bid, like "{usual}"')
    bid = RoleBid(role="defender" if found[2] == "defen" else "attacker", points=int(found[1]))
    if not least <= bid.points <= HIGHEST_BID:
        raise Illegal(rule, f"a bid is {least} to {HIGHEST_BID} points")
    wishes.settled.append(f"bid {bid.points}" + f" for {bid.role}" * (battle.bids == "roles"))
    return bid


def best_bidders(battle: Battle, bids: Sequence[RoleBid]) -> list[int]:
    """The seats that could attack by these bids. If there are two, a lot must decide."""
    if bids[0].role != bids[1].role:
        return [seat for seat, bid in enumerate(bids) if bid.role == "attacker"]
    wants_it = battle.bids == "roles" and bids[0].role == "attacker"
    best = (max if wants_it else min)(bid.points for bid in bids)
    return [seat for seat, bid in enumerate(bids) if bid.points == best]


def with_budgets(scenario: Scenario, battle: Battle, bids: Sequence[RoleBid]) -> Scenario:
    """Its sides are in their seats."""
    sides = []
    for part, own, other in zip(scenario.sides, bids, bids[::-1], strict=True):
        points = part.budget or scenario.budget
        if battle.bids == "attack":
            points = own.points if part.role == "attacker" else points
        elif own.role == other.role != part.role:
            points += other.points
        sides.append(part.model_copy(update={"budget": points}))
    return scenario.model_copy(update={"sides": tuple(sides)})
