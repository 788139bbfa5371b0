"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged


class ShortenedEvent(TypedEvent, kind="game_shortened"):
    """Two more sides are out, and the game lasts a deck less."""

    out: Fact[int] = logged("out")
    decks: Fact[int] = logged("decks")
