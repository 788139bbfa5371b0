"""The automatic player: it scores each legal order by itself, and plays the best.

There is no search. A score is a gain over doing nothing, on a scale where a rifleman is worth about 4 and an unknown
card about 1. Each topic module registers a scoring function for its kinds of order (see scoring.py), so a new rule
needs one more module, named here.
"""

from referee.players.auto import choices, cover, deploying, discarding, driving, melee, morale, moving, shooting, upkeep
from referee.players.auto.deciding import auto

TOPICS = choices, cover, deploying, discarding, driving, melee, morale, moving, shooting, upkeep

__all__ = ["auto"]
