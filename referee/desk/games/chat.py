"""Table talk, open or private: the only words of a player's that reach another."""

import json
import re
from collections.abc import Sequence

from referee import limits
from referee.desk.games import outgoing
from referee.desk.games.stored_game import Seat
from referee.desk.intake import quote_check
from referee.desk.intake.commands import command
from referee.desk.intake.confirmations import check_may_contact
from referee.desk.intake.reply_tokens import tokens_in
from referee.desk.reply import MailRefused
from referee.desk.request import Request

_ENTRY = 150  # bytes that a line of talk takes in the log, besides its text


def checked(request: Request, text: str) -> str:
    """Return the text, or raise MailRefused if it is too long or may show his hand or his reply token."""
    seat, keys = request.seat, request.context.tx.keys
    if len(text) > limits.MAX_SAYING:
        raise MailRefused("chat.too_long", longest=limits.MAX_SAYING)
    if any(tokens_in(text, keys, request.letter.sender)) or (
        seat and seat.token.secret(keys) in quote_check.squash(text)
    ):
        raise MailRefused("chat.holds_mark")
    if seat and quote_check.quotes_report(seat, text):
        raise MailRefused("chat.holds_report", text=text)
    return text


def _several_others(request: Request) -> bool:
    return bool(request.seat and request.seat.game.seats[2:])


@command(
    "say to NAME: TEXT",
    r"(?:say:?(?: privately| only)? to|tell|whisper(?: to)?) ([^:]{1,120}): ?(.+)",
    applies=_several_others,
    in_game=True,
    free_text=True,
    everyday=True,
)
@command("say TEXT", r"say(?:[:,] ?| )(.+)", in_game=True, free_text=True, everyday=True)
def say(request: Request, *words: str) -> None:
    """Pass on a mail's talk: all that is open in one mail to each other player, and each private line by itself."""
    seat = request.seated
    lines = [(whom, checked(request, text)) for *whom, text in (words, *(call.words for call in request.take("say")))]
    seat.state.talked += sum(len(json.dumps(text)) + _ENTRY for _, text in lines)
    if seat.state.talked > limits.MAX_TALK:
        raise MailRefused("limits.talk_used")
    quote_check.note_own(seat, [text for _, text in lines])
    if said := [text for whom, text in lines if not whom]:
        _say_openly(request, said)
    for whom, text in lines:
        if whom:
            _say_privately(request, _named(seat, whom[0]), [text])


def _say_openly(request: Request, said: Sequence[str]) -> None:
    seat = request.seated
    for text in said if _several_others(request) else ():
        found = re.match(r"(?i)(?:privately |only )?to (?:the )?(\w+)", text)
        if found and any(found[1].casefold() in _called(other) for other in seat.game.seats):
            raise MailRefused("chat.meant_privately", name=found[1])
    if any(other.number in seat.game.play.out_of_contact(seat.number) for other in seat.others):
        _say_privately(request, seat.others, said)  # and not into the log, where his ally could read it
        return
    for text in () if seat.game.state.in_doubt else said:  # the players may hold a longer log
        seat.game.note("say", seat=seat.number, text=text)
    _deliver(request, seat.others, request.context.words("chat.said", name=seat.name, said=said))
    request.reply.notice("chat.passed_on", names=[other.name for other in seat.others], said=said)


def _say_privately(request: Request, hearers: Sequence[Seat], said: Sequence[str]) -> None:
    """It is not logged, since the log's length would tell the others of it."""
    seat = request.seated
    cut_off = [other for other in hearers if other.number in seat.game.play.out_of_contact(seat.number)]
    if cut_off:
        request.reply.notice("chat.no_contact", names=[other.name for other in cut_off])
    if hearers := [other for other in hearers if other not in cut_off]:
        names = [other.name for other in hearers]
        _deliver(request, hearers, request.context.words("chat.said_privately", name=seat.name, to=names, said=said))
        request.reply.notice("chat.passed_on_privately", names=names, said=said)


def _deliver(request: Request, hearers: Sequence[Seat], text: str) -> None:
    for other in hearers:
        if not other.state.accepted or (other.game.log.tip.over and request.context.person(other.address).stopped):
            check_may_contact(request, other.address)
        outgoing.tell(other, [text])


def _called(seat: Seat) -> set[str]:
    """The player's name, its first word, and his nation."""
    name, nations = seat.name.casefold(), seat.game.play.sides()[1][seat.number : seat.number + 1]
    return {name, *name.split()[:1], *nations, *(f"{each}s" for each in nations)}


def _named(seat: Seat, whom: str) -> list[Seat]:
    """The players whom these words name. Raises MailRefused unless each part names exactly one."""
    whole = whom.casefold().strip()
    parts = [whole] if any(whole in _called(each) for each in seat.others) else re.split(r",| and |&", whole)
    found = []
    for part in filter(None, (each.strip().removeprefix("the ") for each in parts)):
        fitting = [other for other in seat.others if part in _called(other)]
        if len(fitting) != 1:
            raise MailRefused("chat.to_whom", whom=part, names=[other.name for other in seat.others])
        found += fitting
    if not found:
        raise MailRefused("chat.to_whom", whom=whole, names=[other.name for other in seat.others])
    return list(dict.fromkeys(found))
