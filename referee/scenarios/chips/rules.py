"""The abbey, the town below it, and the slope between them. "Chips 4" cites the scenario's fourth rule."""

from dataclasses import dataclass, field
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held
from referee.rules.combat.attack import Attack
from referee.rules.model.cards import NO_CARD
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import Win
from referee.rules.model.hooks import Aim, Special, after_action, at, before_action, check_action, modify
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Choose, Illegal, Procedure, Question, choose, plain
from referee.rules.model.state import Game, Group, Laid, Side
from referee.rules.movement.moves import Move, Swap
from referee.rules.sequence.action import Action
from referee.rules.sequence.events import PlacedEvent
from referee.rules.sequence.victory import broken, finish
from referee.rules.variants.campaign.strongpoints import STRONGPOINT
from referee.rules.variants.common.pillbox import CARD as PILLBOX
from referee.rules.variants.common.starting_terrain import buildings_left, start_in
from referee.rules.variants.conditions.night import lit
from referee.scenarios.chips.events import SecondCardEvent, StartsInTownEvent
from referee.stored import key

TOWN = "buildings without a card"  # a kind of ground
BUILDINGS, TO_CLEAR = 4, 2


@dataclass(slots=True)
class DarkMove(RuleState):
    owing: Annotated[list[str], key("owe a movement card")] = field(default_factory=list)  # letters, during a move


@dataclass(frozen=True)
class Abbey(Special):
    name = "abbey"
    about = """starts in the abbey: three Buildings -3, and the Pillbox card, which is Buildings -4 for any number of
        men. It loses when two of the four are emptied or left, and a card that has been left is a Cower card. Its
        fire is +1, but for the mortar's."""
    aim_words = {
        "hold abbey": """Must keep men in three of the abbey's four Buildings.
            {% if view.turn %}Held now: {{ aim["held"] }}.{% endif %}""",
        "clear abbey": """To win at once: clear two of the abbey's four Buildings.
            {% if view.turn %}Cleared so far: {{ 4 - aim["held"] }}.{% endif %}""",
    }
    set_up_words = """{{ whom.title() }} groups start in three Buildings -3 and the Pillbox card, which is Buildings -4.
        Their fire is +1, but for the mortar's."""
    endings = {"clear abbey": "two of the abbey's Buildings were cleared"}
    asks = {"keep": "one of your groups starts in the Pillbox card, which is Buildings -4. Which?"}
    answers = ("pillbox for [a-ez]",)
    personal = ("keep",)

    @at(Stage.BEFORE_SET_UP)
    def reserve_cards(self, game: Game) -> None:
        for side in game.sides:
            side.cower_cards = (*buildings_left(game, 3)[: BUILDINGS - 1], PILLBOX)

    @at(Stage.AFTER_LINE_UPS)
    def move_in(self, game: Game) -> Procedure:
        side = self.side(game)
        groups = sorted(side.groups, key=lambda group: group.letter != "B")
        keep = yield from choose("keep", "Chips 1", side, {f"pillbox for {each.letter}": each for each in groups})
        deck.set_out(game, PILLBOX)
        keep.terrain = Laid(PILLBOX, STRONGPOINT)
        game.tell(PlacedEvent("Chips 1", seat=side.seat, target=keep, card=PILLBOX, name=keep.ground.name))
        for group, card in zip([each for each in side.groups if each is not keep], side.cower_cards, strict=False):
            deck.set_out(game, card)
            start_in(game, group, card)

    @modify(Attack)
    def fire_downhill(self, game: Game, attack: Attack) -> None:
        if attack.firer.seat == self.seat and attack.kind in ("fire", "ordnance") and not attack.lobbed:
            attack.strength.add("from the heights", 1, "Chips 3")

    @at(Stage.BEFORE_END_CHECK)
    def win_if_all_break(self, game: Game) -> None:
        if all(map(broken, game.sides)) and not self.side(game).resigned:
            finish(game, [self.side(game).seat], "all broken", "Chips")

    def _garrisons(self, game: Game) -> list[Group]:
        side = self.side(game)
        manned = (group for group in side.groups if group.men or group.leaving)
        return [g for g in manned if g.laid and g.laid.card in side.cower_cards and g.laid.kind != "open"]

    def winner(self, game: Game) -> Win | None:
        if len(self._garrisons(game)) > BUILDINGS - TO_CLEAR:
            return None
        return game.rivals(self.side(game).seat)[0].seat, "clear abbey", "Chips"

    def aim(self, game: Game, seat: int) -> Aim:
        garrisons = self._garrisons(game)
        if seat == self.seat:
            return {"kind": "hold abbey", "held": len(garrisons), "hold": " ".join(g.letter for g in garrisons)}
        weakest = sorted(garrisons, key=lambda group: len(group.men))[: len(garrisons) - BUILDINGS + TO_CLEAR]
        return {"kind": "clear abbey", "held": len(garrisons), "kill": " ".join(g.letter for g in weakest)}


