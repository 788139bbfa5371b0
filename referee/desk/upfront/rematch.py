"""`rematch`: a challenge to the same opponents and the same game, with the sides swapped."""

from contextlib import suppress
from dataclasses import replace

from referee.audit.log.milestones import is_milestone
from referee.desk.games import invitations
from referee.desk.games.opponents import check_may_challenge
from referee.desk.games.stored_game import Seat, StoredGame
from referee.desk.intake.commands import Rank, command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.desk.upfront import challenge_terms
from referee.desk.upfront.campaigns.stored_campaign import CAMPAIGN
from referee.desk.upfront.host_figures import load_figures
from referee.desk.upfront.stored_match import match_of, stored_match
from referee.rules.dyo.tables import UNNAMED
from referee.rules.model.terms import BadTerms, Clause, Terms
from referee.rules.variants.common.series import BestOf
from referee.rules.variants.nagel import Nagel, with_nagel
from referee.store.games import INVITED, OVER
from referee.stored import opening

_ASKS = r"(?:(?:how about|(?:do you )?(?:want|fancy)|i(?:'d| would) like|i want|let's have) )?(?:a )?re-?match\??"


@command("rematch", _ASKS, Rank.CLOSING, in_game=True, everyday=True)
def rematch(request: Request) -> None:
    seat, context = request.seated, request.context
    game, again = seat.game, request.take("rematch")
    if any(call.command.word in ("resign", "accept") for call in request.calls):  # let that end the game first
        request.calls += again or context.services.commands.fitting("rematch")
        return
    _check(request, seat)
    terms, addresses = _swapped(request, seat, _terms_begun(game))
    for address in filter(None, addresses[1:]):
        check_may_challenge(request, address)
    offer = challenge_terms.offer_of(terms, context.words("invitations.about", terms=terms))
    new = invitations.offer_game(context, offer, addresses, game.state.days)
    game.state.rematch = new.id
    invitations.invite(request, new, ["", *[context.words("rematch.preface", name=seat.name)] * len(addresses)])


def _check(request: Request, seat: Seat) -> None:
    game = seat.game
    if not stored_match(game) or CAMPAIGN in game.state.belongs:
        raise MailRefused("rematch.campaign")
    if game.row.phase != OVER:
        raise MailRefused("rematch.not_over")
    if not request.context.config.admits(request.person):
        raise MailRefused("intake.members_only")
    earlier = StoredGame.find(request.context, game.state.rematch) if game.state.rematch else None
    if earlier and earlier.row.phase != OVER:
        his = earlier.seats[0].address == seat.address
        raise MailRefused("rematch.open", title=earlier.state.title, his=his, invited=earlier.row.phase == INVITED)


def _terms_begun(game: StoredGame) -> Terms:
    """As they were offered, before any bid or choice."""
    if not (begin := next((event for event in game.all_events(notes=True) if is_milestone(event, "begin")), None)):
        raise MailRefused("rematch.not_begun")
    with opening(f"Game {game.id}"):
        return Terms.model_validate(begin.facts["terms"])


def _swapped(request: Request, seat: Seat, terms: Terms) -> tuple[Terms, list[str]]:
    """The new terms, and who sits where. The challenger comes first, and each player takes the next seat's side."""
    seats = seat.game.seats
    order = [(seat.number + step) % len(seats) for step in range(len(seats))]
    addresses = [seats[number].address for number in order]
    terms = terms.with_data(load_figures(request.context.config.corrections).data)
    if terms.design and terms.design.form in UNNAMED:
        request.reply.notice("rematch.chosen")
        return terms, addresses
    swapped = _seated(terms, order[1:] + order[:1])
    if clause := next((each for each in terms.scenario.specials if each.name == BestOf.name), None):
        swapped = _next_of_series(request, swapped, clause, order)
    if terms.design:
        request.reply.notice("rematch.designed", bids=terms.design.form in ("bid", "give up"))
    if not any(each.state.nagel for each in seats):
        return swapped, addresses
    with suppress(BadTerms):
        return with_nagel(swapped, seat=1), addresses
    request.reply.notice("rematch.nagel_defends")
    return terms, addresses


def _next_of_series(request: Request, swapped: Terms, clause: Clause, order: list[int]) -> Terms:
    """The terms with the last game's result in their score; or, if that decided the series, with a fresh score."""
    series, match = BestOf(None, **(clause.model_extra or {})), match_of(request.seated.game)
    series = series.after(match.result.winners if match and match.result else ())
    series = replace(series, won=[] if series.over else [order.index(seat) for seat in series.won])
    request.reply.notice("rematch.series", won=series.won, games=series.games)
    if (seat := series.first_to_match_point) is not None and swapped.scenario.sides[seat].role != series.decider:
        swapped = _seated(swapped, [1, 0])
    scored = clause.model_copy(update={"won": series.won})
    specials = tuple(scored if each is clause else each for each in swapped.scenario.specials)
    return swapped.model_copy(update={"scenario": swapped.scenario.model_copy(update={"specials": specials})})


def _seated(terms: Terms, order: list[int]) -> Terms:
    """The terms with the sides in this order, and none of them Nagel's."""
    scenario = terms.scenario.model_copy(update={"sides": tuple(terms.scenario.sides[seat] for seat in order)})
    armies = tuple(
        army.model_copy(update={"specials": tuple(each for each in army.specials if each.name != Nagel.name)})
        for army in (terms.armies[seat] for seat in order)
    )
    return terms.model_copy(update={"scenario": scenario, "armies": armies})
