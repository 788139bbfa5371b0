"""A mail's tree of parts, from the standard parser, which is stopped at the first limit passed."""

from collections import Counter
from email.message import Message
from email.parser import BytesParser
from functools import cached_property
from typing import Any, cast

from bs4.dammit import EncodingDetector

from referee import limits
from referee.mail.parse.headers import Headers, Unfolded, keyword
from referee.text_files import decode


class MimePart(Message):
    def __init__(self, policy: Any = None) -> None:
        super().__init__(policy)
        self.depth = 0
        self.totals = Counter(parts=1)  # shared by all parts of one mail

    def attach(self, payload: Any) -> None:
        payload.depth, payload.totals = self.depth + 1, self.totals
        self.totals["parts"] += 1
        limits.check(payload.depth, limits.MAX_DEPTH, "levels of parts within parts")
        limits.check(self.totals["parts"], limits.MAX_PARTS, "parts")
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        self.totals["headers"] += len(name) + len(value) + 2
        limits.check(self.totals["headers"], limits.MAX_HEADER_BYTES, "bytes of headers")
        super().set_raw(name, value)

    def get_content_type(self) -> str:
        """An attached mail stays whole: nothing in it is the sender's new text."""
        kind = keyword(super().get_content_type())
        return "application/octet-stream" if kind.startswith("message/") else kind

    @property
    def children(self) -> list["MimePart"]:
        return cast(list[MimePart], self.get_payload()) if self.is_multipart() else []

    @property
    def attached(self) -> bool:
        return self.depth > 0 and self.get_content_disposition() == "attachment"

    @cached_property
    def content(self) -> bytes:
        return cast(bytes, self.get_payload(decode=True) or b"")

    def leaves(self) -> list["MimePart"]:
        return [part for part in self.walk() if not part.is_multipart()]

    def has(self, parameter: str, value: str) -> bool:
        return str(self.get_param(parameter)).lower() == value

    def decoded(self, content: bytes) -> str:
        charset = self.get_content_charset()
        if not charset and self.get_content_type() == "text/html":
            charset = EncodingDetector.find_declared_encoding(content[:2048], is_html=True)
        return decode(content, charset or "")


def as_received(raw: bytes) -> bytes:
    """Undo what saving a mail may do: a byte-order mark, or an old Mac's line ends."""
    raw = raw.removeprefix(b"\xef\xbb\xbf")
    return raw if b"\n" in raw else raw.replace(b"\r", b"\n")


def parse(raw: bytes) -> MimePart:
    limits.check(len(raw), limits.MAX_BYTES, "bytes")
    limits.check(Headers(raw).end, limits.MAX_HEADER_BYTES, "bytes of headers")
    limits.check(raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n"), limits.MAX_RAW_LINES, "lines in all")
    mail = cast(MimePart, BytesParser(MimePart, policy=Unfolded()).parsebytes(raw))
    if any(part.get_content_maintype() == "multipart" for part in mail.leaves()):
        raise limits.UnreadableMail("Your mail arrived with its parts damaged. Send it again.")
    return mail
