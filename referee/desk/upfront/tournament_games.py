"""What a tournament needs to know of Up Front: its formats, a round's terms, and how a game was won."""

from collections.abc import Sequence
from dataclasses import replace

from referee.desk.context import Context
from referee.desk.games import outgoing
from referee.desk.games.protocol import Offer
from referee.desk.games.stored_game import StoredGame
from referee.desk.reply import MailRefused
from referee.desk.tournaments import mailed_formats
from referee.desk.upfront import challenge_terms, turns
from referee.desk.upfront.host_figures import corrections_notice
from referee.desk.upfront.scenario_library import check_for_tournament, load_library
from referee.desk.upfront.stored_match import match_of, stored_match
from referee.orders.errors import Unreadable
from referee.orders.squads import read_one_squad, with_squads
from referee.rules.dyo.orders import Bargain
from referee.rules.engine import Table
from referee.rules.model.questions import Illegal
from referee.rules.model.terms import BadTerms, Clause, Terms
from referee.rules.sequence import victory
from referee.rules.variants.common.starting_positions import StartAt
from referee.text_files import decode_toml
from referee.tournament.format_file import is_format
from referee.tournament.formats import TournamentFormat
from referee.tournament.state import GameResult, SeatResult, SquadList


def tournament_formats(context: Context) -> dict[str, tuple[TournamentFormat, str]]:
    library = load_library(context.config.scenarios)
    for name, text in mailed_formats.texts(context).items():
        library.add(name, text.encode())
    return library.formats


def read_tournament_format(context: Context, content: bytes) -> tuple[TournamentFormat, str]:
    library = load_library(context.config.scenarios)
    library.faults.clear()
    if isinstance(found := library.add("line", content), TournamentFormat):
        return library.formats[found.id]
    fault = library.faults[0].replace(":", " ", 1) if is_format(decode_toml(content)) else ""
    raise MailRefused("tournaments.bad_format_file", fault=fault)


def read_tournament_offer(context: Context, words: str, start_chit: int, squads: Sequence[SquadList] = ()) -> Offer:
    try:
        terms = challenge_terms.read_game_terms(context, words)
        check_for_tournament(terms)
        if squads:
            terms = with_squads(terms, [(each.nation, each.purchase) for each in squads])
    except (BadTerms, Illegal, Unreadable) as bad:
        raise MailRefused("tournaments.bad_format", why=str(bad)) from None
    except MailRefused as refusal:
        raise MailRefused("tournaments.bad_format", why=refusal.values.get("why", "it cannot play campaigns")) from None
    if start_chit:
        closer = Clause.model_validate({"name": StartAt.name, "chit": start_chit})
        terms = terms.model_copy(update={"specials": (*terms.specials, closer)})
    offer = challenge_terms.offer_of(terms, context.words("invitations.about", terms=terms))
    sides = [(army.nation, part.role) for army, part in zip(terms.armies, terms.scenario.sides, strict=True)]
    return replace(offer, sides=() if terms.design else sides)


def read_squad(context: Context, terms: str, words: str) -> SquadList:
    try:
        return SquadList(**read_one_squad(challenge_terms.read_game_terms(context, terms), words)._asdict())
    except (BadTerms, Illegal, Unreadable) as bad:
        raise MailRefused("tournaments.bad_squad", why=str(bad)) from None


def begin_unasked(game: StoredGame) -> None:
    """Each first report says what an invitation would have.

    The rules count on the second seat's seed, which a challenge gets with its acceptance. If they would draw a card
    before asking him anything, the game begins with his reply instead.
    """
    stored, context = stored_match(game), game.context
    assert stored and stored.offered
    for seat in game.seats:
        seat.state.news += filter(None, [context.words("tournaments.terms", seat=seat, terms=stored.offered)])
        seat.state.news += corrections_notice(context, stored.offered.data)
    if game.seats[1].state.seed or not _draws_early(stored.offered):
        turns.begin(stored, None, None)
        return
    game.seats[1].state.accepted = False
    for seat in game.seats:
        news, seat.state.news = seat.state.news, []
        paragraphs = [context.words("tournaments.seed_wanted", seat=seat, game=game), *news, game.log.head().text()]
        outgoing.announce(seat, "your-move" if seat.number else "waiting", paragraphs)


class _Shuffled(Exception):
    """Ends the trial in `_draws_early`."""


def _draws_early(terms: Terms) -> bool:
    """Whether the deck is shuffled before the second seat is asked something that no standing order can answer."""

    def shuffle(number: int) -> list[int]:
        raise _Shuffled

    try:
        table = Table.start(terms, shuffle, recorded=False)
        while (asked := table.asked) and not (
            asked.side.seat and (asked.kind == "deploy" or isinstance(asked, Bargain))
        ):
            table.answer(next(table.options()))
    except _Shuffled:
        return True
    return False


def tournament_result(game: StoredGame, winner: int | None) -> GameResult:
    """To resign or to lose on time counts as being broken."""
    result, match = GameResult(outcome="drawn" if winner is None else "won", winner=winner), match_of(game)
    ended = match.result if match else None
    if winner is not None:
        result.by = "conditions" if ended and ended.rule and ended.why != "broken" else "break"
    if match and ended and not (table := match.table.game).terms.design:
        result.scenario = table.terms.scenario.id
        result.seats = [
            SeatResult(
                nation=army.nation,
                role=table.terms.scenario.sides[side.seat].role,
                troops=army.troops,
                victory_points=ended.points[side.seat],
                casualty_points=victory.points(table, side, ground=False).total,
            )
            for army, side in zip(table.terms.armies, table.sides, strict=True)
        ]
    return result
