"""The referee's keys, kept in the state folder and never in the database.

The root key is permanent: ids, secrets, marks and the signing key derive from it, and so does the
recovery key. The ring's keys encrypt stored data, and can be replaced.

A sealed value is `format | key number | binding | nonce | AES-256-GCM ciphertext`, the first three
authenticated. The binding is a keyed hash of what the value belongs to, such as a game and a seat.
Because the value carries that hash, a new key can be put on it without knowing what it is.
"""

import hmac
import json
import secrets
import struct
from pathlib import Path
from typing import Self

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from referee.store.files import StoreError, private_file

Label = str | int | bytes

KEY_FILE = "keys.json"
FORMAT = 1
SEAL_MARK = b"\xf5RS\x01"
_HEADER = struct.Struct(">4sI16s")
_NONCE_SIZE = 12


class SealError(StoreError):
    """A sealed value was altered, moved, or sealed under a key that is not here."""


def _encode(label: Label) -> bytes:
    """Type and length come first, so that no two lists of labels run together alike."""
    if isinstance(label, bytes):
        kind, data = b"b", label
    else:
        kind, data = b"s" if isinstance(label, str) else b"i", str(label).encode()
    return kind + len(data).to_bytes(4) + data


class RootKeys:
    def __init__(self, root: bytes, ring: dict[int, bytes]) -> None:
        self._root = root
        self._keyed = hmac.new(root, digestmod="sha256")  # a copy of it is quicker than a new one
        self._ring = ring
        self._ciphers = {number: AESGCM(key) for number, key in ring.items()}
        self.current = max(ring)

    @classmethod
    def generate(cls) -> Self:
        return cls(secrets.token_bytes(32), {1: secrets.token_bytes(32)})

    @classmethod
    def load(cls, state: Path) -> Self:
        try:
            return cls.parse((state / KEY_FILE).read_bytes())
        except FileNotFoundError:
            raise StoreError(
                f"{state} has no {KEY_FILE}. Run `referee init`, or name the state folder with --state."
            ) from None

    @classmethod
    def parse(cls, data: bytes) -> Self:
        try:
            stored = json.loads(data)
            if stored["format"] > FORMAT:
                raise StoreError(f"{KEY_FILE} was written by a newer release. Upgrade Referee.")
            if stored.keys() - {"format", "root", "ring"}:  # not named: a damaged file may have a key there
                raise StoreError(
                    f"{KEY_FILE} has an entry other than format, root and ring, which this release does not know. "
                    "Use the release that wrote it, or put back the copy from a backup."
                )
            ring = {int(number): bytes.fromhex(key) for number, key in stored["ring"].items()}
            return cls(bytes.fromhex(stored["root"]), ring)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise StoreError(f"{KEY_FILE} is damaged. Put back the copy from a backup.") from None

    def dump(self) -> bytes:
        ring = {number: key.hex() for number, key in self._ring.items()}
        return json.dumps({"format": FORMAT, "root": self._root.hex(), "ring": ring}, indent=2).encode()

    def save(self, state: Path, *, replace: bool = False) -> None:
        with private_file(state / KEY_FILE, replace=replace) as file:
            file.write(self.dump())

    def with_new_key(self) -> Self:
        return type(self)(self._root, {**self._ring, self.current + 1: secrets.token_bytes(32)})

    def without_old_keys(self) -> Self:
        return type(self)(self._root, {self.current: self._ring[self.current]})

    def derive(self, *labels: Label) -> bytes:
        """32 bytes that depend on the root key and the labels alone."""
        keyed = self._keyed.copy()
        keyed.update(b"".join(map(_encode, labels)))
        return keyed.digest()

    def seal(self, plain: bytes, *binding: Label) -> bytes:
        return self._encrypt(plain, self._binding(binding))

    def open(self, blob: bytes, *binding: Label) -> bytes:
        plain, bound = self._decrypt(blob)
        if not hmac.compare_digest(bound, self._binding(binding)):
            raise SealError("A sealed value is not where it belongs: the database has been altered.")
        return plain

    def reseal(self, blob: bytes) -> bytes:
        """The same value and binding under the current key."""
        return self._encrypt(*self._decrypt(blob))

    def unseal(self, blob: bytes) -> tuple[bytes, bytes]:
        """A value's binding and content, for a copy that has its own encryption. `seal_bound` undoes it."""
        plain, bound = self._decrypt(blob)
        return bound, plain

    def seal_bound(self, bound: bytes, plain: bytes) -> bytes:
        return self._encrypt(plain, bound)

    def _binding(self, labels: tuple[Label, ...]) -> bytes:
        return self.derive("seal binding", *labels)[:16]

    def _encrypt(self, plain: bytes, bound: bytes) -> bytes:
        header, nonce = _HEADER.pack(SEAL_MARK, self.current, bound), secrets.token_bytes(_NONCE_SIZE)
        return header + nonce + self._ciphers[self.current].encrypt(nonce, plain, header)

    def _decrypt(self, blob: bytes) -> tuple[bytes, bytes]:
        view, body = memoryview(blob), _HEADER.size + _NONCE_SIZE
        try:
            _, number, bound = _HEADER.unpack_from(view)
            cipher = self._ciphers[number]
            return cipher.decrypt(view[_HEADER.size : body], view[body:], view[: _HEADER.size]), bound
        except (struct.error, KeyError, ValueError, InvalidTag):
            raise SealError(f"A sealed value is damaged, or {KEY_FILE} is not this database's.") from None
