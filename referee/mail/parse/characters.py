"""Text in the characters that a typewriter has."""

import re
import unicodedata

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
_NOT_LETTERS = re.compile(r"[\W_]+")
_PILE_OF_ACCENTS = re.compile(r"[^\w\x00-\x7f]{200}")


def plain(text: str) -> str:
    """With ordinary spaces, quotes, dashes and line ends, and nothing invisible or unencodable."""
    text = _ODD.sub(lambda odd: _PLAIN.get(odd[0], ""), text.replace("\r\n", "\n"))
    if text.isascii() or _PILE_OF_ACCENTS.search(text):  # sorting such a pile takes quadratic time
        return text
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    return " ".join(plain(text).split())


def letters_of(text: str) -> str:
    """Its letters and digits alone, which survive any rewrapping."""
    return _NOT_LETTERS.sub("", text)
