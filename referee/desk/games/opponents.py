"""Whom a challenge names."""

import re

from referee.desk.club import ladder_store
from referee.desk.intake.confirmations import check_may_contact
from referee.desk.people import names
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.mail.parse.headers import is_address, normal_address
from referee.store import club, people


def opponents(request: Request, text: str, wanted: int) -> list[str]:
    """The addresses of those whom `text` names. An empty one is the automatic player's."""
    words = _words(text)
    named = [word for word in dict.fromkeys(words) if "@" in word]
    solo = "solo" in words
    if len(named) < wanted:
        by_name, solo = _by_name(request, text, solo, wanted)
        named = list(dict.fromkeys([*by_name, *named]))
    addresses = named + [""] * (wanted - len(named) if solo else 0)
    if len(addresses) != wanted or not all(map(is_address, named)):
        raise MailRefused("invitations.whom", wanted=wanted)
    for address in named:
        check_may_challenge(request, address, typed=address in words)
    ladder = ladder_store.load(request.context) if wanted == 1 and named and not strangers(request, named) else None
    if ladder and all(ladder.rung(ladder.number_of(each)) for each in (request.letter.sender, *named)):
        request.reply.notice("ladder.friendly", name=request.context.person(named[0]).shown)
    return addresses


def count_named(request: Request, text: str) -> int:
    """How many opponents `text` names. "solo" counts as one."""
    named, solo = _by_name(request, text, "solo" in _words(text), 0)
    return len({*named}) + solo


def strangers(request: Request, addresses: list[str]) -> list[str]:
    """Those whom he names by address, and has never played. He is not to learn whose address it is."""
    typed = _words(" ".join(request.letter.lines))
    session, sender = request.context.tx.session, request.letter.sender
    return [each for each in addresses if each and each in typed and not club.have_played(session, sender, each)]


def _words(text: str) -> list[str]:
    words = [word.strip("<>()[].").removeprefix("mailto:") for word in re.split(r"[\s,;]+", text.lower())]
    return [normal_address(word) or word for word in words]


def _by_name(request: Request, text: str, solo: bool, wanted: int) -> tuple[list[str], bool]:
    """The addresses in the order written, and whether "solo" is still there once the names are taken out."""
    whole = re.sub(r"(?i)\s+(?:to|at|in|for)(?: a game(?: of)?| play)?$", "", text.strip(" ,:"))
    if whole.lower() == "solo":
        return [], True
    if "@" not in whole and (person := names.known_as(request, whole)):
        return [person.address], False
    found = []
    for part in filter(None, re.split(r"(?i)\s*(?:[,;&]|\band\b)\s*", whole)):
        if "@" in part:
            found += [word for word in _words(part) if "@" in word]
        elif part.lower() != "solo" and (person := names.known_as(request, part)):
            found.append(person.address)
        elif not solo:
            alike = names.alike(part, people.named(request.context.tx.session))
            raise MailRefused("account.no_opponent", name=part, alike=alike, wanted=wanted)
    return found, solo


def check_may_challenge(request: Request, address: str, *, typed: bool = False) -> None:
    """Raises MailRefused unless he may be sent a challenge."""
    person = request.context.person(address)
    if address == request.letter.sender:
        raise MailRefused("invitations.himself")
    if not request.context.config.admits(person):
        raise MailRefused("invitations.not_a_member", address=address if typed else person.shown)
    check_may_contact(request, address)
