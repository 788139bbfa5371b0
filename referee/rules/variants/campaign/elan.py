"""Elan for what a man does in a battle (42.43). What he earns by how it ends is for the campaign to add.

This rule follows the events. One ruling names who is about to strike, and those that follow say what came of it.
"""

from dataclasses import dataclass, field
from typing import Annotated

from referee.rules.model.events import Event, Facts
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import Special, at, on
from referee.rules.model.notes import RuleState
from referee.rules.model.state import Game, Man
from referee.rules.variants.campaign.battle_result import BattleRecord, man_key
from referee.stored import StoredData, key

HERO, KILL, ROCKET, CHARGE, BARE_HANDS = 3, 4, 4, 5, 10
LESS_FOR_STOPPING, MEN_BY_CHARGE = 2, 3
ROCKETS = ("bazooka", "panzerschreck", "panzerfaust", "PIAT")
STRIKES = (
    "fire",
    "ordnance",
    "demolition",
    "assault",
    "magnetic_mine",
    "overrun",
    "mishap",
    "radio",
    "caught_in_blast",
)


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
        game.tell("elan", "42.43", seat=seat, man=name, what=what, points=points)


def _strike(game: Game, kind: str, facts: Facts) -> ElanStrike | None:
    """Who strikes, and what a vehicle or the enemy's men are worth to him."""
    seat = facts["group"][0]
    if kind == "fire":
        inside = [name for name, power, notes in facts["firers"] if power and "20.51" in [rule for _, rule in notes]]
        target = game.sides[facts["target"][0]].group(facts["target"][1])
        assert target
        return ElanStrike(seat, inside, len(target.unpinned)) if inside else None
    armed = kind != "assault" or any(what in ("demo charge", "ATMM") for what, _, _ in facts["odds"])
    worth = {"demolition": CHARGE, "magnetic_mine": CHARGE, "assault": CHARGE if armed else BARE_HANDS}.get(kind, 0)
    if kind == "ordnance" and facts["weapon"] in ROCKETS:
        worth = ROCKET
    return ElanStrike(seat, man=facts["man"], vehicle=worth, blast=kind == "demolition") if worth else None


@dataclass(frozen=True)
class Elan(Special):
    name = "elan"
    holds = ""
    states = (ElanState,)
    about = "Men earn elan for Heroes, close combat, fire from inside a group, and vehicles stopped (42.43)."
    news = {"elan": "@item {{ e.man }} earned {{ e.points }} elan: {{ e.what }} [{{ rule }}]."}

    @on(Event)
    def award_elan(self, game: Game, event: Event) -> None:
        kind, facts, state = event.kind, event.facts, game.notes.of(ElanState)
        if kind == "hero":
            _award(game, facts["group"][0], facts["man"], "Hero", HERO)
        elif kind in STRIKES:
            state.strike = _strike(game, kind, facts)
        elif kind in ("paired", "blow"):
            state.strike = None
            self._note_duel(game, event)
        elif (kind, event.rule) in (("lost", "20.7"), ("crew_killed", "34.71")):
            seat = facts["group"][0]
            if victor := state.duels.get(man_key(seat, facts["man"])):
                _award(game, victor[0], victor[1], "a kill in close combat", KILL)
        elif kind in ("shot", "lost", "immobilised") and state.strike:
            self._award_for_result(game, state.strike, event)

    def _note_duel(self, game: Game, event: Event) -> None:
        """Who faces whom. Blows come in pairs; a man who is helpless falls to the first who was paired with him."""
        duels, facts = game.notes.of(ElanState).duels, event.facts
        one = facts["group"][0], facts["man"]
        if event.kind == "paired":
            duels.setdefault(man_key(facts["target"][0], facts["defender"]), one)
        elif other := duels.pop("first blow", None):
            duels |= {man_key(*one): other, man_key(*other): one}
        else:
            duels["first blow"] = one

    def _award_for_result(self, game: Game, strike: ElanStrike, event: Event) -> None:
        seat, facts = strike.seat, event.facts
        if seat is None or facts["group"][0] == seat:
            return
        if event.kind != "shot":
            self._award_for_vehicle(game, seat, strike, event)
        elif facts["effect"] != "none":
            inside, strike.inside = strike.inside, []
            for name in inside:
                _award(game, seat, name, "fire from inside their group", strike.unpinned)
            strike.hit += 1
            if strike.blast and strike.hit == MEN_BY_CHARGE:
                _award(game, seat, strike.man, "three men with a demo charge", CHARGE)

    def _award_for_vehicle(self, game: Game, by: int, strike: ElanStrike, event: Event) -> None:
        seat, name = event.facts["group"][0], event.facts["man"]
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
