"""The table as the automatic player judges it: what it is playing for, and what men, cards and attacks are worth."""

from functools import cached_property

from referee.players.auto.worth import FRESH, hand_worth, man_worth
from referee.players.odds import Odds, unseen
from referee.players.player import Decision
from referee.rules.cards import CARDS, Face
from referee.rules.events import Facts
from referee.rules.state import Spot
from referee.rules.view import Aim, GroupView, ManView, SideView

PIN = 0.25  # of a man's worth
HALTED = 0.8  # a group's first pin, which also stops it moving


class Situation:
    def __init__(self, decision: Decision) -> None:
        self.decision = decision
        self.view = view = decision.view
        self.facts: Facts = view.asked.facts if view.asked else {}
        self.groups = {group.spot: group for side in view.sides for group in (*side.groups, *side.forming)}
        self.enemies = [group for side in view.enemies for group in side.groups]
        self.hand = {card.number: card for card in view.hand}
        self._harms: dict[tuple[Spot, int], float] = {}

    @cached_property
    def odds(self) -> Odds:
        return Odds(unseen(self.view, self.decision.gone))

    @cached_property
    def _kept(self) -> dict[int, float]:
        return hand_worth(self.view)

    def cost(self, *cards: int | None) -> float:
        """Of parting with cards and drawing others. It is below 0 for a card that clogs the hand."""
        return sum(self._kept[card] - FRESH for card in cards if card is not None)

    def face(self, card: int, kind: str) -> Face:
        return next(face for face in self.hand[card].faces or CARDS[card].faces if face.kind == kind)

    def held(self, kind: str) -> list[int]:
        return [card.number for card in self.view.hand if any(face.kind == kind for face in card.faces)]

    def own(self, letter: str) -> GroupView:
        return self.groups[Spot(self.view.seat, letter)]

    def named(self, fact: str) -> GroupView:
        """The group that the question names."""
        return self.groups[Spot(*self.facts[fact])]

    def side(self, group: GroupView) -> SideView:
        return self.view.sides[group.spot.seat]

    def rivals(self, group: GroupView) -> list[GroupView]:
        return [other for side in self.view.sides if side.seat != group.spot.seat for other in side.groups]

    def find(self, number: int) -> tuple[GroupView, ManView]:
        return next((g, man) for g in self.view.own.groups for man in (*g.men, *g.leaving) if man.number == number)

    def aim(self, group: GroupView, target: Spot) -> Aim:
        return next(aim for aim in group.aims if aim.target == target)

    def goal(self, group: GroupView) -> int | None:
        """The range chit at which this group is large enough to win the game."""
        for aim in self.side(group).aims:
            if aim["kind"] == "goal" and len(group.men) >= int(aim["men"]):
                return int(aim["chit"])
        return None

    def would_win(self, group: GroupView, rallied: int = 0) -> bool:
        """Whether being in cover where it stands would meet a goal."""
        ready = len(unpinned(group)) + rallied
        for aim in self.side(group).aims:
            if aim["kind"] == "goal" and group.chit == aim["chit"]:
                others = int(aim["there"]) - group.sheltered * len(unpinned(group))
                return others + ready >= int(aim["men"])
        return False

    @property
    def cards_left(self) -> int:
        """About how many will be drawn before time is up."""
        return self.view.pile + (self.view.scenario.decks - self.view.deck) * (len(CARDS) - 25)

    def stake(self, group: GroupView) -> float:
        """How much more than usual its men matter: in the Pillbox, near a goal, or with the squad about to break."""
        side, goal = self.side(group), self.goal(group)
        stake = 1 + 1 / max(side.breaks_at - len(side.losses), 1)
        if group.ground.fort:
            return stake * (2 + 4 / max(len(group.men), 1))
        return stake * (1.0 if goal is None else {0: 3.0, 1: 1.5}.get(goal - group.chit, 1.0))

    def loss(self, group: GroupView, man: ManView) -> float:
        """What removing a man is worth."""
        return man_worth(man) * self.stake(group)

    def harm(self, group: GroupView, strength: int) -> float:
        """What an attack of this final strength on every man may be expected to do."""
        if (known := self._harms.get((group.spot, strength))) is not None:
            return known
        total, steady = 0.0, 1.0
        for man in (*group.men, *group.leaving):
            pins, removes = self.odds.chances(man, strength + 2 * bool(man.bound_for))
            if group.banzai:
                pins, removes = 0.0, pins + removes  # 45.45
            total += man_worth(man) * (PIN * pins + removes * (1 - PIN * man.pinned))
            steady *= 0 if man.pinned else 1 - pins
        if len(unpinned(group)) == len(group.men):
            total += HALTED * (1 - steady)
        self._harms[group.spot, strength] = total = total * self.stake(group)
        return total


def unpinned(group: GroupView) -> list[ManView]:
    return [man for man in group.men if not man.pinned]


def pinned(group: GroupView) -> list[ManView]:
    return [man for man in group.men if man.pinned]
