"""A defender who chooses his first hand (Historical Campaign rule E)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.events import DiscardsEvent
from referee.rules.cardplay.hand import faces, holding, terrain_kind, unlike
from referee.rules.combat.attack import printed_cover
from referee.rules.model.cards import RALLY_ALL
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hooks import Special, at, check_order, modify
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Order, Procedure, Question
from referee.rules.model.state import Game, Group, Laid, Number, Side
from referee.rules.model.terrain_types import GROUND
from referee.rules.sequence.setup import Place
from referee.rules.variants.campaign.events import ChoseHandEvent
from referee.stored import key

RULE = "Historical E"
HAND = 5


@dataclass(slots=True)
class ChosenHand(RuleState):
    seat: Annotated[int | None, key("chose hand")] = None  # that has chosen


def best_first(game: Game, side: Side, cards: list[int]) -> list[int]:
    """Among cards of a kind: those that he can use, the highest figure, then the least firepower needed."""

    def rank(card: int) -> tuple[bool, int, int, int]:
        usable = faces(game, side, card)
        face = (usable or game.cards[card].faces)[0]
        value = 99 if face.kind == "rally" and face.value == RALLY_ALL else face.value
        return not usable, -value, face.needs, card

    return sorted(cards, key=rank)


def _cover(game: Game, side: Side, card: int) -> int:
    """Of terrain that a defender would want to fight from; else none."""
    kind = game.cards[card].faces[0].kind
    if kind not in GROUND or not faces(game, side, card):
        return 0
    group = Group(0, side.seat, "A", terrain=Laid(card, terrain_kind(game, side, kind)))
    ground = group.ground
    return 0 if ground.hidden or ground.fort or ground.two_moves or ground.forced else printed_cover(game, group)


@dataclass(frozen=True)
class ChooseHand(Order, key="ChooseHand"):
    cards: Annotated[tuple[int, ...], key("cards")]
    untimely = (RULE, "a hand is chosen only where a scenario allows it, when the referee asks")

    def check(self, game: Game, asked: Question) -> None:
        if len(set(self.cards)) != HAND or len(self.cards) != HAND:
            raise Illegal(RULE, f"name {HAND} different cards, parted by commas")
        for card in self.cards:
            if card not in game.deck.discard:
                raise Illegal(RULE, f"#{card} is not in the deck")

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        """Cover for its groups and cards to fight with; or nothing but those."""
        side = asked.side
        free = best_first(game, side, game.deck.discard)
        shelter = sorted((card for card in free if _cover(game, side, card) < 0), key=lambda c: _cover(game, side, c))
        usable = [(card, face) for card in free for face in faces(game, side, card)[:1]]
        fire = [card for card, face in usable if face.kind == "fire" and face.needs <= 6]
        others = [[card for card, face in usable if face.kind == kind] for kind in ("concealed", "rally", "wire")]
        rest = [*fire[:1], *(cards[0] for cards in others if cards), *fire[1:]]
        for count in min(sum(not group.terrain for group in side.groups), HAND - 1), 0:
            yield cls(tuple([*shelter[:count], *rest][:HAND]))


@dataclass(frozen=True)
class PlaceAside(Order, key="PlaceAside"):
    """Discard terrain face up, in place of laying it on the defender. The hand is refilled when placing ends."""

    card: Annotated[int, key("card")]
    untimely = (RULE, "terrain is put aside only before play, against a defender who chose his hand")

    def check(self, game: Game, asked: Question) -> None:
        holding(asked.side, self.card)
        if game.notes.of(ChosenHand).seat == asked.side.seat:
            raise Illegal(RULE, "only the attacker puts terrain aside")
        if game.cards[self.card].faces[0].kind not in GROUND:
            raise Illegal(RULE, "only terrain may be put aside")

    def play(self, game: Game, side: Side) -> None:
        game.tell(DiscardsEvent(RULE, seat=side.seat, count=1, shown=[self.card]))
        deck.throw_away(game, side, self.card, shown=True)

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        return map(cls, unlike(game, sorted(asked.side.hand)))


@dataclass(frozen=True)
class PreparedDefence(Special):
    name = "prepared defence"
    answer_orders = (ChooseHand,)
    states = (ChosenHand,)
    about = (
        "chooses any five cards as its first hand. The enemy places no terrain on its groups, but may exchange "
        'terrain cards, face up: "place marsh aside".'
    )
    placings = (PlaceAside,)
    personal = ("hand",)
    asks = {
        "hand": "choose any five cards of the deck as your hand, by name or number, parted by commas. A name gets the "
        "best card that it fits. A card that the scenario makes a Cower card stays one. Nobody else sees your choice."
    }
    news = {
        ChoseHandEvent: "@item {{ who(e.seat) }} chose five cards from the deck, and the rest were shuffled"
        " [{{ rule }}]."
    }

    @at(Stage.BEFORE_DEAL)
    def ask_for_hand(self, game: Game) -> Procedure:
        """By now the Pillbox and any other card that the scenario gives out has left the deck."""
        if game.notes.of(ChosenHand).seat is not None:  # a second choice would show what the first had taken
            return
        side = self.side(game)
        deck.gather(game, RULE)
        order: ChooseHand = yield Question("hand", RULE, side, (ChooseHand,))
        game.notes.of(ChosenHand).seat = side.seat
        game.tell(ChoseHandEvent(RULE, seat=side.seat))
        for card in order.cards:
            deck.hand_out(game, side, card, face_down=True)
        deck.shuffle(game)

    @modify(Value.FIRST_DEAL)
    def skip_first_deal(self, game: Game, number: Number) -> None:
        if not game.turn and game.notes.of(ChosenHand).seat == self.seat:
            number.value = 0

    @check_order(Place)
    def refuse_enemy_terrain(self, game: Game, side: Side, order: Place) -> None:
        if order.target.seat == self.seat != side.seat:
            raise Illegal(RULE, 'you place no terrain on the defender, but may exchange it: "place marsh aside"')
