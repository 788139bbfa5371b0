"""The rulings that have been corrected since the first release, and so the versions of the rules.

The old ruling stays in the code behind `game.corrected(NAME)`, so that a log can be played again under the version
that it was written under. docs/architecture.md says how to add one.
"""

from dataclasses import dataclass

from referee.rules.model.events import Event

FIRST_VERSION = 1
VERSION = 2  # of this release; its figures are corrected too, but a game keeps those that it began with


@dataclass(frozen=True)
class Correction:
    version: int  # the first that rules in the new way
    rules: tuple[str, ...]
    sentence: str  # for the players of a game that it changes: what the ruling now is


NO_OPEN_GROUND_FROM_MINES = Correction(
    2, ("8.1",), "Open Ground cannot go on the first Movement card out of a Minefield."
)
NO_NEW_GUN_GROUP_IN_MARSH = Correction(2, ("8.43", "17.92"), "A new group that a gun is joining cannot take a Marsh.")
BREEZE_BETWEEN_ATTACKS = Correction(
    2,
    ("13.243",),
    "Smoke that a Breeze clears counts for all of that attack, and not for a second with the same cards.",
)
ONLY_SNIPERS_AND_MINES_TURN = Correction(
    2, ("14.5",), "When a discard's target is wiped out, only a Sniper or Minefield may be turned on another group."
)
SNIPED_GUN_TURNS_BACK = Correction(2, ("14.32", "17.84"), "A gun that a Sniper pins during a transfer goes back.")
BREAKS_BETWEEN_ROUNDS = Correction(
    2, ("16.5",), "A squad that breaks in a close combat has lost before the next round."
)
EXCHANGE_KEEPS_SECONDARY = Correction(
    2, ("18.21",), "A man with a secondary weapon may take a wounded man's light weapon in exchange."
)
MALFUNCTION_DRAW = Correction(
    2,
    ("19.11", "19.13"),
    "A red 6 needs a position draw unless the group has only one armed man. "
    "Drawing an unarmed assistant costs nothing.",
)
MORTAR_NOT_AT_RISK = Correction(
    2, ("19.13",), "A mortar does not break when its gunner fires small arms along with other armed men."
)
UNCREWED_ATR = Correction(
    2, ("19.15",), "An anti-tank rifle that fires at men without its assistant does not break on a red 5."
)
DEFENDING_INFILTRATOR = Correction(
    2,
    ("20.73", "32.11"),
    "An infiltrator who defends in close combat stays one only if he wins by 3 and takes no prisoner.",
)
CAPTOR_KEEPS_PRINTED_WEAPON = Correction(
    2, ("20.74",), "A man who captures a weapon keeps his old one only if it is the one printed on his card."
)
NO_CAPTURE_ON_WIRE = Correction(2, ("20.8", "13.34"), "A group on Wire cannot take captured terrain.")
LAST_MAN_JOINS_CAPTOR = Correction(
    2, ("20.8",), "An infiltrator may join the group that captures terrain even if he is his own group's last man."
)
NO_CAPTURE_AFTER_TRANSFER = Correction(
    2, ("20.8",), "The terrain of a group whose men have all transferred away is not captured."
)
BERSERK_TOGETHER = Correction(
    2,
    ("20.91", "20.72"),
    "Berserk men of one group attack at the same time, and those who draw one defender fight him together.",
)
ONE_CHARGE_A_TURN = Correction(
    2, ("21.3",), "A group sets off only one demolition charge against an enemy group in a turn."
)
GUARD_STAYS_HALVED = Correction(
    2, ("32.21",), "A guard who is relieved keeps half his firepower and CCV for the rest of the game."
)
WOUNDED_FLAME_IS_IDLE = Correction(
    2, ("33.2", "22.1"), "A wounded man's flamethrower does not fire on the move, so the target keeps its terrain."
)

CORRECTIONS: list[Correction] = [
    NO_OPEN_GROUND_FROM_MINES,
    NO_NEW_GUN_GROUP_IN_MARSH,
    BREEZE_BETWEEN_ATTACKS,
    ONLY_SNIPERS_AND_MINES_TURN,
    SNIPED_GUN_TURNS_BACK,
    BREAKS_BETWEEN_ROUNDS,
    EXCHANGE_KEEPS_SECONDARY,
    MALFUNCTION_DRAW,
    MORTAR_NOT_AT_RISK,
    UNCREWED_ATR,
    DEFENDING_INFILTRATOR,
    CAPTOR_KEEPS_PRINTED_WEAPON,
    NO_CAPTURE_ON_WIRE,
    LAST_MAN_JOINS_CAPTOR,
    NO_CAPTURE_AFTER_TRANSFER,
    BERSERK_TOGETHER,
    ONE_CHARGE_A_TURN,
    GUARD_STAYS_HALVED,
    WOUNDED_FLAME_IS_IDLE,
]


def newest_version() -> int:
    return max([VERSION, *(each.version for each in CORRECTIONS)])


def corrected_between(old: int, new: int) -> list[Correction]:
    return [each for each in CORRECTIONS if old < each.version <= new]


def version_event(old: int, new: int) -> Event:
    """The log's entry for a game or campaign that moves to a newer version."""
    return Event("version", "", {"rules": str(new), "before": str(old)})
