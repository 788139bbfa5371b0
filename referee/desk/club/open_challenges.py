"""Open challenges. Posting one mails nobody; taking one is an invitation, under the same caps."""

import re
from datetime import timedelta

from referee.desk import hooks
from referee.desk.club import expired_challenges, ladder_store
from referee.desk.context import Context
from referee.desk.games import invitations, opponents
from referee.desk.games.stored_game import StoredGame
from referee.desk.intake.commands import Rank, command
from referee.desk.people import names
from referee.desk.request import MailRefused, Request
from referee.desk.upfront import challenge_terms
from referee.orders.terms import BEGINNING
from referee.rules.model.events import Facts
from referee.rules.model.terms import Terms
from referee.store import club
from referee.store.club import Rating, Seek

OPEN_FOR = timedelta(days=30)
SEEK = "seek"  # in a game's `belongs`


def _read(visit: Request, text: str) -> tuple[Terms, int]:
    """Nothing else in the mail is taken in, so that whoever takes a seek cannot alter it."""
    try:
        terms, days = challenge_terms.read_offer(Request(visit.errand, visit.letter, visit.date), text)
    except MailRefused as refusal:
        if refusal.key == "invitations.bad_terms":
            raise MailRefused("seeks.bad_terms", why=refusal.context["why"]) from None
        raise
    if len(terms.armies) != 2:
        raise MailRefused("seeks.two_only")
    return terms, days


@command(
    "seek scenario A german vs american",
    rf"seek(?: a game| an opponent)?:?(?: ({BEGINNING}.*|.*\b(?:vs|clock|house.?rules?)\b.*))?",
    Rank.OPENING,
)
def seek(visit: Request, what: str) -> None:
    errand = visit.errand
    what = f"by Ano {what}" if re.match(r"(?i)$|(?:no )?(?:clock|house)", what) else what
    text = " ".join([what, *(request.line for word in ("house", "clock") for request in visit.take(word))])
    terms, days = _read(visit, text)
    if visit.person.stopped:
        raise MailRefused("seeks.stopped")
    names.go_public(visit)
    about = errand.words("seeks.about", terms=terms, days=days)
    errand.tx.lock(club.LANE)
    errand.tx.session.merge(Seek(address=visit.letter.sender, terms=text, about=about, until=errand.now + OPEN_FOR))
    visit.notice("seeks.posted", about=about, until=errand.now + OPEN_FOR)
    if others := [each for each in _open_seeks(errand) if each.address != visit.letter.sender]:
        _list(visit, others)


def _open_seeks(errand: Context) -> list[Seek]:
    posted = ((each, errand.person(each.address)) for each in club.open_seeks(errand.tx.session, errand.now))
    return [each for each, person in posted if ladder_store.hears(person) and errand.house.admits(person)]


def _list(visit: Request, found: list[Seek]) -> None:
    errand = visit.errand
    rows = [
        (
            errand.person(each.address).shown,
            ladder_store.in_figures(errand.tx.session.get(Rating, each.address)),
            each.about,
        )
        for each in found
    ]
    visit.notice("seeks.listing", rows=rows, you=visit.person.shown if visit.person.named else "")


@command("seeks", r"(?:list )?seeks\??", Rank.CLOSING, proof=False, everyday=True)
def seeks(visit: Request) -> None:
    ladder_store.admit(visit)
    _list(visit, _open_seeks(visit.errand))


@command("seek cancel", r"seek (?:cancel|off)|cancel (?:my )?seek")
def cancel(visit: Request) -> None:
    visit.errand.tx.lock(club.LANE)
    posted = visit.errand.tx.session.get(Seek, visit.letter.sender)
    forget(visit.errand, visit.letter.sender)
    visit.notice("seeks.cancelled", posted=bool(posted), taken=posted and posted.game)


@command("seek take NAME", r"(?:seek take|take (?:the )?seek)(?: of| from)?:? (.+)", Rank.OPENING)
def take(visit: Request, name: str) -> None:
    """The seeker is the challenger, so the taker sees the whole terms before he accepts."""
    errand = visit.errand
    ladder_store.admit(visit)
    errand.tx.lock(club.LANE)
    posted = {each.address: each for each in _open_seeks(errand)}
    if not posted:
        raise MailRefused("seeks.none_open")
    seeker = names.find(name, [errand.person(address) for address in posted], "seek take %s")
    if not visit.seat and (said := visit.take("say")):
        raise MailRefused("door.no_game", line=said[0].line)
    opponents.welcome(visit, seeker.address)
    terms, days = _read(visit, posted[seeker.address].terms)
    game = invitations.offer(errand, terms, [seeker.address, visit.letter.sender], days, {SEEK: ""})
    posted[seeker.address].game = game.id
    preface = [errand.words("seeks.taken", name=visit.person.shown), errand.words("seeks.taking", name=seeker.shown)]
    invitations.invite(visit, game, preface)


@hooks.after_game
def reopen(game: StoredGame, result: Facts) -> None:
    """A taker who does not accept after all leaves the seek as it was."""
    if SEEK not in game.state.belongs:
        return
    errand, seeker = game.errand, game.seats[0]
    errand.tx.lock(club.LANE)
    posted = errand.tx.session.get(Seek, seeker.address)
    if not posted or posted.game != game.id:
        return
    if result["why"] == "expired":
        expired_challenges.remember(game)
    if game.state.match or result["why"] == "cancelled" or posted.until <= errand.now:
        forget(errand, seeker.address)
    else:
        posted.game = ""
        seeker.state.news.append(errand.words("seeks.open_again"))


@hooks.on_forget
def forget(errand: Context, address: str) -> None:
    errand.tx.lock(club.LANE)
    club.erase(errand.tx.session, Seek, address)


@hooks.on_move
def follow(errand: Context, old: str, new: str) -> None:
    errand.tx.lock(club.LANE)
    if posted := errand.tx.session.get(Seek, old):
        errand.tx.session.merge(Seek.model_validate(posted.model_dump() | {"address": new}))
        forget(errand, old)
