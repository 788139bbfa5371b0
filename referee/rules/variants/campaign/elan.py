"""Elan for what a man does in a battle (42.43). What he earns by how it ends is for the campaign to add.

This rule follows the events. One ruling names who is about to strike, and those that follow say what came of it.
"""

from dataclasses import dataclass, field
from typing import Annotated

from referee.rules.combat.events import (
    BlowEvent,
    CaughtInBlastEvent,
    DemolitionEvent,
    FireEvent,
    LostEvent,
    OrdnanceEvent,
    PairedEvent,
    RadioEvent,
    ShotEvent,
)
from referee.rules.men.events import HeroEvent
from referee.rules.model.event_types import TypedEvent
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import Special, at, on
from referee.rules.model.notes import RuleState
from referee.rules.model.state import Game, Man
from referee.rules.variants.campaign.battle_result import BattleRecord, man_key
from referee.rules.variants.campaign.events import ElanEvent
from referee.rules.vehicles.events import (
    AssaultEvent,
    CrewKilledEvent,
    ImmobilisedEvent,
    MagneticMineEvent,
    MishapEvent,
    OverrunEvent,
)
from referee.stored import StoredData, key

HERO, KILL, ROCKET, CHARGE, BARE_HANDS = 3, 4, 4, 5, 10
LESS_FOR_STOPPING, MEN_BY_CHARGE = 2, 3
ROCKETS = ("bazooka", "panzerschreck", "panzerfaust", "piat")  # kinds of weapon
STRIKES = (
    FireEvent, OrdnanceEvent, DemolitionEvent, AssaultEvent, MagneticMineEvent, OverrunEvent, MishapEvent, RadioEvent,
    CaughtInBlastEvent,
)  # fmt: skip


@dataclass(slots=True)
class ElanStrike(StoredData):
    """The attack that is being resolved."""

    seat: Annotated[int | None, key("seat")] = None  # None if nobody earns anything by it
    inside: Annotated[list[str], key("inside")] = field(default_factory=list)  # the infiltrators who fire
    unpinned: Annotated[int, key("unpinned")] = 0  # men in their target
    man: Annotated[str, key("man")] = ""  # who uses a weapon or his hands
    vehicle: Annotated[int, key("vehicle")] = 0  # what destroying one is worth to him
    blast: Annotated[bool, key("blast")] = False  # with a demo charge
    hit: Annotated[int, key("hit")] = 0  # men, so far


@dataclass(slots=True)
class ElanState(RuleState):
    strike: Annotated[ElanStrike | None, key("strike")] = None
    # By `man_key`, the seat and name of his foe; under "first blow", who has just drawn.
    duels: Annotated[dict[str, tuple[int, str]], key("duels")] = field(default_factory=dict)
    paid: Annotated[dict[str, int], key("vehicles paid")] = field(default_factory=dict)  # by man and vehicle


def _man(game: Game, seat: int, name: str) -> Man | None:
    return next((man for _, man in game.sides[seat].men() if man.name == name), None)


def _award(game: Game, seat: int, name: str, what: str, points: int) -> None:
    man = _man(game, seat, name)
    if man and not man.machine and points > 0:
        game.notes.of(BattleRecord).elan.setdefault(man_key(seat, name), []).append((what, points, "42.43"))
        game.tell(ElanEvent("42.43", seat=seat, man=name, what=what, points=points))


def _strike(game: Game, event: TypedEvent) -> ElanStrike | None:
    """Who strikes, and what a vehicle or the enemy's men are worth to him."""
    match event:
        case FireEvent():
            inside = [name for name, power, notes in event.firers if power and "20.51" in [rule for _, rule in notes]]
            target = game.sides[event.target.seat].group(event.target.letter)
            assert target
            return ElanStrike(event.group.seat, inside, len(target.unpinned)) if inside else None
        case DemolitionEvent() | MagneticMineEvent() | AssaultEvent(explosive=True):
            worth = CHARGE
        case AssaultEvent():
            worth = BARE_HANDS
        case OrdnanceEvent() if event.weapon_kind in ROCKETS:
            worth = ROCKET
        case _:
            return None
    return ElanStrike(event.group.seat, man=event.man, vehicle=worth, blast=isinstance(event, DemolitionEvent))


