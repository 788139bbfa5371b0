"""Italian surrender (50.41)."""

from dataclasses import dataclass

from referee.rules.combat.infiltration import round_up
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import GroupAttacked, TurnEnds
from referee.rules.model.hooks import Special, check_action, on
from referee.rules.model.questions import Illegal, Procedure
from referee.rules.model.state import Game, Group, Side
from referee.rules.movement.man_transfer import Receive
from referee.rules.movement.ranges import infiltrators
from referee.rules.sequence.action import Action
from referee.rules.variants.nations.events import DefiantEvent, SurrendersEvent


@dataclass(frozen=True)
class Surrender(Special):
    name = "surrender"
    holds = ""

    @on(TurnEnds)
    def surrender_pinned_groups(self, game: Game, turn: TurnEnds) -> Procedure:
        side = turn.side
        if side.doctrine.surrenders and not side.defiant and game.value(Value.SURRENDER, 1, side.seat):
            for group in side.groups:
                if group.men and group.men == group.infantry and not group.unpinned and not group.surrendered:
                    group.surrendered = True
                    game.tell(SurrendersEvent("50.41", group=group))
                    for captors, man in infiltrators(game, group)[:1]:
                        yield from round_up(game, captors, man, group)

    @check_action(Action)
    def refuse_actions(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if group.surrendered and not isinstance(action, Receive):
            raise Illegal("50.41", f"group {group.letter} has surrendered, until it is relieved or attacked")

    @on(GroupAttacked)
    def end_surrender(self, game: Game, attacked: GroupAttacked) -> None:
        target = attacked.group
        if target.surrendered:
            target.surrendered = False
            game.sides[target.seat].defiant = True
            game.tell(DefiantEvent("50.41", group=target))
