"""Every game between people is rated, and goes into each player's record."""

from collections import defaultdict
from collections.abc import Iterable

from referee.club.ratings import PROVISIONAL, Skill, after_game
from referee.desk.club import ladder_store
from referee.desk.context import Context
from referee.desk.games.protocol import Json
from referee.desk.games.stored_game import RatingStep, StoredGame
from referee.desk.intake.commands import Rank, command
from referee.desk.people import names
from referee.desk.request import Request
from referee.store import club, people
from referee.store.club import PlayerRecord, Rating
from referee.store.community import other_games
from referee.store.people import Person

OUTCOMES = ("won", "lost", "drawn")


def counts(game: StoredGame, result: Json) -> bool:
    """Whether it was won or drawn, rather than called off or made void."""
    return bool(result["winners"] or result.get("rule") or game.agreed_draw)


def _rating(context: Context, address: str) -> Rating:
    found = context.tx.session.get(Rating, address, populate_existing=True)
    return found or Rating(address=address, **Skill()._asdict())


def _add_record(context: Context, address: str, scenario: str, nation: str, score: dict[str, int]) -> None:
    found = context.tx.session.get(PlayerRecord, (address, scenario, nation))
    _add(context, found or PlayerRecord(address=address, scenario=scenario, nation=nation), score)


def _add(context: Context, row: Rating | PlayerRecord, score: dict[str, int]) -> None:
    for outcome, count in score.items():
        setattr(row, outcome, getattr(row, outcome) + count)
    context.tx.session.add(row)


def _score(row: Rating | PlayerRecord) -> dict[str, int]:
    return {outcome: getattr(row, outcome) for outcome in OUTCOMES}


def _outcome(seat: int, winners: list[int]) -> str:
    return "won" if seat in winners else "lost" if winners else "drawn"


def rate(game: StoredGame, result: Json) -> None:
    game.state.rating_steps = []
    if len(game.people) < len(game.seats) or not game.play.rated or game.state.unrated or not counts(game, result):
        return
    context, winners, (scenario, nations) = game.context, result["winners"], game.play.sides()
    context.tx.lock(club.LANE)
    rows = [_rating(context, seat.address) for seat in game.seats]
    skills = after_game([Skill(row.mean, row.doubt) for row in rows], winners)
    for seat, row, skill in zip(game.seats, rows, skills, strict=True):
        change, score = round(skill.mean) - round(row.mean), {_outcome(seat.number, winners): 1}
        game.state.rating_steps.append(RatingStep(mean=skill.mean - row.mean, doubt=skill.doubt - row.doubt))
        row.mean, row.doubt = skill
        _add(context, row, score)
        if scenario:
            _add_record(context, seat.address, scenario, nations[seat.number], score)
        seat.state.news.append(context.words("ratings.changed", figure=ladder_store.rating_text(row), change=change))


def counted(game: StoredGame) -> bool:
    """Whether a finished game was won or drawn."""
    result = game.result or {}
    return bool(
        result.get("winners") or result.get("rule") or result.get("why") == game.context.words("endings.by_agreement")
    )


def take_back(game: StoredGame) -> None:
    """Take off what the game added. Games that were rated since keep what they added."""
    context, steps, result = game.context, game.state.rating_steps, game.result
    unknown = steps is None and len(game.people) == len(game.seats) and game.play.rated and counted(game)
    if not (result and (steps or unknown)):
        return
    scenario, nations = game.play.sides()
    context.tx.lock(club.LANE)
    for seat in game.seats:
        row, outcome = _rating(context, seat.address), _outcome(seat.number, result["winners"])
        if not getattr(row, outcome):  # a game from before there were ratings
            continue
        step = steps[seat.number] if steps else RatingStep(mean=0, doubt=0)
        row.mean, row.doubt = row.mean - step.mean, min(row.doubt - step.doubt, Skill().doubt)
        record = (
            context.tx.session.get(PlayerRecord, (seat.address, scenario, nations[seat.number])) if scenario else None
        )
        for each in (row, record) if record else (row,):
            _add(context, each, {outcome: -1})
            if not any(_score(each).values()):
                context.tx.session.delete(each)
        figure = ladder_store.rating_text(row) if row.games else ""
        seat.state.news.append(context.words("annulling.rating", figure=figure, known=bool(steps)))
    context.tx.session.flush()


def listed(context: Context) -> list[tuple[Person, Rating]]:
    """The rated people who have picked a name, the best first."""
    ratings = club.ratings(context.tx.session)
    rated = [(each, ratings[each.address]) for each in people.named(context.tx.session) if each.address in ratings]
    return sorted(rated, key=lambda pair: (pair[1].games < PROVISIONAL, -pair[1].mean, pair[0].shown))


def totals(records: Iterable[PlayerRecord], by: str) -> dict[str, list[int]]:
    """Won, lost and drawn, for each nation or each scenario."""
    sums: dict[str, list[int]] = defaultdict(lambda: [0] * len(OUTCOMES))
    for record in records:
        key = getattr(record, by)
        sums[key] = [old + more for old, more in zip(sums[key], _score(record).values(), strict=True)]
    return dict(sorted(sums.items()))


@command("ratings", r"ratings\??", Rank.CLOSING, proof=False, everyday=True)
def ratings(request: Request) -> None:
    ladder_store.admit(request)
    rows = [(person.shown, ladder_store.rating_text(rating), rating) for person, rating in listed(request.context)]
    request.reply.notice("ratings.table", rows=rows, named=request.person.named, provisional=PROVISIONAL)
    if titles := sorted({each.title for each in other_games.ratings(request.context.tx.session)}):
        request.reply.notice("other_games.rated", names=titles)


@command(
    "record of NAME", r"(?:my )?record(?: (?:of|for) (\S+(?: \S+){0,3}))?", Rank.CLOSING, proof=False, everyday=True
)
@command(
    "record of NAME",
    r"record (.+)",
    Rank.CLOSING,
    lambda request: not request.seat,
    "record NAME",
    proof=False,
    everyday=True,
)
def record(request: Request, name: str) -> None:
    ladder_store.admit(request)
    context, session = request.context, request.context.tx.session
    person = names.find(name, people.named(session), "record of %s") if name else request.person
    rating, records, ladder = (
        session.get(Rating, person.address),
        club.records(session, person.address),
        ladder_store.load(context),
    )
    player = ladder.number_of(person.address)
    request.reply.notice(
        "ratings.record",
        name=person.shown,
        rating=rating,
        figure=ladder_store.rating_text(rating),
        nations=totals(records, "nation"),
        scenarios=totals(records, "scenario"),
        rung=ladder.rung(player),
        member=ladder.book.members.get(player),
    )


def forget(context: Context, address: str) -> None:
    context.tx.lock(club.LANE)
    club.erase(context.tx.session, Rating, address)
    club.erase(context.tx.session, PlayerRecord, address)


def change_address(context: Context, old: str, new: str) -> None:
    """Move a rating. If both addresses have played, add up the records and keep the better founded rating."""
    context.tx.lock(club.LANE)
    was, now = _rating(context, old), _rating(context, new)
    if not was.games:
        return
    if was.games >= now.games:
        now.mean, now.doubt = was.mean, was.doubt
    _add(context, now, _score(was))
    for each in club.records(context.tx.session, old):
        _add_record(context, new, each.scenario, each.nation, _score(each))
    forget(context, old)
