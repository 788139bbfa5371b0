"""House rules: each is a file in data/house that names its rule objects."""

from collections.abc import Iterable

from referee.rules.data import load_folder
from referee.rules.model.terms import BadTerms, HouseRule

HOUSE_RULES = {each.name: each for each in map(HouseRule.model_validate, load_folder("house"))}


def together(rules: Iterable[HouseRule]) -> tuple[HouseRule, ...]:
    """In one order however they were named, since rule objects are called in turn."""
    chosen = tuple(sorted({rule.name: rule for rule in rules}.values(), key=lambda rule: rule.name))
    for one in chosen:
        for other in chosen:
            if other.name in one.clashes:
                raise BadTerms(f'the house rules "{one.name}" and "{other.name}" contradict each other: choose one')
    return chosen
