"""A side that starts with the Pillbox (23.1 to 23.3)."""

from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import ProposedLineUp
from referee.rules.model.hooks import Special, at, check, modify
from referee.rules.model.state import Game, Laid, Number, Side
from referee.rules.movement.man_transfer import MOST_IN_PILLBOX, check_pillbox
from referee.rules.sequence.events import PlacedEvent

LETTER = "B"  # 23.2
CARD = 64


def move_in(game: Game, side: Side, kind: str, rule: str) -> None:
    if (group := side.group(LETTER)) and not group.terrain and CARD in game.deck.discard:
        deck.set_out(game, CARD)
        group.terrain = Laid(CARD, kind)
        game.tell(PlacedEvent(rule, seat=side.seat, target=group, card=CARD, name=group.ground.name))


@dataclass(frozen=True)
class Pillbox(Special):
    name = "pillbox"
    about = "starts with group B, of at most three men, in the Pillbox."
    set_up_words = "{{ whom.title() }} B starts in the Pillbox: at most three men, with no mortar or secondary weapon."

    @modify(Value.SUGGESTED_GROUP_SIZE)
    def suggest_small_garrison(self, game: Game, number: Number) -> None:
        if number.group and number.group.letter == LETTER:
            number.value = min(number.value, MOST_IN_PILLBOX)

    @check(ProposedLineUp)
    def check_garrison(self, game: Game, line_up: ProposedLineUp) -> None:
        if line_up.side.seat == self.seat:
            check_pillbox(line_up.groups[LETTER], [man for man in line_up.laden if man in line_up.groups[LETTER]])

    @at(Stage.AFTER_LINE_UPS)
    def start_inside(self, game: Game) -> None:
        move_in(game, self.side(game), "pillbox", "23.2")  # 23.1
