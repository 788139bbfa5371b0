"""The events of rules that several scenarios use."""

from referee.rules.model.event_types import Fact, TypedEvent, WordingFact, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact


class HeroicMoveEvent(TypedEvent, kind="heroic_move"):
    """A Hero card spares a group its checks for moving."""

    group: GroupFact = logged("group")
    card: Fact[int] = logged("card")


class BalkedEvent(TypedEvent, kind="balked"):
    """A group fails the checks for its move."""

    group: GroupFact = logged("group")
    card: Fact[int] = logged("card")


class SummonsEvent(TypedEvent, kind="summons"):
    """A player tries for random reinforcements."""

    seat: Fact[int] = logged("seat")
    drawn: DrawnFact = logged("drawn")
    answered: Fact[bool] = logged("answered")


class NewSniperEvent(TypedEvent, kind="new_sniper"):
    """A random reinforcement is a sniper."""

    seat: Fact[int] = logged("seat")
    shots: Fact[int] = logged("shots")


class SummonedEvent(TypedEvent, kind="summoned"):
    """Random reinforcements are ready to enter."""

    seat: Fact[int] = logged("seat")
    men: Fact[list[str]] = logged("men")


class MaySummonEvent(TypedEvent, kind="may_summon"):
    """A player earns tries for random reinforcements."""

    seat: Fact[int] = logged("seat")
    count: Fact[int] = logged("count")


class WireBlownEvent(TypedEvent, kind="wire_blown"):
    """A man uses a demo charge on Wire."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    dud: Fact[bool] = logged("dud")


class ExtraCardEvent(TypedEvent, kind="extra_card"):
    """A side starts with an extra card."""

    seat: Fact[int] = logged("seat")
    card: Fact[int] = logged("card")


class SearchedEvent(TypedEvent, kind="searched"):
    """A side draws until it holds a terrain card."""

    seat: Fact[int] = logged("seat")
    count: Fact[int] = logged("count")


class DugInEvent(TypedEvent, kind="dug_in"):
    """A group starts entrenched."""

    group: GroupFact = logged("group")


class WoundDrawEvent(TypedEvent, kind="wound_draw"):
    """The draw for whether a man starts wounded."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    hit: Fact[bool] = logged("hit")


class StartsInEvent(TypedEvent, kind="starts_in"):
    """A group starts in terrain."""

    group: GroupFact = logged("group")
    card: Fact[int] = logged("card")
    name: WordingFact = logged("name")


class SecondRoundEvent(TypedEvent, kind="second_round"):
    """The second round begins."""

    seat: Fact[int] = logged("seat")


class ForceDeclaredEvent(TypedEvent, kind="force_declared"):
    """A side whose force is secret says what it must, as it sets up."""

    seat: Fact[int] = logged("seat")
    troops: Fact[str] = logged("troops")
    snipers: Fact[int] = logged("snipers")
    held: Fact[int] = logged("held")


class SniperArrivesEvent(TypedEvent, kind="sniper_arrives"):
    """A sniper who was bought as a reinforcement comes into play."""

    seat: Fact[int] = logged("seat")


# Those that report/events.txt words. A rule object lists each of the others in its `news`.
EVENTS = (
    SummonsEvent, NewSniperEvent, SummonedEvent, MaySummonEvent,
)  # fmt: skip


class ContactEvent(TypedEvent, kind="radio_contact"):
    """A group tries to reach its ally by radio."""

    group: GroupFact = logged("group")
    card: Fact[int] = logged("card")
    drawn: DrawnFact = logged("drawn")
    made: Fact[bool] = logged("made")


class ContactLostEvent(TypedEvent, kind="radio_contact_lost"):
    """This seat has no working radio left."""

    seat: Fact[int] = logged("seat")


class OverToAllyEvent(TypedEvent, kind="over_to_ally"):
    """A seat breaks off its turn, so that its ally may act."""

    seat: Fact[int] = logged("seat")
    ally: Fact[int] = logged("ally")


class PlaysFirstEvent(TypedEvent, kind="plays_first"):
    """This seat will take its turn before its allies."""

    seat: Fact[int] = logged("seat")
