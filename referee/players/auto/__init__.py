"""The automatic player: it scores each legal order, and plays the set that gains the most.

There is no search. A score is a gain over doing nothing, on a scale where a rifleman is worth about 4. Each topic
module registers a scoring function for its kinds of order (see scoring.py), so a new rule needs one more module in
this folder. What is kept between decisions is only arithmetic remembered, so games may share it across threads.
"""

from importlib import import_module

from referee.players.auto.deciding import auto

for _module in (
    "referee.players.auto.scorers.assaults",
    "referee.players.auto.scorers.choices",
    "referee.players.auto.scorers.cover",
    "referee.players.auto.scorers.deploying",
    "referee.players.auto.scorers.discarding",
    "referee.players.auto.scorers.driving",
    "referee.players.auto.scorers.melee",
    "referee.players.auto.scorers.missions",
    "referee.players.auto.scorers.morale",
    "referee.players.auto.scorers.moving",
    "referee.players.auto.scorers.shooting",
    "referee.players.auto.scorers.upkeep",
):
    import_module(_module)

__all__ = ["auto"]
