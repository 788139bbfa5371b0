"""The words that name a scenario's options: scenario colmar german vs american with last stand."""

import re

from referee.orders.words import fold
from referee.rules.model.terms import Scenario, name_words


def split_options(text: str, scenario: Scenario) -> tuple[list[str], str]:
    """The options that some folded words ask for, and those words without them. A longer name is tried first."""
    spellings = [(name_words(fold(name)), option.name) for option in scenario.options for name in option.names]
    chosen = []
    for words, name in sorted(spellings, key=lambda each: -len(each[0])):
        spelt = r"\W+(?:(?:the|an?) )?".join(words)
        found = re.search(rf"\b(no |not |without )?(?:(?:the|an?) )?(?:options?:? )?{spelt}(?: option)?\b", text)
        if found:
            chosen += [] if found[1] else [name]
            text = text[: found.start()] + text[found.end() :]
    return chosen, text
