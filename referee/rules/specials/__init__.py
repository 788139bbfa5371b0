"""The rule objects that nations, conditions and scenarios name in their data. Each module here registers its own."""

from importlib import import_module
from pkgutil import iter_modules

from referee.rules.special import SPECIALS, Special
from referee.rules.state import Game

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


