"""Every form of order, by topic: how it is read, and below that how it is written.

A form is a pattern, and the orders that words of that pattern could mean: one for each way of choosing the cards
and men that were left unnamed. reading.py keeps the legal ones. The patterns are regular expressions rather than
a Lark grammar because a refusal has to name the nearest whole order, not the token at which a parser stopped.

The first form that fits is taken. So a narrow form stands above a wider one in its module (`rally all with B`
above `rally all Beck`), and the line-up, which takes any words after `group A:`, comes after every action.
Any other module here that has a `form` is found by itself, and is tried after the rulebook's actions.
"""

from importlib import import_module
from pkgutil import iter_modules

from referee.orders.grammar import fighting, group_upkeep, gunnery, moving, setting_up, specials, turn

_FIRST, _LAST = (moving, fighting, gunnery, group_upkeep, specials), (turn, setting_up)
_ALL = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
_OTHERS = [module for module in _ALL if hasattr(module, "form") and module not in (*_FIRST, *_LAST)]
FORMS = [form for module in (*_FIRST, *_OTHERS, *_LAST) for form in module.form]
