"""A player for write.py, who types an automatic player's choices in the notation, in many of its spellings."""

import re

from referee.orders.buying import write_design
from referee.orders.writing import write
from referee.play import Match
from referee.players.player_list import PLAYERS

SPELLINGS = [
    (r"(\w): advance", [r"Group \1 moves forward", r"I advance \1", r"\1: move +1", r"\1 advances"]),
    (r"(\w): fire (\d) at (\w)", [r"\1 fires at \3 with fire \2", r"\1: F\2 vs \3", r"\1: fire \2 at their \3"]),
    (r"(\w): entrench", [r"\1 entrenches", r"\1: dig in"]),
    (r"(\w): open with (.*)", [r"\1: play \2 as open ground"]),
    (r"discard (wire|sniper) on (\w)", [r"\1 on \2"]),
    (r"(\w: .*)", [r"\1.", r"\1 (at last)", r"Group \1"]),
]
CONDITIONS = [
    "if their A has 1 unpinned: {}",
    "if their B is gone: more, else {}",
    "if my A has 9 or fewer pinned: {}",
    "if their A is not entrenched: {}",
]
STANDING = [
    "standing conceal at 2", "standing conceal at 4", "standing conceal never for A", "standing hero anyone",
    "standing conceal never in combat", "standing press at 1", "standing capture", "standing kill", "standing stay",
    "standing take weapon", "standing take prisoners", "standing leave terrain", "standing reset",
]  # fmt: skip
TALK = ["say Good luck!", "say That hurt, Zoë", "Hello again,", "Thanks", "say advance if you dare"]


def typed(game, chance):
    """The lines of one mail from the seat that the game waits for."""

    def copy():
        return Match.resume(game.state.match, game.shuffle)

    match = copy()
    asked, seat = match.table.asked, match.waiting_for
    if chance.random() < 0.08:
        return ["auto"]
    if asked.kind == "design":
        return write_design(match.any_bargain(chance.randbytes(8)))
    if asked.kind in ("turn", "terrain"):
        lines = _turn(match, seat, chance)
    else:
        lines = write(match._choose(chance), match.table).split("; ")
    for attempt in _respelt(lines, chance), *(lines[:count] for count in range(len(lines), 0, -1)):
        outcome = copy().submit(seat, [*attempt, "check"])
        if attempt and not outcome.refusal and not outcome.ignored:
            return attempt
    return ["auto"]


def _turn(match, seat, chance):
    if chance.random() < 0.1:
        match.player = PLAYERS["random"]
    for other in range(len(match.held.seats)):
        match.submit(other, ["ask nothing"])
    match.take_receipt(seat)
    match.submit(seat, ["auto"], luck=chance.randbytes(8))
    lines = match.take_receipt(seat).played
    return lines[:-1] if lines[1:] and lines[-1] == "end turn" and chance.random() < 0.9 else lines


def _respelt(lines, chance):
    found = []
    for line in lines:
        ways = [way for pattern, ways in SPELLINGS if (m := re.fullmatch(pattern, line)) for way in map(m.expand, ways)]
        if ways and found and chance.random() < 0.25:
            line = chance.choice(CONDITIONS).format(line)
        elif ways and chance.random() < 0.4:
            line = chance.choice(ways)
        found.append(line)
    return ["; ".join(found)] if chance.random() < 0.1 else found


def asides(chance):
    """Standing orders and table talk, now and then."""
    return [chance.choice(lines) for lines in (STANDING, TALK) if chance.random() < 0.08]
