"""The Derby's clock, its Minefields, and the Paradrop."""

from dataclasses import dataclass

from referee.rules.model.hook_kinds import Value
from referee.rules.model.hooks import Aim, Special, on
from referee.rules.model.questions import Asking
from referee.rules.model.state import Game, Group, Side
from referee.rules.sequence.events import BrokenEvent
from referee.rules.variants.common.victory_goals import AIM, GOAL, SO_FAR, Goal
from referee.scenarios.derby.events import ShortenedEvent
from referee.scenarios.r_paradrop.rules import Drop

RULE = "Demo Derby"


@dataclass(frozen=True)
class ShrinkingTime(Special):
    name = "shrinking time"
    holds = "all"
    about = "The game lasts one deck less for every two players who are out of it."
    news = {
        ShortenedEvent: """@item With {{ e.out }} players out, the game now lasts {{ count(e.decks, "deck") }}
            [{{ rule }}]."""
    }

    @on(BrokenEvent)
    def shorten_game(self, game: Game, event: BrokenEvent) -> None:
        out, scenario = sum(side.out for side in game.sides), game.terms.scenario
        if out % 2 or len(game.sides) - out < 2 or scenario.decks == 1:
            return
        shorter = scenario.model_copy(update={"decks": scenario.decks - 1})
        game.terms = game.terms.model_copy(update={"scenario": shorter})
        game.tell(ShortenedEvent(RULE, out=out, decks=shorter.decks))
        if game.deck.number > shorter.decks:
            game.stopped = game.stopped or ("time", RULE)


@dataclass(frozen=True)
class MinesReturn(Special):
    name = "mines return"
    holds = "all"
    sets = {Value.MINES_RETURN: 1}
    about = "A Minefield that has been used goes to the discard pile, and comes round again."


@dataclass(frozen=True)
class LateGoal(Goal):
    """A goal that does not count until so many decks have been played."""

    name = "late goal"
    about = f"wins with {GOAL}, but not before deck {{{{ it.after }}}} has run out."
    aim_words = (
        '{{ "To win at once" if view.deck > aim["after"] else "To win, once deck %d has run out" % aim["after"] }}: '
        f"{AIM}. {SO_FAR}"
    )
    endings = {"late goal": "the victory conditions were met"}
    after: int = 2

    def met(self, game: Game, side: Side) -> bool:
        return game.deck.number > self.after and super().met(game, side)

    def progress(self, game: Game, side: Side) -> Aim:
        return super().progress(game, side) | {"after": self.after, "reach": min(self.chits)}


@dataclass(frozen=True)
class MassDrop(Drop):
    """Every side lands by parachute, and nobody chooses which group takes a chit."""

    name = "mass drop"
    holds = "all"
    sets = {Value.FEWEST_GROUPS: 4}
    about = "lands by parachute in four groups, with no weapon crewed. Draws give each its letter and range chit."
    set_up_words = """Each side jumps in four groups, with no weapon crewed. Draws then give each group its letter and
        its chit, -1 to 5."""

    def next_to_land(self, game: Game, waiting: list[Group], low: int, high: int) -> Asking[Group]:
        yield from ()
        return waiting[0]
