"""The ladder's mail commands. Its rules are in referee/club/ladder.py."""

import re

from referee.club.ladder import Barred, Ladder
from referee.club.ladder_state import MODULES, LadderMatch
from referee.club.names import name_key
from referee.desk.club import ladder_store
from referee.desk.club.ladder_store import LadderView
from referee.desk.games import challenges, ending, invitations, opponents, outgoing
from referee.desk.games.challenges import SERIES
from referee.desk.games.protocol import Offer
from referee.desk.games.stored_game import Seat, StoredGame
from referee.desk.intake.commands import TERMS, Rank, command
from referee.desk.people import names
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store.games import INVITED
from referee.text_files import with_plain_i

LADDER = "ladder"  # in a game's `belongs`
_MODULE = r"banzai!?|desert war"
_DETAILS = re.compile(
    rf"(?:(?:my )?(?:area(?: rating)?|rating)(?: is|:)? ?)?(?P<area>\d{{3,4}})"
    rf"|(?:(?:i )?(?:own|have)s?|with|(?P<lacks>without|no)) (?P<modules>neither|both|(?:{_MODULE})"
    rf"(?:(?:,| and| or| &) (?:{_MODULE}))?)(?: only)?|[ ,;:]|\band\b",
    re.IGNORECASE,
)


def _view(request: Request) -> LadderView:
    ladder_store.admit(request)
    return LadderView(request.context, ladder_store.load(request.context))


@command("ladder", r"(?:show (?:the )?)?ladder\??", Rank.CLOSING, proof=False)
def show(request: Request) -> None:
    request.reply.notice("ladder.rungs", view=_view(request))


@command("ladder history", r"ladder (?:history|results|moves)", Rank.CLOSING, proof=False)
def history(request: Request) -> None:
    request.reply.notice("ladder.history", view=_view(request))


@command("ladder join", r"ladder join\b(.*)|join (?:the )?ladder", Rank.OPENING)
def join(request: Request, details: str) -> None:
    """Put the sender on the ladder, or change his details if he is on it."""
    invitations.check_may_play_people(request, request.letter.sender)
    was_on = (before := _view(request)).ladder.rung(before.you)
    area, lacks = _read_details(details)
    names.ensure_public_name(request)
    with ladder_store.editing(request.context) as ladder:
        player = ladder.join(request.letter.sender)
        member = ladder.book.members[player]
        member.area, member.lacks = area or member.area, member.lacks if lacks is None else lacks
    request.reply.notice("ladder.joined", rung=ladder.rung(player), again=was_on, member=member)
    if not request.waiting_calls(show, challenge, challenge_on_the_ladder):
        show(request)


def _read_details(text: str) -> tuple[int, tuple[str, ...] | None]:
    """His AREA rating, and the modules that he lacks if he speaks of them (22)."""
    if _DETAILS.sub("", text):
        raise MailRefused("ladder.bad_details", text=text.strip())
    area, lacks = 0, None
    for found in _DETAILS.finditer(text):
        area = int(found["area"] or area)
        if words := with_plain_i(found["modules"] or "").lower():
            said = {each for each in MODULES if each in words or words == "both"}
            lacks = (lacks or set()) | said if found["lacks"] else (set(MODULES) if lacks is None else lacks) - said
    return area, None if lacks is None else tuple(sorted(lacks))


@command("ladder leave", r"ladder (?:leave|quit)|leave (?:the )?ladder")
def leave(request: Request) -> None:
    with ladder_store.editing(request.context) as ladder:
        ladder.leave(ladder.number_of(request.letter.sender))
    request.reply.notice("ladder.left")


@command("ladder inactive")
def inactive(request: Request) -> None:
    with ladder_store.editing(request.context) as ladder:
        ladder.rest(player := ladder.number_of(request.letter.sender))
    request.reply.notice("ladder.resting", view=LadderView(request.context, ladder), player=player)


@command("ladder active", rank=Rank.OPENING)
def active(request: Request) -> None:
    with ladder_store.editing(request.context) as ladder:
        ladder.come_back(player := ladder.number_of(request.letter.sender))
    request.reply.notice("ladder.back", rung=ladder.rung(player))


@command(
    "ladder challenge NAME",
    rf"ladder challenge:? (.+?)(?:,? ({TERMS}.*|{SERIES}.*|(?:no )?(?:clock|house.?rules?)\b.*))?",
    Rank.OPENING,
)
def challenge(request: Request, whom: str, what: str) -> None:
    context = request.context
    ladder_store.admit(request)
    invitations.check_may_play_people(request, request.letter.sender)
    if re.search(r"(?i)\bclock\b", what) or request.take("clock"):
        raise MailRefused("ladder.fixed_clock", days=context.config.ladder.ladder_turn_days)
    with ladder_store.editing(context) as ladder:
        view = LadderView(context, ladder)
        if barred := ladder.hindrance(view.you):
            raise barred
        target = _target(view, whom)
        ladder.check_challenge(view.you, target)
        by_ano = _by_ano(request, ladder, view.you, target)
        offer = by_ano
        if what or any(call.command.word == "house" for call in request.calls):
            offer, _ = challenges.read_offer(request, _proposed(request, ladder, what, view.you, target), series=True)
        if offer.seats != 2:
            raise MailRefused("ladder.two_only")
        opponents.check_may_challenge(request, view.person(target).address)
        game = _open(view, view.you, target, offer, proposed=offer.terms != by_ano.terms)
        match = ladder.challenge(view.you, target, game.id)
    _invite(request, view, match, game, offer)


