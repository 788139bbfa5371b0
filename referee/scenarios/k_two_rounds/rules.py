"""A side that must win twice, against a fresh defence (scenario K)."""

from dataclasses import dataclass, field
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import Aim, Special, at, install
from referee.rules.model.notes import RuleState
from referee.rules.model.state import Game, Side
from referee.rules.sequence.setup import new_side
from referee.rules.sequence.victory import Interrupted, broken, finish
from referee.rules.variants.common.events import SecondRoundEvent
from referee.rules.variants.common.rounds import Rounds
from referee.rules.variants.common.victory_goals import AIM, GOAL, SO_FAR, Goal
from referee.stored import key


@dataclass(slots=True)
class LastingWounds(RuleState):
    men: Annotated[list[int], key("wounded")] = field(default_factory=list)


@dataclass(frozen=True)
class TwiceOver(Goal):
    name = "twice over"
    holds = "side"
    states = (Rounds, LastingWounds)
    about = f"""must win twice, by breaking the enemy or with {GOAL}.
        The survivors of the first round meet a fresh defence."""
    set_up_words = """{% if side.aims[0]["round"] == 2 %}
        This is the second round: {{ whom }} dead stay out, the wounded stay wounded, and the defence is fresh.
        {% else %}
        There are two rounds. If the attacker wins the first, his survivors form up again against a fresh defence,
        with the decks that are left.
        {% endif %}"""
    aim_words = (
        'Round {{ aim["round"] }} of 2. To win {{ "this round" if aim["round"] == 1 else "at once" }}: '
        f"break the defence, or have {AIM}. {SO_FAR}"
    )
    endings = {"twice over": "the second round was won too"}
    news = {
        SecondRoundEvent: """@item.grave {{ who(e.seat) }} won the first round. The table was cleared, and all but
            {{ whose(e.seat) }} dead form up against a fresh defence [{{ rule }}]."""
    }

    def progress(self, game: Game, side: Side) -> Aim:
        return super().progress(game, side) | {"round": game.notes.of(Rounds).number}

    def met(self, game: Game, side: Side) -> bool:
        return game.notes.of(Rounds).number == 2 and super().met(game, side)

    @at(Stage.CLEANUP)
    def note_wounds(self, game: Game) -> None:
        """Wounds are noted as they come, for a man who then routs keeps his (K.3)."""
        wounded = {man.number for _, man in self.side(game).men() if man.wounded}
        lasting = game.notes.of(LastingWounds)
        lasting.men = sorted(wounded.union(lasting.men))

    @at(Stage.BEFORE_END_CHECK)
    def begin_second_round(self, game: Game) -> None:
        own = self.side(game)
        won = self.there(game, own) >= self.men or all(map(broken, game.rivals(own.seat)))
        if game.notes.of(Rounds).number == 2 or broken(own) or not won:
            return
        if game.stopped:
            finish(game, [side.seat for side in game.rivals(own.seat)], *game.stopped)
        game.notes.of(Rounds).number = 2
        game.tell(SecondRoundEvent("2.4", seat=own.seat))
        killed = {loss.number for loss in own.losses if loss.fate == "killed"}
        for side in game.sides:
            deck.clear_side(game, side)
        game.sides = [new_side(game, side.seat) for side in game.sides]
        install(game, game.specials.of(Special))
        to_remove = dict(game.deck.to_remove)
        game.reach(Stage.BEFORE_SET_UP)
        game.deck.to_remove = to_remove  # the sides are fresh, and the deck is not
        for side in game.sides:
            side.wounds_checked = game.deck.number
        own = self.side(game)
        for party in own.muster, *own.reserves:
            party.men = [man for man in party.men if man.number not in killed]
        own.reserves = [party for party in own.reserves if party.men]
        for man in own.muster.men:
            man.wounded = man.number in game.notes.of(LastingWounds).men
        game.phase, game.active = "deploy", game.order[0]
        raise Interrupted
