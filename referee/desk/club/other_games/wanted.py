"""Calls for an opponent in any game. A call shows a name only. Whoever answers gives the caller his own address."""

from datetime import timedelta

from referee import limits
from referee.club.names import name_key
from referee.desk import long_text, mailer
from referee.desk.club import ladder_store
from referee.desk.club.other_games import titles
from referee.desk.context import Context
from referee.desk.games import opponents
from referee.desk.intake.commands import Rank, command
from referee.desk.people import names
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store import club
from referee.store.community import other_games
from referee.store.community.other_games import OpponentWanted, OtherRating

OPEN_FOR = timedelta(days=60)
MOST_CALLS = 10  # by one person
_NOTE = r"(?: ?: ?(.*)|\.)?"


def _open_calls(context: Context, game: str = "") -> list[OpponentWanted]:
    calls = (
        each for each in other_games.wanted(context.tx.session) if each.until > context.now and game in ("", each.game)
    )
    return [
        each
        for each in calls
        if ladder_store.takes_mail(person := context.person(each.address)) and context.config.admits(person)
    ]


def _list(request: Request, calls: list[OpponentWanted]) -> None:
    context = request.context
    ratings = [context.tx.session.get(OtherRating, (each.game, each.address)) for each in calls]
    rows = [
        (each, context.person(each.address).shown, ladder_store.rating_text(rating))
        for each, rating in zip(calls, ratings, strict=True)
    ]
    request.reply.notice("other_games.calls", rows=rows, you=request.letter.sender)


@command(
    "opponent wanted for Chess: TEXT",
    rf"opponents? wanted(?: for|:) ([^:?]+?){_NOTE}",
    free_text=True,
    everyday=True,
    paragraph=True,
)
def post(request: Request, text: str, note: str) -> None:
    ladder_store.admit(request)
    context, sender = request.context, request.letter.sender
    game, title = titles.read(context, text)
    if request.person.stopped:
        raise MailRefused("seeks.stopped")
    if sum(each.game != game for each in other_games.wanted(context.tx.session, address=sender)) >= MOST_CALLS:
        raise MailRefused("other_games.too_many_calls", most=MOST_CALLS)
    names.ensure_public_name(request)
    note, until = long_text.checked(note, limits.MAX_MOTION), context.now + OPEN_FOR
    context.tx.session.merge(OpponentWanted(game=game, address=sender, title=title, note=note, until=until))
    request.reply.notice("other_games.posted", title=title, until=until)
    if others := [each for each in _open_calls(context, game) if each.address != sender]:
        _list(request, others)


@command("opponents wanted", r"(?:list )?opponents? wanted\??", Rank.CLOSING, proof=False, everyday=True)
def listing(request: Request) -> None:
    ladder_store.admit(request)
    _list(request, _open_calls(request.context))


@command("opponent found for Chess", r"opponent found(?: for|:) (.+)", everyday=True)
def take_down(request: Request, text: str) -> None:
    game, title = titles.read(request.context, text)
    if not (call := request.context.tx.session.get(OpponentWanted, (game, request.letter.sender))):
        raise MailRefused("other_games.no_call", title=title)
    request.context.tx.session.delete(call)
    request.reply.notice("other_games.taken_down", title=title)


@command(
    "answer NAME about Chess: TEXT",
    rf"answer ([^:]+?) about ([^:]+?){_NOTE}",
    applies=lambda request: not request.seat,
    free_text=True,
    everyday=True,
    paragraph=True,
)
def answer(request: Request, name: str, text: str, note: str) -> None:
    ladder_store.admit(request)
    context = request.context
    if not (calls := _open_calls(context, name_key(text))):
        raise MailRefused("other_games.nobody_wants", text=text)
    caller = names.find(name, [context.person(each.address) for each in calls], f"answer %s about {calls[0].title}")
    opponents.check_may_challenge(request, caller.address)
    note = long_text.checked(note, limits.MAX_MOTION)
    facts = {"name": request.person.shown, "address": request.letter.sender, "title": calls[0].title}
    mailer.write(context, caller.address, "info", [context.words("other_games.answered", text=note, **facts)])
    request.reply.notice("other_games.introduced", name=caller.shown)


def forget(context: Context, address: str) -> None:
    context.tx.lock(club.LANE)
    for call in other_games.wanted(context.tx.session, address=address):
        context.tx.session.delete(call)


def change_address(context: Context, old: str, new: str) -> None:
    context.tx.lock(club.LANE)
    for call in other_games.wanted(context.tx.session, address=old):
        context.tx.session.merge(OpponentWanted.model_validate(call.model_dump() | {"address": new}))
    forget(context, old)
