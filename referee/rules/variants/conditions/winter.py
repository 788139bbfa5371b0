"""Winter, from Jim Burnett's "Cold Front". What its two kinds of ground do is in data/terrain.toml."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from referee.rules.cardplay.hand import terrain_kind
from referee.rules.combat.attack import Attack
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import BogColumn, GroupHalted, GroupMoved, TurnEnds
from referee.rules.model.hooks import Special, at, check_action, check_order, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Procedure, choose
from referee.rules.model.state import Game, Group, Number, Side
from referee.rules.model.terrain_types import GROUND
from referee.rules.movement import flanking
from referee.rules.movement.man_transfer import Transfer
from referee.rules.movement.moves import SIDEWAYS, Move, Swap, check_range
from referee.rules.sequence.action import Action
from referee.rules.sequence.cleanup import clean_up
from referee.rules.sequence.reinforcements import Enter
from referee.rules.variants.conditions.events import SkiEvent
from referee.rules.variants.conditions.year import year_of
from referee.rules.vehicles.damage import check_bog
from referee.stored import key

USUAL_YEAR = 1941
OPEN_WATER = "icy stream"
DETOUR = 2  # sideways cards
MINEFIELDS = 2  # in the deck
NEEDS_BLACK = ("Cold Front 5.1", "in this cold a vehicle moves only with a Movement card that has a black number")


@dataclass(slots=True)
class WinterState(RuleState):
    # By a group's id, the sideways cards that it has played to get round a Stream.
    detours: Annotated[dict[int, int], key("detours")] = field(default_factory=dict)
    # Seat and number of each vehicle that its scenario made immobile.
    stranded: Annotated[list[tuple[int, int]], key("immobile from the start")] = field(default_factory=list)


@dataclass(slots=True)
class SkiState(RuleState):
    runs: Annotated[list[int], key("ski runs")] = field(default_factory=list)  # the ids of groups


def _since(game: Game, side: Side, years: Mapping[str, int]) -> bool:
    return side.nation in years and year_of(game, USUAL_YEAR) >= years[side.nation]


def weapons_suffer(game: Game, side: Side) -> bool:
    return side.troops != "elite" and not _since(game, side, {"finnish": 0, "russian": 1941})  # Cold Front 4.1


def engines_suffer(game: Game, side: Side) -> bool:
    return not _since(game, side, {"finnish": 0, "russian": 1941, "german": 1943})  # Cold Front 5.1


def lacks_camouflage(game: Game, side: Side) -> bool:
    eastern = side.nation == "german" and "russian" in side.enemies
    return eastern and not _since(game, side, {"german": 1943})  # Cold Front 3.1


def _at_water(group: Group) -> bool:
    return group.terrain is not None and group.terrain.kind == OPEN_WATER


def _blocked(game: Game, group: Group) -> bool:
    played = game.notes.of(WinterState).detours.get(group.id)
    if group.charge and (played or 0) >= DETOUR:
        return False  # it can take no terrain of its own (45.421)
    return played is not None or _at_water(group)


@dataclass(frozen=True)
class Winter(Special):
    name = "winter"
    holds = ""
    states = (WinterState,)
    terrain: ClassVar[Mapping[str, str]] = {"stream": OPEN_WATER, "marsh": "tundra"}
    sets = {Value.ENTRENCH_BLACK: 1, Value.UNBOG: 1}  # Cold Front 3.2, 5.3
    about = (
        "It is winter. A Stream stops a group, which must then move sideways twice and take terrain. Marsh is Tundra, "
        "with no cover. Minefields are Cower cards that leave the deck, entrenching needs a black number, and "
        'explosives are 1 weaker against men. Vehicles check for Bog in all terrain. For the rest, write "help winter".'
    )

    @at(Stage.BEFORE_SET_UP)
    def deny_minefields(self, game: Game) -> None:
        """They are removed as a scenario's discards are (16.1), unless a side has them as Booby Traps."""
        denied = [side for side in game.sides if not GROUND[terrain_kind(game, side, "minefield")].trap]
        for side in denied:
            side.cower += ["minefield"] * ("minefield" not in side.cower)  # Cold Front 2.3
        if len(denied) == len(game.sides):
            game.deck.to_remove["minefield"] = MINEFIELDS

    @check_action(Action)
    def limit_moves(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if isinstance(action, Move) and action.way != SIDEWAYS and _blocked(game, group):
            raise Illegal("Cold Front 2.1", "to get round a Stream a group moves sideways twice, and takes terrain")
        cards = action.movement_cards()
        if isinstance(action, Swap):
            cards = (action.cards[group.letter != action.group],)
        driven = group.afv and not isinstance(action, Transfer)
        if driven and any(card in side.hand and game.cards[card].red for card in cards) and engines_suffer(game, side):
            raise Illegal(*NEEDS_BLACK)

    @check_order(Enter)
    def limit_entry(self, game: Game, side: Side, order: Enter) -> None:
        party = order.party(game, side)
        red = order.card in side.hand and game.cards[order.card].red
        if red and party and any(man.afv for man in party.men) and engines_suffer(game, side):
            raise Illegal(*NEEDS_BLACK)

    @modify(Value.DETOUR)
    def report_detour(self, game: Game, number: Number) -> None:
        if number.group and _blocked(game, number.group):
            number.value = game.notes.of(WinterState).detours.get(number.group.id, 0) < DETOUR

    @on(GroupMoved)
    def count_detour(self, game: Game, moved: GroupMoved) -> None:
        if _blocked(game, moved.group):
            detours = game.notes.of(WinterState).detours
            detours[moved.group.id] = detours.get(moved.group.id, 0) + 1

    @on(GroupHalted)
    def end_detour_and_bog(self, game: Game, halted: GroupHalted) -> None:
        group, detours = halted.group, game.notes.of(WinterState).detours
        if _at_water(group) or detours.get(group.id, 0) >= DETOUR:
            detours.pop(group.id, None)
        if not game.setting_up and group.terrain and not group.ground.bogs:
            check_bog(game, group, "Cold Front 5.2")

    @modify(BogColumn)
    def shift_bog_column(self, game: Game, check: BogColumn) -> None:
        deep = check.ground is not None and check.ground.counts_as in ("gully", "woods")
        check.shift += -2 if deep else 2  # Cold Front 5.2

    @at(Stage.BEFORE_FIRST_TURN)
    def note_immobile_vehicles(self, game: Game) -> None:
        men = [(side.seat, man) for side in game.sides for _, man in side.men()]
        game.notes.of(WinterState).stranded = [
            (seat, man.number) for seat, man in men if man.hull and man.hull.immobile
        ]

    @modify(Value.REMOBILISE)
    def free_immobilised_vehicles(self, game: Game, number: Number) -> None:
        if number.group and (tank := number.group.afv):
            number.value = (number.group.seat, tank.number) not in game.notes.of(WinterState).stranded  # Cold Front 5.3

    @modify(Attack)
    def muffle_explosives(self, game: Game, attack: Attack) -> None:
        if attack.explosive and not attack.target.afv:
            attack.strength.add("snow", -1, "Cold Front 4.3")

    def remarks(self, game: Game, seat: int) -> list[str]:
        said = []
        for side in game.sides:
            effects = {
                "weapons jam on a number 1 lower and mend on one 1 higher": weapons_suffer(game, side),
                "Concealed cards are worth 1 less": lacks_camouflage(game, side),
                "vehicles move only on black cards": engines_suffer(game, side) and any(g.afv for g in side.groups),
            }
            if felt := "; ".join(words for words, holds in effects.items() if holds):
                said.append(f"Winter {year_of(game, USUAL_YEAR)}: {side.nation.title()} {felt}.")
            for group in (each for each in side.groups if _blocked(game, each)):
                left = DETOUR - game.notes.of(WinterState).detours.get(group.id, 0)
                needs = f"{left} more sideways move{'s' * (left > 1)}, then terrain" if left > 0 else "terrain"
                said.append(f"{side.nation.title()} {group.letter} needs {needs} to get round the Stream.")
        return said


@dataclass(frozen=True)
class Cold(Special):
    """What winter does to one side. A game in winter has one for each."""

    name = "winter troops"
    holds = ""

    @modify(Value.CONCEALMENT)
    def show_against_snow(self, game: Game, number: Number) -> None:
        number.value = max(number.value - lacks_camouflage(game, self.side(game)), 0)

    @modify(Value.MALFUNCTION)
    def jam_sooner(self, game: Game, number: Number) -> None:
        number.value -= weapons_suffer(game, self.side(game))

    @modify(Value.REPAIR)
    def mend_later(self, game: Game, number: Number) -> None:
        number.value += weapons_suffer(game, self.side(game))  # Cold Front 4.2


@dataclass(frozen=True)
class SkiTroops(Special):
    name = "ski troops"
    holds = "either"
    states = (SkiState,)
    about = (
        "has skis in winter, if its troops are elite. Men who advance or retreat from a Hill may go one range chit "
        "further as the next enemy turn ends."
    )
    asks = {"ski": "group {{ q.letter }} is skiing from its Hill. Does it go on to chit {{ q.chit }}?"}
    answers = ("ski on", "pull up")
    personal = ("ski",)
    news = {SkiEvent: "@item {{ G(e.group) }} skied on to chit {{ e.chit }} [{{ rule }}]."}

    @on(GroupMoved)
    def start_run(self, game: Game, moved: GroupMoved) -> None:
        group, runs = moved.group, game.notes.of(SkiState).runs
        skis = self.binds(group.seat) and game.sides[group.seat].troops == "elite" and "winter" in game.conditions
        downhill = group.ground.high and group.moves and group.moves[-1].way != SIDEWAYS
        if skis and downhill and group.men == group.infantry and group.id not in runs:
            runs.append(group.id)

    @on(TurnEnds)
    def offer_run(self, game: Game, turn: TurnEnds) -> Procedure:
        runs = game.notes.of(SkiState).runs
        for group in [each for each in turn.side.groups if each.id in runs and each.seat != game.active]:
            runs.remove(group.id)
            if way := _open_way(game, group):
                choices, chit = {"ski on": True, "pull up": False}, group.chit + way
                if (yield from choose("ski", "Cold Front 3.3", turn.side, choices, letter=group.letter, chit=chit)):
                    group.chit = chit
                    game.tell(SkiEvent("Cold Front 3.3", group=group, chit=chit))
                    flanking.pass_by(game, group, way)
                    yield from clean_up(game)


def _open_way(game: Game, group: Group) -> int:
    """The way that it was going, if it could go that way again."""
    if not group.moves or group.pinned or group.wire or group.offered or game.stopped:
        return SIDEWAYS
    step = group.moves[-1]
    try:
        check_range(game, group, step.card, step.way)
        Move(group.letter, step.card, step.way).check_by_specials(game, game.sides[group.seat], group)
    except Illegal:
        return SIDEWAYS
    return step.way
