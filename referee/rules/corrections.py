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
ASSISTANT_RELIEVED_FIRST = Correction(
    2, ("11.13",), "An assistant must be relieved, as an action, before he is replaced or serves another weapon."
)
NO_BOXED_FIRE_BY_ASSISTANT = Correction(
    2, ("11.2", "28.7"), "An assistant adds no boxed firepower against an open-topped vehicle or a gun."
)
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

# Vehicles, guns, night and the nations.
STUN_BUTTONS_UP = Correction(
    2,
    ("28.45", "27.2"),
    "A stun buttons a tank up, and pins an open-topped vehicle. A tank that was buttoned up keeps its acquisition.",
)
BONUS_FOR_INFANTRY = Correction(2, ("44.3",), "The British firepower bonus is for infantry, and not for vehicles.")
GUN_HULL_DOWN_AMONG_MEN = Correction(2, ("28.9",), "A gun is hull down even when men are with it.")
HULL_DOWN_TO_MORTARS = Correction(
    2,
    ("28.92", "28.93"),
    "A hull down target has no cover from a mortar's hit, and is stunned by it instead of immobilised.",
)
RIFLE_MUST_HIT_VEHICLES = Correction(2, ("30.6",), "An anti-tank rifle adds no firepower against a vehicle.")
NO_CONCEALING_FROM_ARTILLERY = Correction(
    2, ("34.5", "40.21"), "A group with a gun that has moved or fired cannot use Concealed against artillery."
)
WEAPON_FALLS_AT_VEHICLE = Correction(
    2, ("28.82", "18.1"), "A man who dies attacking a vehicle leaves his weapon there, and not with his group."
)
NO_UNARMED_ASSAULT = Correction(2, ("28.8",), "A man who must leave his only weapon behind cannot attack a vehicle.")
GUN_TRANSFERS_AS_IT_MOVES = Correction(2, ("34.31",), "A gun that transfers needs two cards to reach a Hill.")
NO_OVERRUN_IN_SAND = Correction(2, ("52.15", "29.1"), "There is no overrun into Soft Sand.")
SAND_WEAKENS_ONLY_SHELLS = Correction(2, ("52.15",), "Soft Sand does not weaken solid shot.")
OASIS_HEARTENS_CREWS = Correction(2, ("52.16",), "An Oasis raises the Morale and Panic of guns and vehicles too.")
OVERRUN_IS_MOVEMENT = Correction(
    2, ("45.11",), "A Japanese overrun leaves the discards alone, as other Movement cards do."
)
STAFF_SERGEANTS_PISTOL = Correction(2, ("45.5",), "A Japanese staff sergeant has a pistol.")
STARSHELL_STAYS = Correction(
    2, ("38.5", "38.51"), "A starshell stays where it was fired, and lights other groups from there."
)
PARTISAN_REINFORCEMENTS = Correction(
    2,
    ("37.1",),
    "Random reinforcements for partisans are partisans: 1 less Panic, no second leader, and no gun or vehicle.",
)
ANY_SUBSTITUTE = Correction(
    2,
    ("48.32",),
    "A random reinforcement that does not exist in the game's year has a substitute, and a man may replace a vehicle.",
)

CORRECTIONS: list[Correction] = [
    NO_OPEN_GROUND_FROM_MINES,
    NO_NEW_GUN_GROUP_IN_MARSH,
    ASSISTANT_RELIEVED_FIRST,
    NO_BOXED_FIRE_BY_ASSISTANT,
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
    STUN_BUTTONS_UP,
    BONUS_FOR_INFANTRY,
    GUN_HULL_DOWN_AMONG_MEN,
    HULL_DOWN_TO_MORTARS,
    RIFLE_MUST_HIT_VEHICLES,
    NO_CONCEALING_FROM_ARTILLERY,
    WEAPON_FALLS_AT_VEHICLE,
    NO_UNARMED_ASSAULT,
    GUN_TRANSFERS_AS_IT_MOVES,
    NO_OVERRUN_IN_SAND,
    SAND_WEAKENS_ONLY_SHELLS,
    OASIS_HEARTENS_CREWS,
    OVERRUN_IS_MOVEMENT,
    STAFF_SERGEANTS_PISTOL,
    STARSHELL_STAYS,
    PARTISAN_REINFORCEMENTS,
    ANY_SUBSTITUTE,
]


def newest_version() -> int:
    return max([VERSION, *(each.version for each in CORRECTIONS)])


def corrected_between(old: int, new: int) -> list[Correction]:
    return [each for each in CORRECTIONS if old < each.version <= new]


def version_event(old: int, new: int) -> Event:
    """The log's entry for a game or campaign that moves to a newer version."""
    return Event("version", "", {"rules": str(new), "before": str(old)})
