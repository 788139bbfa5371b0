"""What a side can play the cards in its hand as (2.21, 2.22)."""

from collections.abc import Iterable

from referee.rules.cardplay.deck import removal
from referee.rules.model.cards import RALLY_ALL, Face
from referee.rules.model.hooks import Special
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Game, Side
from referee.rules.model.terrain_types import GROUND


def denied(game: Game, side: Side, card: int, kind: str) -> tuple[str, str] | None:
    """The rule and the reason, if this side may not use a half that bears its symbol."""
    if kind in side.cower or card in side.cower_cards:  # 24.1
        return "2.22", "is a Cower card for you in this game"
    if kind == "sniper" and not side.snipers:
        return "14.4", "is a Cower card now that your sniper has been found"
    if kind in GROUND and removal(game, card) and is_terrain_for(side, kind):
        return "16.1", "is a Cower card until the scenario's removals are made"
    return None


def is_terrain_for(side: Side, kind: str) -> bool:
    """Whether a card of this printed kind is terrain in that side's hand."""
    return kind in GROUND and kind not in side.doctrine.as_movement and kind not in side.doctrine.for_aircraft


def faces(game: Game, side: Side, card: int) -> list[Face]:
    """What it can be played as; nothing, for a Cower card."""
    return [face for kind, face in side.doctrine.faces[card].items() if not denied(game, side, card, kind)]


def held(game: Game, side: Side, kind: str) -> list[int]:
    """The cards in hand that can be played as this kind, lowest number first."""
    usable, cards = side.doctrine.cards_with[kind], []
    for card in side.hand:
        if card in usable and not denied(game, side, card, kind):
            cards.append(card)
    cards.sort()
    return cards


def unlike(game: Game, cards: Iterable[int]) -> list[int]:
    """The first of each set of cards that do the same."""
    first: dict[int, int] = {}
    likeness = game.data.likeness
    for card in cards:
        first.setdefault(likeness[card], card)
    return list(first.values())


def holding(side: Side, *cards: int) -> None:
    for card in cards:
        if card not in side.hand:
            raise Illegal("3.5", f"card #{card} is not in your hand")
    if len(cards) > 1 and len(set(cards)) != len(cards):
        raise Illegal("2.21", "one card cannot be played twice")


def need(game: Game, side: Side, card: int, kind: str) -> Face:
    holding(side, card)
    face = side.doctrine.faces[card].get(kind)
    if face is None:
        if any(printed.kind == kind for printed in game.cards[card].faces):
            raise Illegal(side.doctrine.marks[1], f"your troops cannot use #{card} as {kind.title()}")
        raise Illegal("2.2", f"#{card} is not a {kind.title()} card")
    if refusal := denied(game, side, card, kind):
        raise Illegal(refusal[0], f"{face_name(game, side, face)} {refusal[1]}")
    return face


def terrain_kind(game: Game, side: Side, printed: str) -> str:
    """What a printed terrain card stands for, in this side's hand."""
    kind = printed
    for special in game.specials.of(Special):
        if special.binds(side.seat):
            kind = special.terrain.get(printed, kind)
    return kind


def face_name(game: Game, side: Side, face: Face) -> str:
    if face.kind in GROUND:
        ground = GROUND[terrain_kind(game, side, face.kind)]
        return f"{ground.name} -{ground.times(face.value)}" if ground.printed else ground.name
    if face.kind == "rally" and face.value == RALLY_ALL:
        return "Rally All"
    if face.kind == "concealed":
        return f"Concealed -{face.value}"
    if face.flank or face.ford:
        return "Flank" if face.flank else "Ford"
    return f"{face.kind.title()} {face.value}" if face.value else face.kind.title()


def card_name(game: Game, side: Side, card: int) -> str:
    """As the report prints it: the halves that bear this side's symbol, else all that are printed."""
    shown = side.doctrine.faces[card].values() or game.cards[card].faces
    return " / ".join(face_name(game, side, face) for face in shown)
