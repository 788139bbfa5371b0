"""A race for one range chit, with help that comes early and on either flank (King of the Biergarten 2 to 4)."""

from dataclasses import dataclass
from typing import ClassVar

from referee.rules.cardplay import deck
from referee.rules.model.cards import ROUT_COLUMN
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import ChitScore, TurnBegins
from referee.rules.model.hooks import Aim, Special, check_order, modify, on
from referee.rules.model.questions import Illegal, Question, enemy_group
from referee.rules.model.state import Game, Number, Side
from referee.rules.model.terrain_types import NONE
from referee.rules.movement import group_transfer
from referee.rules.movement.ranges import apart
from referee.rules.sequence.reinforcements import Enter, EnterAs
from referee.rules.sequence.victory import covered
from referee.scenarios.biergarten.events import EntryDrawnEvent

LEFT_FROM = 8  # in column 0r


@dataclass(frozen=True)
class TheTap(Special):
    name = "the tap"
    holds = "all"
    about = """Men score for their range chit only at chit {{ it.chit }}, halted in terrain that protects them.
        Trenches count, and Wire counts against; infiltrators do not matter."""
    aim_words = """To win on points: only men at chit {{ aim["reach"] }}, halted in protective terrain, score for their
        chit."""
    chit: int

    @modify(ChitScore)
    def limit_scoring_groups(self, game: Game, score: ChitScore) -> None:
        if score.group.chit != self.chit or not covered(game, score.group):
            score.times = NONE

    def aim(self, game: Game, seat: int) -> Aim:
        return {"kind": self.name, "reach": self.chit}


@dataclass(frozen=True)
class EnterByLot(Enter, key="EnterByLot"):
    usual: ClassVar[bool] = True

    def _as(self, letter: str) -> EnterAs:
        """A flank attack that is not possible from that letter lapses."""
        flank = self.flank if self.flank and apart(letter, self.flank.letter) == 1 else None
        return EnterAs(self.card, self.chit, flank, self.cover, self.line, letter)

    def check(self, game: Game, asked: Question) -> None:
        free = [letter for letter in "EZ" if not group_transfer.claimed(asked.side, letter)]
        if not free:
            raise Illegal("Biergarten 4", "you have groups at both E and Z")
        if self.flank:
            enemy_group(game, asked.side, self.flank)
        flanking = [order for order in map(self._as, free) if order.flank == self.flank]
        if not flanking:
            raise Illegal("35.3", "reinforcements flank only a group next to the letter at which they may enter")
        Enter.check(flanking[0], game, asked)

    def play(self, game: Game, side: Side) -> None:
        card = deck.draw(game, number=False)
        position = card.position(ROUT_COLUMN)
        letter = "Z" if position >= LEFT_FROM else "E"
        free = not group_transfer.claimed(side, letter)
        game.tell(
            EntryDrawnEvent("Biergarten 3", seat=side.seat, drawn=card, position=position, letter=letter, free=free)
        )
        if not free:
            side.actions += 1
            deck.spend(game, side, self.card)
        elif not game.stopped:  # 16.3
            self._as(letter).play(game, side)


@dataclass(frozen=True)
class Latecomers(Special):
    name = "latecomers"
    holds = "all"
    orders = (EnterByLot,)
    about = """Reinforcements may enter from their side's turn {{ it.turn }}, whatever the deck. A position draw of 8 to
        10 makes them group Z, and any other E. If that letter is taken, the Movement card is lost.

        If any side has reinforcements, all may shift to Z and E."""
    news = {
        EntryDrawnEvent: "@item {{ who(e.seat) }} drew #{{ e.drawn['card'] }} for the reinforcements, which shows"
        " {{ e.position }} of 10: letter {{ e.letter }}{{ '' if e.free else ', which is taken, so they wait' }}"
        " [{{ rule }}]."
    }
    turn: int

    def _first_turn(self, game: Game) -> int:
        return (self.turn - 1) * len(game.sides) + 1

    @on(TurnBegins)
    def release_reinforcements(self, game: Game, turn: TurnBegins) -> None:
        for waiting in turn.side.reserves if game.turn >= self._first_turn(game) else ():
            waiting.after = 0

    @check_order(Enter)
    def check_entry(self, game: Game, side: Side, order: Enter) -> None:
        if type(order) is Enter:
            raise Illegal("Biergarten 3", "in this scenario a draw says where reinforcements enter")
        if side.reserves and game.turn < self._first_turn(game):
            raise Illegal("Biergarten 2", f"reinforcements enter from turn {self._first_turn(game)} of the game")

    @modify(Value.OUTER_LETTERS)
    def allow_outer_letters(self, game: Game, number: Number) -> None:
        if any(army.force.later for army in game.terms.armies):
            number.value = 1

    def remarks(self, game: Game, seat: int) -> list[str]:
        waiting = any(each.after for side in game.sides for each in side.reserves)
        said = f"Reinforcements need not wait for deck 2: they may enter from turn {self._first_turn(game)}."
        return [said] if waiting else []
