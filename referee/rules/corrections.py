"""The rulings that have been corrected since the first release, and so the versions of the rules.

The old ruling stays in the code behind `game.corrected(NAME)`, so that a log can be played again under the version
that it was written under. docs/architecture.md says how to add one.
"""

from dataclasses import dataclass
from typing import Literal

from referee.rules.model.events import Event

FIRST_VERSION = 1
VERSION = 2  # of this release; its figures are corrected too, but a game keeps those that it began with
# What some games have and others have not.
Topic = Literal[
    "vehicle", "british vehicle", "japanese vehicle", "gun", "crew", "mortar", "anti-tank rifle", "flamethrower",
    "secondary weapon", "mines", "night", "desert", "russian", "japanese staff sergeant", "random reinforcements",
]  # fmt: skip


@dataclass(frozen=True)
class Correction:
    version: int  # the first that rules in the new way
    rules: tuple[str, ...]
    sentence: str  # for the players of a game that it changes: what the ruling now is
    topics: tuple[Topic, ...] = ()  # if any are given, only a game that has one of them is told


NO_OPEN_GROUND_FROM_MINES = Correction(
    2, ("8.1",), "Leaving a Minefield for Open Ground takes two Movement cards.", ("mines",)
)
NO_MARSH_WITH_GUN_IN_TRANSIT = Correction(
    2, ("8.43",), "A group cannot take a Marsh while a gun is transferring to or from it.", ("gun",)
)
ASSISTANT_RELIEVED_FIRST = Correction(
    2, ("11.13",), 'To replace an assistant or give him another weapon to serve, "uncrew" him first.', ("crew",)
)
NO_BOXED_FIRE_BY_ASSISTANT = Correction(
    2, ("11.2", "28.7"), "An assistant adds no boxed firepower against a vehicle or gun.", ("vehicle", "gun")
)
BREEZE_BETWEEN_ATTACKS = Correction(
    2,
    ("13.243",),
    "Smoke that a Breeze clears counts for the whole attack or blast, but not for a second attack on armour or a gun.",
    ("vehicle", "gun", "secondary weapon"),
)
ONLY_SNIPERS_AND_MINES_TURN = Correction(
    2, ("14.5",), "If a discard's target is wiped out, only a Sniper or Minefield may go on another group."
)
SNIPED_GUN_TURNS_BACK = Correction(
    2, ("14.32", "17.84"), "A gun that a Sniper pins during a transfer goes back.", ("gun",)
)
BREAKS_BETWEEN_ROUNDS = Correction(2, ("16.5",), "A squad that breaks during a close combat loses at once.")
EXCHANGE_KEEPS_SECONDARY = Correction(
    2,
    ("18.21",),
    "A man with a secondary weapon may exchange rifles or other light weapons with a wounded man.",
    ("secondary weapon",),
)
MALFUNCTION_DRAW = Correction(
    2,
    ("19.11", "19.13"),
    "A red 6 needs a position draw whenever the firing group has two armed men, firing or not. Drawing an "
    "unarmed man costs nothing.",
)
MORTAR_NOT_AT_RISK = Correction(
    2,
    ("19.13",),
    "A mortar does not break when its gunner fires small arms, if his group has another armed man.",
    ("mortar",),
)
UNCREWED_ATR = Correction(
    2,
    ("19.15",),
    "An anti-tank rifle that fires at men without its assistant does not break on a red 5.",
    ("anti-tank rifle",),
)
CONCEALED_AGAINST_ANY_MAN = Correction(
    2,
    ("20.621",),
    'Against several men in one close combat, you may follow Concealed with "pick NAME" to say whom it weakens.',
)
DEFENDING_INFILTRATOR = Correction(
    2,
    ("20.73", "32.11"),
    "An infiltrator who is attacked in close combat stays one only if he wins by 3 and takes no prisoner.",
)
CAPTOR_KEEPS_PRINTED_WEAPON = Correction(
    2, ("20.74",), "A man who captures a weapon keeps his old one only if it is the one on his card."
)
SECONDARY_GIVEN_UP = Correction(
    2, ("20.74",), "A captured secondary weapon may be abandoned or destroyed, as an action.", ("secondary weapon",)
)
NO_CAPTURE_ON_WIRE = Correction(2, ("20.8", "13.34"), "A group on Wire cannot capture terrain.")
LAST_MAN_JOINS_CAPTOR = Correction(
    2, ("20.8",), "Even a group's last man may, as an infiltrator, join the group that captures terrain."
)
NO_CAPTURE_AFTER_TRANSFER = Correction(2, ("20.8",), "Terrain cannot be captured from a group that transfers away.")
BERSERK_TOGETHER = Correction(
    2, ("20.91", "20.72"), "Berserk men of one group who draw the same defender fight him together.", ("russian",)
)
ONE_CHARGE_A_TURN = Correction(
    2, ("21.3",), "A group sets off only one demo charge a turn against each enemy group.", ("secondary weapon",)
)
GUARD_STAYS_HALVED = Correction(2, ("32.21",), "A guard's firepower and CCV stay halved after he is relieved.")
WOUNDED_FLAME_IS_IDLE = Correction(
    2,
    ("33.2", "22.1"),
    "A wounded man's flamethrower does not fire on the move, so the target keeps its cover.",
    ("flamethrower",),
)

