"""The events of night, climate and weather."""

from typing import Literal

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact, TallyFact

ExposureEffect = Literal["none", "pin", "wound", "kill"]


class FogEvent(TypedEvent, kind="fog"):
    """The draw for whether the fog changes."""

    drawn: DrawnFact = logged("drawn")
    was: Fact[int] = logged("was")
    level: Fact[int] = logged("level")


class WorsensEvent(TypedEvent, kind="worsens"):
    """The weather gets worse."""

    weather: Fact[str] = logged("weather")  # the names of its rule objects


class SandstormEvent(TypedEvent, kind="sandstorm"):
    """The draw for a sandstorm."""

    drawn: DrawnFact = logged("drawn")
    storm: Fact[bool] = logged("storm")


class ObservationEvent(TypedEvent, kind="observation"):
    """A group looks for a target at night."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    visibility: TallyFact = logged("visibility")
    drawn: DrawnFact = logged("drawn")
    seen: Fact[bool] = logged("seen")


class StarshellEvent(TypedEvent, kind="starshell"):
    """A starshell lights a group."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")


class StarshellEndsEvent(TypedEvent, kind="starshell_ends"):
    """A starshell goes out."""

    group: GroupFact = logged("group")


class ExposureGroupEvent(TypedEvent, kind="exposure_group"):
    """The draw for which group suffers from the weather."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")
    column: Fact[int] = logged("column")
    position: Fact[int] = logged("position")


class ExposureEvent(TypedEvent, kind="exposure"):
    """A man checks morale against the weather."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    morale: Fact[int] = logged("morale")
    passed: Fact[bool] = logged("passed")
    effect: Fact[ExposureEffect] = logged("effect")


class FootingEvent(TypedEvent, kind="footing"):
    """The draw for whether a group can move on bad ground."""

    group: GroupFact = logged("group")
    card: Fact[int] = logged("card")
    drawn: DrawnFact = logged("drawn")
    firm: Fact[bool] = logged("firm")
    stuck: Fact[bool] = logged("stuck")


class SkiEvent(TypedEvent, kind="skis_on"):
    """Ski troops go one range chit further."""

    group: GroupFact = logged("group")
    chit: Fact[int] = logged("chit")


# Those that report/events.txt words. A rule object lists each of the others in its `news`.
EVENTS = (
    SandstormEvent, ObservationEvent, StarshellEvent, StarshellEndsEvent,
)  # fmt: skip
