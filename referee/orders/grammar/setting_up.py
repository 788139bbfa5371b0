"""Line-ups, the terrain placed before play, and the entry of reinforcements."""

import re
from collections.abc import Iterator
from itertools import pairwise

from referee.orders.errors import Unreadable
from referee.orders.grammar.forms import ANY_GROUP, WITH, Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import CARD, ENEMY, LETTER, MEN, TERRAIN
from referee.rules.model.questions import Illegal, Order, listed, options
from referee.rules.sequence.lineup import LineUp
from referee.rules.sequence.reinforcements import Enter
from referee.rules.sequence.setup import FRONT, Deploy, Place, frontage

form = Forms()
ENTRY = rf"(?: at (?:chit )?(\d))?(?: flanking ({ENEMY}))?(?: in ({TERRAIN})(?: \+ ({CARD}))?)?{WITH}(?: as:? (.+))?"


@form("place woods on my A", rf"place ({CARD}) on {ANY_GROUP}")
def _place(names: Names, card: str, *where: Words) -> Iterator[Order]:
    return (Place(each, spot) for spot in names.spots(*where) for each in names.cards(card))


_GEAR = r"demo(?:lition)?(?: charge)?|dc|radio|panzerfaust|pf|atmm"

_GEAR_NAMES = {"radio": "radio", "atmm": "ATMM", "panzerfaust": "panzerfaust", "pf": "panzerfaust"}


def _line_up(names: Names, text: str) -> LineUp:
    men: list[int] = []
    crews, gear = [], []
    for part in text.split(", "):
        ends = []
        for half in part.split(" + "):
            if not (match := re.fullmatch(rf"({MEN})(?: with (?:the )?({_GEAR})(?: ({MEN}))?)?", half)):
                raise Unreadable("write a group as: NAME, GUNNER + ASSISTANT, NAME with demo charge")
            laden = names.men(match[1])
            if match[2] and laden:
                gear.append((laden[-1], _GEAR_NAMES.get(match[2], "demo charge")))
            ends.append(laden + names.men(match[3]))
            men += ends[-1]
        crews += [names.gunner_first(one[-1], other[0]) for one, other in pairwise(ends) if one and other]
    return LineUp(tuple(men), tuple(crews), tuple(gear))


@form("group A: Diettinger, Schüssel + Beck", rf"(group {LETTER}(?::| =) .+)")
def _deploy(names: Names, text: str) -> Iterator[Order]:
    parts = re.split(rf"[;,.]? ?group ({LETTER})(?::| =) ", text)[1:]
    groups = dict(zip(parts[::2], parts[1::2], strict=True))
    if names.asked.kind != "deploy":
        raise Illegal(*Deploy.untimely)
    letters = frontage(names.game, names.side)
    front, rear = (list(row[: sum(each in row for each in groups)]) for row in (letters.lower(), "pqrs"))
    if sorted(parts[::2]) != sorted(front + rear):
        usual = "two to four groups are lettered from A, each once and with no gap"
        raise Illegal("3.2", usual if letters == FRONT else f"in this scenario your groups are {listed(letters)}")
    ahead, behind = (tuple(_line_up(names, groups[letter]) for letter in row) for row in (front, rear))
    yield Deploy(ahead, behind, letters[0])


@form("deploy", "deploy(?: as suggested)?")
def _deploy_as_suggested(names: Names) -> Iterator[Order]:
    if names.asked.kind != "deploy":
        raise Illegal(*Deploy.untimely)
    yield next(options(names.game, names.asked, (Deploy,)))


@form("enter at 2 in woods", f"enter{ENTRY}")
def entries(
    names: Names, chit: Words, flank: Words, terrain: Words, hide: Words, card: Words, line: Words
) -> Iterator[Enter]:
    count = 3 if terrain else 1
    kind = next((each for each in names.asked.accepts if issubclass(each, Enter) and each.usual), Enter)
    for way in names.several([card, hide, terrain][:count], ["movement", "concealed", ""][:count]):
        cover = (way[1], way[2]) if terrain else None
        target = names.enemy(flank) if flank else None
        yield kind(way[0], int(chit or 0), target, cover, _line_up(names, line) if line else None)


@form.writer
def _spell(order: Place | Deploy, writer: Writer) -> str:
    if isinstance(order, Place):
        return f"place {writer.card(order.card)} on {writer.spot(order.target)}"
    return "; ".join(f"group {letter}: {_spell_line_up(line, writer)}" for letter, line in order.lettered().items())


@form.writer
def spell_entry(order: Enter, writer: Writer) -> str:
    text = "enter" + (f" at {order.chit}" if order.chit else "")
    text += f" flanking {writer.enemy(order.flank)}" if order.flank else ""
    text += f" in {writer.card(order.cover[1])} + {writer.card(order.cover[0], 'concealed')}" if order.cover else ""
    return text + writer.using(order.card) + (f" as {_spell_line_up(order.line, writer)}" if order.line else "")


def _spell_line_up(line: LineUp, writer: Writer) -> str:
    gear, text = dict(line.gear), ""
    for index, man in enumerate(line.men):
        crewed = index and any({man, line.men[index - 1]} == set(crew) for crew in line.crews)
        text += " + " if crewed else ", " if index else ""
        text += writer.man(man) + (f" with {gear[man]}" if man in gear else "")
    return text