@command(
    "ladder challenge NAME",
    rf"challenge:? (.+?) (?:on|for) the ladder,?(?: ({TERMS}.*|{SERIES}.*))?",
    Rank.OPENING,
    name="challenge NAME on the ladder",
)
def challenge_on_the_ladder(request: Request, whom: str, what: str) -> None:
    challenge(request, whom, what)


def _target(view: LadderView, whom: str) -> int:
    rungs, found = view.ladder.book.rungs, re.fullmatch(r"(?i)(?:rung |#)?(\d{1,4})", whom)
    if found and 1 <= int(found[1]) <= len(rungs) and whom not in map(view.name, rungs):
        return rungs[int(found[1]) - 1]
    return view.ladder.number_of(names.find(whom, view.people, "ladder challenge %s").address)


def _ano_words(ladder: Ladder, *players: int) -> str:
    """The words for a game by Ano, without the modules that either player lacks (6)."""
    lacking = [each for each in MODULES if any(each in ladder.book.members[player].lacks for player in players)]
    return f"by Ano without {' and '.join(lacking)}" if lacking else "by Ano"


def _proposed(request: Request, ladder: Ladder, what: str, *players: int) -> str:
    rest = re.sub(r"(?i)^(?:by|using|with) (?:the )?ano(?: method)?\b", "", what)
    return (
        what
        if re.match(f"{SERIES}|{request.context.services.notation.TERMS_BEGIN}", rest, re.IGNORECASE)
        else f"{_ano_words(ladder, *players)} {rest}"
    )


def _by_ano(request: Request, ladder: Ladder, *players: int) -> Offer:
    """The club's own terms, which nothing in his mail may alter."""
    return challenges.read_offer(request, _ano_words(ladder, *players), text_only=True)[0]


def _open(view: LadderView, challenger: int, defender: int, offer: Offer, *, proposed: bool) -> StoredGame:
    addresses = [view.person(challenger).address, view.person(defender).address]
    belongs = {LADDER: "proposed" if proposed else "by Ano"}
    return invitations.offer_game(view.context, offer, addresses, view.ladder.settings.ladder_turn_days, belongs)


def _invite(
    request: Request, view: LadderView, match: LadderMatch, game: StoredGame, offer: Offer, *, disagreed: bool = False
) -> None:
    facts = {"proposed": game.state.belongs[LADDER] == "proposed", "standard": offer.standard, "disagreed": disagreed}
    if match.obliged and not facts["proposed"]:
        game.state.belongs["binding"] = ""  # so that the invitation offers no "decline"
    preface = [request.context.words("ladder.preface", view=view, match=match, seat=seat, **facts) for seat in (0, 1)]
    invitations.invite(request, game, preface)


def _challenged(request: Request) -> bool:
    seat = request.seat
    return bool(seat and seat.number and seat.game.row.phase == INVITED and LADDER in seat.game.state.belongs)


@command("decline", r"(?:i )?decline|cancel", Rank.CLOSING, _challenged, "decline a ladder match", in_game=True)
def decline(request: Request) -> None:
    """Decline a ladder challenge. A vulnerable player can turn down the terms, but not the match (6, 7, 15)."""
    seat = request.seated
    match = ladder_store.load(request.context).match_in(seat.game.id)
    if not (match and match.obliged):
        invitations.withdraw(request)
    elif seat.game.state.belongs[LADDER] == "proposed":
        _disagree(request, seat)
    else:
        raise MailRefused("ladder.must_accept", until=seat.game.row.due)


def _disagree(request: Request, seat: Seat) -> None:
    with ladder_store.editing(request.context) as ladder:
        view, match = LadderView(request.context, ladder), ladder.match_in(seat.game.id)
        assert match
        offer = _by_ano(request, ladder, *match.players)
        game = _open(view, *match.players, offer, proposed=False)
        match.game = game.id
    ending.close(seat.game, {"winners": [], "why": "declined"})
    _invite(request, view, match, game, offer, disagreed=True)


@command("ladder vote yes", r"ladder vote:? (yes|no)")
def vote(request: Request, answer: str) -> None:
    with ladder_store.editing(request.context) as ladder:
        player, ballot = ladder.number_of(request.letter.sender), ladder.book.ballot
        if not ladder.rung(player):
            raise Barred("not_joined", 14)
        if not ballot:
            raise Barred("no_ballot", 14)
        ballot.votes[player] = answer.lower() == "yes"
    request.reply.notice("ladder.voted", ballot=ballot, vote=ballot.votes[player])


@command("ladder arbiter NAME", r"ladder arbiter:? (.+)", in_game=True)
def arbiter(request: Request, text: str) -> None:
    """Who is to decide in the Keeper's own match (18)."""
    context, seat, name = request.context, request.seated, names.as_name(text)
    with ladder_store.editing(context) as ladder:
        view, match = LadderView(context, ladder), ladder.match_in(seat.game.id)
        if not match or seat.game.row.phase == INVITED or not ladder_store.keeper_plays(context, ladder, match):
            raise Barred("no_arbiter", 18)
        if not name or name_key(name) in (name_key(view.name(player)) for player in match.players):
            raise Barred("own_arbiter", 18)
        again, match.arbiters[view.you] = match.arbiters.get(view.you) == name, name
    if not again:
        outgoing.tell_others(seat, "ladder.arbiter_named", arbiter=name, agreed=match.arbiter)
    request.reply.notice("ladder.arbiter_noted", arbiter=name, agreed=match.arbiter)
