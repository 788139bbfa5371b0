"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact


class HaraKiriDeclaredEvent(TypedEvent, kind="hara_kiri_declared"):
    """A group's men attempt hara-kiri."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")


class HaraKiriEvent(TypedEvent, kind="hara_kiri"):
    """One man's draw for hara-kiri."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")


class SteamVentEvent(TypedEvent, kind="steam_vent"):
    """A group meets a steam vent."""

    group: GroupFact = logged("group")