@dataclass(frozen=True)
class Elan(Special):
    name = "elan"
    holds = ""
    states = (ElanState,)
    about = "Men earn elan for Heroes, close combat, fire from inside a group, and vehicles stopped (42.43)."
    news = {ElanEvent: "@item {{ e.man }} earned {{ e.points }} elan: {{ e.what }} [{{ rule }}]."}

    @on(HeroEvent)
    def award_for_hero(self, game: Game, event: HeroEvent) -> None:
        _award(game, event.group.seat, event.man, "Hero", HERO)

    @on(*STRIKES)
    def note_strike(self, game: Game, event: TypedEvent) -> None:
        game.notes.of(ElanState).strike = _strike(game, event)

    @on(PairedEvent)
    def note_pairing(self, game: Game, event: PairedEvent) -> None:
        """A man who is helpless falls to the first who was paired with him."""
        state = game.notes.of(ElanState)
        state.strike = None
        state.duels.setdefault(man_key(event.target.seat, event.defender), (event.group.seat, event.man))

    @on(BlowEvent)
    def note_blow(self, game: Game, event: BlowEvent) -> None:
        """Blows come in pairs, which shows who faces whom."""
        state, one = game.notes.of(ElanState), (event.group.seat, event.man)
        state.strike = None
        if other := state.duels.pop("first blow", None):
            state.duels |= {man_key(*one): other, man_key(*other): one}
        else:
            state.duels["first blow"] = one

    @on(ShotEvent)
    def award_for_shot(self, game: Game, event: ShotEvent) -> None:
        strike = game.notes.of(ElanState).strike
        if not strike or strike.seat is None or event.group.seat == strike.seat or event.effect == "none":
            return
        inside, strike.inside = strike.inside, []
        for name in inside:
            _award(game, strike.seat, name, "fire from inside their group", strike.unpinned)
        strike.hit += 1
        if strike.blast and strike.hit == MEN_BY_CHARGE:
            _award(game, strike.seat, strike.man, "three men with a demo charge", CHARGE)

    @on(LostEvent)
    def award_for_loss(self, game: Game, event: LostEvent) -> None:
        award = self._award_for_duel if event.rule == "20.7" else self._award_for_vehicle
        award(game, event.group.seat, event.man)

    @on(CrewKilledEvent)
    def award_for_crewman(self, game: Game, event: CrewKilledEvent) -> None:
        if event.rule == "34.71":
            self._award_for_duel(game, event.group.seat, event.man)

    @on(ImmobilisedEvent)
    def award_for_stopping(self, game: Game, event: ImmobilisedEvent) -> None:
        self._award_for_vehicle(game, event.group.seat, event.man)

    def _award_for_duel(self, game: Game, seat: int, name: str) -> None:
        if victor := game.notes.of(ElanState).duels.get(man_key(seat, name)):
            _award(game, victor[0], victor[1], "a kill in close combat", KILL)

    def _award_for_vehicle(self, game: Game, seat: int, name: str) -> None:
        strike = game.notes.of(ElanState).strike
        if not strike or (by := strike.seat) is None or by == seat:
            return
        loss = next((loss for loss in game.sides[seat].losses if loss.name == name), None)
        gun = loss and (card := game.terms.armies[seat].men.get(loss.number)) and card.machine and card.machine.towed
        if not strike.vehicle or (loss and (gun or not loss.worth)):
            return
        paid = game.notes.of(ElanState).paid
        both = f"{man_key(by, strike.man)}: {name}"
        worth = strike.vehicle - (0 if loss else LESS_FOR_STOPPING)
        what = f"the {name} {'destroyed' if loss else 'immobilised'}"
        _award(game, by, strike.man, what, worth - paid.get(both, 0))
        paid[both] = max(worth, paid.get(both, 0))

    @at(Stage.CLEANUP)
    def forget_action(self, game: Game) -> None:
        state = game.notes.of(ElanState)
        state.strike, state.duels = None, {}