@dataclass(frozen=True)
class InTheTown(Special):
    """The deck has only four such cards, so none is used."""

    name = "in the town"
    about = "starts every group in Buildings -2."
    news = {StartsInTownEvent: "@item {{ whose(e.seat).title() }} groups began in Buildings -2 [{{ rule }}]."}

    @at(Stage.AFTER_LINE_UPS)
    def move_in(self, game: Game) -> None:
        side = self.side(game)
        for group in side.groups:
            group.terrain = group.terrain or (None if group.afv else Laid(NO_CARD, TOWN))
        game.tell(StartsInTownEvent("Chips 2", seat=side.seat))


@dataclass(frozen=True)
class SlowOnTheSlope(Special):
    name = "slow on the slope"
    about = "is attacked at a further +1 while it moves."

    @modify(Attack)
    def expose_movers(self, game: Game, attack: Attack) -> None:
        if attack.target.seat == self.seat and attack.target.moves and attack.kind in ("fire", "ordnance", "artillery"):
            attack.strength.add("on the slope", 1, "Chips 4")


@dataclass(frozen=True)
class TwoCardsToMove(Special):
    name = "two cards to move"
    states = (DarkMove,)
    about = "discards a second Movement card with each move, unless a starshell lights the group."
    news = {SecondCardEvent: "@item {{ G(e.group) }} also spent Movement #{{ e.card }} in the dark [{{ rule }}]."}
    asks = {"second card": "a move in the dark costs {{ g(q.group) }} a second Movement card. Which?"}
    answers = (r"spend card \d{1,3}",)

    def _unlit(self, game: Game, side: Side, action: Action) -> list[str]:
        moves = side.seat == self.seat and isinstance(action, Move | Swap)
        return [group.letter for group in action.actors(side) if not lit(game, group)] if moves else []

    @check_action(Action)
    def need_second_card(self, game: Game, side: Side, group: Group, action: Action) -> None:
        unlit = self._unlit(game, side, action)
        if unlit and len({*held(game, self.side(game), "movement")} - {*action.movement_cards()}) < len(unlit):
            raise Illegal("Chips 9", "in the dark each group that moves needs two Movement cards")

    @before_action(Action)
    def note_unlit_groups(self, game: Game, group: Group, action: Action) -> bool:
        if group.seat == self.seat:
            game.notes.of(DarkMove).owing = self._unlit(game, self.side(game), action)
        return True

    @after_action(Action)
    def spend_second_card(self, game: Game, group: Group, action: Action) -> Procedure:
        side, move = self.side(game), game.notes.of(DarkMove)
        while group.seat == self.seat and move.owing and (cards := held(game, side, "movement")):
            mover = side.group(move.owing.pop(0)) or group
            choices = {f"spend card {card}": card for card in sorted(cards, key=lambda card: _uses(game, side, card))}
            # Asked even if he holds only one, so that the question shows nothing of his hand.
            order = yield Question(
                "second card", "Chips 9", side, (Choose,), plain({"group": mover}), choices=[*choices]
            )
            deck.spend(game, side, choices[order.answer])
            game.tell(SecondCardEvent("Chips 9", group=mover, card=choices[order.answer]))


def _uses(game: Game, side: Side, card: int) -> int:
    """How much more it can do than a plain Movement card."""
    faces = side.doctrine.faces[card]
    return len(faces) + faces["movement"].flank + faces["movement"].ford
