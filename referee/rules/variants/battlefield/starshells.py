"""Night without the squad leader's starshells (38.5)."""

from dataclasses import dataclass
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import CardDrawn
from referee.rules.model.hooks import Special, at, check_order, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Game, Side
from referee.rules.variants.battlefield.events import StrayStarshellEvent
from referee.rules.variants.conditions.night import Starshell
from referee.stored import key

COLUMNS = 10  # of position numbers


@dataclass(frozen=True)
class NoStarshells(Special):
    name = "no starshells"
    holds = "either"
    about = "has no starshells."

    @check_order(Starshell)
    def refuse_starshell(self, game: Game, side: Side, order: Starshell) -> None:
        if self.binds(side.seat):
            raise Illegal("2.4", "in this scenario you have no starshells")


@dataclass(slots=True)
class StarshellsDue(RuleState):
    count: Annotated[int, key("starshells due")] = 0


@dataclass(frozen=True)
class StrayStarshells(NoStarshells):
    name = "stray starshells"
    holds = "all"
    states = (StarshellsDue,)
    about = """Nobody fires starshells. For each Breeze card that is drawn, one bursts after that action, over a group
        of either side that is drawn at random."""
    news = {
        StrayStarshellEvent: "@item.grave A Breeze was drawn, and a STARSHELL burst over {{ g(e.group) }}:"
        " #{{ e.drawn['card'] }} picked it from {{ e.among }} groups [{{ rule }}]."
    }

    @on(CardDrawn)
    def note_breeze(self, game: Game, drawn: CardDrawn) -> None:
        game.notes.of(StarshellsDue).count += drawn.card.breeze and not game.setting_up

    @at(Stage.CLEANUP)
    def burst(self, game: Game) -> None:
        due = game.notes.of(StarshellsDue)
        while due.count and not game.stopped and (groups := game.groups()[:COLUMNS]):
            due.count -= 1
            card = deck.draw(game, number=False)
            group = groups[card.position(len(groups)) - 1]
            group.starshell, group.starshell_at = 2, (group.file, group.chit)  # 38.5
            game.tell(StrayStarshellEvent("38.5", group=group, drawn=card, among=len(groups)))
