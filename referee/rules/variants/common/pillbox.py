"""A side that starts with the Pillbox (23.1 to 23.3)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.model.cards import CARDS
from referee.rules.model.hooks import Special
from referee.rules.model.state import Game, Laid, Man, Side
from referee.rules.movement.man_transfer import MOST_IN_PILLBOX, check_pillbox

LETTER = "B"  # 23.2
CARD = next(number for number, card in CARDS.items() if card.faces[0].kind == "pillbox")


def move_in(game: Game, side: Side, kind: str, rule: str) -> None:
    if (group := side.group(LETTER)) and not group.terrain and CARD in game.deck.discard:
        deck.set_out(game, CARD)
        group.terrain = Laid(CARD, kind)
        game.tell("placed", rule, seat=side.seat, target=group, card=CARD, name=group.ground.name)


@dataclass(frozen=True)
class Pillbox(Special):
    name = "pillbox"
    about = "starts with group B, of at most three men, in the Pillbox."
    set_up_words = "{{ whom.title() }} B starts in the Pillbox: at most three men, with no mortar or secondary weapon."

    def room(self, letter: str, seat: int) -> int | None:
        return MOST_IN_PILLBOX if (seat, letter) == (self.seat, LETTER) else None

    def forbid_line_up(self, side: Side, groups: Mapping[str, list[Man]], laden: Iterable[Man]) -> None:
        if side.seat == self.seat:
            check_pillbox(groups[LETTER], [man for man in laden if man in groups[LETTER]])

    def deployed(self, game: Game) -> None:
        move_in(game, self.side(game), "pillbox", "23.2")  # 23.1
