"""Table talk: the only words of a player's that reach another."""

import json

from referee import limits
from referee.desk.games import outgoing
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


@command("say TEXT", r"say(?:[:,] ?| )(.+)", in_game=True, free_text=True, everyday=True)
def say(request: Request, words: str) -> None:
    """Pass on all the table talk of a mail, in one mail to each other player."""
    seat = request.seated
    said = [checked(request, text) for text in (words, *(call.words[0] for call in request.take("say")))]
    seat.state.talked += sum(len(json.dumps(text)) + _ENTRY for text in said)
    if seat.state.talked > limits.MAX_TALK:
        raise MailRefused("limits.talk_used")
    for text in () if seat.game.state.in_doubt else said:  # the players may hold a longer log
        seat.game.note("say", seat=seat.number, text=text)
    quote_check.note_own(seat, said)
    for other in seat.others:
        if not other.state.accepted or (seat.game.log.tip.over and request.context.person(other.address).stopped):
            check_may_contact(request, other.address)
        outgoing.tell(other, [request.context.words("chat.said", name=seat.name, said=said)])
    request.reply.notice("chat.passed_on", names=[other.name for other in seat.others], said=said)
