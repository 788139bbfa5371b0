"""The events of fire, ordnance, explosives, infiltration and close combat."""

from collections.abc import Sequence
from typing import Literal

from referee.rules.model.event_types import EACH, BaseFact, Fact, TypedEvent, logged, unlogged
from referee.rules.model.facts import (
    DrawnFact,
    GroupFact,
    ManFact,
    TallyFact,
    WeaponFact,
)
from referee.rules.model.outcomes import Fate

Effect = Literal["none", "pin", "panic", "kill"]
Against = Literal["fire", "demo charge", "artillery", "ordnance", "overrun", "close combat"]
LoggedFirer = tuple[str, int, Sequence[tuple[str, str]]]  # his name, his firepower, and notes on it: a label and a rule


class FirersFact(BaseFact[list[LoggedFirer], list[LoggedFirer]]):
    wording = ((EACH, 2, EACH, 0),)

    def write(self, firers: list[LoggedFirer]) -> list[list[object]]:
        return [[name, firepower, [list(note) for note in notes]] for name, firepower, notes in firers]


class ConcealedEvent(TypedEvent, kind="concealed"):
    """A Concealed card is played against an attack."""

    group: GroupFact = logged("group")
    card: Fact[int] = logged("card")
    value: Fact[int] = logged("value")
    against: Fact[Against] = logged("against")
    others: Fact[list[int] | None] = logged("others", default=None)


class ShotEvent(TypedEvent, kind="shot"):
    """An attack is resolved against one man."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    strength: TallyFact = logged("strength")
    drawn: DrawnFact = logged("drawn")
    result: Fact[int] = logged("result")
    pinned: Fact[bool] = logged("pinned")
    limit: Fact[int] = logged("limit")
    changes: TallyFact = logged("changes")
    kia: Fact[int] = logged("kia")
    effect: Fact[Effect] = logged("effect")


class PanicEvent(TypedEvent, kind="panic"):
    """A man panics, and the card says whether he runs or dies."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    number: Fact[int] = logged("number")
    rout: Fact[int] = logged("rout")
    fatal: Fact[bool] = logged("fatal")


class WoundedEvent(TypedEvent, kind="wounded"):
    """A man is wounded."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    number: Fact[int] = logged("number")
    again: Fact[bool] = logged("again")


class FreedEvent(TypedEvent, kind="freed"):
    """A prisoner is freed."""

    seat: Fact[int] = logged("seat")
    man: Fact[str] = logged("man")


class LostEvent(TypedEvent, kind="lost"):
    """A man, vehicle or gun is lost."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    fate: Fact[Fate] = logged("fate")


class WithdrawsEvent(TypedEvent, kind="withdraws"):
    """A man is an infiltrator no longer."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")


class GivesUpEvent(TypedEvent, kind="gives_up"):
    """A pinned man is left to panic."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")


class CombatDeclaredEvent(TypedEvent, kind="combat_declared"):
    """Men are sent into close combat."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")


class PairedEvent(TypedEvent, kind="paired"):
    """An attacker meets his defender in close combat."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    target: GroupFact = logged("target")
    defender: ManFact = logged("defender")


class HelplessEvent(TypedEvent, kind="helpless"):
    """A defender cannot fight."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")


class BlowEvent(TypedEvent, kind="blow"):
    """One side's draw in a close combat."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    value: TallyFact = logged("value")
    drawn: DrawnFact = logged("drawn")
    total: Fact[int] = logged("total")


class SeizedEvent(TypedEvent, kind="seized"):
    """The victor takes the loser's weapon."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    weapon: WeaponFact = logged("weapon")


class DemolitionEvent(TypedEvent, kind="demolition"):
    """A demo charge is set off."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    target: GroupFact = logged("target")
    strength: TallyFact = logged("strength")


class DudEvent(TypedEvent, kind="dud"):
    """A demo charge fails."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")


class CaughtInBlastEvent(TypedEvent, kind="caught_in_blast"):
    """A demo charge attacks a friendly infiltrator."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    strength: TallyFact = logged("strength")


class RadioEvent(TypedEvent, kind="radio"):
    """A group calls artillery."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    card: Fact[int] = logged("card")
    strength: TallyFact = logged("strength")


class FireMissionEvent(TypedEvent, kind="fire_mission"):
    """The draw for whether the artillery is on target."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    drawn: DrawnFact = logged("drawn")
    needs: Fact[int] = logged("needs")
    lands: Fact[bool] = logged("lands")


