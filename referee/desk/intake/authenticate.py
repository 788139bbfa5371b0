"""Finding out who wrote a mail.

From proves nothing. A person is proved by a token that was mailed to his address alone; or, if he is known and
the host has the sender checked, by his domain. `checks.py` says what follows from each finding.
"""

from referee.desk.context import Context
from referee.desk.intake.reply_tokens import find_token
from referee.desk.reply import Reply
from referee.desk.request import Proof, Request
from referee.mail.message import Letter
from referee.mail.parse.headers import Headers


def authenticate(context: Context, letter: Letter, raw: bytes) -> Request:
    request = Request(context, letter, Reply(context.words))
    if letter.automatic:
        request.proof = Proof.AUTOMATIC
    elif not letter.sender or context.config.is_ours(letter.sender) or request.person.blocked:
        request.proof = Proof.UNWELCOME
    else:
        request.date = Headers(raw).get("date")
        token = find_token(letter, context.tx.keys)
        if token and token.personal:
            request.ticket = token.game
        else:
            request.token = token
        request.proof = _proof(request, raw)
    return request


def _proof(request: Request, raw: bytes) -> Proof:
    seat, sender, vouches = request.seat, request.letter.sender, request.context.config.authentic
    if seat and seat.address != sender:
        return Proof.WRONG_SENDER
    authentic = vouches(raw, sender) if vouches else None
    if authentic is False:
        return Proof.FORGED
    if seat and request.token:
        return Proof.SEAT_TOKEN if request.token.renewals == seat.state.renewals else Proof.OLD_TOKEN
    if request.ticket:
        return Proof.PERSONAL_TOKEN
    return Proof.DOMAIN if authentic and request.person.proved else Proof.NONE
