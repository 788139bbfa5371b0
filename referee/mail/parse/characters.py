"""Bytes to text, whatever the label says, and text to the characters that a typewriter has."""

import codecs
import re
import unicodedata
from encodings.aliases import aliases


def _squash(label: str) -> str:
    return re.sub(r"[^a-z0-9]", "", label.lower()).removeprefix("x")


# A fixed table, since Python would look up any name, remember it for ever, and accept "zlib" as a charset.
_CODECS = {
    _squash(label): codec
    for alias, codec in aliases.items()
    for label in (alias, codec)
    if not codec.endswith("_codec") and codec not in ("rot_13", "mbcs")
} | {
    "iso88598i": "iso8859_8",
    "iso88598e": "iso8859_8",
    "windows874": "cp874",
    "cp874": "cp874",
    "koi8u": "koi8_u",
    "windows31j": "cp932",
    "shiftjis": "cp932",
    "iso2022jp": "iso2022_jp_ext",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "ksc56011987": "cp949",
    "euckr": "cp949",
    "unicode": "utf_16",
}
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf_8_sig"),
    (codecs.BOM_UTF32_LE, "utf_32"),
    (codecs.BOM_UTF32_BE, "utf_32"),
    (codecs.BOM_UTF16_LE, "utf_16"),
    (codecs.BOM_UTF16_BE, "utf_16"),
)
_OFTEN_WRONG = ("ascii", "latin_1", "cp1252", "utf_8")
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}

_PLAIN = {
    **dict.fromkeys("\t\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))), " "),
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("‘’‚‛′", "'"),
    **dict.fromkeys("“”„‟″", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **{chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    "…": "...",
}
_UNSEEN = (
    "\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u180e\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufffc"
)
# ESC takes a terminal's colour code with it, and a joiner stays only inside an emoji.
_ODD = re.compile(
    f"[{_UNSEEN}{''.join(_PLAIN)}\u200d](?:(?<=\x1b)\\[[0-9;]*+m)?(?!(?<=\u200d)[\u2600-\u27bf\U0001f000-\U0001faff])"
)
_PILE_OF_ACCENTS = re.compile(r"[^\w\x00-\x7f]{200}")


def decode(data: bytes, label: str = "") -> str:
    """The text, by its byte-order mark, else its label, else as UTF-8 with stray Windows-1252."""
    codec = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "")
    codec = codec or _CODECS.get(_squash(label), "utf_8")
    mislabelled = codec.startswith(("utf_16", "utf_32")) and b"\0" not in data
    if codec in _OFTEN_WRONG or mislabelled:
        return _guess(data)
    try:
        return data.decode(codec, "replace")
    except (LookupError, ValueError, RuntimeError):  # absent on this system, or a codec's own failure
        return _guess(data)


def _guess(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode(errors="surrogateescape").translate(_STRAY_BYTES)


def plain(text: str) -> str:
    """With ordinary spaces, quotes, dashes and line ends, and nothing invisible or unencodable."""
    text = _ODD.sub(lambda odd: _PLAIN.get(odd[0], ""), text.replace("\r\n", "\n"))
    if text.isascii() or _PILE_OF_ACCENTS.search(text):  # sorting such a pile takes quadratic time
        return text
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    return " ".join(plain(text).split())