class FireEvent(TypedEvent, kind="fire"):
    """A group declares a fire attack."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    cards: Fact[list[int]] = logged("cards")
    range: Fact[int] = logged("range")
    firepower: Fact[int] = logged("firepower")
    needed: Fact[int] = logged("needed")
    flame: Fact[bool] = logged("flame")
    strength: TallyFact = logged("strength")
    firers: FirersFact = logged("firers")
    marksmanship: Fact[list[int | str]] = logged("marksmanship")  # the modifier for these troops, and its rule


class CalledOffEvent(TypedEvent, kind="called_off"):
    """An attack is not pressed."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    strength: Fact[int] = logged("strength")


class BoxedAttackEvent(TypedEvent, kind="boxed_attack"):
    """The same Fire cards attack armour or a gun's shield."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    strength: TallyFact = logged("strength")


class InfiltrationDeclaredEvent(TypedEvent, kind="infiltration_declared"):
    """Men are sent to infiltrate."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")


class DashesEvent(TypedEvent, kind="dashes"):
    """A Movement card spares an infiltrator his morale check."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    card: Fact[int] = logged("card")


class MoraleCheckEvent(TypedEvent, kind="morale_check"):
    """A man checks morale."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    morale: Fact[int] = logged("morale")
    passed: Fact[bool] = logged("passed")
    under: Fact[str] = logged("under")  # the rule that calls for the check


class InfiltrationEvent(TypedEvent, kind="infiltration"):
    """The draw for whether a man infiltrates."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    target: GroupFact = logged("target")
    shifts: TallyFact = logged("shifts")
    column: Fact[int] = logged("column")
    drawn: DrawnFact = logged("drawn")
    done: Fact[bool] = logged("done")


class StoppageEvent(TypedEvent, kind="stoppage"):
    """A malfunction falls on a man and breaks nothing."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    loss: Fact[int] = logged("loss")


class MalfunctionEvent(TypedEvent, kind="malfunction"):
    """A weapon breaks or is ruined."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    weapon: WeaponFact = logged("weapon")
    loss: Fact[int] = logged("loss")
    ruined: Fact[bool] = logged("ruined")


class OrdnanceEvent(TypedEvent, kind="ordnance"):
    """A piece of ordnance is aimed."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    man: ManFact = logged("man")
    weapon: WeaponFact = logged("weapon")
    card: Fact[int] = logged("card")
    at_crew: Fact[bool] = logged("at_crew")
    range: Fact[int] = logged("range")
    to_hit: TallyFact = logged("to_hit")
    numbers: Fact[str] = logged("numbers")
    black_only: Fact[str] = logged("black_only")  # the rule by which a red number misses, if it does
    weapon_kind: Fact[str] = unlogged("weapon_kind")


class HitEvent(TypedEvent, kind="hit"):
    """The strength of an ordnance hit."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    strength: TallyFact = logged("strength")
    at_armour: Fact[bool] = logged("at_armour")


class ToHitEvent(TypedEvent, kind="to_hit"):
    """The To Hit draw."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    to_hit: TallyFact = logged("to_hit")
    numbers: Fact[str] = logged("numbers")
    drawn: DrawnFact = logged("drawn")
    hit: Fact[bool] = logged("hit")


class AcquiredEvent(TypedEvent, kind="acquired"):
    """Ordnance acquires its target."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    target: GroupFact = logged("target")


class SniperEvent(TypedEvent, kind="sniper"):
    """A Sniper card is discarded on a group."""

    seat: Fact[int] = logged("seat")
    target: GroupFact = logged("target")
    card: Fact[int] = logged("card")
    pins: Fact[int] = logged("pins")
    kills: Fact[int] = logged("kills")


class SnipedEvent(TypedEvent, kind="sniped"):
    """The sniper's draw against one man."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    effect: Fact[Effect] = logged("effect")


class SniperCheckEvent(TypedEvent, kind="sniper_check"):
    """A group looks for the sniper."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")
    beat: Fact[int] = logged("beat")
    found: Fact[bool] = logged("found")
    seat: Fact[int] = logged("seat")
    left: Fact[int] = logged("left")


EVENTS = (
    ConcealedEvent, ShotEvent, PanicEvent, WoundedEvent, FreedEvent, LostEvent, WithdrawsEvent, GivesUpEvent,
    CombatDeclaredEvent, PairedEvent, HelplessEvent, BlowEvent, SeizedEvent, DemolitionEvent, DudEvent,
    CaughtInBlastEvent, RadioEvent, FireMissionEvent, FireEvent, CalledOffEvent, BoxedAttackEvent,
    InfiltrationDeclaredEvent, DashesEvent, MoraleCheckEvent, InfiltrationEvent, StoppageEvent, MalfunctionEvent,
    OrdnanceEvent, HitEvent, ToHitEvent, AcquiredEvent, SniperEvent, SnipedEvent, SniperCheckEvent,
)  # fmt: skip
