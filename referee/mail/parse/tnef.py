"""The plain text inside Outlook's winmail.dat (MS-OXTNEF)."""

import struct

from referee.mail.parse.characters import decode
from referee.mail.parse.limits import MAX_LINES, MAX_MARKUP, UnreadableMail

_SIGNATURE = b"\x78\x9f\x3e\x22"
_ATTRIBUTE = struct.Struct("<BHHI")  # level, name, type, length; then the value and a checksum
_BODY, _CODE_PAGE = 0x800C, 0x9007


def is_tnef(content: bytes) -> bool:
    return content.startswith(_SIGNATURE)


def tnef_text(content: bytes) -> str:
    at, charset = len(_SIGNATURE) + 2, ""
    for _ in range(MAX_LINES):
        if at + _ATTRIBUTE.size > len(content):
            break
        _, name, _, length = _ATTRIBUTE.unpack_from(content, at)
        at += _ATTRIBUTE.size
        value = content[at : at + length]
        if name == _CODE_PAGE:
            charset = f"cp{int.from_bytes(value[:4], 'little')}"
        elif name == _BODY and len(value) == length <= MAX_MARKUP:
            return decode(value.rstrip(b"\0"), charset)
        at += length + 2
    raise UnreadableMail(
        "Your text came as Outlook's Rich Text, inside winmail.dat, which the referee cannot read. "
        "Reply again, choosing HTML or Plain Text under Format Text."
    )
