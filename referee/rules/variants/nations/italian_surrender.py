"""Italian surrender (50.41)."""

from dataclasses import dataclass

from referee.rules.combat.infiltration import round_up
from referee.rules.model.hooks import Special
from referee.rules.model.questions import Illegal, Procedure
from referee.rules.model.state import Game, Group, Side
from referee.rules.movement.man_transfer import Receive
from referee.rules.movement.ranges import infiltrators
from referee.rules.sequence.action import Action


@dataclass(frozen=True)
class Surrender(Special):
    name = "surrender"
    holds = ""

    def turn_ends(self, game: Game, side: Side) -> Procedure:
        if side.doctrine.surrenders and not side.defiant and game.figure("surrender", 1, side.seat):
            for group in side.groups:
                if group.men and group.men == group.infantry and not group.unpinned and not group.surrendered:
                    group.surrendered = True
                    game.tell("surrenders", "50.41", group=group)
                    for captors, man in infiltrators(game, group)[:1]:
                        yield from round_up(game, captors, man, group)

    def forbid(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if group.surrendered and not isinstance(action, Receive):
            raise Illegal("50.41", f"group {group.letter} has surrendered, until it is relieved or attacked")

    def attacked(self, game: Game, target: Group) -> None:
        if target.surrendered:
            target.surrendered = False
            game.sides[target.seat].defiant = True
            game.tell("defiant", "50.41", group=target)
