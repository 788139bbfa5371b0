"""Open challenges. Posting one mails nobody; taking one is an invitation, under the same caps."""

import re
from datetime import timedelta

from referee.desk.club import ladder_store
from referee.desk.context import Context
from referee.desk.games import challenges, invitations, opponents
from referee.desk.games.protocol import Json, Offer
from referee.desk.games.stored_game import StoredGame
from referee.desk.intake.commands import TERMS, Rank, command
from referee.desk.people import names
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store import club
from referee.store.club import Rating, Seek

OPEN_FOR = timedelta(days=30)
SEEK = "seek"  # in a game's `belongs`


def _read(request: Request, text: str) -> tuple[Offer, int]:
    """Read a seek's terms from `text` alone, so that whoever takes it cannot alter them."""
    try:
        offer, days = challenges.read_offer(request, text, text_only=True, series=True)
    except MailRefused as refusal:
        if refusal.key == "invitations.bad_terms":
            raise MailRefused("seeks.bad_terms", why=refusal.values["why"]) from None
        raise
    if offer.seats != 2:
        raise MailRefused("seeks.two_only")
    return offer, days


@command(
    "seek scenario A german vs american",
    rf"seek(?: a game| an opponent)?:?(?: ({TERMS}.*|.*\b(?:vs|campaign|clock|house.?rules?)\b.*))?",
    Rank.OPENING,
)
def seek(request: Request, what: str) -> None:
    context = request.context
    what = f"by Ano {what}" if re.match(r"(?i)$|(?:no )?(?:clock|house)", what) else what
    text = " ".join([what, *(call.line for word in ("house", "clock") for call in request.take(word))])
    offer, days = _read(request, text)
    invitations.check_may_play_people(request, request.letter.sender)
    if request.person.stopped:
        raise MailRefused("seeks.stopped")
    names.ensure_public_name(request)
    about = context.words(
        "seeks.about", terms=offer.terms, days=days, series=offer.about if offer.stored.get("series") else ""
    )
    context.tx.lock(club.LANE)
    context.tx.session.merge(Seek(address=request.letter.sender, terms=text, about=about, until=context.now + OPEN_FOR))
    request.reply.notice("seeks.posted", about=about, until=context.now + OPEN_FOR)
    if others := [each for each in _open_seeks(context) if each.address != request.letter.sender]:
        _list(request, others)


def _open_seeks(context: Context) -> list[Seek]:
    posted = ((each, context.person(each.address)) for each in club.open_seeks(context.tx.session, context.now))
    return [each for each, person in posted if ladder_store.takes_mail(person) and context.config.admits(person)]


def _list(request: Request, found: list[Seek]) -> None:
    context = request.context
    rows = [
        (
            context.person(each.address).shown,
            ladder_store.rating_text(context.tx.session.get(Rating, each.address)),
            each.about,
        )
        for each in found
    ]
    request.reply.notice("seeks.listing", rows=rows, you=request.person.shown if request.person.named else "")


@command("seeks", r"(?:list )?seeks\??", Rank.CLOSING, proof=False, everyday=True)
def seeks(request: Request) -> None:
    ladder_store.admit(request)
    _list(request, _open_seeks(request.context))


@command("seek cancel", r"seek (?:cancel|off)|cancel (?:my )?seek")
def cancel(request: Request) -> None:
    request.context.tx.lock(club.LANE)
    posted = request.context.tx.session.get(Seek, request.letter.sender)
    forget(request.context, request.letter.sender)
    request.reply.notice("seeks.cancelled", posted=bool(posted), taken=posted and posted.game)


@command("seek take NAME", r"(?:seek take|take (?:the )?seek)(?: of| from)?:? (.+)", Rank.OPENING)
def take(request: Request, name: str) -> None:
    """Take a seek. The seeker becomes the challenger, so the taker sees the whole terms before he accepts."""
    context = request.context
    ladder_store.admit(request)
    context.tx.lock(club.LANE)
    posted = {each.address: each for each in _open_seeks(context)}
    if not posted:
        raise MailRefused("seeks.none_open")
    seeker = names.find(name, [context.person(address) for address in posted], "seek take %s")
    if not request.seat and (said := request.take("say")):
        raise MailRefused("intake.no_game", line=said[0].line)
    opponents.check_may_challenge(request, seeker.address)
    offer, days = _read(request, posted[seeker.address].terms)
    game = invitations.offer_game(context, offer, [seeker.address, request.letter.sender], days, {SEEK: ""})
    posted[seeker.address].game = game.id
    preface = [
        context.words("seeks.taken", name=request.person.shown),
        context.words("seeks.taking", name=seeker.shown),
    ]
    invitations.invite(request, game, preface)


def reopen(game: StoredGame, result: Json) -> None:
    """Drop the seek whose game has ended, or open it again if its taker never accepted."""
    if SEEK not in game.state.belongs:
        return
    context, seeker = game.context, game.seats[0]
    context.tx.lock(club.LANE)
    posted = context.tx.session.get(Seek, seeker.address)
    if not posted or posted.game != game.id:
        return
    if game.begun or result["why"] == "cancelled" or posted.until <= context.now:
        forget(context, seeker.address)
    else:
        posted.game = ""
        seeker.state.news.append(context.words("seeks.open_again"))


def forget(context: Context, address: str) -> None:
    context.tx.lock(club.LANE)
    club.erase(context.tx.session, Seek, address)


def change_address(context: Context, old: str, new: str) -> None:
    context.tx.lock(club.LANE)
    if posted := context.tx.session.get(Seek, old):
        context.tx.session.merge(Seek.model_validate(posted.model_dump() | {"address": new}))
        forget(context, old)
