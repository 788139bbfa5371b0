"""Deriving each shuffle from the secret and the seeds, and the commitments to them."""

import hashlib
import itertools
from collections.abc import Iterator, Sequence

from referee.audit.log.encoding import digest

CARDS = range(1, 163)


def secret_commitment(game: str, secret: bytes) -> str:
    return digest("secret", game, secret.hex())


def position_commitment(number: int, position: int, card: int, salt: str) -> str:
    return digest("position", number, position, card, salt)


def shuffle(secret: bytes, seeds: Sequence[str], number: int) -> list[int]:
    """All 162 cards, top first, for the game's shuffle of that number. Seeds go in seat order."""
    stream = _stream(bytes.fromhex(digest("shuffle", secret.hex(), list(seeds), number)))
    cards = list(CARDS)
    for last in range(len(cards) - 1, 0, -1):
        choices = last + 1
        fair = 256 - 256 % choices  # bytes from here up would favour the low choices
        while (byte := next(stream)) >= fair:
            pass
        pick = byte % choices
        cards[last], cards[pick] = cards[pick], cards[last]
    return cards


def _stream(key: bytes) -> Iterator[int]:
    for block in itertools.count():
        yield from hashlib.sha256(key + block.to_bytes(4, "big")).digest()
