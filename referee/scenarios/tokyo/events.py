"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact, TallyFact, WeaponFact


class MonsterHitEvent(TypedEvent, kind="monster_hit"):
    """An attack takes hit points from the monster."""

    man: ManFact = logged("man")
    strength: TallyFact = logged("strength")
    damage: Fact[int] = logged("damage")
    left: Fact[int] = logged("left")
    stun: Fact[int] = logged("stun")  # the rally points that it now needs, if this attack has added any


class MonsterRalliesEvent(TypedEvent, kind="monster_rallies"):
    """The monster plays a Rally card."""

    man: ManFact = logged("man")
    card: Fact[int] = logged("card")
    needs: Fact[int] = logged("needs")


class TrampledEvent(TypedEvent, kind="trampled"):
    """A terrain card leaves the game."""

    card: Fact[int] = logged("card")
    what: Fact[str] = logged("what")


class RoarEvent(TypedEvent, kind="roar"):
    """One man checks his morale at the monster's roar."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    morale: Fact[int] = logged("morale")
    passed: Fact[bool] = logged("passed")


class WeaponCrushedEvent(TypedEvent, kind="weapon_crushed"):
    """The weapon of the monster's victim is destroyed."""

    weapon: WeaponFact = logged("weapon")


class LiftsEvent(TypedEvent, kind="lifts"):
    """The monster picks up the vehicle that it has destroyed."""

    man: ManFact = logged("man")


class ThrowEvent(TypedEvent, kind="throw"):
    """The monster throws a vehicle."""

    target: GroupFact = logged("target")
    to_hit: TallyFact = logged("to_hit")
    needs: Fact[int] = logged("needs")
    drawn: DrawnFact = logged("drawn")
    hit: Fact[bool] = logged("hit")


class ChargeBittenEvent(TypedEvent, kind="charge_bitten"):
    """The draw for what becomes of a demo charge whose bearer the monster has eaten."""

    drawn: DrawnFact = logged("drawn")
    position: Fact[int] = logged("position")
    swallowed: Fact[bool] = logged("swallowed")
    explodes: Fact[bool] = logged("explodes")
