"""Finding out who wrote a mail.

From proves nothing. A person is proved by a token that was mailed to his address alone; or, if he is known and
the host has the sender checked, by his domain. `checks.py` says what follows from each finding.
"""

import re
from dataclasses import replace

from referee.desk.config import HostConfig
from referee.desk.context import Context
from referee.desk.intake.confirmations import asked_to_link
from referee.desk.intake.reply_tokens import find_token, named_tokens
from referee.desk.people import personal_tokens, spellings
from referee.desk.reply import Reply
from referee.desk.request import Proof, Request
from referee.mail.message import Letter
from referee.mail.parse.headers import Headers

_FORWARDED = re.compile(r"(?i)(?:^|[\s:\[])(?:fwd?|wg|tr|rv|enc|i|vs|vb|vl|pd|doorst|转发|転送) ?[:：]")


def authenticate(context: Context, letter: Letter) -> Request:
    request = Request(context, letter, Reply(context.words))
    if letter.automatic:
        request.proof = Proof.AUTOMATIC
    elif (
        not letter.sender
        or context.config.is_ours(letter.sender)
        or request.person.blocked
        or is_private_forward(letter, context.config)
    ):
        request.proof = Proof.UNWELCOME
    else:
        request.date = Headers(letter.raw).get("date")
        _identify(request)
        request.proof = Proof.UNWELCOME if request.person.blocked else _proof(request, letter.sender)
    context.sender, context.message_id = request.letter.sender, letter.message_id
    return request


def is_private_forward(letter: Letter, config: HostConfig) -> bool:
    """Whether it is personal mail of the mailbox's owner, which only passes on or answers a report with its token.

    A reply that a program sent to his bare address, and not to Reply-To, is still the referee's.
    """
    if any(map(config.is_ours, (*letter.recipients, *letter.delivered_to))):
        return False
    to_owner = [config.owns_mailbox(each) for each in letter.recipients]
    if config.owns_mailbox(letter.sender) and not (to_owner and all(to_owner) and named_tokens(letter.subject)):
        return True
    return any(to_owner) and bool(_FORWARDED.search(letter.subject))


def _identify(request: Request) -> None:
    """Find his token. If he writes under another spelling of the address that it was sent to, go by that address."""
    context, letter = request.context, request.letter
    token = find_token(letter, context.tx.keys)
    if found := None if token else asked_to_link(context, letter):
        request.letter, token = found
    if token and token.personal:
        current = token.renewals == personal_tokens.renewals(context, request.letter.sender)
        request.ticket = token.game if current else ""
    else:
        request.token = token
    seat = request.seat
    if seat and seat.address != letter.sender and spellings.is_linked(context, seat.address, letter.sender):
        request.letter = replace(letter, sender=seat.address)


def _proof(request: Request, written_from: str) -> Proof:
    seat, vouches = request.seat, request.context.config.authentic
    authentic = vouches(request.letter.raw, written_from, request.context.now) if vouches else None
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
