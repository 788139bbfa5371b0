"""The events of these rules."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact

ROUT_CHECK = """@detail{{ "" if e.passed else ".grave" }} {{ e.man }}'s check for rout: {{ drawn(e.drawn) }} is
    {{ "" if e.passed else "not " }}under {{ e.panic }} [{{ rule }}]"""


class RoutCheckEvent(TypedEvent, kind="rout_check"):
    """A pinned man draws against his Panic."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    panic: Fact[int] = logged("panic")
    passed: Fact[bool] = logged("passed")


class EscortEvent(TypedEvent, kind="escort"):
    """The men of a vehicle's group take their place: behind, ahead, riding or dismounting."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    place: Fact[str] = logged("place")


class WreckSmokeEvent(TypedEvent, kind="wreck_smoke"):
    """The men of a vehicle that is destroyed are left in Smoke."""

    group: GroupFact = logged("group")


class RidersPinnedEvent(TypedEvent, kind="riders_pinned"):
    """Riders are pinned by what has happened to their vehicle."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")


class RiderMinedEvent(TypedEvent, kind="rider_mined"):
    """A rider draws as mines attack his vehicle."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    morale: Fact[int] = logged("morale")
    pinned: Fact[bool] = logged("pinned")


class RoundsDrawnEvent(TypedEvent, kind="rounds_drawn"):
    """The draw for how many grenades and gas canisters a squad has."""

    seat: Fact[int] = logged("seat")
    drawn: DrawnFact = logged("drawn")
    men: Fact[int] = logged("men")
    count: Fact[int] = logged("count")


class LaunchEvent(TypedEvent, kind="launch"):
    """A man fires a rifle grenade or a gas canister, or a gun fires white phosphorus."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    target: GroupFact = logged("target")
    what: Fact[str] = logged("what")
    cards: Fact[list[int]] = logged("cards")


class BlastEvent(TypedEvent, kind="blast"):
    """Where a grenade bursts, and whom it reaches. A dud reaches nobody."""

    target: GroupFact = logged("target")
    drawn: DrawnFact = logged("drawn")
    dud: Fact[bool] = logged("dud")
    position: Fact[int] = logged("position")
    radius: Fact[int] = logged("radius")
    men: Fact[list[str]] = logged("men")


class GasEvent(TypedEvent, kind="gas"):
    """Gas settles on a group, which may be the one that fired it."""

    group: GroupFact = logged("group")
    own: Fact[bool] = logged("own")
    lingers: Fact[bool] = logged("lingers")


class AppointedEvent(TypedEvent, kind="appointed"):
    """A man becomes the medic or the mine sweeper."""

    seat: Fact[int] = logged("seat")
    man: ManFact = logged("man")
    post: Fact[str] = logged("post")


APPOINTED = "@item {{ who(e.seat) }} made {{ e.man }} the {{ e.post }} [{{ rule }}]."


class DyingEvent(TypedEvent, kind="dying"):
    """A man who was only just killed may yet be saved."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")


class PatientEvent(TypedEvent, kind="patient"):
    """The draw for which of the dying is treated."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")


class TreatedEvent(TypedEvent, kind="treated"):
    """A medic treats a man. The outcome is saved, not saved, steadied, healed, no better or dies."""

    group: GroupFact = logged("group")
    medic: ManFact = logged("medic")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    outcome: Fact[str] = logged("outcome")
    shaken: Fact[bool] = logged("shaken")


class PastHelpEvent(TypedEvent, kind="past_help"):
    """Men who were dying can no longer be saved."""

    seat: Fact[int] = logged("seat")
    men: Fact[list[str]] = logged("men")


class SweepEvent(TypedEvent, kind="sweep"):
    """A sweeper or a sweeping vehicle draws against a Minefield, to detect, leave, lift or flail it."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    task: Fact[str] = logged("task")
    drawn: DrawnFact = logged("drawn")
    done: Fact[bool] = logged("done")


SWEEP = """{% set said = {
        "detect": ["looked for the mines", "found them, and the Minefield is discarded", "missed them"],
        "leave": ["led the way through the mines", "found a safe path", "found no safe path"],
        "lift": ["cleared the Minefield", "it took no action", "it took the group's action"],
        "flail": ["flailed the Minefield", "cleared it", "failed to clear it"],
    }[e.task] %}
    @item {{ e.man }} of {{ g(e.group) }} {{ said[0] }}: {{ drawn(e.drawn) }}, and {{ said[1 if e.done else 2] }}
    [{{ rule }}]."""


class ModeEvent(TypedEvent, kind="sweep_mode"):
    """A vehicle starts or stops sweeping."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    sweeps: Fact[bool] = logged("sweeps")
