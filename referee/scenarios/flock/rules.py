"""A night that may end, and a side that must fall back before it does (Getting the Flock Out 1, 4)."""

from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hooks import Aim, Special, at, modify
from referee.rules.model.state import Game, Group, Number, Side
from referee.rules.movement.moves import RETREAT, Move
from referee.rules.variants.common.move_checks import MoveCheck
from referee.rules.variants.common.victory_goals import Objective
from referee.scenarios.flock.events import DawnEvent, SlipAwayEvent


def _denied(game: Game, side: Side) -> tuple[str, ...]:
    """The Cower cards that are the scenario's, and not the night's."""
    return (*game.terms.scenario.cower, *game.terms.scenario.sides[side.seat].cower)


@dataclass(frozen=True)
class Dawn(Special):
    name = "dawn"
    holds = "all"
    about = "As each new deck begins, a red Random Number ends the night."
    news = {
        DawnEvent: "@item.grave The draw for dawn was {{ drawn(e.drawn) }}:"
        " {{ 'DAY BROKE, and the night rules ended' if e.day else 'it stayed dark' }} [{{ rule }}]."
    }

    @at(Stage.NEW_DECK)
    def draw_for_dawn(self, game: Game) -> None:
        if "night" not in game.conditions:
            return
        card = deck.draw(game, number=False)
        game.tell(DawnEvent("Flock Out 1", drawn=card, day=card.red))
        if card.red:
            game.lapse("night")
            for side in game.sides:
                side.cower = [kind for kind in side.cower if kind != "smoke" or kind in _denied(game, side)]  # 38.1
            for group in game.groups():
                group.starshell = 0


@dataclass(frozen=True)
class FallBack(MoveCheck, Objective):
    name = "fall back"
    holds = "side"
    sets = {Value.RETREAT_LIMIT: 0}
    rule = "Flock Out 4"
    about = """wins at once with {{ it.men }} men behind range chit 0, however far off the enemy is. A black Movement
        card will do for that retreat, with a black draw or with a Hero: "A: heroic retreat"."""
    aim_words = """To win at once: {{ aim["men"] }} men behind chit 0. That retreat needs a red Movement card, or a
        black one with a black draw or a Hero ("A: heroic retreat"). Got away: {{ aim["there"] }}."""
    endings = {"fall back": "enough men got away"}
    news = {
        SlipAwayEvent: "@item {{ G(e.group) }} tried to slip away, needing black: {{ drawn(e.drawn) }} [{{ rule }}]."
    }
    men: int

    @modify(Value.RETREAT_NEEDS_RED)
    def allow_black_retreat(self, game: Game, number: Number) -> None:
        if game.active == self.seat:
            number.value = 0

    def due(self, game: Game, group: Group, move: Move) -> bool:
        return group.seat == self.seat and move.way == RETREAT and group.chit <= 0 and not game.cards[move.card].red

    def passes(self, game: Game, group: Group) -> bool:
        card = deck.draw(game)
        game.tell(SlipAwayEvent(self.rule, group=group, drawn=card))
        return not card.red

    def _away(self, side: Side) -> int:
        return sum(len(group.men) + len(group.leaving) for group in side.groups if group.chit < 0)

    def progress(self, game: Game, side: Side) -> Aim:
        return {"men": self.men, "there": self._away(side), "exit": -1}

    def met(self, game: Game, side: Side) -> bool:
        return self._away(side) >= self.men
