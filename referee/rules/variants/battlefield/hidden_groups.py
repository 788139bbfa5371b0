"""Groups whose men the enemy does not see, and which he cannot attack until they are exposed.

`Group.hidden` keeps the men out of every other seat's view. They are laid out before any ruling that must name one of
them, so no event needs a private part. A group that has been laid out in this way is still not exposed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import Annotated, ClassVar, Self

from referee.rules.cardplay.hand import terrain_kind
from referee.rules.combat.events import SniperEvent
from referee.rules.combat.explosives import CallArtillery
from referee.rules.men.events import DroppedEvent, GuardEvent
from referee.rules.men.values import names
from referee.rules.model.event_types import TypedEvent
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import ChitScore, Reach
from referee.rules.model.hooks import Special, at, before_action, check_order, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Order, enemy_group, listed
from referee.rules.model.state import Game, Group, Side, Spot
from referee.rules.model.terrain_types import GROUND, NONE
from referee.rules.movement.fieldworks import Entrench
from referee.rules.movement.ranges import relative_range
from referee.rules.sequence.action import Action
from referee.rules.sequence.setup import Place
from referee.rules.variants.battlefield.events import GroupExposedEvent, GroupShownEvent
from referee.rules.variants.conditions.night import Observe, Starshell, check_can_observe, observe
from referee.rules.vehicles.events import BogEvent
from referee.stored import key

RULE = "2.4"


@dataclass(slots=True)
class LyingLow(RuleState):
    groups: Annotated[list[int], key("shown but not exposed")] = field(default_factory=list)  # by id


def unexposed(game: Game, group: Group) -> bool:
    return bool(group.hidden) or group.id in game.notes.of(LyingLow).groups


def show(game: Game, group: Group) -> None:
    """Lay out a hidden group's men."""
    if group.hidden:
        group.hidden = ""
        game.notes.of(LyingLow).groups.append(group.id)
        game.tell(GroupShownEvent(RULE, group=group, men=names(group.men)))


def expose(game: Game, group: Group) -> None:
    if unexposed(game, group):
        show(game, group)
        game.notes.of(LyingLow).groups.remove(group.id)
        game.tell(GroupExposedEvent(RULE, group=group))


def _harder_by(game: Game, target: Group) -> int | None:
    """How much harder than usual it is to observe this group; None if that cannot expose it."""
    rules = (each for each in game.specials.of(HiddenGroups) if each.binds(target.seat) and unexposed(game, target))
    return next((each.observation for each in rules), None)