# Vehicles, guns, night and the nations.
STUN_BUTTONS_UP = Correction(
    2,
    ("28.45", "27.2"),
    "A stun also buttons a tank up, or pins an open-topped vehicle. A tank already buttoned up keeps its acquisition.",
    ("vehicle",),
)
BONUS_FOR_INFANTRY = Correction(2, ("44.3",), "British vehicles do not have the firepower bonus.", ("british vehicle",))
GUN_HULL_DOWN_AMONG_MEN = Correction(2, ("28.9",), "A gun can be hull down even when men are with it.", ("gun",))
HULL_DOWN_TO_MORTARS = Correction(
    2,
    ("28.92", "28.93"),
    "A mortar's hit ignores the terrain of a hull down gun, and stuns a hull down vehicle instead of immobilising it.",
    ("mortar",),
)
RIFLE_MUST_HIT_VEHICLES = Correction(
    2,
    ("30.6",),
    "An anti-tank rifle adds no firepower against a vehicle: it must hit as ordnance.",
    ("anti-tank rifle",),
)
NO_CONCEALING_FROM_ARTILLERY = Correction(
    2, ("34.5", "40.21"), "A group whose gun has moved or fired cannot use Concealed against artillery.", ("gun",)
)
WEAPON_FALLS_AT_VEHICLE = Correction(
    2,
    ("28.82", "18.1"),
    "A man who dies in close combat with a vehicle leaves his weapon there, not with his group.",
    ("vehicle",),
)
NO_UNARMED_ASSAULT = Correction(
    2, ("28.8",), "A man who must leave his only weapon behind cannot infiltrate a vehicle.", ("vehicle",)
)
GUN_TRANSFERS_AS_IT_MOVES = Correction(
    2, ("34.31",), "To transfer a gun to a Hill, its group must have a sideways Movement card down.", ("gun",)
)
NO_OVERRUN_IN_SAND = Correction(2, ("52.15", "29.1"), "A group in Soft Sand cannot be overrun.", ("desert",))
SAND_WEAKENS_ONLY_SHELLS = Correction(
    2, ("52.15",), "Soft Sand weakens only high explosive, not solid shot.", ("desert",)
)
OASIS_HEARTENS_CREWS = Correction(
    2, ("52.16",), "An Oasis raises the Morale and Panic of guns and vehicles too.", ("desert",)
)
OVERRUN_IS_MOVEMENT = Correction(
    2, ("45.11",), "The Japanese may still discard after an overrun.", ("japanese vehicle",)
)
STAFF_SERGEANTS_PISTOL = Correction(
    2, ("45.5",), "A Japanese staff sergeant has a pistol, as other sergeants do.", ("japanese staff sergeant",)
)
STARSHELL_STAYS = Correction(
    2, ("38.5", "38.51"), "A starshell stays where it was fired, and lights other groups from there.", ("night",)
)
PARTISAN_REINFORCEMENTS = Correction(
    2,
    ("37.1",),
    "Partisans' random reinforcements have 1 less Panic, and include no second leader, gun or vehicle.",
    ("random reinforcements",),
)
ANY_SUBSTITUTE = Correction(
    2,
    ("48.32",),
    "A random reinforcement that does not exist in the game's year is replaced, and a man may stand in for a vehicle.",
    ("random reinforcements",),
)

CORRECTIONS: list[Correction] = [
    NO_OPEN_GROUND_FROM_MINES,
    NO_MARSH_WITH_GUN_IN_TRANSIT,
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
    CONCEALED_AGAINST_ANY_MAN,
    DEFENDING_INFILTRATOR,
    CAPTOR_KEEPS_PRINTED_WEAPON,
    SECONDARY_GIVEN_UP,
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
