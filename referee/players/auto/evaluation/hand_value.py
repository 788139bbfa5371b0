"""The value of the cards in hand, by what the squad could do with each, and of a fresh card."""

from collections.abc import Iterable
from functools import cached_property

from referee.players.auto.evaluation.aims import pinned
from referee.players.auto.evaluation.moving_value import via
from referee.players.auto.evaluation.placement import Placement
from referee.players.auto.evaluation.position_value import worth
from referee.players.auto.evaluation.situation import MINOR, Situation
from referee.players.auto.evaluation.steering import holds
from referee.players.auto.evaluation.targets import playable
from referee.players.auto.evaluation.unseen_cards import Use, uses_of
from referee.players.auto.evaluation.weapon_effects import FIRE_SHARE, fire_fight, firepower, lines, shelling
from referee.rules.movement.ranges import CLOSEST
from referee.rules.view import Aim, GroupView

MOST_NEED = 7.0  # no one card is worth more than this to a move
NO_AIM: tuple[float, Aim | None] = -1.0, None


class Hand:
    """Called with some of its cards, it gives the cost of parting with them and drawing as many."""

    def __init__(self, now: Situation) -> None:
        self._now, self._weights, self._groups = now, now.weights, [g for g in now.view.own.groups if g.men]
        self._worths: dict[tuple[Use, int], float] = {}
        self._costs: dict[frozenset[int], float] = {frozenset(): 0.0}
        self._uses = {card.number: max(uses_of(card, now.prized), key=self._worth) for card in now.view.hand}
        self._kinds: dict[str, list[Use]] = {}
        for use in self._uses.values():
            self._kinds.setdefault(use.kind, []).append(use)
        self._totals = {kind: self._together(uses) for kind, uses in self._kinds.items()}
        count = now.count(now.view.seat)
        added = sum(share * self._adds(use) for use, share in count.shares.items() if use.kind != "fire")
        added += self._fresh_fire() * count.share("fire") / FIRE_SHARE
        self._fresh = self._weights.fresh * added + self._turnover() + now.clock

    def __call__(self, cards: frozenset[int]) -> float:
        if cards not in self._costs:
            lost = 0.0
            for kind in sorted({self._uses[card].kind for card in cards}):
                kept = (use for card, use in self._uses.items() if use.kind == kind and card not in cards)
                lost += self._totals[kind] - self._together(kept)
            self._costs[cards] = lost - self._fresh * len(cards)
        return self._costs[cards]

    def _turnover(self) -> float:
        """What any card drawn is worth besides, by how small the hand is and how easily a bad card leaves it (4.3)."""
        weights, doctrine = self._weights, self._now.view.own.doctrine
        idle, busy = min(doctrine.discards[0][0], 3), doctrine.discards[0][-1]
        return weights.slot + weights.small_hand * (6 - doctrine.hand[0]) + weights.flow * (idle + 2 * busy - 1)

    def _together(self, uses: Iterable[Use]) -> float:
        """Cards of one kind: the best meets the greatest need."""
        return sum(self._worth(use, rank) for rank, use in enumerate(sorted(uses, key=self._worth, reverse=True)))

    def _adds(self, use: Use) -> float:
        if use.kind not in self._kinds:
            return self._worth(use)
        return self._together([*self._kinds[use.kind], use]) - self._totals[use.kind]

    def _fresh_fire(self) -> float:
        power, _, soon, _, _ = self._line
        usable, later = (sum(share * self._attack(value) for value, share in playable(each)) for each in (power, soon))
        total = max(usable + self._weights.fire_later * (later - usable), self._shells * FIRE_SHARE)
        held = sum(self._worth(use) > 0 for use in self._kinds.get("fire", ()))
        return total * self._weights.spare_fire**held

    def _worth(self, use: Use, rank: int = 0) -> float:
        """Of a card, behind so many better ones of its kind."""
        if (known := self._worths.get((use, rank))) is None:
            known = self._worths[use, rank] = self._weigh(use, rank)
        return known

    def _weigh(self, use: Use, rank: int) -> float:
        weights = self._weights
        spare = weights.spare**rank
        match use.kind:
            case "fire":
                return self._fire(use) * weights.spare_fire**rank
            case "rally":
                reserve = (weights.rally + weights.rally_point * min(use.value, 6)) * self._danger
                return reserve * spare + weights.rally_use * self._rallies(use.value, rank)
            case "concealed":
                return (weights.concealed + weights.concealed_point * use.value) * self._danger * spare * self._hides
            case "movement":
                reserve = weights.movement + 0.03 * use.value
                return reserve * spare + weights.movement_use * _nth(self._needs[0], rank)
            case "shelter":
                reserve = (weights.terrain + weights.terrain_point * use.value) * spare
                reserve += weights.scoring_card * use.prized / (1 + rank)
                return reserve + _nth(self._needs[1 + use.prized], rank) * (0.6 + 0.2 * use.value)
            case "obstacle" | "wire":
                base = weights.wire if use.kind == "wire" else weights.obstacle if use.value else weights.marsh
                base /= 2 if use.kind == "obstacle" and self._dug_in else 1
                return (base + weights.ambush * max(map(self._now.nearness, self._now.enemies), default=0)) * spare
            case "radio":
                men = (man for group in self._groups for man in group.men)
                return 2.0 * spare * any(man.secondary and man.secondary.spec.kind == "radio" for man in men)
            case "hero":
                return weights.hero + weights.rally_use * self._rallies(1, rank)
        return {"sniper": weights.sniper, "smoke": weights.smoke_card * spare}.get(use.kind, 0.0)

    @cached_property
    def _danger(self) -> float:
        now = self._now
        takes = fire_fight(now, self._groups[0], Placement.of(now, self._groups[0]))[1] if self._groups else 0.0
        return 1 + self._weights.danger * min(takes, 3.0)

    @cached_property
    def _dug_in(self) -> bool:
        """Whether the enemy has no reason to move, so that terrain could not be thrown on him."""
        now = self._now
        return all(
            now.side(other).role == "defender" and other.sheltered and not now.goal(other) for other in now.enemies
        )

    @cached_property
    def _hides(self) -> bool:
        return not all(group.ground.fort or self._now.vehicle(group) for group in self._groups)  # 9.5

    @cached_property
    def _pins(self) -> list[tuple[list[float], float]]:
        """For each group with pinned men: what rallying each is worth, and then freeing the group."""
        now, pins = self._now, []
        for group in self._groups:
            men = [now.pin(group, man) for man in pinned(group) if not man.hull]
            men += [now.pin(group, man) / man.rally_needed for man in group.men for _ in range(man.rally_needed)]
            wins = not group.moves and group.sheltered and now.would_win(group, len(men))
            if men:
                pins.append((sorted(men, reverse=True), now.halt(group) + MOST_NEED * wins))
        return pins

    def _rallies(self, points: int, rank: int) -> float:
        gains = [sum(men[:points]) + freed * (points >= len(men)) for men, freed in self._pins]
        gains += [self._weights.later * sum(men[points : 2 * points]) for men, _ in self._pins]
        return _nth(sorted(gains, reverse=True), rank)

    @cached_property
    def _line(self) -> tuple[int, int, int, GroupView | None, int]:
        """Its greatest firepower now, halted and a step later; its best target; and the modifiers against that."""
        now, power, halted, soon, best = self._now, 0, 0, 0, NO_AIM
        for group in self._groups:
            for aim, harm in zip(group.aims, lines(now, group, Placement.of(now, group))[0], strict=False):
                power = max(power, 0 if aim.blocked else aim.firepower)
                halted = max(halted, 0 if aim.blocked else firepower(now, group, aim.range) + len(pinned(group)))
                soon = max(soon, firepower(now, group, min(aim.range + 1, CLOSEST)) + len(pinned(group)))
                best = max(best, (harm, aim), key=lambda each: each[0])
        skill, chosen = now.view.own.doctrine.marksmanship[0], best[1]
        if not chosen:
            return 0, 0, 0, None, 0
        target = now.groups[chosen.target]
        return power - skill, halted - skill, max(soon, power) - skill, target, chosen.modifiers.total

    def _attack(self, strength: int) -> float:
        *_, target, modifiers = self._line
        harm = self._now.forecast(target).harm(strength + modifiers) if target else 0.0
        return self._weights.fire + self._weights.fire_use * min(harm, MOST_NEED)

    @cached_property
    def _shells(self) -> float:
        """What any Fire card is worth to its ordnance."""
        now, weights = self._now, self._weights
        harms = (
            shelling(now, group, target, aim.range, Placement.of(now, target).cover, bool(target.moves))
            for group in self._groups
            if now.pieces(group)
            for aim in group.aims
            for target in [now.groups[aim.target]]
        )
        harm = max(harms, default=0.0) / weights.shells
        return harm and weights.fire + weights.shell_use * min(harm, MOST_NEED)

    def _fire(self, use: Use) -> float:
        power, halted, soon, _, _ = self._line
        shares = (power, 1.0), (halted, self._weights.fire_soon), (soon, self._weights.fire_later)
        share = next((share for enough, share in shares if use.needs <= enough), 0.0)
        return max(share and share * self._attack(use.value), self._shells)

    @cached_property
    def _needs(self) -> tuple[list[float], list[float], list[float]]:
        """What the squad could gain by Movement cards, by terrain and by terrain that scores, the greatest first."""
        now, weights = self._now, self._weights
        paired = 1.0 if now.held("movement") else weights.unpaired
        scoring = any(face.kind in now.prized for card in now.view.hand for face in card.faces)
        moves: list[float] = []
        terrain: tuple[list[float], list[float]] = [], []
        for group in self._groups:
            if group.ground.fort or holds(now.view.own, group):
                continue
            here, ready = Placement.of(now, group), weights.unready if pinned(group) else 1.0
            if group.wire or (group.ground.sideways and not group.moves) or group.ground.two_moves or group.banzai:
                moves.append(weights.clearing * now.delay(group) * ready)
            for prized in (False, True) if now.prized else (False,):
                foot = not now.vehicle(group)
                if group.moves and foot:
                    terrain[prized].append(weights.landing_use * self._landing(group, here, prized))
                gain = self._step(group, here.sheltered(now) if group.moves else here, prized)
                gain *= weights.unready if group.moves else ready
                terrain[prized].append(weights.terrain_use * paired * gain * foot)
                if prized == scoring:
                    moves += gain, gain * (1.0 if now.view.own.mired else weights.later)  # mud takes two cards
        return sorted(moves, reverse=True), sorted(terrain[0], reverse=True), sorted(terrain[1], reverse=True)

    def _step(self, group: GroupView, here: Placement, prized: bool) -> float:
        """What its next move would gain, given the cards for it."""
        now, goal = self._now, self._now.goal(group)
        barred = any(o.spot.letter == here.letter and o.chit + here.chit >= CLOSEST for o in now.enemies)  # 5.7
        way = -1 if (goal and goal.chit < here.chit) or here.chit > CLOSEST else 0 if barred else 1
        ways = (way, 0) if way and now.importance(group) > MINOR and (here.cover > -2 or prized) else (way,)
        going = (here.moved(group, each) for each in ways)
        best = max(via(now, group, each, each.sheltered(now, prized)) for each in going)
        return min(max(best - worth(now, group, here), 0.0), MOST_NEED)

    def _landing(self, group: GroupView, here: Placement, prized: bool) -> float:
        """What a moving group would gain by stopping in cover."""
        now = self._now
        return min(max(worth(now, group, here.sheltered(now, prized)) - worth(now, group, here), 0.0), MOST_NEED)


def _nth(needs: list[float], rank: int) -> float:
    return needs[rank] if rank < len(needs) else 0.0
