"""Reading a challenge: its terms and house rules, however a client broke its line."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from referee import audit
from referee.audit.campaign.verifier import offered_campaign
from referee.campaign import read_campaign_terms
from referee.campaign.terms import with_ids
from referee.desk.config import HostConfig
from referee.desk.context import Context
from referee.desk.games.challenges import without_clock
from referee.desk.games.protocol import Offer
from referee.desk.reply import MailRefused
from referee.desk.upfront.campaigns.stored_campaign import Series
from referee.desk.upfront.host_figures import load_figures
from referee.desk.upfront.scenario_library import load_library
from referee.orders.house import with_defaults
from referee.orders.terms import BEGINNING, read_terms, read_wording
from referee.orders.words import LONGEST
from referee.rules.dyo.advice import check_budgets
from referee.rules.model.terms import MOST_SIDES, BadTerms, Terms
from referee.rules.variants.nagel import played_by_nagel

CAMPAIGN = r"(?<!\S)campaign(?![^\s,:])"
_STANDARD = re.compile("[A-X]|N2")  # the scenarios of the Up Front and Banzai rulebooks (Ladder 7)


def read_offer(context: Context, words: str, seats: int = 0) -> Offer:
    terms = read_game_terms(context, words, seats)
    offer = offer_of(terms, context.words("invitations.about", terms=terms))
    drawn = terms.design and terms.design.form == "nations"
    return replace(offer, most_seats=MOST_SIDES) if drawn else offer


def read_game_terms(context: Context, words: str, seats: int = 0) -> Terms:
    """Read a game's terms, with the club's house rules unless the words name others."""
    words = with_defaults(words, context.config.house_rules)
    if re.match(rf"(?i)(?:the )?{CAMPAIGN}", words):
        raise MailRefused("campaigns.only_by_challenge")
    try:
        terms = read_terms(words, load_library(context.config.scenarios).find, seats)
        terms = terms.with_data(load_figures(context.config.corrections).data)
        check_budgets(terms)
    except BadTerms as bad:
        raise MailRefused("invitations.bad_terms", why=str(bad)) from None
    return terms


def read_series(context: Context, words: str) -> Offer | None:
    whom, what = split_campaign(words, context.config)
    return campaign_offer(context, what) if what and not whom.strip() else None


def campaign_offer(context: Context, words: str) -> Offer:
    found = load_library(context.config.scenarios)
    try:
        terms = read_campaign_terms(with_defaults(words, context.config.house_rules), found.campaigns, found.scenarios)
    except BadTerms as bad:
        raise MailRefused("campaigns.bad_terms", why=str(bad)) from None
    terms = terms.with_data(load_figures(context.config.corrections).data)
    about = context.words("campaigns.about", terms=terms)
    stored = {"terms": None, "series": Series(terms=terms).model_dump(mode="json")}
    return Offer(terms, len(terms.nations), about, offered_campaign(terms), stored, title="campaigns.offer_title")


def offer_of(terms: Terms, about: str) -> Offer:
    seats = len(terms.armies)
    return Offer(
        terms,
        seats,
        about,
        logged=audit.offered(terms),
        stored={"terms": terms.model_dump(mode="json")},
        standard=terms.design.form == "ano" if terms.design else bool(_STANDARD.fullmatch(terms.scenario.id)),
        solitaire=[seat for seat in range(seats) if played_by_nagel(terms, seat)],
    )


def mend(lines: list[str], config: HostConfig) -> list[str]:
    """Join a challenge to the next line, if a client has broken it there."""
    for at, (line, following) in enumerate(pairwise(lines)):
        whole = f"{line} {following}"
        if found := re.match(rf"(?i)(?:(?:ladder )?challenge|seek)\b.*?({BEGINNING}.*)", whole):
            with suppress(BadTerms):
                read_wording(without_clock(found[1]))
                return mend([*lines[:at], whole, *lines[at + 2 :]], config)
        elif re.match(rf"(?i)(?:(?:ladder )?challenge|seek)\b.*{CAMPAIGN}", whole) and _campaign_runs_on(
            line, following, config
        ):
            return mend([*lines[:at], whole, *lines[at + 2 :]], config)
    return lines


def _campaign_runs_on(line: str, following: str, config: HostConfig) -> bool:
    """Whether the next line continues a challenge. Then a slip in it is refused, not passed over as chatter."""
    if not following.strip() or len(line) > LONGEST:
        return False
    if re.search(r"(?i)\b(?:with|vs)$", line.strip()) or re.match(r"(?i)(?:with|vs) ", following):
        return True
    found = load_library(config.scenarios)
    with suppress(BadTerms):
        words = split_campaign(without_clock(f"{line} {following}"), config)[1]
        return bool(read_campaign_terms(words, found.campaigns, found.scenarios))
    return False


def split_campaign(text: str, config: HostConfig) -> tuple[str, str]:
    """Whom a challenge names, and the campaign, which may be written "the Moscow campaign"."""
    campaigns = load_library(config.scenarios).campaigns
    text, ids = with_ids(text, campaigns), "|".join(map(re.escape, campaigns))
    begins = re.search(rf"(?i)(?<!\S)(?:the |a )?(?:(?:{ids}) (?!campaign (?:{ids})\b))?{CAMPAIGN}", text)
    # After an address, any other word is meant as its name, and must not pass for the standard campaign.
    misnamed = re.search(
        rf"(?i)(?:@[^\s@]+|\bsolo,?) (?:\w+ ){{0,6}}?(?!(?:to|a|the|in|for) )(\w+ campaign)(?!:? (?:{ids})\b)", text
    )
    at = misnamed.start(1) if misnamed else begins.start() if begins else len(text)
    return text[:at], re.sub(r"(?i)^a |(?<=campaign):", "", text[at:])
