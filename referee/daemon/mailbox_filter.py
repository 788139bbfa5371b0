"""Which mail is the referee's, in a mailbox that may also be someone's own. Judged from headers alone."""

from referee.daemon.desk_protocol import DeskProtocol
from referee.daemon.settings import Settings
from referee.mail.parse.headers import Headers
from referee.mail.parse.read import read_envelope


def written_by_referee(header: bytes) -> bool:
    return "x-referee-status" in Headers(header)


def _is_at(address: str, own: str) -> bool:
    """Whether `address` is `own`, with or without a further +tag."""
    name, _, domain = own.partition("@")
    return address == own or (address.startswith(f"{name}+") and address.endswith(f"@{domain}"))


class Ownership:
    def __init__(self, settings: Settings, login: str, desk: DeskProtocol) -> None:
        self._desk = desk
        # Where the host writes from the referee's very address, only the alias and the tokens tell mail apart.
        self._addresses = {settings.address, settings.alias} - {"", settings.host_address}
        own = (settings.address, settings.alias, settings.host_address, login.lower())
        self._account = {f"{a.partition('@')[0].partition('+')[0]}@{a.partition('@')[2]}" for a in own if a}

    def in_inbox(self, header: bytes) -> bool:
        """Our reports to a host who plays from this account are his mail, not ours."""
        letter = read_envelope(header)
        if written_by_referee(header):
            return False
        addressed = letter.recipients + letter.delivered_to
        return any(_is_at(a, own) for a in addressed for own in self._addresses) or self._desk.has_token(letter)

    def in_spam(self, header: bytes) -> bool:
        return not written_by_referee(header) and self._desk.has_token(read_envelope(header))

    def in_sent(self, header: bytes) -> bool:
        """On Gmail the sent copy of a report to the host is the very mail in his inbox, so it stays."""
        letter = read_envelope(header)
        from_here = any(_is_at(letter.sender, own) for own in self._account)
        to_here = any(_is_at(a, own) for a in letter.recipients for own in self._account)
        return written_by_referee(header) and from_here and not to_here
