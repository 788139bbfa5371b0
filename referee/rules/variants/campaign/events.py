"""The events of a campaign's battle."""

from referee.rules.model.event_types import EACH, BaseFact, Fact, TypedEvent, WordingFact, logged
from referee.rules.model.events import Facts
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact, OptionalManFact, TallyFact


class DebriefFact(BaseFact[Facts, Facts]):
    """A `Debrief`, as it is stored."""

    wording = (
        ("squads", EACH, "cards", EACH, "elan", EACH, 0),
        ("first_round", EACH, "cards", EACH, "elan", EACH, 0),
        ("awards", EACH, 1),
    )


class ReliefEvent(TypedEvent, kind="relief"):
    """The draw for which tank comes as relief."""

    seat: Fact[int] = logged("seat")
    base: Fact[int] = logged("base")
    drawn: DrawnFact = logged("drawn")
    number: Fact[int] = logged("number")
    man: OptionalManFact = logged("man")


class DebriefEvent(TypedEvent, kind="debrief"):
    """A battle's result, as its campaign gets it."""

    sheet: DebriefFact = logged("sheet")


class ChoseHandEvent(TypedEvent, kind="chose_hand"):
    """A player has chosen his hand."""

    seat: Fact[int] = logged("seat")


class ElanEvent(TypedEvent, kind="elan"):
    """A man earns elan."""

    seat: Fact[int] = logged("seat")
    man: Fact[str] = logged("man")
    what: WordingFact = logged("what")
    points: Fact[int] = logged("points")


class BarrageBoughtEvent(TypedEvent, kind="barrage_bought"):
    """A player buys barrages."""

    seat: Fact[int] = logged("seat")
    count: Fact[int] = logged("count")
    heavy: Fact[int] = logged("heavy")
    cost: Fact[int] = logged("cost")


class BarragePointsEvent(TypedEvent, kind="barrage_points"):
    """The draw for points to buy barrages with."""

    seat: Fact[int] = logged("seat")
    drawn: DrawnFact = logged("drawn")
    amount: Fact[int] = logged("amount")


class AirStrikeEvent(TypedEvent, kind="air_strike"):
    """The draw for whether an air strike goes astray."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    drawn: DrawnFact = logged("drawn")
    astray: Fact[bool] = logged("astray")


class FriendlyFireEvent(TypedEvent, kind="friendly_fire"):
    """An air strike hits its own side."""

    group: GroupFact = logged("group")
    strength: TallyFact = logged("strength")


class BreaksOffEvent(TypedEvent, kind="breaks_off"):
    """The aircraft break off their attack."""

    drawn: DrawnFact = logged("drawn")


class ChitsResetEvent(TypedEvent, kind="chits_reset"):
    """A side's range chits are moved back."""

    seat: Fact[int] = logged("seat")
    by: Fact[int] = logged("by")


class ReletteredEvent(TypedEvent, kind="relettered"):
    """Every group's letter shifts."""

    way: Fact[int] = logged("way")


class PrizeEvent(TypedEvent, kind="prize"):
    """A side gains or loses campaign points by a special rule."""

    seat: Fact[int] = logged("seat")
    what: WordingFact = logged("what")
    amount: Fact[int] = logged("amount")


class WithdrawingEvent(TypedEvent, kind="withdrawing"):
    """A group begins to leave the field."""

    group: GroupFact = logged("group")


class BattleWonEvent(TypedEvent, kind="battle_won"):
    """The battle is decided, and the pursuit begins."""

    seat: Fact[int] = logged("seat")
    why: Fact[str] = logged("why")  # a key, as for a result


class PursuitEndsEvent(TypedEvent, kind="pursuit_ends"):
    """The pursuit ends."""

    why: WordingFact = logged("why")


class PursuitEvent(TypedEvent, kind="pursuit"):
    """The leader's draw for whether his squad pursues."""

    man: ManFact = logged("man")
    morale: Fact[int] = logged("morale")
    drawn: DrawnFact = logged("drawn")
    pursues: Fact[bool] = logged("pursues")


class WithdrawnEvent(TypedEvent, kind="withdrawn"):
    """A group has left the field."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")


class SquadSurrendersEvent(TypedEvent, kind="squad_surrenders"):
    """A squad surrenders."""

    seat: Fact[int] = logged("seat")
    lost: Fact[int] = logged("lost")
    of: Fact[int] = logged("of")


class WinterWeatherEvent(TypedEvent, kind="winter_weather"):
    """The draws for the ground and the sky."""

    ground: DrawnFact = logged("ground")
    sky: DrawnFact = logged("sky")
    deep_snow: Fact[bool] = logged("deep_snow")
    weather: Fact[str] = logged("weather")


class SnowdriftEvent(TypedEvent, kind="snowdrift"):
    """The draw for whether a vehicle halts hull down in deep snow."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")
    found: Fact[bool] = logged("found")


class FogCheckEvent(TypedEvent, kind="fog_check"):
    """The draw for whether a battle is fought in fog."""

    drawn: DrawnFact = logged("drawn")
    column: Fact[int] = logged("column")
    fog: Fact[bool] = logged("fog")


class ShortRoundsEvent(TypedEvent, kind="short_rounds"):
    """A fire mission falls on the group that called it."""

    group: GroupFact = logged("group")
