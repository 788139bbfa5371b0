"""A mail's header fields, and the addresses, ids and encoded words in them."""

import email.utils
import re
import unicodedata
from email.errors import HeaderParseError
from email.header import decode_header
from email.parser import BytesHeaderParser
from email.policy import Compat32

import idna

from referee.limits import MAX_FIELD, MAX_HEADER_BYTES
from referee.mail.parse.characters import one_line
from referee.text_files import decode

MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}+>")
_GAP = re.compile(rb"(?:^|\n)\r?\n")
_ADDRESS = re.compile(r"(?!.*=\?)[\w!#$%&'*+/=?^`{|}~.-]{1,128}@[a-z0-9][a-z0-9.-]{0,252}")
# Newer releases of Python drop a whole list for one slip in it, unless told otherwise.
_LENIENT = {"strict": False} if hasattr(email.utils, "supports_strict_parsing") else {}


class Unfolded(Compat32):
    """Makes the standard parser give each field as one line of text."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        text = " ".join(decode(value.encode("ascii", "surrogateescape")).split())
        return text[:MAX_FIELD] if name.lower().startswith("content-") else text


class Headers:
    """The fields at the start of a mail. `end` is where its body begins."""

    def __init__(self, raw: bytes) -> None:
        head = raw[: MAX_HEADER_BYTES + 1000]  # far enough past the limit to show it
        head = head[: gap.end()] if (gap := _GAP.search(head)) else head
        self.fields = BytesHeaderParser(policy=Unfolded()).parsebytes(head)
        del self.fields["content-transfer-encoding"]  # so that what is left over comes back as it stands
        self.end = len(head) - len(self.fields.get_payload(decode=True) or b"")

    def __contains__(self, name: str) -> bool:
        return name in self.fields

    def all(self, *names: str) -> list[str]:
        """Every such field, from the top down."""
        return [value for name in names for value in self.fields.get_all(name, [])]

    def get(self, name: str) -> str:
        return self.fields.get(name, "")

    def keyword(self, name: str) -> str:
        return keyword(self.get(name))

    def mailboxes(self, *names: str) -> list[tuple[str, str]]:
        """The display names and addresses in these fields, as written."""
        try:
            return [each for value in self.all(*names) for each in email.utils.getaddresses([value], **_LENIENT)]
        except RecursionError:  # comments nested without end
            return []

    def addresses(self, *names: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (normal_address(each) for _, each in self.mailboxes(*names)))))

    def author(self) -> tuple[str, str]:
        """The display name and address in From; empty unless there is exactly one address."""
        if len(addresses := self.addresses("from")) != 1:
            return "", ""
        names = (name for name, address in self.mailboxes("from") if normal_address(address))
        return words(next(names)), addresses[0]

    def ids(self, name: str) -> list[str]:
        value = self.get(name)
        value = words(value) if value.startswith("=?") else value
        found = MESSAGE_ID.findall(value.replace(" ", ""))  # some clients fold a long id
        return found or [bare for bare in [f"<{value}>"] if MESSAGE_ID.fullmatch(bare)]


def keyword(value: str) -> str:
    """A field's value without its parameters or comment, in lower case."""
    return re.split(r"[;(\s]", value, maxsplit=1)[0].strip('"').lower()


def words(value: str) -> str:
    """A field's text on one line, with its encoded words (RFC 2047) decoded."""
    try:
        pieces = decode_header(value[:MAX_FIELD].replace("\\u", "\\u005cu").replace("\\U", "\\u005cU"))
    except HeaderParseError:
        return one_line(value)
    if isinstance(pieces[0][0], str):
        return one_line(value)
    return one_line(
        "".join(
            decode(data, charset.partition("*")[0]) if charset else data.decode("raw-unicode-escape", "replace")
            for data, charset in pieces
        )
    )


def normal_address(text: str) -> str:
    """An address in the one form that is stored: lower case, with its domain in ASCII. Empty if it is none."""
    name, _, domain = text.rpartition("@")
    normal = unicodedata.normalize("NFC", name.lower())
    if normal.isascii() != name.isascii():  # the Kelvin sign must not pass for a K
        return ""
    try:
        domain = domain.lower() if domain.isascii() else idna.encode(domain, uts46=True).decode()
    except idna.IDNAError:
        return ""
    return address if _ADDRESS.fullmatch(address := f"{normal}@{domain}") else ""


def is_address(text: str) -> bool:
    """Whether it is an address in its stored form, but for capitals."""
    return bool(text) and normal_address(text) == text.lower()
