"""The rule objects that nations, conditions and scenarios name in their data. Each module here registers its own."""

from importlib import import_module
from pkgutil import iter_modules

from referee.rules.special import SPECIALS, Special
from referee.rules.state import Game

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


def specials_for(game: Game) -> list[Special]:
    scenario = game.terms.scenario
    found = [SPECIALS[name](None) for name in game.terms.conditions]
    found += [SPECIALS[clause.name](None, **(clause.model_extra or {})) for clause in scenario.specials]
    for side, part in zip(game.sides, scenario.sides, strict=True):
        found += [SPECIALS[name](side.seat) for name in side.doctrine.specials]
        found += [SPECIALS[clause.name](side.seat, **(clause.model_extra or {})) for clause in part.specials]
    return found
