"""Don Hawthorne's changes to the Italians and the French."""

from dataclasses import dataclass

from referee.rules.men.events import HeroEvent
from referee.rules.model.doctrine import Doctrine, doctrine
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import Special, at, on
from referee.rules.model.state import Game
from referee.rules.model.terrain_types import NONE
from referee.rules.sequence.setup import recruit, waiting_men
from referee.rules.variants.campaign.battle_result import Debriefing

ITALIANS, FRENCH = "Hope for the Italians", "The Deadly French"
# By the card that a scenario lists, the one that takes its place. Both nations number their leaders alike.
REGULAR_LEADERS, SECOND_LINE_LEADERS = {1: 21}, {21: 1, 2: 22}


@dataclass(frozen=True)
class OtherLeaders(Special):
    """A force that was bought, or that comes from a roster, keeps the leaders that it has."""

    name = "other leaders"
    holds = ""

    @at(Stage.BEFORE_SET_UP)
    def change_leaders(self, game: Game) -> None:
        side = self.side(game)
        if game.terms.armies[side.seat].force.bought or game.specials.of(Debriefing):
            return
        swaps = SECOND_LINE_LEADERS if side.troops == "second line" else REGULAR_LEADERS
        held = {man.number for man in waiting_men(side)}
        printed = doctrine(game.terms.figures, side.nation, side.troops, side.enemies)
        for party in side.muster, *side.reserves:
            for index, man in enumerate(party.men):
                if (number := swaps.get(man.number)) and number not in held:
                    card = game.data.roster[side.nation][number]
                    party.men[index] = new = recruit(game, side.seat, number, card, card.name)
                    new.panic += printed.panic[0]  # 50.42, as the others have it
                    if side.troops == "partisan":
                        new.panic, new.leads = new.panic - 1, man.leads  # 37.1


@dataclass(frozen=True)
class HopeForTheItalians(OtherLeaders):
    name = "hope for the italians"

    def modify_doctrine(self, doctrine: Doctrine) -> Doctrine:
        faces_russians = bool(doctrine.panic[0])  # 50.42
        breaks = doctrine.breaks if faces_russians else ("reach", 50, f"{ITALIANS} 3")
        return doctrine.but(marksmanship=NONE, breaks=breaks, panic=NONE, heroes_end_surrender=f"{ITALIANS} 4")

    @at(Stage.BEFORE_SET_UP)
    def restore_panic(self, game: Game) -> None:
        side = self.side(game)
        raised = doctrine(game.terms.figures, side.nation, side.troops, side.enemies).panic[0]
        for man in waiting_men(side):
            man.panic -= 0 if man.machine else raised

    @on(HeroEvent)
    def end_surrender(self, game: Game, event: HeroEvent) -> None:
        if event.group.seat == self.seat and (group := self.side(game).group(event.group.letter)):
            group.surrendered = False


@dataclass(frozen=True)
class DeadlyFrench(OtherLeaders):
    name = "deadly french"

    def modify_doctrine(self, doctrine: Doctrine) -> Doctrine:
        marks = (("american",), f"{FRENCH} 3") if doctrine.marks[0] else doctrine.marks  # 39.7b
        radio = (("american",),) if doctrine.split_radios else doctrine.radio
        return doctrine.but(hand=(5, f"{FRENCH} 2"), marks=marks, radio=radio)
