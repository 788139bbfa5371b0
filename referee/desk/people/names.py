"""The names that players go by. One that was picked is its owner's alone, and anyone may use it to find him."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches

from referee.club.names import likenesses, name_key
from referee.desk.context import Context
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.mail.parse.headers import normal_address
from referee.store import club, people
from referee.store.people import Person

LONGEST_NAME = 40
_RESERVED = ("solo", "nagel", "automaticplayer")


def as_name(text: str) -> str:
    """One short line, without the characters that hide text or turn it round."""
    shown = "".join(letter for letter in " ".join(text.split()) if unicodedata.category(letter)[0] != "C")
    return shown[:LONGEST_NAME].strip()


def _called(name: str, among: Sequence[Person]) -> list[Person]:
    key = name_key(name)
    return [person for person in among if name_key(person.shown) == key]


class PickedNames:
    """The names that others than `but` have picked. It holds the lock on them."""

    def __init__(self, context: Context, but: str = "") -> None:
        context.tx.lock(club.LANE)
        names = [each.shown for each in people.named(context.tx.session) if each.address != but]
        self._taken = {each for name in (*_RESERVED, *names) for each in likenesses(name)}
        self._numbers: dict[str, int] = {}  # the last that each name was given

    def is_free(self, name: str) -> bool:
        return self._taken.isdisjoint(likenesses(name))

    def assign(self, person: Person) -> None:
        """Make what a person goes by his picked name, with a number if it is taken."""
        wanted = person.shown
        person.name, person.named = wanted, True
        while not self.is_free(person.shown):
            number = self._numbers[wanted] = self._numbers.get(wanted, 1) + 1
            person.name = f"{wanted[: LONGEST_NAME - 5]} {number}"
        self._taken |= likenesses(person.shown)


def ensure_public_name(request: Request) -> None:
    if not request.person.named:
        PickedNames(request.context).assign(request.person)
        request.reply.notice("account.listed_as", name=request.person.name)


def known_as(request: Request, name: str) -> Person | None:
    """Find a person by name. Someone who has picked no name is found only by those who have played him."""
    session = request.context.tx.session
    found = _called(name, people.named(session)) or _called(name, club.opponents(session, request.letter.sender))
    if found[1:]:
        raise MailRefused("account.namesakes", name=name)
    return found[0] if found else None


def addresses_in(text: str) -> list[str]:
    """The addresses in a text, such as "Ann <ann@example.org>". Raises MailRefused if a word with an @ is none."""
    words = [
        word.strip("<>()[].\"'").removeprefix("mailto:") for word in re.split(r"[\s,;<]+", text.lower()) if "@" in word
    ]
    if bad := [word for word in words if not normal_address(word)]:
        raise MailRefused("account.not_an_address", text=bad[0])
    return list(dict.fromkeys(map(normal_address, words)))


def one_person(request: Request, text: str) -> str:
    """The address of the one person whom a player names, by address or by name. Raises MailRefused."""
    if len(found := addresses_in(text)) == 1:
        return found[0]
    if found or not (person := known_as(request, text)):
        everyone = people.named(request.context.tx.session)
        raise MailRefused("account.not_one_person", text=text, alike=alike(text, everyone))
    return person.address


def find(name: str, among: Sequence[Person], example: str, *, by_address: bool = False) -> Person:
    """Find a person by name, or raise MailRefused. `example` is the command, with %s for the name.

    Only the host may ask `by_address`, since the answer shows whose address it is.
    """
    if "@" in name and not by_address:
        raise MailRefused("account.no_address", example=example)
    address = name.strip("<>").lower() if by_address else ""
    found = _called(name, among) or [person for person in among if person.address == address]
    if found[1:]:
        raise MailRefused("account.namesakes", name=name)
    if not found:
        raise MailRefused("account.nobody", name=name, alike=alike(name, among), example=example)
    return found[0]


def alike(name: str, among: Sequence[Person]) -> list[str]:
    key, names = name_key(name), {name_key(person.shown): person.shown for person in among}
    partly = [each for each, whole in names.items() if key in map(name_key, whole.split())]
    return [names[each] for each in dict.fromkeys([*partly, *get_close_matches(key, names, cutoff=0.75)])][:3]
