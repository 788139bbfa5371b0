"""Whom a roll or an envelope names, and whether they may be written to."""

import re
from collections.abc import Sequence

from referee.desk.context import Context
from referee.desk.intake import rate_limits
from referee.desk.intake.commands import command
from referee.desk.intake.confirmations import approach, mailbox, shuns
from referee.desk.intake.reply_tokens import marks_in
from referee.desk.request import MailRefused, Request
from referee.mail.parse.headers import is_address
from referee.store.dice import Consent

MOST_PEOPLE = 10
LONGEST_LABEL = 200
_WITH_NAME = re.compile(r'(?:"[^"@]{0,80}" ?|[^<>@,;"]{0,80})<(?:mailto:)?([^<>\s]+)>')


def outside_games(visit: Request) -> bool:
    return not visit.seat


def at_the_counter(visit: Request) -> None:
    """A game's mail keeps no order with another game's, and a roll's number hangs on that."""
    if visit.mark:
        raise MailRefused("dice.in_game", address=visit.errand.house.address)
    if not visit.errand.house.admits(visit.person):
        raise MailRefused("door.members_only")


def addresses_in(text: str) -> list[str] | None:
    """None if anything else stands among them: to pass over it might leave someone out."""
    bare = (_WITH_NAME.sub(r" \1 ", part) for part in re.split(" and | & ", text.lower()))
    words = (word.strip("()[].").removeprefix("mailto:") for word in re.split(r"[\s,;]+", " ".join(bare)))
    named = [word for word in words if word]
    return named if named and all(map(is_address, named)) else None


def company(visit: Request, text: str, example: str) -> list[str]:
    """The sender and those whom he names, in one order however he wrote them."""
    people = sorted({visit.letter.sender, *(addresses_in(text) or [])})
    if not 2 <= len(people) <= MOST_PEOPLE:
        raise MailRefused("dice.whom", most=MOST_PEOPLE - 1, example=example)
    return people


def passed_on(visit: Request, text: str, longest: int = LONGEST_LABEL) -> str:
    """Words of his that others will read."""
    if len(text) > longest:
        raise MailRefused("dice.too_long", text=text, longest=longest)
    if any(marks_in(text, visit.errand.tx.keys, visit.letter.sender)):
        raise MailRefused("dice.holds_mark")
    return text


def consent(errand: Context, address: str, sender: str) -> bool | None:
    row = errand.tx.session.get(Consent, (address, sender))
    return row.given if row else None


def is_deaf(errand: Context, address: str, sender: str) -> bool:
    return shuns(errand, address) or consent(errand, mailbox(errand, address), sender) is False


def reach(visit: Request, address: str) -> None:
    """Raises Refused unless he may have one more mail sent there."""
    errand, sender = visit.errand, visit.letter.sender
    if not errand.house.admits(errand.person(address)):
        raise MailRefused("invitations.not_a_member", address=address)
    if is_deaf(errand, address, sender) or errand.house.is_ours(address):
        raise MailRefused("dice.unwelcome", address=address, sender=sender)
    if consent(errand, address, sender):
        if not rate_limits.SLIPS.allows(errand, sender):
            raise MailRefused("dice.too_many", most=rate_limits.SLIPS.most)
        return
    try:
        approach(visit, address)
    except MailRefused:
        raise MailRefused("dice.not_allowed_yet", address=address, sender=sender) from None


def welcome(visit: Request, people: Sequence[str]) -> None:
    """Whoever names others wants to hear from them, unless he has said that he does not."""
    errand, sender = visit.errand, visit.letter.sender
    for other in people:
        if other != sender and consent(errand, sender, other) is None:
            errand.tx.session.add(Consent(address=sender, sender=other, given=True))


def invitation(errand: Context, reader: str, sender: str) -> list[str]:
    """What a reader who has not asked for this mail is told."""
    asked = reader == sender or consent(errand, reader, sender)
    return [] if asked else [errand.words("dice.unasked", sender=sender)]


@command("allow dice from ADDRESS", r"(allow) (?:dice|rolls|envelopes) from (.+)", everyday=True)
@command("refuse dice from ADDRESS", r"(refuse) (?:dice|rolls|envelopes) from (.+)", everyday=True)
def choose(visit: Request, word: str, whom: str) -> None:
    at_the_counter(visit)
    sender, given = visit.letter.sender, word.lower() == "allow"
    others = [each for each in company(visit, whom, f"{word.lower()} dice from bob@example.org") if each != sender]
    for other in others:
        visit.errand.tx.session.merge(Consent(address=sender, sender=other, given=given))
    visit.notice("dice.chosen", given=given, others=others, stopped=visit.person.stopped)
