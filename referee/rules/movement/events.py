"""The events of movement, terrain, flanks and transfers."""

from referee.rules.model.event_types import Fact, TypedEvent, WordingFact, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact, OptionalDrawnFact, OptionalManFact, WeaponFact


class SmokeClearsEvent(TypedEvent, kind="smoke_clears"):
    """Smoke leaves a group."""

    group: GroupFact = logged("group")
    count: Fact[int] = logged("count")


class TurnedBackEvent(TypedEvent, kind="turned_back"):
    """Men in transit go back to their group."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")


class FordEvent(TypedEvent, kind="ford"):
    """A group or a man tries to ford."""

    group: GroupFact = logged("group")
    man: OptionalManFact = logged("man")
    card: Fact[int] = logged("card")
    drawn: OptionalDrawnFact = logged("drawn")
    across: Fact[bool] = logged("across")


class SmokeEvent(TypedEvent, kind="smoke"):
    """A group lays Smoke."""

    group: GroupFact = logged("group")
    card: Fact[int] = logged("card")
    count: Fact[int] = logged("count")


class WireEvent(TypedEvent, kind="wire"):
    """Wire is discarded on a group."""

    seat: Fact[int] = logged("seat")
    target: GroupFact = logged("target")
    card: Fact[int] = logged("card")


class WireLapsesEvent(TypedEvent, kind="wire_lapses"):
    """Wire cannot lie where the group is."""

    group: GroupFact = logged("group")


class EntrenchEvent(TypedEvent, kind="entrench"):
    """A group tries to entrench."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")
    needs: Fact[int | str] = logged("needs")
    black: Fact[bool] = logged("black")
    done: Fact[bool] = logged("done")


class FlanksEvent(TypedEvent, kind="flanks"):
    """A group gains a flank."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")


class EncircledEvent(TypedEvent, kind="encircled"):
    """A group is encircled."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")


class FlankEndsEvent(TypedEvent, kind="flank_ends"):
    """A group loses a flank."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")


class EncirclementEndsEvent(TypedEvent, kind="encirclement_ends"):
    """A group is no longer encircled."""

    target: GroupFact = logged("target")


class ChangesLetterEvent(TypedEvent, kind="changes_letter"):
    """A lateral transfer ends."""

    group: GroupFact = logged("group")
    letter: Fact[str] = logged("letter")


class KeepsLetterEvent(TypedEvent, kind="keeps_letter"):
    """A lateral transfer is given up."""

    group: GroupFact = logged("group")
    letter: Fact[str] = logged("letter")


class TransferEvent(TypedEvent, kind="transfer"):
    """Men set out for another group."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")
    to: Fact[str] = logged("to")
    new: Fact[bool] = logged("new")


class ReceivedEvent(TypedEvent, kind="received"):
    """Men join a group."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")
    relieved: Fact[bool] = logged("relieved")


class FoundedEvent(TypedEvent, kind="founded"):
    """Men in transit form a new group."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")


class MinesRushedEvent(TypedEvent, kind="mines_rushed"):
    """A group leaves a Minefield without care."""

    group: GroupFact = logged("group")


class MinedEvent(TypedEvent, kind="mined"):
    """Mines attack a vehicle."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    result: Fact[int] = logged("result")
    flank: Fact[int] = logged("flank")
    hit: Fact[bool] = logged("hit")


class MinesCrossedEvent(TypedEvent, kind="mines_crossed"):
    """The draw for leaving a Minefield."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")
    safe: Fact[int] = logged("safe")
    tripped: Fact[bool] = logged("tripped")


class MinesClearedEvent(TypedEvent, kind="mines_cleared"):
    """A man tries to clear mines."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    strength: Fact[int] = logged("strength")
    cleared: Fact[bool] = logged("cleared")
    tripped: Fact[bool] = logged("tripped")


class MovesEvent(TypedEvent, kind="moves"):
    """A group plays a Movement card."""

    group: GroupFact = logged("group")
    card: Fact[int] = logged("card")
    way: Fact[int] = logged("way")
    chit: Fact[int] = logged("chit")
    to: Fact[str] = logged("to")


class WireRemovedEvent(TypedEvent, kind="wire_removed"):
    """A group removes Wire."""

    group: GroupFact = logged("group")
    card: Fact[int] = logged("card")
    left: Fact[int] = logged("left")


class LeavesTrenchEvent(TypedEvent, kind="leaves_trench"):
    """A group leaves its entrenchment."""

    group: GroupFact = logged("group")


class LeftBehindEvent(TypedEvent, kind="left_behind"):
    """A group leaves a weapon behind."""

    group: GroupFact = logged("group")
    weapon: WeaponFact = logged("weapon")


class TerrainEvent(TypedEvent, kind="terrain"):
    """A group halts in terrain of its own."""

    group: GroupFact = logged("group")
    name: WordingFact = logged("name")
    under: Fact[bool] = logged("under")  # under its own Smoke


class MirageEvent(TypedEvent, kind="mirage"):
    """The draw for whether an Oasis is real."""

    group: GroupFact = logged("group")
    card: Fact[int] = logged("card")
    drawn: DrawnFact = logged("drawn")
    real: Fact[bool] = logged("real")


class ImposedEvent(TypedEvent, kind="imposed"):
    """Terrain is discarded on a moving group."""

    seat: Fact[int] = logged("seat")
    target: GroupFact = logged("target")
    card: Fact[int] = logged("card")
    name: WordingFact = logged("name")
    forced: Fact[bool] = logged("forced")


class DummyEvent(TypedEvent, kind="dummy"):
    """The draw for whether a Minefield is real."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")
    real: Fact[bool] = logged("real")


class AcceptedEvent(TypedEvent, kind="accepted"):
    """A group accepts the terrain that was discarded on it."""

    group: GroupFact = logged("group")
    name: WordingFact = logged("name")


class RejectedEvent(TypedEvent, kind="rejected"):
    """A group rejects the terrain that was discarded on it."""

    group: GroupFact = logged("group")
    name: WordingFact = logged("name")
    chit: Fact[int] = logged("chit")
    halted: Fact[bool] = logged("halted")
    turned: Fact[bool] = logged("turned")


EVENTS = (
    SmokeClearsEvent, TurnedBackEvent, FordEvent, SmokeEvent, WireEvent, WireLapsesEvent, EntrenchEvent, FlanksEvent,
    EncircledEvent, FlankEndsEvent, EncirclementEndsEvent, ChangesLetterEvent, KeepsLetterEvent, TransferEvent,
    ReceivedEvent, FoundedEvent, MinesRushedEvent, MinedEvent, MinesCrossedEvent, MinesClearedEvent, MovesEvent,
    WireRemovedEvent, LeavesTrenchEvent, LeftBehindEvent, TerrainEvent, MirageEvent, ImposedEvent, DummyEvent,
    AcceptedEvent, RejectedEvent,
)  # fmt: skip