@dataclass(frozen=True)
class ObserveHidden(Observe, key="ObserveHidden"):
    """Observing a hidden group, by day or night. It takes the group's action only if it fails."""

    untimely = ("38.2", "that is done only at night or against a hidden group, in your own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        target = enemy_group(game, side, self.target)
        if _harder_by(game, target) is None:
            raise Illegal("38.2", f"observing their {target.letter} would expose nothing")
        check_can_observe(group, target)

    def act(self, game: Game, side: Side, group: Group) -> None:
        target = enemy_group(game, side, self.target)
        if observe(game, group, target, [("hidden", -(_harder_by(game, target) or 0), RULE)]):
            expose(game, target)
            group.acted = False  # 38.2
            side.actions -= 1

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        return (cls(group.letter, target.spot) for target in game.enemies(side.seat) if unexposed(game, target))


@dataclass(frozen=True)
class HiddenGroups(Special):
    name = "hidden groups"
    sets = {Value.SETS_UP_HIDDEN: 1}
    states = (LyingLow,)
    enemy_orders: ClassVar[tuple[type[Order], ...]] = (ObserveHidden,)
    about = """sets up hidden: the enemy sees each group's chit and terrain
        {{- " and its first man" if it.top }}, and nothing more. Only a sniper can attack a group until it is exposed,
        by firing or moving
        {%- if it.observation is not none %}, or by an enemy's "A: observe B", at {{ it.observation }} less than the
        Relative Range{% endif %}
        {%- if it.scouts %}, or when an enemy scout comes to Relative Range {{ it.within }}{% endif %}.

        A sniper's shot, or any action but entrenching and observing, shows a hidden group's men without exposing it.
        While its men are hidden, it scores nothing for its chit and gives no cover to a neighbour."""
    news = {
        GroupShownEvent: "@item {{ G(e.group) }} was seen to be: {{ e.men | join(', ') }} [{{ rule }}].",
        GroupExposedEvent: "@item.grave {{ G(e.group) }} was EXPOSED, and can be attacked [{{ rule }}].",
    }
    top: bool = False
    observation: int | None = None
    scouts: list[int] = field(default_factory=list)  # the enemy's, by card number
    within: int = 4

    def _own(self, game: Game, spot: Spot | None) -> Group | None:
        return self.side(game).group(spot.letter) if spot and spot.seat == self.seat else None

    def _refusal(self, target: Group) -> tuple[str, str]:
        way = ": it must first be observed" if self.observation is not None else ", and cannot be attacked"
        return RULE, f"their {target.letter} is hidden{way}"

    @check_order(Action)
    def refuse_attacks(self, game: Game, side: Side, order: Action) -> None:
        """Before the order's own check, whose reasons depend on who is in the group."""
        spots = (order.target,) if type(order) is Observe else () if isinstance(order, Starshell) else order.targets()
        for spot in spots:
            if (target := self._own(game, spot)) and unexposed(game, target):
                raise Illegal(*self._refusal(target))

    @modify(Reach)
    def block_fire(self, game: Game, reach: Reach) -> None:
        if reach.target.seat == self.seat and unexposed(game, reach.target):
            reach.refusal = self._refusal(reach.target)

    @check_order(Place)
    def refuse_telling_terrain(self, game: Game, side: Side, order: Place) -> None:
        """Terrain that some card of the force could not enter is refused for every hidden group alike."""
        target = self._own(game, order.target)
        if not (target and target.hidden and side.seat != self.seat and order.card in side.hand):
            return
        ground = GROUND.get(terrain_kind(game, side, game.cards[order.card].faces[0].kind))
        machines = any(man.machine for _, man in self.side(game).men())
        if ground and (ground.fort or (machines and (ground.no_vehicle or ground.no_gun or ground.no_dense))):
            raise Illegal(RULE, f"{ground.name} goes on no hidden group, since not every group could be in it")

    @before_action(Action)
    def show_on_action(self, game: Game, group: Group, action: Action) -> bool:
        if group.seat == self.seat and not isinstance(action, Observe | Entrench):
            fires = action.targets() and not isinstance(action, Starshell | CallArtillery)
            for each in action.actors(self.side(game)):
                (expose if fires or action.movement_cards() else show)(game, each)
        return True

    @on(SniperEvent)
    def show_to_sniper(self, game: Game, event: SniperEvent) -> None:
        if group := self._own(game, event.target):
            show(game, group)

    @on(BogEvent, DroppedEvent, GuardEvent)
    def show_once_named(self, game: Game, event: TypedEvent) -> None:
        assert isinstance(event, BogEvent | DroppedEvent | GuardEvent)
        if group := self._own(game, event.group):
            show(game, group)

    @at(Stage.CLEANUP)
    def expose_to_scouts(self, game: Game) -> None:
        side = self.side(game)
        near = [g for g in game.enemies(side.seat) if any(man.number in self.scouts for man in g.men)]
        for group in () if game.setting_up else side.groups:
            if any(relative_range(other, group) >= self.within for other in near):
                expose(game, group)

    @modify(ChitScore)
    def keep_score_secret(self, game: Game, score: ChitScore) -> None:
        if score.group.hidden:
            score.times = NONE

    @at(Stage.GAME_END)
    def show_all(self, game: Game) -> None:
        for group in self.side(game).groups:
            show(game, group)

    def remarks(self, game: Game, seat: int) -> list[str]:
        side = self.side(game)
        hidden = [group for group in side.groups if unexposed(game, group)]
        if not hidden or game.result:
            return []
        said = f"Not yet exposed: {side.nation.title()} {listed(group.letter for group in hidden)}."
        tops = [f"{group.men[0].name} in {group.letter}" for group in hidden if self.top and group.hidden and group.men]
        return [f"{said} On top: {listed(tops)}." if tops else said]

    def hide_secrets(self, game: Game, seat: int) -> None:
        """Deal the hidden men out again by their numbers, nameless and without what their line-up gave them."""
        groups = [group for group in self.side(game).groups if group.hidden and seat != self.seat]
        men = sorted((man for group in groups for man in group.men), key=lambda man: man.number)
        tops = {group: group.men[:1] for group in groups if self.top}
        rest = [man for man in men if [man] not in tops.values()]
        for group in groups:
            group.men, group.entrenched = tops.get(group, []), False
        for group, man in zip(cycle(groups), rest):
            group.men.append(replace(man, name="an unseen man"))
        for man in (man for group in groups for man in group.infantry):
            man.serves = man.secondary = None
