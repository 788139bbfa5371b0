"""Dice that nobody chose: how they are written, and the chain of hashes that fixes them beforehand.

A secret is hashed a thousand times, and the last hash is the commitment. Roll 1 shows the link before it, roll 2
the link before that, and so on. So each link proves its own number, and tells nothing of the rolls to come.
"""

import hashlib
import re
from dataclasses import dataclass

from referee.audit.log.encoding import canonical

DOMAIN = "referee-slip/1"
LENGTH = 1000  # rolls in a sequence
MOST_DICE, MOST_SIDES, MOST_TERMS = 100, 1000, 10
_TERM = re.compile(r"([+-])(?:([0-9]{0,3})d([0-9]{1,4}|%)|([0-9]{1,6}))")


def message(label: str, *parts: object) -> bytes:
    return canonical([DOMAIN, label, *parts]).encode()


def digest(label: str, *parts: object) -> str:
    return hashlib.sha256(message(label, *parts)).hexdigest()


def hashed(link: str, times: int) -> str:
    data = bytes.fromhex(link)
    for _ in range(times):
        data = hashlib.sha256(data).digest()
    return data.hex()


def link_of(secret: bytes, number: int) -> str:
    """The link of the hash chain for this roll. Link 0 is the commitment."""
    return hashed(secret.hex(), LENGTH - number)


@dataclass(frozen=True)
class Term:
    sign: int
    count: int
    sides: int  # 0 if the count is only added


@dataclass(frozen=True)
class Throw:
    terms: tuple[Term, ...]

    def __str__(self) -> str:
        written = (f"{term.sign * term.count:+}{f'd{term.sides}' if term.sides else ''}" for term in self.terms)
        return "".join(written).removeprefix("+")

    def faces(self, link: str) -> list[int]:
        """The faces that come up. A hash is so large that its remainder favours no face measurably."""
        dice = [term.sides for term in self.terms if term.sides for _ in range(term.count)]
        return [int(digest("die", link, at), 16) % sides + 1 for at, sides in enumerate(dice)]

    def total(self, faces: list[int]) -> int:
        return sum(sign * sum(values) for sign, values, _ in self._values(faces))

    def result(self, faces: list[int]) -> str:
        """The roll in words, such as `2d6+1: [3] [5] + 1 = 9`."""
        shown = (
            f"{'+' if sign > 0 else '-'} {' '.join(f'[{value}]' if rolled else str(value) for value in values)}"
            for sign, values, rolled in self._values(faces)
        )
        return f"{self}: {' '.join(shown).removeprefix('+ ')} = {self.total(faces)}"

    def _values(self, faces: list[int]) -> list[tuple[int, list[int], bool]]:
        rest = iter(faces)
        return [
            (term.sign, [next(rest) for _ in range(term.count)] if term.sides else [term.count], bool(term.sides))
            for term in self.terms
        ]


def read_throw(text: str) -> Throw | None:
    """Read dice such as `2d6`, `d20 + 3`, `d%` or `2d6+1d4-1`."""
    signed = "+" + re.sub(r" ?([+-]) ?", r"\1", " ".join(text.lower().split()))
    if not re.fullmatch(f"(?:{_TERM.pattern}){{1,{MOST_TERMS}}}", signed):
        return None
    terms = []
    for sign, count, sides, added in _TERM.findall(signed):
        term = Term(int(f"{sign}1"), int(added or count or 1), 100 if sides == "%" else int(sides or 0))
        if sides and not (term.count and 2 <= term.sides <= MOST_SIDES):
            return None
        terms += [term] if term.count else []
    rolled = sum(term.count for term in terms if term.sides)
    return Throw(tuple(terms)) if 1 <= rolled <= MOST_DICE and terms[0].sign > 0 else None
