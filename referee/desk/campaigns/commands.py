"""The mail commands of campaigns: listing them, challenging to one, the roster, and giving up."""

from dataclasses import dataclass

from referee.audit.campaign.verifier import offered_campaign
from referee.campaign import Plan, find_campaign, options, read_campaign_terms
from referee.desk.campaigns import flow, pages
from referee.desk.games import invitations, resign_draw, turns
from referee.desk.games.opponents import opponents
from referee.desk.games.stored_game import Series, seats_of
from referee.desk.intake.commands import Rank, command
from referee.desk.request import MailRefused, Request
from referee.desk.upfront import challenge_terms
from referee.desk.upfront.scenario_library import load_library
from referee.rules.model.terms import BadTerms, Clause, find_scenario
from referee.rules.variants.campaign.letters import clauses
from referee.store.games import PLAYING


@dataclass
class SpecialRule:
    """A special rule, with whom it binds and the numbers of the battles that have it."""

    clause: Clause
    whose: str
    battles: list[int]


def _special_rules(plan: Plan) -> list[SpecialRule]:
    found: dict[tuple[str, str], SpecialRule] = {}
    for number, battle in enumerate(plan.battles, 1):
        named = [("", clause) for clause in (*plan.specials, *battle.specials)]
        named += [(f"{s.nation.title()} {s.role}".strip(), c) for s in (*plan.sides, *battle.sides) for c in s.specials]
        for whose, clause in [*named, *clauses(battle.letters, plan.winter)]:
            found.setdefault((whose, clause.model_dump_json()), SpecialRule(clause, whose, [])).battles.append(number)
    return list(found.values())


@command("campaigns", r"(?:list )?campaigns\??", proof=False, everyday=True)
def campaigns(request: Request) -> None:
    request.notice("campaigns.listed", plans=load_library(request.context.config.scenarios).campaigns.values())


@command("campaign NAME", r"campaign ([a-z0-9-]{1,20})\??", proof=False, everyday=True)
def campaign(request: Request, name: str) -> None:
    """In a campaign's mail, or a battle's, it is the campaign as agreed."""
    found = load_library(request.context.config.scenarios)
    game = request.seat and flow.campaign_of(request.seat.game)
    if game and game.campaign and (terms := game.campaign.terms).plan.id == name.lower():
        request.notice("campaigns.agreed", terms=terms, rules=_special_rules(terms.plan), options=options(terms.plan))
        return
    try:
        plan = find_campaign(name, found.campaigns)
    except BadTerms as bad:
        raise MailRefused("scenarios.unknown", why=str(bad)) from None
    scenarios = {each.scenario: find_scenario(each.scenario, found.scenarios) for each in plan.battles}
    request.notice(
        "campaigns.described", plan=plan, scenarios=scenarios, rules=_special_rules(plan), options=options(plan)
    )


@command(
    "challenge ADDRESS campaign moscow german vs russian",
    rf"challenge:? (?!.*\bscenario )(.*{challenge_terms.CAMPAIGN}.*)",
    Rank.OPENING,
    narrow=True,
)
def challenge(request: Request, text: str) -> None:
    context, found = request.context, load_library(request.context.config.scenarios)
    whom, what = challenge_terms.split_campaign(text, context.config)
    words, days = challenge_terms.read_words(request, what)
    try:
        terms = read_campaign_terms(words, found.campaigns, found.scenarios)
    except BadTerms as bad:
        raise MailRefused("campaigns.bad_terms", why=str(bad)) from None
    addresses = [request.letter.sender, *opponents(request, whom, 1)]
    about = context.words("campaigns.about", terms=terms)
    game = invitations.open_game(
        context, addresses, days if all(addresses) else 0, about, offered_campaign(terms), None
    )
    game.state.series = Series(terms=terms)
    game.state.title = context.words("campaigns.title", names=[seat.name for seat in game.seats], plan=terms.plan)
    values = {"game": game, "terms": terms, "said": invitations.first_words(request, game)}
    values |= {"rules": _special_rules(terms.plan), "options": options(found.campaigns[terms.plan.id])}
    for seat in game.people:
        invitations.send_invitation(request, seat, [context.words("campaigns.invitation", seat=seat, **values)])


@command("roster", r"(?:my |(their |enemy ))?roster\??", proof=False, everyday=True)
def roster(request: Request, theirs: str) -> None:
    """Outside a campaign's mail, that of each campaign that he is playing."""
    game = request.seat and flow.campaign_of(request.seat.game)
    seats = [game.seats[request.seated.number]] if game else seats_of(request.context, request.letter.sender)
    if not (seats := [seat for seat in seats if seat.game.campaign]):
        raise MailRefused("campaigns.no_roster")
    for seat in seats:
        request.notice("campaigns.score", seat=seat, game=seat.game, campaign=seat.game.campaign)
        request.notices.append(pages.roster(seat, 1 - seat.number if theirs else seat.number, whole=True))


@command("resign campaign", r"resign (?:from )?(?:the )?(?:whole )?campaign", Rank.CLOSING, in_game=True, binding=True)
def resign_campaign(request: Request) -> None:
    game = flow.campaign_of(request.seated.game)
    if not game or game.row.phase != PLAYING:
        raise MailRefused("campaigns.none_in_play")
    seat = game.seats[request.seated.number]
    game.note("resign", seat=seat.number)
    seat.state.news += request.answer()
    request.progress = True
    turns.stop(game, seat.rivals, request.context.words("endings.by_resignation"))


def _in_campaign(request: Request) -> bool:
    """Whether he answers a campaign's own mail, and not a battle's."""
    return bool(request.seat and request.seat.game.state.series and request.seat.game.row.phase == PLAYING)


def _in_battle(request: Request) -> bool:
    series = request.seated.game.state.series if _in_campaign(request) else None
    return bool(series and series.battle and not request.seated.game.row.paused)


@command("resign battle", r"resign (?:the |this )?battle", Rank.CLOSING, in_game=True, binding=True)
def resign_battle(request: Request) -> None:
    if _in_campaign(request):
        raise MailRefused("campaigns.resign_which")
    resign_draw.resign(request)


@command("resign", applies=_in_campaign, narrow=True, in_game=True)
def resign_which(request: Request) -> None:
    raise MailRefused("campaigns.resign_which")


@command("offer draw", r"offer (?:a )?draw", applies=_in_battle, narrow=True, in_game=True)
@command("claim", r"claim(?: \w+){0,4}", applies=_in_campaign, narrow=True, in_game=True)
@command("dispute turn 12", r"(?:dispute|audit) turn \d.*", applies=_in_campaign, narrow=True, in_game=True)
def for_a_battle(request: Request) -> None:
    raise MailRefused("campaigns.for_a_battle")
