"""The `challenge` command, and reading the terms and the clock that a challenge names."""

import re

from referee.desk.games import invitations
from referee.desk.games.opponents import count_named, opponents, strangers
from referee.desk.games.protocol import Offer
from referee.desk.intake.commands import TERMS, Rank, command
from referee.desk.reply import MailRefused
from referee.desk.request import Request

SERIES = r"(?:the \S+ |the |a )?campaign\b"  # in a pattern: the words with which a campaign's terms begin
DAYS, MOST_DAYS = 2, 30
_CLOCK = r"no clock|clock:? (\d{1,4}) days?"


@command(
    "challenge ADDRESS scenario A german vs american",
    rf"challenge:? (?=.*(?:@|solo|scenario|{TERMS}))(.*?)((?:{TERMS}.*)?)",
    Rank.OPENING,
)
def challenge(request: Request, whom: str, what: str) -> None:
    (words, days), game_type = read_words(request, what), request.context.services.game_type
    offer = game_type.read_offer(request.context, words)
    if offer.most_seats and (seats := 1 + count_named(request, whom)) > offer.seats:
        offer = game_type.read_offer(request.context, words, seats)
    addresses = [request.letter.sender, *opponents(request, whom, offer.seats - 1)]
    days, unnamed = days * any(addresses[1:]), strangers(request, addresses[1:])
    invitations.invite(request, invitations.offer_game(request.context, offer, addresses, days, unnamed=unnamed))


def read_offer(request: Request, text: str, *, text_only: bool = False, series: bool = False) -> tuple[Offer, int]:
    """The game that a challenge proposes, and its days for a turn. With `series`, it may be a campaign."""
    words, days = read_words(request, text, text_only=text_only)
    context, game_type = request.context, request.context.services.game_type
    return (series and game_type.read_series(context, words)) or game_type.read_offer(context, words), days


def read_words(request: Request, text: str, *, text_only: bool = False) -> tuple[str, int]:
    """The words for the terms, and the days for a turn. Unless `text_only`, with the mail's house and clock lines."""
    if not request.context.config.admits(request.person):
        raise MailRefused("intake.members_only")
    house_lines, clock_lines = ([], []) if text_only else (request.take("house"), request.take("clock"))
    text = " ".join([text, *(call.line for call in house_lines)])
    return without_clock(text), _days(" ".join([text, *(call.line for call in clock_lines)]))


def without_clock(text: str) -> str:
    return re.sub(_CLOCK, "", text, flags=re.IGNORECASE)


def _days(text: str) -> int:
    found = re.search(_CLOCK, text, re.IGNORECASE)
    if found and found[1] and not 1 <= int(found[1]) <= MOST_DAYS:
        raise MailRefused("invitations.bad_clock", most=MOST_DAYS)
    return int(found[1] or 0) if found else DAYS


@command("clock 3 days", _CLOCK)
def clock(request: Request, days: str) -> None:
    """A challenge takes this line for itself, so it gets here only without one."""
    raise MailRefused("invitations.clock_alone")


@command("house rules no marsh", r"(?:(?:no|without) house.?rules|house.?rules?:? .+)", everyday=True)
def house_rules(request: Request) -> None:
    raise MailRefused("invitations.house_alone")
