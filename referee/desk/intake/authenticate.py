"""Finding out who wrote a mail.

From proves nothing. A person is proved by a token that was mailed to his address alone; or, if he is known and
the host has the sender checked, by his domain. `checks.py` says what follows from each finding.
"""

from dataclasses import replace

from referee.desk.context import Context
from referee.desk.intake.confirmations import asked_to_link
from referee.desk.intake.reply_tokens import find_token
from referee.desk.people import spellings
from referee.desk.reply import Reply
from referee.desk.request import Proof, Request
from referee.mail.message import Letter
from referee.mail.parse.headers import Headers


def authenticate(context: Context, letter: Letter) -> Request:
    request = Request(context, letter, Reply(context.words))
    if letter.automatic:
        request.proof = Proof.AUTOMATIC
    elif not letter.sender or context.config.is_ours(letter.sender) or request.person.blocked:
        request.proof = Proof.UNWELCOME
    else:
        request.date = Headers(letter.raw).get("date")
        _identify(request)
        request.proof = Proof.UNWELCOME if request.person.blocked else _proof(request, letter.sender)
    context.sender, context.message_id = request.letter.sender, letter.message_id
    return request


def _identify(request: Request) -> None:
    """Find his token. If he writes under another spelling of the address that it was sent to, go by that address."""
    context, letter = request.context, request.letter
    token = find_token(letter, context.tx.keys)
    if found := None if token else asked_to_link(context, letter):
        request.letter, token = found
    if token and token.personal:
        request.ticket = token.game
    else:
        request.token = token
    seat = request.seat
    if seat and seat.address != letter.sender and spellings.is_linked(context, seat.address, letter.sender):
        request.letter = replace(letter, sender=seat.address)


def _proof(request: Request, written_from: str) -> Proof:
    seat, vouches = request.seat, request.context.config.authentic
    authentic = vouches(request.letter.raw, written_from) if vouches else None
    if seat and seat.address != request.letter.sender:
        current = request.token and request.token.renewals == seat.state.renewals
        a_player = any(other.address == written_from for other in seat.others)
        may_link = current and not a_player and authentic is not False
        return (
            Proof.OTHER_SPELLING if may_link and spellings.are_alike(seat.address, written_from) else Proof.WRONG_SENDER
        )
    if authentic is False:
        return Proof.FORGED
    if seat and request.token:
        return Proof.SEAT_TOKEN if request.token.renewals == seat.state.renewals else Proof.OLD_TOKEN
    if request.ticket:
        return Proof.PERSONAL_TOKEN
    return Proof.DOMAIN if authentic and request.person.proved else Proof.NONE
