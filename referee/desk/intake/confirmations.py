"""Requests that wait until their sender has answered a confirmation, and mail that nobody asked for."""

import base64
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Annotated

from referee.desk import mailer
from referee.desk.context import Context
from referee.desk.games.stored_game import Versioned
from referee.desk.intake import rate_limits
from referee.desk.intake.reply_tokens import ReplyToken, find_token, tickets_named
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.mail.message import Letter
from referee.store import people
from referee.store.people import Held
from referee.stored import key, opening

HELD_FOR = timedelta(days=7)


class HeldRequest(Versioned):
    lines: Annotated[tuple[str, ...], key("lines")] = ()
    doubtful: Annotated[tuple[str, ...], key("doubtful")] = ()
    enclosed: Annotated[tuple[str, ...], key("enclosed")] = ()
    fault: Annotated[str, key("fault")] = ""
    moving_from: Annotated[str, key("moving_from")] = ""  # the address whose games he is to take over
    signature: Annotated[tuple[str, ...], key("signature")] = ()
    own_breaks: Annotated[bool, key("own_breaks")] = False
    spelling: Annotated[str, key("spelling")] = ""  # another spelling of his address, which is to be linked to it
    mail: Annotated[str, key("mail")] = ""  # what came from that spelling, in base64
    file: Annotated[str, key("file")] = ""  # a spreadsheet that came with it, in base64
    weighty: Annotated[bool, key("weighty")] = False  # a reply that asks or orders something else does not confirm it
    warned: Annotated[bool, key("warned")] = False  # the confirmation said that this cannot be taken back
    if_declined: Annotated[tuple[str, ...], key("if_declined")] = ()  # lines to be done if the reply is a no

    def as_letter(self, reply: Letter) -> Letter:
        """The confirming reply, with the held text in place of its own."""
        return replace(
            reply,
            lines=self.lines,
            doubtful=self.doubtful,
            unmarked_quote=(),
            fault=self.fault,
            signature=frozenset(self.signature),
            own_breaks=self.own_breaks,
        )


def hold(context: Context, address: str, paragraphs: Sequence[str], held: HeldRequest) -> None:
    ticket = mailer.write(context, address, "confirm", paragraphs)
    sealed = context.tx.keys.seal(held.model_dump_json().encode(), "held", address, ticket)
    context.tx.session.merge(Held(address=address, ticket=ticket, until=context.now + HELD_FOR, request=sealed))


def hold_request(request: Request, paragraphs: Sequence[str] = ()) -> None:
    """Hold the whole mail. Without `paragraphs`, the confirmation lists what it asks."""
    context, letter = request.context, request.letter
    held = HeldRequest(
        lines=letter.lines,
        doubtful=letter.doubtful,
        enclosed=request.enclosed,
        fault=letter.fault,
        signature=tuple(sorted(letter.signature)),
        own_breaks=letter.own_breaks,
        file=base64.b64encode(request.file).decode(),
        weighty=letter.sender == context.config.host or request.person.deputy,
    )
    shown = [call.line for call in request.calls if call.command.word != "say"]
    shown += [line for text in request.enclosed for line in text.splitlines() if line.strip()]
    if held.weighty and any(call.command.official for call in request.calls):
        paragraphs = [*paragraphs, context.words("host.confirm", lines=shown, file=bool(request.file))]
    text = paragraphs or [context.words("intake.confirm", known=request.person.proved, lines=shown)]
    hold(context, letter.sender, text, held)


def release(context: Context, address: str, ticket: str) -> HeldRequest | None:
    """Take out the request that this very confirmation showed. Any other held for the address may be a forger's."""
    row = context.tx.session.get(Held, (address, ticket))
    if not row or row.until <= context.now:
        return None
    context.tx.session.delete(row)
    return _opened(context, row)


def asked_to_link(context: Context, letter: Letter) -> tuple[Letter, ReplyToken] | None:
    """If the mail answers a confirmation that asked about its sender: the mail as that addressee's, and its token."""
    for ticket in tickets_named(letter):
        for row in people.held_under(context.tx.session, ticket):
            his = replace(letter, sender=row.address)
            token = find_token(his, context.tx.keys)
            if (
                token
                and token.game == ticket
                and row.until > context.now
                and _opened(context, row).spelling == letter.sender
            ):
                return his, token
    return None


def _opened(context: Context, row: Held) -> HeldRequest:
    with opening("A request that waited for its confirmation"):
        return HeldRequest.model_validate_json(context.tx.keys.open(row.request, "held", row.address, row.ticket))


def mailbox(context: Context, address: str) -> str:
    """The address whose wishes and caps apply: without its +tag, unless that address has itself been proved."""
    return address if context.person(address).proved else re.sub(r"(?<=.)\+[^@]*", "", address)


def refuses_mail(context: Context, address: str) -> bool:
    return any(person.stopped or person.blocked for person in map(context.person, {address, mailbox(context, address)}))


def check_may_contact(request: Request, address: str) -> None:
    """Raises MailRefused unless he may make us write to someone who has not asked for it."""
    context, person = request.context, request.context.person(address)
    # Someone who was challenged by name has not given the writer his address.
    shown = address if address in " ".join(request.letter.lines).lower() else person.shown
    if refuses_mail(context, address) or context.config.is_ours(address):
        raise MailRefused("invitations.unwelcome", address=shown)
    reader = mailbox(context, address)
    caps = (
        (rate_limits.INVITATIONS_FROM, request.letter.sender),
        (rate_limits.INVITATIONS_TO, reader),
        (rate_limits.INVITATIONS, ""),
    )
    if not all(limit.allows(context, who) for limit, who in caps):
        raise MailRefused("invitations.too_many", address=shown)
