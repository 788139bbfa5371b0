"""Bytes as text, the way editors, spreadsheets and mail programs save it."""

import re

import webencodings
from bs4.dammit import UnicodeDammit

_STRAIGHT = str.maketrans("“”„‘’\xa0\u202f", '"""\'\'  ', "\u200b\ufeff")
_TOML_TEXT = re.compile(
    r'''(?P<kept>"""(?:[^\\]|\\.)*?"{3,5}|'{3}.*?'{3,5}|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|#[^\n]*+)'''
    r"""|[“”„"](?P<double>[^“”"\n]*+)[“”"]|[‘’'](?P<single>[^\n]*?)[‘’'](?!\w)|[^\x00-\x7f]""",
    re.DOTALL,
)


def decode(data: bytes, charset: str = "") -> str:
    """Read text by its byte-order mark or its named charset, or else as UTF-8 or Western European."""
    named = webencodings.lookup(charset)
    western = not named or named.name == "windows-1252"  # programs give that name to UTF-8 too
    codecs = [*([] if western else [named.codec_info.name]), "utf-8", "windows-1252", "latin-1"]
    return (data and UnicodeDammit(data, user_encodings=codecs).unicode_markup) or ""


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
