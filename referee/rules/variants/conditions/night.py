"""Night (38). An order that needs its target in sight tries to observe it first, and keeps its cards if that fails."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.combat.casualties import lose_acquisition
from referee.rules.combat.close_combat import CloseCombat
from referee.rules.combat.ordnance import hits
from referee.rules.corrections import STARSHELL_STAYS
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import FireCards, InfiltrationColumn, ToHit, TurnBegins, TurnEnds, Visibility
from referee.rules.model.hooks import Special, at, before_action, check_action, modify, on
from referee.rules.model.questions import Illegal, enemy_group, member
from referee.rules.model.state import Game, Group, Side, Spot
from referee.rules.model.tally import Tally
from referee.rules.movement.fieldworks import LaySmoke
from referee.rules.movement.moves import RETREAT, Move, allows_retreat
from referee.rules.movement.ranges import CLOSEST, adjacent, facing, out_of_sight, relative_range
from referee.rules.sequence.action import Action
from referee.rules.variants.conditions.events import ObservationEvent, StarshellEndsEvent, StarshellEvent
from referee.rules.vehicles.actions import FireSmoke
from referee.stored import key

BY_DAY = ("38.2", "that is done only at night, in your own turn")


def lit(game: Game, group: Group) -> bool:
    for other in (each for each in game.groups() if each.starshell):
        letter, chit = other.starshell_at or (other.file, other.chit)
        light = Group(0, other.seat, letter, chit=chit)
        if other.seat in game.sides[group.seat].team:
            beside = adjacent(light, group) or (other.starshell_at and facing(light, group))
            if other is group or (beside and chit == group.chit):  # 38.51
                return True
        elif relative_range(light, group) == CLOSEST:  # 38.51
            return True
    return False


def _hang_starshells(game: Game) -> None:
    """Note where each new one is, since it does not move with the group that it lit (38.5)."""
    for group in game.groups() if game.corrected(STARSHELL_STAYS) else ():
        if group.starshell and not group.starshell_at:
            group.starshell_at = group.file, group.chit


def visibility(game: Game, group: Group, target: Group) -> Tally:
    tally = Tally([("Relative Range", relative_range(group, target), "38.3")])
    tally.add("their Movement cards", len(target.moves), "38.3")
    tally.add("a vehicle", int(bool(target.afv) and not target.hidden), "38.3")
    tally.add("buttoned up", -bool(group.afv and group.afv.closed_up), "38.31")
    tally.add("fired on this turn", int(target.shot_on == game.turn), "38.3")
    tally.add("fired last turn", int(0 < target.fired_on == game.sides[target.seat].last_turn), "38.3")
    return game.modify(Visibility(tally)).tally


def observe(game: Game, group: Group, target: Group, extra: Sequence[tuple[str, int, str]] = ()) -> bool:
    tally, card = Tally([*visibility(game, group, target), *extra]), deck.draw(game)
    seen = hits(tally.total, card.rnc)  # 38.3
    game.tell(ObservationEvent("38.3", group=group, target=target, visibility=tally, drawn=card, seen=seen))
    if seen:
        group.observed = target.id  # 38.22
    else:
        for man in group.men:
            lose_acquisition(man)
    return seen


def check_can_observe(group: Group, target: Group) -> None:
    if group.observed not in (None, target.id):
        raise Illegal("38.2", f"group {group.letter} has already observed another group this turn")
    if not group.unpinned:
        raise Illegal("10.1", f"every man in group {group.letter} is pinned")
    if blind := out_of_sight(group, target, any(man.weapon and man.weapon.spec.lobs for man in group.unpinned)):
        raise Illegal("38.2", blind[1])


@dataclass(frozen=True)
class Observe(Action, key="Observe"):
    """It takes the group's action only if it fails (38.2)."""

    target: Annotated[Spot, key("target")]
    untimely = BY_DAY

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        target = enemy_group(game, side, self.target)
        if group.observed is not None or lit(game, target):
            raise Illegal("38.2", f"group {group.letter} has no need to observe, or has already done so")
        check_can_observe(group, target)

    def act(self, game: Game, side: Side, group: Group) -> None:
        if observe(game, group, enemy_group(game, side, self.target)):
            group.acted = False  # 38.2
            side.actions -= 1

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        return (cls(group.letter, target.spot) for target in game.enemies(side.seat))


