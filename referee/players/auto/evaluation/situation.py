"""The table as the automatic player judges it: what it is playing for, and what men and attacks are worth."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from referee.players.auto.evaluation.aims import RangeGoal, aim_of, goal_of, prized_kinds, unpinned
from referee.players.auto.evaluation.standing import LAST_TURNS, ClockStanding
from referee.players.auto.evaluation.steering import aim_with, holds, marked, sleeping, spare_prisoners
from referee.players.auto.evaluation.targets import WHOLE_DECK, Forecast, Target, TargetMan, forecast
from referee.players.auto.evaluation.unseen_cards import Count, ground_of
from referee.players.auto.evaluation.worth import is_vehicle, man_worth
from referee.players.auto.weights import Weights, for_role
from referee.players.odds import DrawOdds, unseen
from referee.players.player import Decision
from referee.rules.model.cards import Face
from referee.rules.model.events import Facts
from referee.rules.model.forces import WeaponType
from referee.rules.model.state import Spot
from referee.rules.shipped import CARDS
from referee.rules.view import Aim, GroupView, ManView, SideView

CREWMAN = 0.25  # of a vehicle's worth
BUTTONED = 0.12
CRIPPLED = 0.4  # stunned or immobilised
CHIPS_AT = 3  # the result from which an attack on a monster is counted
LAST_GROUPS = 3.0  # shared among the men whose loss would leave a side with one group, where that loses the game
SPARE = 3  # enemy men beyond the prisoners that it needs, below which it kills none
MINOR = 0.4  # the importance below which a group is only a handful of men
MAJOR = 0.6  # and above which it is one that the side depends on
MARKED = 12.0  # added to the worth of a man on whom the game turns

Prices = Callable[[frozenset[int]], float]


class Situation:
    def __init__(self, decision: Decision, weights: Weights, appraise: Callable[["Situation"], Prices]) -> None:
        self.decision, self._appraise = decision, appraise
        self.view = view = decision.view
        self.weights = weights = for_role(weights, view.own.role if view.scenario.at_time == "defender" else "")
        self.facts: Facts = decision.facts
        self.groups = {group.spot: group for side in view.sides for group in (*side.groups, *side.forming)}
        self.enemies = [group for side in view.enemies for group in side.groups]
        self.hand = {card.number: card for card in view.hand}
        self.fire_cards = [face for card in view.hand for face in card.faces if face.kind == "fire"]
        self.standing = standing = ClockStanding(view, weights)
        self.on_points, self.cards_left, self.elapsed = standing.on_points, standing.cards_left, standing.elapsed
        self.wants_prisoners = aim_with(view.own, "prisoners") is not None
        self.jungle, self.night = "jungle" in view.conditions, "night" in view.conditions
        self.prized = prized_kinds(view)
        self.known: dict[tuple[object, ...], Any] = {}  # what other modules have worked out for this decision
        self._rivals = [
            [g for other in view.sides if other is not side and other.seat not in side.allies for g in other.groups]
            for side in view.sides
        ]
        self._goals = {spot: goal_of(self.side(g), g, self.rivals(g)) for spot, g in self.groups.items()}
        self._nearness = {spot: self._near(group) for spot, group in self.groups.items()}
        self.asleep = sleeping(view.sides) if any(aim_with(side, "asleep") for side in view.sides) else set()
        self._no_rally = not self.held("rally")
        self._marks = any("kill" in aim or "guard" in aim for side in view.sides for aim in side.aims)
        self._harms: dict[tuple[Spot, int], float] = {}
        self._targets: dict[Spot, Target] = {}
        self._forecasts: dict[Spot, Forecast] = {}
        self._counts: dict[int, Count] = {}

    @cached_property
    def _unseen(self) -> list[int]:
        return unseen(self.view, self.decision.gone)

    @cached_property
    def odds(self) -> DrawOdds:
        return DrawOdds(self._unseen)

    def count(self, seat: int) -> Count:
        if seat not in self._counts:
            self._counts[seat] = Count(self.view, self.view.sides[seat], self._unseen, self.prized)
        return self._counts[seat]

    @cached_property
    def _prices(self) -> Prices:
        return self._appraise(self)

    @cached_property
    def prized_ground(self) -> set[str]:
        return {ground_of(self.view.conditions, kind).counts_as for kind in self.prized}

    @cached_property
    def _pieces(self) -> dict[Spot, list[tuple[ManView, WeaponType]]]:
        return {
            spot: [
                (man, weapon.spec)
                for man in group.men
                for weapon in (man.weapon, man.secondary, man.turret)
                if weapon and weapon.spec.to_hit and not (weapon.broken or man.assistant)
            ]
            for spot, group in self.groups.items()
        }

    def target(self, group: GroupView) -> Target:
        if group.spot not in self._targets:
            stake, threat = self.stake(group), self._threat(group)
            men = tuple(self._mark(group, man, stake, threat) for man in (*group.men, *group.leaving))
            target = Target(men, 0.0 if any(man.pinned for man in men) else self.halt(group))
            if group.moves and (goal := self.goal(group)) and self.would_win(group):
                target = target._replace(
                    spare=len(unpinned(group)) - goal.wins_with, thwart=self.weights.lands * self.weights.win
                )
            self._targets[group.spot] = target
        return self._targets[group.spot]

    def forecast(self, group: GroupView) -> Forecast:
        if group.spot not in self._forecasts:
            self._forecasts[group.spot] = forecast(self.target(group))
        return self._forecasts[group.spot]

    def _mark(self, group: GroupView, man: ManView, stake: float, threat: int) -> TargetMan:
        loss, exposed = stake * self._worth(group, man), 2 if man.bound_for else 0  # 17.83
        if man.hit_points is not None:  # a middling result costs it a few of them
            return TargetMan(CHIPS_AT, man.hit_points, loss * min(CHIPS_AT * 2 / (man.hit_points or 1), 1), loss, True)
        if man.hull and self.vehicle(group):  # an unboxed attack can touch only a crew that is exposed, 28.4
            safe = man.pinned or man.hull.buttoned or man.hull.stunned
            cowed = 0.0 if safe else loss * (self.weights.pin if man.machine and man.machine.open_topped else BUTTONED)
            return TargetMan(man.morale, man.kia, cowed, 0.0 if safe else cowed + CREWMAN * loss, True)
        pin = loss * self._pin_share(man, threat)
        pin *= 1 + self.weights.no_rally * (self._no_rally and group.spot.seat == self.view.seat)
        pin += self._scores(group) * (self.cards_left < LAST_TURNS)
        loss += self._scores(group) + 2 * self.standing.point  # 16.4
        if self.wants_prisoners and group.spot.seat != self.view.seat:
            loss *= 0.5 if spare_prisoners(self.view.own) > SPARE else -0.5  # a dead man cannot be taken
        if man.pinned:
            return TargetMan(0, min(man.panic, man.kia) - exposed, 0.0, loss - pin, True)  # 6.53
        falls = min(man.morale, man.kia) - exposed
        pin_kills = group.banzai and not group.steady_charge  # 45.45
        return TargetMan(falls, falls if pin_kills else man.kia - exposed, pin, loss, False)

    def _scores(self, group: GroupView) -> float:
        """What one of its men is worth for the range chit that he stands at."""
        if not self.on_points or group.moves or (self.prized and group.ground.counts_as not in self.prized_ground):
            return 0.0
        return self.standing.point * max(group.chit, 0)

    def _worth(self, group: GroupView, man: ManView) -> float:
        return man_worth(man, self.weights) + MARKED * self.marked(group, man)

    def marked(self, group: GroupView, man: ManView) -> bool:
        """A group that must hold its place is not counted again: `stake` allows for it."""
        return self._marks and marked(self.view.sides, group, man) and not holds(self.side(group), group)

    def _threat(self, group: GroupView) -> int:
        """About the strength of the next attack on it."""
        nearest = max((other.chit for other in self.rivals(group)), default=0) + group.chit
        return 2 + min(max(nearest, 0), 5) // 2 + group.cover - group.entrenched + group.wire

    def _pin_share(self, man: ManView, threat: int) -> float:
        return self.weights.pin + self.weights.panic * WHOLE_DECK.at_least(man.panic - threat)

    def pieces(self, group: GroupView) -> list[tuple[ManView, WeaponType]]:
        """Its working ordnance."""
        return self._pieces[group.spot]

    @staticmethod
    def vehicle(group: GroupView) -> ManView | None:
        return group.men[0] if group.men and is_vehicle(group.men[0]) else None

    def cost(self, *cards: int | None) -> float:
        """Of parting with cards and drawing others. It is below 0 for a card that clogs the hand."""
        return self._prices(frozenset(card for card in cards if card is not None))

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
        return self._rivals[group.spot.seat]

    def find(self, number: int) -> tuple[GroupView, ManView]:
        return next((g, man) for g in self.view.own.groups for man in (*g.men, *g.leaving) if man.number == number)

    def aim(self, group: GroupView, target: Spot) -> Aim:
        return next(aim for aim in group.aims if aim.target == target)

    def goal(self, group: GroupView) -> RangeGoal | None:
        return self._goals[group.spot]

    def only_defends(self, group: GroupView) -> bool:
        """Whether it is one of its own, with nothing to do but last until time runs out."""
        own = self.view.own
        busy = self.on_points or self.prized or self.goal(group) or aim_with(own, "kill")
        return group.spot.seat == own.seat and own.role == "defender" and not busy

    def would_win(self, group: GroupView, rallied: int = 0) -> bool:
        """Whether being in cover where it stands would meet a goal."""
        goal = self.goal(group)
        return goal is not None and goal.chit == group.chit and len(unpinned(group)) + rallied >= goal.wins_with

    def nearness(self, group: GroupView) -> float:
        """1 for a group that stands at its goal with the men to win there, and half as much for each chit short."""
        return self._nearness[group.spot]

    def _near(self, group: GroupView) -> float:
        goal = self.goal(group)
        return 0.5 ** abs(goal.chit - group.chit) if goal and goal.wins_with <= len(group.men) else 0.0

    def importance(self, group: GroupView) -> float:
        """From 1 for its side's strongest group, or one at its goal, down to about 0.2 for two riflemen."""
        return self._importance[group.spot]

    @cached_property
    def _importance(self) -> dict[Spot, float]:
        totals = {spot: sum(self._worth(g, man) for man in g.men) for spot, g in self.groups.items()}
        most = [max([1.0, *(totals[group.spot] for group in side.groups)]) for side in self.view.sides]
        return {
            spot: 1.0 if group.hidden and not group.men else max(totals[spot] / most[spot.seat], self.nearness(group))
            for spot, group in self.groups.items()
        }

    def delay(self, group: GroupView) -> float:
        """How much it matters that it is held up, beside a strong group that has nowhere to go."""
        hurried = self.side(group).role == "attacker" or bool(self.prized)
        return self.importance(group) * (1 + self.weights.held_up * hurried)

    @cached_property
    def clock(self) -> float:
        """What a card gone from the pile is worth: time is on one side or the other."""
        if not self.on_points:
            return self.weights.clock * (1 if self.standing.winning else -1)
        return self.weights.clock * self.elapsed * min(max(self.standing.lead / 5, -2), 2)

    def stake(self, group: GroupView) -> float:
        """How much more than usual its men matter: in the Pillbox, near a goal, or with the squad about to break."""
        side = self.side(group)
        stake = 0.8 + self.weights.brittle / max(side.breaks_at - len(side.losses), 1)
        stake *= (
            self.weights.caution / (1 + self.weights.reckless * self.standing.pressed) if side is self.view.own else 1
        )
        if any(aim_of(other, "one group left") for other in self.view.sides if other is not side):
            *rest, largest = sorted(side.groups or [group], key=lambda each: len(each.men))
            stake *= 1 if group is largest else 1 + LAST_GROUPS / max(sum(len(each.men) for each in rest), 1)
        if group.ground.fort or holds(side, group):
            return stake * (2 + 4 / max(len(group.men), 1))
        return stake * (1 + self.weights.runner * self.nearness(group))

    def loss(self, group: GroupView, man: ManView) -> float:
        """What removing a man is worth."""
        return self._worth(group, man) * self.stake(group)

    def pin(self, group: GroupView, man: ManView) -> float:
        points = self._scores(group) * (self.cards_left < LAST_TURNS)
        return self.loss(group, man) * self._pin_share(man, self._threat(group)) + points

    def halt(self, group: GroupView) -> float:
        """What a group's first pin is worth besides, since it stops the group moving (5.1)."""
        return self.weights.halted * round(self.delay(group), 1) + self.weights.halted_near * self.nearness(group)

    def harm(self, group: GroupView, strength: int) -> float:
        """What an attack of this final strength on every man may be expected to do."""
        if (known := self._harms.get((group.spot, strength))) is None:
            known = self._harms[group.spot, strength] = self.target(group).harm(self.odds, strength)
        return known

    def shelled(self, group: GroupView, strength: int) -> float:
        """The same for ordnance, which gets past a gun's shield (34.4)."""
        shields = [man.machine.shield if man.machine and man.machine.towed else 0 for man in group.men]
        if not any(shields):
            return self.harm(group, strength)
        target = self.target(group)
        men = (
            man._replace(falls=man.falls - shield, dies=man.dies - shield * (not man.pinned))
            for man, shield in zip(target.men, shields, strict=False)
        )
        return target._replace(men=tuple(men)).harm(self.odds, strength)

    def wreck(self, group: GroupView, strength: int, flank: bool = False) -> float:
        """What a boxed attack of this final strength may be expected to do to a vehicle."""
        tank = group.men[0]
        assert tank.machine and tank.hull
        stops, _, kills = tank.machine.flank if flank or tank.hull.immobile else tank.machine.armour
        touched, killed = self.odds.at_least(stops - strength), self.odds.at_least(kills - strength)
        return (killed + CRIPPLED * (touched - killed)) * self.loss(group, tank)
