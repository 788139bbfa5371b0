"""One game's signing key, secret and salt key."""

import hmac
import re
from dataclasses import dataclass, field
from functools import cached_property

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from referee.audit.log.encoding import GAME_ID, message
from referee.audit.log.shuffles import secret_commitment


@dataclass(frozen=True)
class GameKeys:
    game: str
    signing_key: bytes = field(repr=False)
    secret: bytes = field(repr=False)  # published at the end, so only the shuffles derive from it
    salt_key: bytes = field(repr=False)

    def __post_init__(self) -> None:
        if not re.fullmatch(GAME_ID, self.game):
            raise ValueError(f"a game id must match {GAME_ID}")
        keys = {self.signing_key, self.secret, self.salt_key}
        if len(keys) != 3 or any(len(key) != 32 for key in keys):
            raise ValueError("the signing key, secret and salt key must be three different 32-byte values")

    @cached_property
    def signer(self) -> Ed25519PrivateKey:
        return Ed25519PrivateKey.from_private_bytes(self.signing_key)

    @property
    def public_key(self) -> str:
        return self.signer.public_key().public_bytes_raw().hex()

    @property
    def commitment(self) -> str:
        return secret_commitment(self.game, self.secret)

    def salt(self, *hidden: object) -> str:
        """128 unguessable bits. They depend on what they hide, so no salt ever serves two values."""
        return hmac.digest(self.salt_key, message("salt", self.game, *hidden), "sha256")[:16].hex()
