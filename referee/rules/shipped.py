"""The figures in the shipped data files, for code that has no game in hand or need not be exact.

A ruling must use its own game's figures, `game.data`. import-linter keeps this module out of the rules.
"""

from referee.rules.model.game_data import SHIPPED

CARDS, WEAPONS, ROSTER = SHIPPED.cards, SHIPPED.weapons, SHIPPED.roster
