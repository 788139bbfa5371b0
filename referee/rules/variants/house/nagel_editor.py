"""Two of Michael Nagel's recommendations: cards in use miss the shuffle, and a screen hides the set-up."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.rules.model.hooks import Special
from referee.rules.model.state import Game


@dataclass(frozen=True)
class InUseStaysOut(Special):
    name = "in use stays out"
    holds = "all"
    about = "Cards played or drawn in an action that is not yet resolved stay out of a reshuffle."
    news = {"kept_out": "@detail Still in use, and left out of the shuffle: #{{ e.cards | join(', #') }} [{{ rule }}]"}

    def kept_out(self, game: Game) -> Sequence[int]:
        if cards := [card for card in dict.fromkeys(game.in_use) if card in game.deck.discard]:
            game.tell("kept_out", "Editor's reshuffle", cards=cards)
        return cards


@dataclass(frozen=True)
class HiddenDeployment(Special):
    name = "hidden deployment"
    holds = "all"
    about = "No side sees another's groups until all have set up."

    def lifts(self, game: Game, rule: str) -> bool:
        return rule == "3.2"
