"""Bytes as text, the way editors, spreadsheets and mail programs save it."""

import re

import webencodings
from bs4.dammit import UnicodeDammit

_LIKE_ASCII = str.maketrans("\u0130\u0131\u017f", "Iis")
_OTHER_CHARSETS = re.compile(r"(?i)(?:cp|ibm|utf)-?\d{1,4}")  # that mail has and the web has not
_STRAIGHT = str.maketrans("“”„‘’\xa0\u202f", '"""\'\'  ', "\u200b\ufeff")
_TOML_TEXT = re.compile(
    r'''(?P<kept>"""(?:[^\\]|\\.)*?"{3,5}|'{3}.*?'{3,5}|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|#[^\n]*+)'''
    r"""|[“”„"](?P<double>[^“”"\n]*+)[“”"]|[‘’'](?P<single>[^\n]*?)[‘’'](?!\w)|[^\x00-\x7f]""",
    re.DOTALL,
)


def decode(data: bytes, charset: str = "") -> str:
    """Read text by its byte-order mark or its named charset, or else as UTF-8 or Western European."""
    named = webencodings.lookup(charset)
    codec = named.codec_info.name if named else charset if _OTHER_CHARSETS.fullmatch(charset) else "utf-8"
    first = "utf-8" if codec == "cp1252" else codec  # programs give the Western European names to UTF-8 too
    return (data and UnicodeDammit(data, user_encodings=[first, "utf-8", "cp1252", "latin-1"]).unicode_markup) or ""


def straighten(text: str) -> str:
    """Replace a word processor's curly quotes and no-break spaces with plain ones."""
    return text.translate(_STRAIGHT)


def decode_toml(data: bytes) -> str:
    """Read a TOML file, straightening what stands outside its strings and comments."""

    def mend(found: re.Match[str]) -> str:
        if found["double"] is not None:
            return f'"{found["double"]}"'
        return found["kept"] or (straighten(found[0]) if found["single"] is None else f"'{found['single']}'")

    return _TOML_TEXT.sub(mend, re.sub(r"\r\n?", "\n", decode(data)))


def with_plain_i(text: str) -> str:
    """Without the two Turkish i's and the long s, which a pattern that ignores case matches and `lower` keeps."""
    return text.translate(_LIKE_ASCII)
