"""Whom a roll or an envelope names, and whether they may be written to."""

import re
from collections.abc import Sequence

from referee.desk.context import Context
from referee.desk.intake import rate_limits
from referee.desk.intake.commands import command
from referee.desk.intake.confirmations import check_may_contact, mailbox, refuses_mail
from referee.desk.intake.reply_tokens import tokens_in
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.mail.parse.headers import normal_address
from referee.store.dice import Consent

MOST_PEOPLE = 10
LONGEST_LABEL = 200
_WITH_NAME = re.compile(r'(?:"[^"@]{0,80}" ?|[^<>@,;"]{0,80})<(?:mailto:)?([^<>\s]+)>')


def outside_games(request: Request) -> bool:
    return not request.seat


def check_dice_allowed(request: Request) -> None:
    """Raises MailRefused for a non-member, and in a game's mail, which has no fixed order to number rolls by."""
    if request.token:
        raise MailRefused("dice.in_game", address=request.context.config.address)
    if not request.context.config.admits(request.person):
        raise MailRefused("intake.members_only")


def addresses_in(text: str) -> list[str] | None:
    """The addresses in a list. None if it holds anything else, since passing over that might leave someone out."""
    bare = (_WITH_NAME.sub(r" \1 ", part) for part in re.split(" and | & ", text.lower()))
    words = (word.strip("()[].").removeprefix("mailto:") for word in re.split(r"[\s,;]+", " ".join(bare)))
    named = [normal_address(word) for word in words if word]
    return named if named and all(named) else None


def people_named(request: Request, text: str, example: str) -> list[str]:
    """The sender and those whom he names, in one order however he wrote them."""
    people = sorted({request.letter.sender, *(addresses_in(text) or [])})
    if not 2 <= len(people) <= MOST_PEOPLE:
        raise MailRefused("dice.whom", most=MOST_PEOPLE - 1, example=example)
    if foreign := [address for address in people if not address.isascii()]:  # a slip holds only ASCII addresses
        raise MailRefused("dice.not_ascii", address=foreign[0])
    return people


def checked_text(request: Request, text: str, longest: int = LONGEST_LABEL) -> str:
    """Return text that others will read, or raise MailRefused if it is too long or holds a reply token."""
    if len(text) > longest:
        raise MailRefused("dice.too_long", text=text, longest=longest)
    if any(tokens_in(text, request.context.tx.keys, request.letter.sender)):
        raise MailRefused("dice.holds_mark")
    return text


def consent(context: Context, address: str, sender: str) -> bool | None:
    row = context.tx.session.get(Consent, (address, sender))
    return row.given if row else None


def refuses_dice(context: Context, address: str, sender: str) -> bool:
    return refuses_mail(context, address) or consent(context, mailbox(context, address), sender) is False


def check_may_send(request: Request, address: str) -> None:
    """Raises MailRefused unless he may have one more mail sent there."""
    context, sender = request.context, request.letter.sender
    if not context.config.admits(context.person(address)):
        raise MailRefused("invitations.not_a_member", address=address)
    if refuses_dice(context, address, sender) or context.config.is_ours(address):
        raise MailRefused("dice.unwelcome", address=address, sender=sender)
    if consent(context, address, sender):
        if not rate_limits.SLIPS.allows(context, sender):
            raise MailRefused("dice.too_many", most=rate_limits.SLIPS.most)
        return
    try:
        check_may_contact(request, address)
    except MailRefused:
        raise MailRefused("dice.not_allowed_yet", address=address, sender=sender) from None


def may_send(request: Request, address: str) -> bool:
    """Like `check_may_send`, for news that nobody's wish or cap can bar: he is only left out."""
    try:
        check_may_send(request, address)
    except MailRefused:
        return False
    return True


def record_consent(request: Request, people: Sequence[str]) -> None:
    """Note that the sender wants mail from the people he names, unless he has said that he does not."""
    context, sender = request.context, request.letter.sender
    for other in people:
        if other != sender and consent(context, sender, other) is None:
            context.tx.session.add(Consent(address=sender, sender=other, given=True))


def invitation(context: Context, reader: str, sender: str) -> list[str]:
    """What a reader who has not asked for this mail is told."""
    asked = reader == sender or consent(context, reader, sender)
    return [] if asked else [context.words("dice.unasked", sender=sender)]


@command("refuse dice from ADDRESS", r"(refuse) (?:dice|rolls|envelopes) from (.+)", everyday=True)
@command("allow dice from ADDRESS", r"(allow) (?:dice|rolls|envelopes) from (.+)", everyday=True)
def choose(request: Request, word: str, whom: str) -> None:
    check_dice_allowed(request)
    sender, given = request.letter.sender, word.lower() == "allow"
    others = [
        each for each in people_named(request, whom, f"{word.lower()} dice from bob@example.org") if each != sender
    ]
    for other in others:
        request.context.tx.session.merge(Consent(address=sender, sender=other, given=given))
    request.reply.notice("dice.chosen", given=given, others=others, stopped=request.person.stopped)
