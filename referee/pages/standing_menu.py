"""The standing orders that the page offers."""

from itertools import groupby

from referee.play.standing_orders.settings import PREFERENCES, QUESTIONS
from referee.rules.model.events import Facts

_LEVELS = ("by odds", "always", *(f"at {strength}" for strength in range(1, 7)), "never")
_TITLES = {
    "capture": "In close combat",
    "stay": "After winning a close combat",
    "prisoner": "When an enemy routs within reach",
    "spoils": "The loser's weapon",
    "terrain capture": "The terrain of a group that is wiped out",
    "join": "Infiltrators of a group that is wiped out",
    "redirect": "A discard whose target is gone",
    "portage": "A wounded man's load",
    "equip": "An extra weapon",
}


def standing_menu() -> list[Facts]:
    """Each setting's title, and the lines that it can be set by."""
    preferences = groupby(PREFERENCES, lambda words: PREFERENCES[words][0])
    menu = {
        "Play a Concealed card": [f"standing conceal {level}" for level in _LEVELS],
        "Concealed in close combat": [f"standing conceal {when} in combat" for when in ("always", "never")],
        "A Hero saves": [f"standing hero {who}" for who in ("by odds", "key men", "anyone", "nobody")],
        "Press an attack": [f"standing press {level}" for level in (*_LEVELS, "as usual")],
        "Ask me": [f"ask {kind}" for kind in ("nothing", "all", *QUESTIONS)],
        **{_TITLES.get(kind, kind.capitalize()): [f"standing {each}" for each in words] for kind, words in preferences},
    }
    return [{"title": title, "lines": lines} for title, lines in menu.items()]
