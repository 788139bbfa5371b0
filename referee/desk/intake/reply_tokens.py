"""The unguessable tokens by which a reply is known. The manual calls them marks.

A seat's token is its game's id, the seat, how often the token has been renewed, and 80 bits of a keyed hash of
those. So the headers alone show whether it is true. Mail outside a game has a personal token: a ticket in
place of the game, and a hash that also covers the address, so that it proves nobody else. A report's
number follows the token in its reply address and Message-ID.
"""

import hmac
import re
from collections.abc import Iterator
from dataclasses import dataclass

from referee.mail.message import Letter
from referee.store.keys import RootKeys

DIGITS = "abcdefghijkmnpqrstuvwxyz23456789"  # no l, o, 0 or 1, and one case, since servers fold it
PERSONAL = len(DIGITS) - 1  # in place of a seat
MOST_RENEWALS = len(DIGITS) ** 2 - 1
_MOST_TICKETS = 3
_ONE = f"[{DIGITS}]"
_TOKEN = re.compile(rf"({_ONE}{{6}})-({_ONE})({_ONE}{{2}})({_ONE}{{16}})(?:-([0-9]{{1,9}}))?")


@dataclass(frozen=True)
class ReplyToken:
    game: str  # or the ticket
    seat: int
    renewals: int = 0
    report: int = 0  # the last for which a reply counts; 0 if the mail does not show it

    @property
    def personal(self) -> bool:
        return self.seat == PERSONAL

    def secret(self, keys: RootKeys, address: str = "") -> str:
        return spell(keys.derive("mark", self.game, self.seat, self.renewals, address if self.personal else ""), 16)

    def text(self, keys: RootKeys, address: str = "") -> str:
        high, low = divmod(self.renewals, len(DIGITS))
        return f"{self.game}-{DIGITS[self.seat]}{DIGITS[high]}{DIGITS[low]}{self.secret(keys, address)}"


def spell(key: bytes, length: int = 6) -> str:
    return "".join(DIGITS[byte % len(DIGITS)] for byte in key[:length])


def _shaped(text: str) -> list[re.Match[str]]:
    """All that looks like a token, last first: in a subject, ours follows the players' names."""
    return list(_TOKEN.finditer("".join(text.lower().split())))[::-1]


def _token(found: re.Match[str], numbered: bool) -> ReplyToken:
    game, seat, renewed, _, report = found.groups()
    renewals = DIGITS.index(renewed[0]) * len(DIGITS) + DIGITS.index(renewed[1])
    return ReplyToken(game, DIGITS.index(seat), renewals, int(report or 0) if numbered else 0)


def named_tokens(text: str) -> list[ReplyToken]:
    """The tokens in a text, unchecked: for a player, who has no key to check them with."""
    return [_token(found, numbered=True) for found in _shaped(text)]


def tokens_in(text: str, keys: RootKeys, address: str, *, numbered: bool = False) -> Iterator[ReplyToken]:
    for found in _shaped(text):
        token = _token(found, numbered)
        if hmac.compare_digest(token.secret(keys, address), found[4]):
            yield token


def _places(letter: Letter) -> Iterator[tuple[str, bool]]:
    """Where a token may be, the most telling first, and whether its number is that of the mail he answers."""
    for text in (*letter.replies_to[:1], *letter.recipients, *letter.delivered_to):
        yield text, True
    yield letter.subject, not letter.replies_to  # only a mailto link puts a number there
    for text in letter.replies_to[1:]:
        yield text, False


def find_token(letter: Letter, keys: RootKeys) -> ReplyToken | None:
    found = (token for text, own in _places(letter) for token in tokens_in(text, keys, letter.sender, numbered=own))
    return next(found, None)


def answers_ours(letter: Letter) -> bool:
    """Whether it has anything like a token, be it true or not."""
    return any(_shaped(text) for text, _ in _places(letter))


def tickets_named(letter: Letter) -> list[str]:
    """The first few tickets of personal tokens in a mail, be they true or not."""
    tickets = (token.game for text, _ in _places(letter) for token in named_tokens(text) if token.personal)
    return list(dict.fromkeys(tickets))[:_MOST_TICKETS]
