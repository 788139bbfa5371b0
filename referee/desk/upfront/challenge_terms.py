"""Reading a challenge: its terms, house rules and clock, however a client broke its line."""

import re
from contextlib import suppress
from itertools import pairwise

from referee.campaign import read_campaign_terms
from referee.desk.context import HostConfig
from referee.desk.intake.commands import command
from referee.desk.request import MailRefused, Request
from referee.desk.upfront.scenario_library import load_library
from referee.orders.house import with_defaults
from referee.orders.terms import BEGINNING, read_terms, read_wording
from referee.orders.words import LONGEST
from referee.rules.dyo.advice import check_budgets
from referee.rules.model.terms import BadTerms, Terms

DAYS, MOST_DAYS = 2, 30
CAMPAIGN = r"(?<!\S)campaign(?![^\s,:])"
_CLOCK = r"no clock|clock:? (\d{1,4}) days?"


def read_offer(request: Request, text: str) -> tuple[Terms, int]:
    """The terms of a challenge, and its days for a turn."""
    words, days = read_words(request, text)
    if re.match(rf"(?i)(?:the )?{CAMPAIGN}", words):
        raise MailRefused("campaigns.only_by_challenge")
    try:
        terms = read_terms(words, load_library(request.context.config.scenarios).find)
        check_budgets(terms)
    except BadTerms as bad:
        raise MailRefused("invitations.bad_terms", why=str(bad)) from None
    return terms, days


def read_words(request: Request, text: str) -> tuple[str, int]:
    """What a challenge says of its terms, with his house rules or the club's; and its days for a turn."""
    config = request.context.config
    if not config.admits(request.person):
        raise MailRefused("intake.members_only")
    text = " ".join([text, *(call.line for call in request.take("house"))])
    clocks = " ".join([text, *(call.line for call in request.take("clock"))])
    return with_defaults(_without_clock(text), config.house_rules), _days(clocks)


def _without_clock(text: str) -> str:
    return re.sub(_CLOCK, "", text, flags=re.IGNORECASE)


def mend(lines: list[str], config: HostConfig) -> list[str]:
    """Join a challenge to the next line, if a client has broken it there."""
    for at, (line, following) in enumerate(pairwise(lines)):
        whole = f"{line} {following}"
        if found := re.match(rf"(?i)(?:(?:ladder )?challenge|seek)\b.*?({BEGINNING}.*)", whole):
            with suppress(BadTerms):
                read_wording(_without_clock(found[1]))
                return mend([*lines[:at], whole, *lines[at + 2 :]], config)
        elif re.match(rf"(?i)challenge\b.*{CAMPAIGN}", whole) and _campaign_runs_on(line, following, config):
            return mend([*lines[:at], whole, *lines[at + 2 :]], config)
    return lines


def _campaign_runs_on(line: str, following: str, config: HostConfig) -> bool:
    """A slip in the second half must be refused, not passed over as chatter."""
    if not following.strip() or len(line) > LONGEST:
        return False
    if re.search(r"(?i)\b(?:with|vs)$", line.strip()) or re.match(r"(?i)(?:with|vs) ", following):
        return True
    found = load_library(config.scenarios)
    with suppress(BadTerms):
        words = split_campaign(_without_clock(f"{line} {following}"), config)[1]
        return bool(read_campaign_terms(words, found.campaigns, found.scenarios))
    return False


def split_campaign(text: str, config: HostConfig) -> tuple[str, str]:
    """Whom a challenge names, and the campaign, which may be written "the Moscow campaign"."""
    ids = "|".join(map(re.escape, load_library(config.scenarios).campaigns))
    begins = re.search(rf"(?i)(?<!\S)(?:the |a )?(?:(?:{ids}) (?!campaign (?:{ids})\b))?{CAMPAIGN}", text)
    # After an address, any other word is meant as its name, and must not pass for the standard campaign.
    misnamed = re.search(
        rf"(?i)(?:@[^\s@]+|\bsolo,?) (?:\w+ ){{0,6}}?(?!(?:to|a|the|in|for) )(\w+ campaign)(?!:? (?:{ids})\b)", text
    )
    at = misnamed.start(1) if misnamed else begins.start() if begins else len(text)
    return text[:at], re.sub(r"(?i)^a |(?<=campaign):", "", text[at:])


@command("clock 3 days", _CLOCK)
def clock(request: Request, days: str) -> None:
    raise MailRefused("invitations.clock_alone")


@command("house rules no marsh", r"(?:(?:no|without) house.?rules|house.?rules?:? .+)", everyday=True)
def house_rules(request: Request) -> None:
    raise MailRefused("invitations.house_alone")


def _days(text: str) -> int:
    found = re.search(_CLOCK, text, re.IGNORECASE)
    if found and found[1] and not 1 <= int(found[1]) <= MOST_DAYS:
        raise MailRefused("invitations.bad_clock", most=MOST_DAYS)
    return int(found[1] or 0) if found else DAYS