@dataclass(frozen=True)
class Starshell(Action, key="Starshell"):
    target: Annotated[Spot, key("target")]
    untimely = BY_DAY

    def targets(self) -> tuple[Spot, ...]:
        return (self.target,)

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        target = enemy_group(game, side, self.target)
        if not any(man.leads == "SL" for man in group.unpinned):
            raise Illegal("38.5", "only the squad's own SL, unpinned, fires a starshell")
        if not relative_range(group, target) or lit(game, target):
            raise Illegal("38.5", "a starshell goes on an unlit group at Relative Range 1 to 5")

    def act(self, game: Game, side: Side, group: Group) -> None:
        target = enemy_group(game, side, self.target)
        target.starshell, target.starshell_at = 2, None
        _hang_starshells(game)
        game.tell(StarshellEvent("38.5", group=group, target=target))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        return (cls(group.letter, target.spot) for target in game.enemies(side.seat))


def _unseen(game: Game, group: Group, action: Action) -> list[Group]:
    """The groups that it must observe before this action."""
    side = game.sides[group.seat]
    targets: list[Group | None] = [enemy_group(game, side, spot) for spot in action.targets()]
    if isinstance(action, CloseCombat):
        targets = [game.find(member(side, group, number).infiltrates) for number, _ in action.men]
    elif isinstance(action, Move) and action.way == RETREAT and group.chit <= 0:  # 38.7
        limited = game.value(Value.RETREAT_LIMIT, 1, side.seat)
        near = [other for other in game.enemies(side.seat) if limited and allows_retreat(group, other)]
        near.sort(
            key=lambda o: (
                not lit(game, o),
                o.id != group.observed,
                bool(out_of_sight(group, o)),
                -visibility(game, group, o).total,
            )
        )
        targets = [*near[:1]]
    unlit = [t for t in dict.fromkeys(targets) if t and t.id != group.observed and not lit(game, t)]  # 38.52
    return [target for target in unlit if not game.value(Value.IN_PLAIN_SIGHT, 0, target.seat, target)]


@dataclass(frozen=True)
class Night(Special):
    name = "night"
    holds = ""
    orders = (Observe, Starshell)

    @at(Stage.BEFORE_SET_UP)
    def deny_smoke(self, game: Game) -> None:
        for side in game.sides:
            side.cower.append("smoke")  # 38.1

    @check_action(Action)
    def limit_actions(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if isinstance(action, LaySmoke | FireSmoke):
            raise Illegal("13.26", "there is no Smoke at night")
        unseen = _unseen(game, group, action)
        if len(unseen) > 1:
            raise Illegal("38.2", "at night a group can observe only one enemy group in a turn")
        for target in unseen:
            check_can_observe(group, target)

    @before_action(Action)
    def observe_first(self, game: Game, group: Group, action: Action) -> bool:
        return all(observe(game, group, target) for target in _unseen(game, group, action))  # 38.2

    @modify(FireCards)
    def halve_fire(self, game: Game, cards: FireCards) -> None:
        if not lit(game, cards.target):
            cards.halvings.append(("halved, night", "38.4"))

    @modify(ToHit)
    def lower_to_hit(self, game: Game, to_hit: ToHit) -> None:
        if not lit(game, to_hit.target):
            to_hit.tally.add("night", -1, "38.4")

    @modify(InfiltrationColumn)
    def help_infiltration(self, game: Game, column: InfiltrationColumn) -> None:
        if not lit(game, column.target):  # 38.6
            column.tally.add("night", -3, "20.31")

    @on(TurnBegins)
    def hang_starshells(self, game: Game, turn: TurnBegins) -> None:
        _hang_starshells(game)  # of a game that began under version 1, or of a case's position

    @on(TurnEnds)
    def burn_starshells_down(self, game: Game, turn: TurnEnds) -> None:
        for group in turn.side.groups:
            if group.starshell and turn.side.seat == game.active:
                group.starshell -= 1
                if not group.starshell:
                    game.tell(StarshellEndsEvent("38.5", group=group))
