"""The recovery key. It derives from the root key, so every state folder has one, and `rotate-key` leaves it valid."""

import hashlib
import hmac
import re
from base64 import b32decode, b32encode
from typing import Self

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from referee.store.files import StoreError
from referee.store.keys import RootKeys

_SECRET_BYTES, _CHECK_BYTES = 23, 2
_LOOK_ALIKES = str.maketrans("018", "OIB")  # base32 has none of these digits


def _check(secret: bytes) -> bytes:
    return hashlib.sha256(secret).digest()[:_CHECK_BYTES]


class RecoveryKey:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self.cipher = AESGCM(hmac.digest(secret, b"cipher", "sha256"))
        self.id = hmac.digest(secret, b"id", "sha256")[:8].hex()  # tells its pieces from another referee's

    @classmethod
    def of(cls, keys: RootKeys) -> Self:
        return cls(keys.derive("recovery key")[:_SECRET_BYTES])

    @classmethod
    def parse(cls, text: str) -> Self:
        """Case, spaces, dashes and quotes do not matter."""
        letters = re.sub(r"[\W_]", "", text).upper().translate(_LOOK_ALIKES)
        whole = b32decode(letters) if re.fullmatch("[A-Z2-7]{40}", letters) else b""
        if whole[_SECRET_BYTES:] != _check(whole[:_SECRET_BYTES]):
            raise StoreError(
                "That recovery key is wrong: a character is mistyped or missing. It has eight groups of five letters "
                "and digits. Nothing was changed."
            )
        return cls(whole[:_SECRET_BYTES])

    def text(self) -> str:
        return "-".join(re.findall(".{5}", b32encode(self._secret + _check(self._secret)).decode()))
