"""The defender's first terrain and trenches (Nagel 49.29)."""

from dataclasses import dataclass, field
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.cardplay.events import RemovedEvent
from referee.rules.cardplay.hand import face_name, terrain_kind
from referee.rules.model.cards import Card
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Procedure
from referee.rules.model.state import Game, Group, Laid, Side
from referee.rules.model.terrain_types import GROUND
from referee.rules.movement.terrain_cards import accept
from referee.rules.sequence.events import PlacedEvent
from referee.rules.variants.campaign.terrain_limits import suits
from referee.rules.variants.nagel.events import NagelTrenchEvent
from referee.rules.vehicles.damage import barred
from referee.stored import key

RULE = "Nagel 49.29"
UNUSED = ("gully", "marsh", "minefield", "pillbox")


@dataclass(slots=True)
class BorrowedTerrain(RuleState):
    """His cards on the table that the scenario would have removed."""

    cards: Annotated[list[int], key("nagel borrowed")] = field(default_factory=list)


def draw_first_terrain(game: Game, side: Side) -> Procedure:
    for group in side.groups:
        if not group.terrain:
            yield from _draw_terrain(game, side, group)
    for group in side.groups:
        if group.infantry and group.ground.digs:
            card = deck.turn_up(game)
            group.entrenched = card.rnc <= 1
            if group.entrenched and card.red:
                group.chit = 1
            game.tell(NagelTrenchEvent(RULE, group=group, drawn=card, done=group.entrenched, chit=group.chit))
    deck.shuffle(game)  # Nagel 49.31


def _draw_terrain(game: Game, side: Side, group: Group) -> Procedure:
    for _ in game.cards:  # house rules may have left none that suits
        if laid := _suitable(game, side, group, card := deck.turn_up(game)):
            deck.set_out(game, card.number)
            name = face_name(game, side, card.faces[0])
            game.tell(PlacedEvent(RULE, seat=side.seat, target=group, card=card.number, name=name))
            if deck.removal(game, card.number):
                game.notes.of(BorrowedTerrain).cards.append(card.number)
            yield from accept(game, group, laid)
            return


def _suitable(game: Game, side: Side, group: Group, card: Card) -> Laid | None:
    printed = card.faces[0].kind
    if printed not in GROUND or printed in (*UNUSED, *side.cower) or not suits(game, group, printed):
        return None
    laid = Laid(card.number, terrain_kind(game, side, printed))
    stuck = GROUND[laid.kind].ford and (group.afv or group.guns)  # they never move, and so would never fire
    return None if laid.kind in UNUSED or stuck or barred(game, group, laid) else laid


def settle_borrowed(game: Game) -> None:
    """Such a card leaves the game when he leaves it, and counts, if the removals have not been made by then."""
    for card in list(game.notes.of(BorrowedTerrain).cards):
        due = deck.removal(game, card)
        if laid := next((g.terrain for g in game.groups() if g.terrain and g.terrain.card == card), None):
            laid.spent = bool(due)
            continue
        game.notes.of(BorrowedTerrain).cards.remove(card)
        if due and card in game.deck.removed:
            game.deck.to_remove[due] -= 1
            game.tell(RemovedEvent(RULE, card=card, what=due, left=game.deck.to_remove[due]))
            game.deck.to_remove = {kind: count for kind, count in game.deck.to_remove.items() if count}
