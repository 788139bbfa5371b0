"""Every topic and scenario that the automatic player has scorers for."""

from referee.players.auto.scorers import (
    building_blocks,
    choices,
    cover,
    deploying,
    discarding,
    driving,
    equipment,
    melee,
    morale,
    moving,
    shooting,
    upkeep,
)
from referee.players.auto.scoring import Scorers
from referee.scenarios.bailey_bridge import auto as bailey_bridge
from referee.scenarios.beaches import auto as beaches
from referee.scenarios.bridgehead import auto as bridgehead
from referee.scenarios.devils_brigade import auto as devils_brigade
from referee.scenarios.die_hards import auto as die_hards
from referee.scenarios.fuhrer import auto as fuhrer
from referee.scenarios.iwo_jima import auto as iwo_jima
from referee.scenarios.la_ponte import auto as la_ponte
from referee.scenarios.ortona import auto as ortona
from referee.scenarios.p_evacuation import auto as p_evacuation
from referee.scenarios.partisan_ship import auto as partisan_ship
from referee.scenarios.r_paradrop import auto as r_paradrop
from referee.scenarios.salerno import auto as salerno
from referee.scenarios.tokyo import auto as tokyo

SCORERS = Scorers(
    building_blocks.scorers,
    choices.scorers,
    cover.scorers,
    deploying.scorers,
    discarding.scorers,
    driving.scorers,
    equipment.scorers,
    melee.scorers,
    morale.scorers,
    moving.scorers,
    shooting.scorers,
    upkeep.scorers,
    # Single scenarios
    bailey_bridge.scorers,
    bridgehead.scorers,
    die_hards.scorers,
    fuhrer.scorers,
    salerno.scorers,
    beaches.scorers,
    devils_brigade.scorers,
    iwo_jima.scorers,
    la_ponte.scorers,
    ortona.scorers,
    partisan_ship.scorers,
    tokyo.scorers,
    p_evacuation.scorers,
    r_paradrop.scorers,
)
