"""The mail commands of campaigns: listing them, challenging to one, the roster, and giving up."""

import re

from referee.campaign import find_campaign, options
from referee.campaign.bidding import scenario_for
from referee.campaign.plan import CAMPAIGNS
from referee.desk.games import challenges, ending, invitations, resign_draw
from referee.desk.games.opponents import opponents, strangers
from referee.desk.games.stored_game import seats_of
from referee.desk.intake.commands import Rank, command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.desk.upfront import challenge_terms
from referee.desk.upfront.campaigns import pages
from referee.desk.upfront.campaigns.stored_campaign import campaign_of, stored_campaign
from referee.desk.upfront.scenario_library import load_library
from referee.rules.model.terms import BadTerms
from referee.store.games import PLAYING


@command("campaigns", r"(?:list )?campaigns\??", proof=False, everyday=True)
def campaigns(request: Request) -> None:
    request.reply.notice("campaigns.listed", plans=load_library(request.context.config.scenarios).campaigns.values())


_NAMES = "|".join(re.escape(plan.name.lower()) for plan in CAMPAIGNS.values())


@command("campaign NAME", rf"campaign ([a-z0-9-]{{1,20}}|{_NAMES})\??", proof=False, everyday=True)
def campaign(request: Request, name: str) -> None:
    """Describe a campaign. In reply to a campaign's mail, or a battle's, describe it as it was agreed."""
    found = load_library(request.context.config.scenarios)
    stored = campaign_of(request.seat.game) if request.seat else None
    if stored and stored.campaign and (terms := stored.campaign.terms).plan.id == name.lower():
        request.reply.notice(
            "campaigns.agreed",
            terms=terms,
            rules=pages.special_rules(terms.plan, terms.options),
            options=options(terms.plan),
        )
        return
    try:
        plan = find_campaign(name, found.campaigns)
    except BadTerms as bad:
        raise MailRefused("scenarios.unknown", why=str(bad)) from None
    scenarios = {each.scenario: scenario_for(each, found.scenarios) for each in plan.battles}
    request.reply.notice(
        "campaigns.described", plan=plan, scenarios=scenarios, rules=pages.special_rules(plan), options=options(plan)
    )


@command(
    "challenge ADDRESS campaign moscow german vs russian",
    rf"challenge:? (?!.*\bscenario )(.*{challenge_terms.CAMPAIGN}.*)",
    Rank.OPENING,
)
def challenge(request: Request, text: str) -> None:
    context = request.context
    whom, what = challenge_terms.split_campaign(text, context.config)
    words, days = challenges.read_words(request, what)
    offer = challenge_terms.campaign_offer(context, words)
    addresses = [request.letter.sender, *opponents(request, whom, offer.seats - 1)]
    days, unnamed = days * all(addresses), strangers(request, addresses[1:])
    invitations.invite(request, invitations.offer_game(context, offer, addresses, days, unnamed=unnamed))


@command("roster", r"(?:my |(their |enemy ))?roster\??", proof=False, everyday=True)
def roster(request: Request, theirs: str) -> None:
    """Show a roster. Outside a campaign's mail, show that of each campaign that he is playing."""
    own = campaign_of(request.seat.game) if request.seat else None
    seats = [own.game.seats[request.seated.number]] if own else seats_of(request.context, request.letter.sender)
    begun = [(seat, stored.campaign) for seat in seats if (stored := stored_campaign(seat.game)) and stored.campaign]
    if not begun:
        raise MailRefused("campaigns.no_roster")
    for seat, played in begun:
        request.reply.notice("campaigns.score", seat=seat, game=seat.game, campaign=played)
        request.reply.notices.append(pages.roster(played, seat, 1 - seat.number if theirs else seat.number, whole=True))


@command("resign campaign", r"resign (?:from )?(?:the )?(?:whole )?campaign", Rank.CLOSING, in_game=True, binding=True)
def resign_campaign(request: Request) -> None:
    stored = campaign_of(request.seated.game)
    if not stored or (game := stored.game).row.phase != PLAYING:
        raise MailRefused("campaigns.none_in_play")
    seat = game.seats[request.seated.number]
    game.note("resign", seat=seat.number)
    seat.state.news += request.reply.take()
    request.reply.progress = True
    ending.stop(game, seat.rivals, request.context.words("endings.by_resignation"))


def _in_campaign(request: Request) -> bool:
    """Whether he answers a campaign's own mail, and not a battle's."""
    return bool(request.seat and request.seat.game.state.series and request.seat.game.row.phase == PLAYING)


def _in_battle(request: Request) -> bool:
    stored = stored_campaign(request.seated.game) if _in_campaign(request) else None
    return bool(stored and stored.series.battle and not request.seated.game.row.paused)


@command("resign battle", r"resign (?:the |this )?battle", Rank.CLOSING, in_game=True, binding=True)
def resign_battle(request: Request) -> None:
    if _in_campaign(request):
        raise MailRefused("campaigns.resign_which")
    resign_draw.resign(request)


@command("resign", applies=_in_campaign, name="resign in a campaign", in_game=True)
def resign_which(request: Request) -> None:
    raise MailRefused("campaigns.resign_which")


@command(
    "offer draw",
    r"(?:i )?offer (?:you )?(?:a )?draw",
    applies=_in_battle,
    name="offer draw in a campaign",
    in_game=True,
)
@command("claim", r"claim(?: \w+){0,4}", applies=_in_campaign, name="claim in a campaign", in_game=True)
@command("dispute turn 12", r"(?:(?:i )?dispute|audit) turn \d.*", applies=_in_campaign, in_game=True)
def for_a_battle(request: Request) -> None:
    raise MailRefused("campaigns.for_a_battle")
