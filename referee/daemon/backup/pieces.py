"""A piece of a record as a mail. The provider sees only its label, which names nobody, and its size.

The body is `nonce | AES-256-GCM ciphertext`, with the label authenticated. So a piece cannot be changed, and cannot be
given another place in the chain.
"""

import re
import secrets
import tempfile
import weakref
from base64 import encodebytes
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from datetime import UTC, datetime
from email import message_from_bytes
from email.utils import format_datetime
from pathlib import Path
from typing import IO, Self

from cryptography.exceptions import InvalidTag

from referee.daemon.backup.recovery_key import RecoveryKey
from referee.mail.parse.headers import Headers
from referee.store.files import StoreError
from referee.store.keys import RootKeys

FORMAT = 1
PIECE_BYTES = 2_000_000  # under 3 MB as a mail
SNAPSHOT = "none"  # in place of the previous record
HEADER = "X-Referee-Backup"
_TYPE = "application/octet-stream"
_NONCE_SIZE = 12
_LABEL = re.compile(r"(\d{1,4}) (\w+) (\d{1,12}) (\w+) (\d{1,15}) (\w+) (\w+) (\d{1,6}) (\d{1,6})", re.ASCII)


@dataclass(frozen=True)
class PieceLabel:
    address: str  # a hash of the referee's, since referees with different addresses may share a mailbox
    began: int  # when it was set up, in seconds since 1970
    key: str  # the recovery key's id
    number: int  # of the record; they rise, with gaps
    record: str  # a random id
    previous: str
    part: int = 1
    parts: int = 1

    def text(self) -> str:
        return " ".join(map(str, [FORMAT, *astuple(self)]))

    @classmethod
    def read(cls, header: bytes, key: RecoveryKey) -> Self | None:
        """None for any other mail."""
        headers = Headers(header)
        found = _LABEL.match(" ".join(headers.get(HEADER.lower()).split()))
        if not found:
            return None
        version, address, began, key_id, number, record, previous, part, parts = found.groups()
        if key_id != key.id and any(name in headers for name in ("received", "return-path", "delivered-to")):
            return None  # some providers file a stranger's mail into any folder that its +tag names
        if key_id == key.id and int(version) > FORMAT:
            raise StoreError("The mailbox's copy was written by a newer release. Upgrade Referee.")
        return cls(address, int(began), key_id, int(number), record, previous, int(part), int(parts))


class CutRecord:
    """A record's bytes, cut into the contents of its pieces as they are written.

    All but the last wait, sealed, in a temporary file in `folder`. So a snapshot of any size takes little memory.
    """

    def __init__(self, folder: Path, keys: RootKeys) -> None:
        self._folder, self._keys = folder, keys
        self._file: IO[bytes] | None = None
        self._sizes: list[int] = []  # of those in the file
        self._last = bytearray()

    def write(self, data: bytes) -> None:
        self._last += data
        while len(self._last) > PIECE_BYTES:
            if not self._file:
                self._file = tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115
                weakref.finalize(self, self._file.close)
            sealed = self._keys.seal(bytes(self._last[:PIECE_BYTES]), "piece", len(self._sizes))
            self._sizes.append(self._file.write(sealed))
            del self._last[:PIECE_BYTES]

    def __len__(self) -> int:
        return len(self._sizes) + bool(self._last)

    def __iter__(self) -> Iterator[bytes]:
        if self._file:
            self._file.seek(0)
            for number, size in enumerate(self._sizes):
                yield self._keys.open(self._file.read(size), "piece", number)
        yield bytes(self._last)


def write(record: CutRecord, first: PieceLabel, key: RecoveryKey) -> Iterator[tuple[PieceLabel, bytes]]:
    for part, content in enumerate(record, 1):
        label, nonce = replace(first, part=part, parts=len(record)), secrets.token_bytes(_NONCE_SIZE)
        sealed = nonce + key.cipher.encrypt(nonce, content, label.text().encode())
        head = (
            "From: Referee <backup@referee.invalid>\n"
            f"Subject: Referee backup {label.number}, part {part} of {label.parts}. Do not delete\n"
            f"Date: {format_datetime(datetime.now(UTC))}\n"
            f"Message-ID: <{label.record}.{part}@referee.invalid>\n"
            "X-Referee-Status: info\n"
            f"{HEADER}: {label.text()}\n"
            f"MIME-Version: 1.0\nContent-Type: {_TYPE}\nContent-Transfer-Encoding: base64\n\n"
        )
        yield label, (head.encode() + encodebytes(sealed)).replace(b"\n", b"\r\n")


def read(mail: bytes, label: PieceLabel, key: RecoveryKey) -> bytes | None:
    """None if it has been changed. A provider may wrap the body in further MIME parts."""
    bodies = (part.get_payload(decode=True) for part in message_from_bytes(mail).walk())
    for sealed in (body for body in bodies if isinstance(body, bytes) and len(body) > _NONCE_SIZE):
        try:
            return key.cipher.decrypt(sealed[:_NONCE_SIZE], sealed[_NONCE_SIZE:], label.text().encode())
        except InvalidTag:
            continue
    return None
