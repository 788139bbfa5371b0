"""Requests that wait until their sender has answered a confirmation, and mail that nobody asked for."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import Annotated

from referee.desk.context import Context
from referee.desk.games.stored_game import Stored
from referee.desk.intake import rate_limits
from referee.desk.request import MailRefused, Request
from referee.store.people import Held
from referee.stored import key

HELD_FOR = timedelta(days=7)


class HeldRequest(Stored):
    lines: Annotated[tuple[str, ...], key("lines")] = ()
    doubtful: Annotated[tuple[str, ...], key("doubtful")] = ()
    enclosed: Annotated[tuple[str, ...], key("enclosed")] = ()
    fault: Annotated[str, key("fault")] = ""
    moving_from: Annotated[str, key("moving_from")] = ""  # the address whose games he is to take over


def hold(errand: Context, address: str, paragraphs: Sequence[str], kept: HeldRequest) -> None:
    ticket = errand.write(address, "confirm", paragraphs)
    sealed = errand.tx.keys.seal(kept.model_dump_json().encode(), "held", address, ticket)
    errand.tx.session.merge(Held(address=address, ticket=ticket, until=errand.now + HELD_FOR, request=sealed))


def release(errand: Context, address: str, ticket: str) -> HeldRequest | None:
    """Only the request that this very confirmation showed: another may be a forger's."""
    held = errand.tx.session.get(Held, (address, ticket))
    if not held or held.until <= errand.now:
        return None
    errand.tx.session.delete(held)
    return HeldRequest.model_validate_json(errand.tx.keys.open(held.request, "held", address, ticket))


def mailbox(errand: Context, address: str) -> str:
    """Whose wishes and caps hold for an address. A +tag that has never written is not someone else."""
    return address if errand.person(address).proved else re.sub(r"(?<=.)\+[^@]*", "", address)


def shuns(errand: Context, address: str) -> bool:
    return any(person.stopped or person.blocked for person in map(errand.person, {address, mailbox(errand, address)}))


def approach(visit: Request, address: str) -> None:
    """Raises Refused unless he may make us write to someone who has not asked for it."""
    errand, person = visit.errand, visit.errand.person(address)
    # Someone who was challenged by name has not given the writer his address.
    shown = address if address in " ".join(visit.letter.lines).lower() else person.shown
    if shuns(errand, address) or errand.house.is_ours(address):
        raise MailRefused("invitations.unwelcome", address=shown)
    reader = mailbox(errand, address)
    caps = (
        (rate_limits.INVITATIONS_FROM, visit.letter.sender),
        (rate_limits.INVITATIONS_TO, reader),
        (rate_limits.INVITATIONS, ""),
    )
    if not all(limit.allows(errand, who) for limit, who in caps):
        raise MailRefused("invitations.too_many", address=shown)
