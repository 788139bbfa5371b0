"""Signed heads, and the stamps that carry heads, keys and commitments in plain-text mail.

A stamp stands in square brackets, and no space or line break in it means anything. So it is found again
however a mail program has rewrapped or quoted it. Anyone can type a stamp into table talk: a head that
was found counts only once ``signed_by`` holds.
"""

import re
import textwrap
from dataclasses import dataclass

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from referee.audit.log.encoding import GAME_ID, message

_WRAPPING = re.compile(r"[\s>|\u00ad\u200b]+")
_HASH = "([0-9a-f]{64})"


@dataclass(frozen=True, slots=True)
class Head:
    """The referee's signed statement that a game's first `count` entries have this hash, and whether it is over."""

    game: str
    count: int
    hash: str
    over: bool
    signature: str

    def signed_by(self, public_key: str) -> bool:
        signed = head_message(self.game, self.count, self.hash, self.over)
        try:
            key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key))
            key.verify(bytes.fromhex(self.signature), signed)
        except (InvalidSignature, ValueError):
            return False
        return True

    def text(self) -> str:
        state = "over" if self.over else "open"
        return _stamp(f"head:{self.game}:{self.count}:{state}", self.hash + self.signature)


def head_message(game: str, count: int, chain_hash: str, over: bool) -> bytes:
    return message("head", game, count, chain_hash, over)


def fingerprint_text(public_key: str) -> str:
    """The key's stamp for mail. It is the whole key, so that mail alone can check a head."""
    return _stamp("key", public_key)


def commitment_text(game: str, commitment: str) -> str:
    return _stamp(f"commitment:{game}", commitment)


def find_heads(mail: str) -> list[Head]:
    found = _find(f"head:({GAME_ID}):([0-9]{{1,15}}):(open|over):{_HASH}([0-9a-f]{{128}})", mail)
    return [Head(game, int(count), hashed, state == "over", sign) for game, count, state, hashed, sign in found]


def find_fingerprints(mail: str) -> list[str]:
    return [key for (key,) in _find(f"key:{_HASH}", mail)]


def find_commitments(mail: str) -> list[tuple[str, str]]:
    """Each game id with its commitment."""
    return [(game, commitment) for game, commitment in _find(f"commitment:({GAME_ID}):{_HASH}", mail)]


def _stamp(title: str, digits: str) -> str:
    return f"[{title}:\n{textwrap.fill(digits, 32)}]"


def _find(pattern: str, mail: str) -> list[tuple[str, ...]]:
    matches = re.finditer(rf"\[{pattern}\]", _WRAPPING.sub("", mail))
    return list(dict.fromkeys(match.groups() for match in matches))
