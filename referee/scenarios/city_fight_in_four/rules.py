"""A second group of reinforcements that comes on beyond the first."""

from dataclasses import dataclass, replace
from typing import ClassVar

from referee.rules.cardplay.hand import need
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hooks import Special, at, check_order, on
from referee.rules.model.questions import Illegal, Question, enemy_group
from referee.rules.model.state import Game, Group, Side, Waiting
from referee.rules.movement import flanking, group_transfer
from referee.rules.movement.ranges import BEYOND_E
from referee.rules.sequence.events import EntersEvent
from referee.rules.sequence.reinforcements import Enter

RULE = "City Fight in Four 1"


@dataclass(frozen=True)
class EnterInTurn(Enter, key="EnterInTurn"):
    usual: ClassVar[bool] = True

    def letter(self, game: Game, waiting: Waiting) -> str:
        return "Z" if group_transfer.claimed(game.sides[game.active], "E") else "E"

    def check(self, game: Game, asked: Question) -> None:
        side = asked.side
        if not (self.flank and group_transfer.claimed(side, "E")):
            super().check(game, asked)
            return
        replace(self, flank=None).check(game, asked)
        if not need(game, side, self.card, "movement").flank:
            raise Illegal("35.3", "reinforcements need a Flank card to flank as they enter")
        flanking.check_flank(game, Group(0, side.seat, "Z", stands_at=BEYOND_E), enemy_group(game, side, self.flank))


@dataclass(frozen=True)
class SecondGroupBeyond(Special):
    name = "second group beyond"
    holds = "all"
    orders = (EnterInTurn,)
    sets = {Value.Z_BEYOND_E: 1}
    about = """Reinforcements enter as group E, or as Z if there is an E. Here Z stands beyond E, and not beside A."""

    @check_order(Enter)
    def refuse_plain_entry(self, game: Game, side: Side, order: Enter) -> None:
        if type(order) is Enter:
            raise Illegal(RULE, "in this scenario reinforcements enter as E, or else as Z")

    @on(EntersEvent)
    def stand_beyond(self, game: Game, event: EntersEvent) -> None:
        if event.group.letter == "Z" and (group := game.sides[event.group.seat].group("Z")):
            group.stands_at = BEYOND_E

    @at(Stage.CLEANUP)
    def follow_transfers(self, game: Game) -> None:
        for side in game.sides:
            for group in (*side.groups, *side.forming):
                group.stands_at = BEYOND_E if group.letter == "Z" else ""

    def remarks(self, game: Game, seat: int) -> list[str]:
        return ["Group Z stands beyond E, and not beside A."] * any(group.letter == "Z" for group in game.groups())
