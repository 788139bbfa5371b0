"""Taking back a turn: the card moves that lead from the present position to an earlier one.

The log is never rewritten, so the cards go back by the four usual kinds of move. All that must change place is pooled
in the discard pile, and shared out from there. Every move is face down, and whole hands are moved, so that no count
tells whether a card came round again after a shuffle.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from referee.rules.cardplay.card_count import located_cards
from referee.rules.cardplay.events import CardsMovedEvent, DealEvent, ShuffleEvent
from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.events import Event
from referee.rules.model.state import Game, Side
from referee.rules.sequence.events import TurnEvent
from referee.stored import StoredData, key

UNDO = "undo"  # in place of a rule's number, on every entry that an undo makes


class UndoEvent(TypedEvent, kind="undo"):
    """A seat's turn is taken back, with all that followed it."""

    seat: Fact[int] = logged("seat")
    turn: Fact[int] = logged("turn")


@dataclass
class TurnStart(StoredData):
    """The position in which a turn was about to open."""

    number: Annotated[int, key("number")]
    seat: Annotated[int, key("seat")]
    playing: Annotated[int, key("playing")]  # how many seats were still in the game
    position: Annotated[str, key("position")]  # as JSON, without the terms
    played: Annotated[bool, key("played")] = False  # its seat has given an order in it


def seats_playing(game: Game) -> int:
    return sum(not (side.out or side.resigned) for side in game.sides)


def return_cards(now: Game, then: Game) -> list[Event]:
    """The moves that put every card where `then` has it. Its draw pile is given a new order."""
    events: list[Event] = []

    def move(cards: Iterable[int], source: str, to: str, seat: int | None = None) -> None:
        if cards := sorted(cards):
            events.append(CardsMovedEvent(UNDO, source=source, to=to, count=len(cards), face_down=cards).to_log(seat))

    deck = now.deck
    if deck.shuffles != then.deck.shuffles and (rest := deck.pile[::-1]):  # old discards are in the pile
        dealt = DealEvent(UNDO, shuffle=deck.shuffles, position=deck.drawn, count=len(rest), to="discard", cards=rest)
        events.append(dealt.to_log())
    places = {"table": (_on_table(now), _on_table(then)), "removed": ({*deck.removed}, {*then.deck.removed})}
    for side in now.sides:
        move(_held(side), f"hand:{side.seat}", "discard", side.seat)
    for place, (has, had) in places.items():
        move(has - had, place, "discard")
    for place, (has, had) in places.items():
        move(had - has, "discard", place)
    for side in then.sides:
        move(_held(side), "discard", f"hand:{side.seat}", side.seat)

    # A shuffle takes the whole discard pile, so the true discards wait on the table meanwhile.
    move(then.deck.discard, "discard", "table")
    number, present = deck.shuffles + 1, {*then.deck.pile}
    pile = [card for card in now.shuffler(number) if card in present]
    events.append(ShuffleEvent(UNDO, number=number, size=len(pile), pile=pile).to_log())
    move(then.deck.discard, "table", "discard")
    then.deck.pile, then.deck.shuffles, then.deck.drawn = pile[::-1], number, 0
    return events


def _held(side: Side) -> list[int]:
    return [*side.hand, *(declared.card for declared in side.discarding)]


def _on_table(game: Game) -> set[int]:
    deck = game.deck
    return set(located_cards(game)).difference(deck.pile, deck.discard, deck.removed, *map(_held, game.sides))


def before_turn(events: Sequence[Event], number: int) -> list[Event]:
    """The events that led to the start of that turn, without those that an earlier undo took back."""
    kept: list[Event] = []
    opened: dict[int, int] = {}
    for event in events:
        if turn := TurnEvent.from_log(event):
            if turn.number == number:
                break
            opened[turn.number] = len(kept)
        if undo := UndoEvent.from_log(event):
            del kept[opened[undo.turn] :]
        elif event.rule != UNDO:
            kept.append(event)
    return kept
