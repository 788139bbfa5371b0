"""A mail's tree of parts.

The standard library reads a photo line by line and recurses without limit before anything can be
checked. This finds the boundaries with `bytes.find` and stops at the first limit passed.
"""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from referee.mail.parse import limits
from referee.mail.parse.characters import decode
from referee.mail.parse.headers import Headers, from_base64

_AFTER_BOUNDARY = re.compile(rb"(--)?[ \t\r]{0,200}+(?:\n|\Z)")
_META_CHARSET = re.compile(rb"<meta[^<>]{0,200}?charset=[\"']?([\w-]{1,40})", re.IGNORECASE)


@dataclass(frozen=True)
class MimePart:
    kind: str  # such as text/plain
    parameters: dict[str, str]
    attached: bool
    content: bytes  # with its transfer encoding undone; empty if it has children
    children: tuple["MimePart", ...]

    def leaves(self) -> Iterator["MimePart"]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()

    def text(self) -> str:
        label = self.parameters.get("charset", "")
        if not label and self.kind == "text/html" and (meta := _META_CHARSET.search(self.content, 0, 4096)):
            label = meta[1].decode()
        return decode(self.content, label)


def parse(raw: bytes, headers: Headers) -> MimePart:
    """The parts of a mail. An attached mail stays whole: nothing in it is the sender's new text."""
    limits.check(len(raw), limits.MAX_BYTES, "bytes")
    parts = count(1)
    header_bytes = 0

    def part(headers: Headers, start: int, stop: int, depth: int) -> MimePart:
        nonlocal header_bytes
        header_bytes += headers.end - start
        limits.check(header_bytes, limits.MAX_HEADER_BYTES, "bytes of headers")
        limits.check(depth, limits.MAX_DEPTH, "levels of parts within parts")
        limits.check(next(parts), limits.MAX_PARTS, "parts")
        kind, parameters = headers.keyword("content-type"), headers.parameters("content-type")
        children: tuple[MimePart, ...] = ()
        if kind.startswith("multipart/"):
            spans = _spans(raw, headers.end, stop, parameters.get("boundary", ""))
            children = tuple(part(Headers(raw, a, b), a, b, depth + 1) for a, b in spans)
            if not children:
                raise limits.UnreadableMail("Your mail arrived with its parts damaged. Send it again.")
        content = b"" if children else _undo_encoding(headers, raw[headers.end : stop])
        attached = depth > 0 and headers.keyword("content-disposition") == "attachment"
        return MimePart(kind if "/" in kind else "text/plain", parameters, attached, content, children)

    return part(headers, 0, len(raw), 0)


def _spans(raw: bytes, start: int, stop: int, boundary: str) -> Iterator[tuple[int, int]]:
    """Where each part begins and ends. A missing last boundary is forgiven."""
    mark = b"\n--" + boundary.encode(errors="replace")
    begin, at = None, start - 1
    for seen in count():
        limits.check(seen, limits.MAX_LINES, "lines")
        found = raw.find(mark, at, stop)
        if found < 0:
            break
        at = found + len(mark)
        if after := _AFTER_BOUNDARY.match(raw, at, stop):
            if begin is not None:
                yield begin, max(begin, found - (raw[found - 1 : found] == b"\r"))
            if after[1]:
                return
            begin = after.end()
    if begin is not None:
        yield begin, stop


def _undo_encoding(headers: Headers, body: bytes) -> bytes:
    match headers.keyword("content-transfer-encoding"):
        case "base64":
            return from_base64(body)
        case "quoted-printable":
            if len(body) < limits.MAX_MARKUP and (b"= " in body or b"=\t" in body):
                body = re.sub(rb"=[ \t]++(?=\r?\n)", b"=", body)  # padding that a relay may add
            return binascii.a2b_qp(body)
    return body
