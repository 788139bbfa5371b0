"""Finding real cards that fit a case's description of them."""

import re
from collections.abc import Callable, Iterator, Sequence

from referee.judge.case_file import BadCase
from referee.rules.model.cards import ROUT_COLUMN, WOUND_COLUMN, Card, Face
from referee.rules.shipped import CARDS

Test = Callable[[Card], bool]
KINDS = "|".join(sorted({face.kind for card in CARDS.values() for face in card.faces}))


def _face(test: Callable[[Face], bool]) -> Test:
    return lambda card: any(test(face) for face in card.faces)


def _column(word: str) -> int:
    return {"0r": ROUT_COLUMN, "7w": WOUND_COLUMN}.get(word) or int(word.removeprefix("column "))


TRAITS: list[tuple[str, Callable[..., Test]]] = [
    (r"#(\d+)", lambda n: lambda card: card.number == int(n)),
    (
        r"(0r|7w|column (?:10|[1-9])) (red|black)",
        lambda k, c: lambda card: (_column(k) in card.red_columns) == (c == "red"),
    ),
    (r"(0r|7w|column (?:10|[1-9])) shows (\d+)", lambda k, n: lambda card: card.position(_column(k)) == int(n)),
    (r"(red|black)(?: (\d))?", lambda c, n: lambda card: card.red == (c == "red") and n in (None, str(card.rnc))),
    (r"breeze", lambda: lambda card: card.breeze),
    (r"flank", lambda: _face(lambda face: face.flank)),
    (r"ford", lambda: _face(lambda face: face.ford)),
    (r"rally all", lambda: _face(lambda face: face.kind == "rally" and not face.value)),
    (r"fp (\d+)", lambda n: _face(lambda face: face.needs == int(n))),
    (rf"({KINDS})(?: -?(\d))?", lambda k, n: _face(lambda face: face.kind == k and n in (None, str(face.value)))),
    (r"any|and", lambda: lambda card: True),
]


def _tests(text: str) -> Iterator[Test]:
    rest = text.strip().lower()
    while rest:
        for pattern, make in TRAITS:
            if match := re.match(rf"(?:{pattern})(?: |$)", rest):
                yield make(*match.groups())
                rest = rest[match.end() :]
                break
        else:
            raise BadCase(f'"{rest}" does not describe a card')


def fits(text: str, card: int) -> bool:
    return all(test(CARDS[card]) for test in _tests(text))


def find(text: str, among: Sequence[int], avoided: Callable[[int], object] = lambda card: False) -> int:
    """The plainest card that fits: no Breeze, split, Flank or Ford unless it must, and the lowest firepower."""
    tests = list(_tests(text))
    fitting = [CARDS[card] for card in among if all(test(CARDS[card]) for test in tests)]
    if not fitting:
        raise BadCase(f'no card that is still free fits "{text.strip()}"')

    def plainness(card: Card) -> tuple[int, ...]:
        face = card.faces[0]
        odd = len(card.faces), -len(face.marks), face.flank, face.ford
        return bool(avoided(card.number)), card.breeze, *odd, face.needs, card.number

    return min(fitting, key=plainness).number
