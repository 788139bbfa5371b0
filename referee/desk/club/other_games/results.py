"""Results of games played elsewhere. One counts once both players have confirmed it, in that game's own ratings."""

from difflib import get_close_matches

from referee.club.names import name_key
from referee.club.ratings import PROVISIONAL, Skill, after_game
from referee.desk.club import ladder_store
from referee.desk.club.other_games import titles
from referee.desk.club.ratings import OUTCOMES
from referee.desk.context import Context
from referee.desk.games import opponents
from referee.desk.intake.commands import Rank, command
from referee.desk.intake.confirmations import HELD_FOR, HeldRequest, hold
from referee.desk.intake.reply_tokens import spell
from referee.desk.people import names
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store import club
from referee.store.community import other_games
from referee.store.community.other_games import OtherRating, ReportedResult

_OPPOSITE = {"won": "lost", "lost": "won", "drawn": "drawn"}
_EXAMPLE = "result Chess: I beat NAME"


def _outside_a_game(request: Request) -> bool:
    return not request.seat


@command(
    _EXAMPLE,
    r"result(?: of| for| in)? (.+?) ?[:,] ?(?:i )?"
    r"(?:(beat|defeated|won against)|(lost) (?:to|against)|(?:drew|tied) (?:with|against)) (.+)",
    everyday=True,
)
def report(request: Request, text: str, won: str, lost: str, whom: str) -> None:
    ladder_store.admit(request)
    context, sender = request.context, request.letter.sender
    (game, title), outcome = titles.read(context, text), "won" if won else "lost" if lost else "drawn"
    opponent = names.one_person(request, whom)
    if opponent == sender:
        raise MailRefused("other_games.himself")
    between = [each for each in other_games.reported(context.tx.session, sender) if name_key(each.title) == game]
    for each in between:
        if (each.reporter, each.outcome) == (opponent, _OPPOSITE[outcome]):  # both have reported the one game
            _enter(request, each)
            return
    opponents.check_may_challenge(request, opponent, typed="@" in whom)
    names.ensure_public_name(request)
    row = ReportedResult(
        id=spell(context.fresh()),
        title=title,
        reporter=sender,
        opponent=opponent,
        outcome=outcome,
        until=context.now + HELD_FOR,
    )
    context.tx.session.add(row)
    held = HeldRequest(lines=(f"confirm result {row.id}",), if_declined=(f"refuse result {row.id}",), weighty=True)
    hold(context, opponent, [context.words("other_games.confirm", name=request.person.shown, result=row)], held)
    request.reply.notice("other_games.reported", name=whom, result=row)


@command(_EXAMPLE, r"result (?!was |is )[^:]*:.*", applies=_outside_a_game, name="result, unreadable", everyday=True)
def unreadable(request: Request) -> None:
    raise MailRefused("other_games.bad_result")


def _reported(request: Request, name: str) -> ReportedResult:
    request.context.tx.lock(club.LANE)
    row = request.context.tx.session.get(ReportedResult, name.lower())
    if not row or row.until <= request.context.now or request.letter.sender not in (row.reporter, row.opponent):
        raise MailRefused("other_games.no_result")
    return row


@command("confirm result ID", r"confirm result (\w{6})", everyday=True)
def confirm(request: Request, name: str) -> None:
    row = _reported(request, name)
    if request.letter.sender != row.opponent:
        raise MailRefused("other_games.own_result")
    _enter(request, row)


@command("refuse result ID", r"(?:refuse|cancel) result (\w{6})", everyday=True)
def refuse(request: Request, name: str) -> None:
    context, row = request.context, _reported(request, name)
    context.tx.session.delete(row)
    text = context.words("other_games.refused", name=request.person.shown, result=row)
    ladder_store.tell(context, row.reporter if context.sender == row.opponent else row.opponent, [text])
    request.reply.notices.append(text)


def _rating(context: Context, game: str, title: str, address: str) -> OtherRating:
    found = context.tx.session.get(OtherRating, (game, address))
    return found or OtherRating(game=game, address=address, title=title, **Skill()._asdict())


def _enter(request: Request, result: ReportedResult) -> None:
    context, (game, title) = request.context, titles.read(request.context, result.title)
    names.ensure_public_name(request)
    context.tx.session.delete(result)
    rows = [_rating(context, game, title, address) for address in (result.reporter, result.opponent)]
    outcomes = result.outcome, _OPPOSITE[result.outcome]
    skills = after_game([Skill(row.mean, row.doubt) for row in rows], [at for at in (0, 1) if outcomes[at] == "won"])
    for row, other, outcome, skill in zip(rows, rows[::-1], outcomes, skills, strict=True):
        change = round(skill.mean) - round(row.mean)
        row.mean, row.doubt = skill
        setattr(row, outcome, getattr(row, outcome) + 1)
        context.tx.session.add(row)
        facts = {"title": title, "name": context.person(other.address).shown, "outcome": outcome}
        text = context.words("other_games.entered", figure=ladder_store.rating_text(row), change=change, **facts)
        if row.address == context.sender:
            request.reply.notices.append(text)
        else:
            ladder_store.tell(context, row.address, [text])


@command(
    "ratings for Chess",
    r"ratings:? (?:for |of |in )?(.+?)\??",
    Rank.CLOSING,
    _outside_a_game,
    "ratings GAME",
    proof=False,
    everyday=True,
)
@command("ratings for Chess", r"ratings for (.+?)\??", Rank.CLOSING, proof=False, everyday=True)
def ratings(request: Request, text: str) -> None:
    ladder_store.admit(request)
    context = request.context
    found = other_games.ratings(context.tx.session, game=name_key(text))
    if not found:
        rated = {row.game: row.title for row in other_games.ratings(context.tx.session)}
        alike = [rated[each] for each in get_close_matches(name_key(text), rated)]
        raise MailRefused("other_games.not_rated", text=text, alike=alike)
    best_first = sorted(found, key=lambda row: (row.games < PROVISIONAL, -row.mean))
    rows = [(context.person(row.address).shown, ladder_store.rating_text(row), row) for row in best_first]
    request.reply.notice("other_games.table", title=found[0].title, rows=rows, provisional=PROVISIONAL)


def forget(context: Context, address: str) -> None:
    session = context.tx.session
    context.tx.lock(club.LANE)
    for row in (*other_games.ratings(session, address=address), *other_games.reported(session, address)):
        session.delete(row)


def change_address(context: Context, old: str, new: str) -> None:
    """As with the club's own ratings, the records are added up and the better founded rating is kept."""
    session = context.tx.session
    context.tx.lock(club.LANE)
    for was in other_games.ratings(session, address=old):
        now = _rating(context, was.game, was.title, new)
        if was.games >= now.games:
            now.mean, now.doubt = was.mean, was.doubt
        for outcome in OUTCOMES:
            setattr(now, outcome, getattr(now, outcome) + getattr(was, outcome))
        session.add(now)
        session.delete(was)
    for row in other_games.reported(session, old):
        row.reporter, row.opponent = (new if each == old else each for each in (row.reporter, row.opponent))
        if row.reporter == row.opponent:
            session.delete(row)
