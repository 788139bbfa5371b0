"""A mail's header fields, and the addresses, ids and encoded words in them.

The standard library's parsers recurse on nested comments, take quadratic time on parameters, and
differ between Python's releases in which addresses they refuse. These take one pass and never raise.
"""

import binascii
import re
from urllib.parse import unquote

from referee.mail.parse.characters import decode, one_line
from referee.mail.parse.limits import MAX_HEADER_BYTES

_FIELD = re.compile(rb"([!-9;-~]++)[ \t]*+:([^\n]*+(?:\n[ \t][^\n]*+)*+)\n?")
_PREAMBLE = re.compile(rb"(?:\xef\xbb\xbf)?(?:From [^:\n][^\n]{0,300}\n)?")
_GAP = re.compile(rb"\r?\n")
_QUOTED = r'"(?:[^"\\]|\\.)*+"?'
_PARAMETER = re.compile(rf";\s*+([\w*-]++)\s*+=\s*+({_QUOTED}|[^;\s]*+)")
_TOKEN = re.compile(rf'{_QUOTED}|\([^()]*+\)|<[^<>]*+>|[^"(<,;:]++|.')
_WORD = r"=\?([^?\s]{1,40})\?([bqBQ])\?([^?]*+)\?="
_WORDS = re.compile(rf"{_WORD}(?:\s*+{_WORD})*+")
_ADDRESS = re.compile(r"(?!.*=\?)[a-z0-9!#$%&'*+/=?^_`{|}~.-]{1,128}@[a-z0-9][a-z0-9.-]{0,252}")
MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}+>")


class Headers:
    """The fields at the start of a mail or a part. `end` is where its body begins."""

    def __init__(self, raw: bytes, start: int = 0, stop: int | None = None) -> None:
        self._fields: dict[str, list[bytes]] = {}
        stop = len(raw) if stop is None else stop
        limit = min(stop, start + MAX_HEADER_BYTES + 1000)  # far enough past the limit to show it
        preamble = _PREAMBLE.match(raw, start, limit)
        at = preamble.end() if preamble else start
        while field := _FIELD.match(raw, at, limit):
            self._fields.setdefault(field[1].decode().lower(), []).append(field[2])
            at = field.end()
        gap = _GAP.match(raw, at, stop)
        self.end = gap.end() if gap else at

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def all(self, *names: str) -> list[str]:
        """Every such field, unfolded, from the top down."""
        return [" ".join(decode(value).split()) for name in names for value in self._fields.get(name, ())]

    def get(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def keyword(self, name: str) -> str:
        """A field's value without its parameters or comment, in lower case."""
        return re.split(r"[;(\s]", self.get(name), maxsplit=1)[0].strip('"').lower()

    def parameters(self, name: str) -> dict[str, str]:
        found: dict[str, str] = {}
        for key, value in _PARAMETER.findall(self.get(name)):
            text = unquote(value.rpartition("'")[2]) if key.endswith("*") else value
            found.setdefault(key.lower().rstrip("*"), text.strip('"'))
        return found

    def addresses(self, *names: str) -> tuple[str, ...]:
        found = (address for value in self.all(*names) for _, address in _mailboxes(value))
        return tuple(dict.fromkeys(found))

    def author(self) -> tuple[str, str]:
        """The display name and address in From; empty unless there is exactly one address."""
        found = [mailbox for value in self.all("from") for mailbox in _mailboxes(value)]
        return found[0] if len({address for _, address in found}) == 1 else ("", "")

    def ids(self, name: str) -> list[str]:
        value = self.get(name)
        value = words(value) if value.startswith("=?") else value
        found = MESSAGE_ID.findall(value.replace(" ", ""))  # some clients fold a long id
        return found or [bare for bare in [f"<{value}>"] if MESSAGE_ID.fullmatch(bare)]


def is_address(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text.lower())) and text.isascii()


def _mailboxes(value: str) -> list[tuple[str, str]]:
    found = []
    phrase: list[str] = []
    bracketed: list[str] = []
    comment = ""
    for token in [*_TOKEN.findall(value), ","]:
        if token in (",", ";", ":"):
            text = "".join(phrase).strip()
            name = words(text if bracketed else comment)
            found += [(name, address.lower()) for address in bracketed or [text] if is_address(address)]
            phrase, bracketed, comment = [], [], ""
        elif token[0] == "<":
            bracketed.append(token.strip("<> "))
        elif token[0] == "(":
            comment = token[1:-1]
        else:
            phrase.append(re.sub(r'\\(.)|"', r"\1", token) if token[0] == '"' else token)
    return found


def words(value: str) -> str:
    """A field's text on one line, with its encoded words (RFC 2047) decoded."""
    return one_line(_WORDS.sub(_decode_words, value))


def _decode_words(run: re.Match[str]) -> str:
    pieces: list[tuple[str, bytearray]] = []  # joined before decoding: a character may span two words
    for charset, encoding, text in re.findall(_WORD, run[0]):
        if not pieces or pieces[-1][0] != charset:
            pieces.append((charset, bytearray()))
        data = text.encode(errors="replace")
        pieces[-1][1].extend(from_base64(data) if encoding in "bB" else binascii.a2b_qp(data, header=True))
    return "".join(decode(bytes(data), charset.partition("*")[0]) for charset, data in pieces)


def from_base64(data: bytes) -> bytes:
    """As much as can be decoded, however it was cut or padded."""
    try:
        return binascii.a2b_base64(data + b"==")
    except binascii.Error:  # one character too many: make it up to a whole byte, and drop that
        return binascii.a2b_base64(data.replace(b"=", b"") + b"A==")[:-1]
