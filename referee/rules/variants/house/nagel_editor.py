"""Two of Michael Nagel's recommendations: cards in use miss the shuffle, and the set-up is hidden."""

from dataclasses import dataclass

from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import Reshuffle
from referee.rules.model.hooks import Special, modify
from referee.rules.model.state import Game
from referee.rules.variants.house.events import KeptOutEvent


@dataclass(frozen=True)
class InUseStaysOut(Special):
    name = "in use stays out"
    holds = "all"
    about = "Cards played or drawn in an action that is not yet resolved stay out of a reshuffle."
    news = {
        KeptOutEvent: "@detail Still in use, and left out of the shuffle: #{{ e.cards | join(', #') }} [{{ rule }}]"
    }

    @modify(Reshuffle)
    def keep_cards_out(self, game: Game, reshuffle: Reshuffle) -> None:
        if cards := [card for card in dict.fromkeys(game.in_use) if card in game.deck.discard]:
            game.tell(KeptOutEvent("Editor's reshuffle", cards=cards))
            reshuffle.kept_out += cards


@dataclass(frozen=True)
class HiddenDeployment(Special):
    name = "hidden deployment"
    holds = "all"
    sets = {Value.HIDDEN_SET_UP: 1}
    about = "No side sees another's groups until all have set up."
