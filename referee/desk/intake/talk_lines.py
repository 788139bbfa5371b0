"""Where a line that other people will read ends: table talk, a dispute's reason, a roll's purpose.

A mail program may have wrapped such a line, or the next line may be a private note. Doubt never sends: the next line is
joined on only if the writer's breaks are unknown and the line stops where no sentence can.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.desk.request import Request

_UNFINISHED = re.compile(
    r"\b(?:an?|the|my|your|our|their|its|and|or|but|nor|of|to|for|with|from|into|at|than|as|if|because|since|whether"
    r"|which|whose|I|he|she|we|they|I'm|I've|I'll|I'd|you're|you've|you'll|it's|very)$"
)
_NARROWEST, _USUAL, _WIDEST = 64, 70, 80  # columns at which mail programs wrap


@dataclass
class Parted:
    lines: list[str] = field(default_factory=list)  # with an empty line below each piece of talk
    unsent: list[str] = field(default_factory=list)  # what the writer may have meant as talk
    unsure: str = ""  # a line that may be an order, or the end of his sentence


def part_talk(lines: Sequence[str], request: Request) -> Parted:
    parted, letter = Parted(), request.letter
    talking, noting, above = False, False, ""
    for line in lines:
        call = request.recognise(line) if line else None
        wrapped = not letter.own_breaks and line not in letter.signature and _may_go_on(above, line, _NARROWEST)
        likely = wrapped and line[0].islower() and _may_go_on(above, line, _USUAL)
        if noting and likely and not (call or request.context.services.notation.is_complete(line)):
            parted.lines[-2] += f" {line}"  # nobody else reads a note, and no part of one may be played
            above = line
            continue
        if noting and likely and not (call and call.command.look_up):
            parted.unsure = parted.unsure or line
        noting = bool(call and call.command.word in ("note:", "comment:"))
        if talking and line and (not call or (wrapped and line.islower() and " " not in line and not request.seat)):
            exact = request.context.services.notation.is_complete(line)
            if (
                wrapped
                and not exact
                and above not in parted.unsent[-1:]
                and line[0].islower()
                and _UNFINISHED.search(above)
            ):
                parted.lines[-2] += f" {line}"
                above = line
                continue
            if likely and not exact and request.is_order(line):
                parted.unsure = parted.unsure or line
            if not request.is_order(line) and (line not in letter.signature or re.search(r"\d|@|://", line)):
                parted.unsent.append(line)
            parted.lines += [] if call else [line]
            talking = line in parted.unsent[-1:]
        elif call and call.command.word == "say" and wrapped and line[0].islower() and _is_prose(above, request):
            parted.unsent.append(line)  # "... I have to / say that I hold the Sniper"
        else:
            talking = bool(call and _is_talk(call.command.word, line))
            parted.lines += [line, ""] if talking or noting else [line]
        above = line
    return parted


def _is_talk(word: str, line: str) -> bool:
    return word in ("say", "dispute") or (word == "roll" and " for " in f"{line} ".lower())


def _may_go_on(above: str, line: str, width: int) -> bool:
    """Whether a program that wraps at this width, or more, could have broken a sentence between the two."""
    if not (above and line) or above[-1] in '.!?")':
        return False
    return len(above) <= _WIDEST and len(above) + len(line.split()[0]) >= width


def _is_prose(line: str, request: Request) -> bool:
    return not request.recognise(line) and (bool(_UNFINISHED.search(line)) or not request.is_order(line))
