"""Bringing a stored match from format 1 to format 2.

Format 1 held a seat's lines as he had typed them, and an `auto` as words. The lines are put into the exact notation
here, so `orders.exact` must go on knowing the idioms of release 0.1.0; tests/play/test_upgrade.py lists them. A line
that it cannot read is never guessed at: the turn stops there, and the player is told.
"""

from typing import Any

from referee.play.held import LINES
from referee.play.parsing.script import order_line


def from_format_1(saved: dict[str, Any]) -> dict[str, Any]:
    held = saved["sitting"]
    return saved | {"format": 2, "sitting": held | {"chairs": [_seat(dict(each)) for each in held["chairs"]]}}


def _seat(seat: dict[str, Any]) -> dict[str, Any]:
    seat["held"] = LINES.dump_python([order_line(text) for text in seat.pop("lines", [])], mode="json")
    match seat.pop("auto", "").split():
        case ["action", action, "of", "turn", turn]:
            seat["auto_for"] = {"turn": turn, "action": action}
        case ["turn", turn]:
            seat["auto_for"] = {"turn": turn}
        case [phase, turn]:
            seat["auto_for"] = {"turn": turn, "phase": phase}
    return seat
