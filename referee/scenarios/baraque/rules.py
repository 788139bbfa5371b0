"""A crossroads to be held, by a defence that is strung out in front of it (Baraque 1, 2, 4)."""

from dataclasses import dataclass, field
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import Win
from referee.rules.model.hooks import Aim, Special, at, check_order, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Order, Procedure, choose
from referee.rules.model.state import Game, Group, Laid, Number, Side, Spot
from referee.rules.movement.events import ChangesLetterEvent
from referee.rules.movement.ranges import CLOSEST
from referee.rules.sequence.events import TerrainCapturedEvent
from referee.rules.variants.campaign.terrain_limits import laying
from referee.rules.variants.common.events import StartsInEvent
from referee.scenarios.baraque.events import StrungOutEvent
from referee.stored import key

CARD = 141  # a Minefield, face down
COLUMN = 9
CHITS = (0, 1, 1, 2, 2, 3, 3, 4, 5)  # by position in that column


@dataclass(slots=True)
class CrossroadsState(RuleState):
    letter: Annotated[str, key("crossroads")] = ""
    taken_by: Annotated[Spot | None, key("crossroads taken by")] = None  # the group that took its terrain


@dataclass(frozen=True)
class VehicleAtTheCrossroads(Special):
    name = "vehicle at the crossroads"
    about = """starts card {{ it.card }} on the crossroads, as group B. If the line-up has it elsewhere, it changes
        letters with B."""
    card: int

    @at(Stage.CLEANUP)
    @at(Stage.AFTER_LINE_UPS)
    def take_letter_b(self, game: Game) -> None:
        side = self.side(game)
        vehicle = next((group for group, man in side.men() if man.number == self.card), None)
        if game.phase == "deploy" and vehicle and (other := side.group("B")) and other is not vehicle:
            game.tell(ChangesLetterEvent("Baraque 1", group=vehicle, letter="B"))
            game.tell(ChangesLetterEvent("Baraque 1", group=other, letter=vehicle.letter))
            vehicle.letter, other.letter = "B", vehicle.letter
            side.groups.sort(key=lambda group: group.letter)


@dataclass(slots=True)
class VehiclesDugIn(RuleState):
    groups: Annotated[list[Spot], key("vehicles dug in")] = field(default_factory=list)


@dataclass(frozen=True)
class DugInVehicles(Special):
    name = "dug-in vehicles"
    states = (VehiclesDugIn,)
    about = "starts each vehicle hull down, until it moves, wherever the terrain allows entrenching."

    @at(Stage.BEFORE_FIRST_TURN)
    def dig_in(self, game: Game) -> None:
        game.notes.of(VehiclesDugIn).groups += [
            group.spot for group in self.side(game).groups if group.afv and group.ground.digs
        ]

    @modify(Value.HULL_DOWN)
    def keep_hull_down(self, game: Game, number: Number) -> None:
        if number.group and number.group.spot in game.notes.of(VehiclesDugIn).groups:
            number.value = 1

    @at(Stage.CLEANUP)
    def forget_empty_pits(self, game: Game) -> None:
        state = game.notes.of(VehiclesDugIn)
        state.groups = [group.spot for group in game.groups() if group.spot in state.groups and not group.moves]


@dataclass(frozen=True)
class Crossroads(Special):
    name = "crossroads"
    states = (CrossroadsState,)
    about = """starts B or C on the crossroads, which is Open Ground and stays at that letter and chit 0. It loses when
        the enemy halts an unpinned man or vehicle there (his chit 5) while none of its own groups is on it, or takes
        the terrain of the group that was (20.8)."""
    aim_words = """{{ "Must hold the crossroads" if "hold" in aim else "To win at once: an unpinned man or vehicle
        halted on the crossroads, with no defender left on it" }}. It is Open Ground, at letter {{ aim["at"] }}, chit
        {{ "0" if "hold" in aim else "5" }}."""
    endings = {"crossroads": "the crossroads was taken"}
    asks = {"crossroads": "which group starts on the crossroads?"}
    answers = ("crossroads at [a-d]",)
    personal = ("crossroads",)

    @at(Stage.AFTER_LINE_UPS)
    def choose_crossroads(self, game: Game) -> Procedure:
        side = self.side(game)
        letters = "B" if game.specials.of(VehicleAtTheCrossroads) else "BC"
        groups = [group for group in side.groups if group.letter in letters]
        choices = {f"crossroads at {group.letter}": group for group in groups}
        group = yield from choose("crossroads", "Baraque 1", side, choices)
        game.notes.of(CrossroadsState).letter = group.letter
        if CARD in game.deck.discard and not group.terrain:
            deck.set_out(game, CARD)
            group.terrain = Laid(CARD, "open", spent=True)
        game.tell(StartsInEvent("Baraque 1", group=group, card=CARD, name="the crossroads"))

    def _on_it(self, game: Game, group: Group, letter: str = "") -> bool:
        chit = 0 if group.seat == self.seat else CLOSEST
        return (letter or group.letter, group.chit) == (game.notes.of(CrossroadsState).letter, chit)

    @check_order(Order)
    def refuse_terrain(self, game: Game, side: Side, order: Order) -> None:
        if (going := laying(game, side, order)) and self._on_it(game, going.group, going.group.heading):
            raise Illegal("Baraque 4", "that group is at the crossroads, where there is only Open Ground")

    @on(TerrainCapturedEvent)
    def note_capture(self, game: Game, event: TerrainCapturedEvent) -> None:
        seat, letter = event.target
        if seat == self.seat and (fallen := game.sides[seat].group(letter)) and self._on_it(game, fallen):
            game.notes.of(CrossroadsState).taken_by = event.group

    def winner(self, game: Game) -> Win | None:
        there = [group for group in game.groups() if self._on_it(game, group) and (group.men or group.leaving)]
        if any(group.seat == self.seat for group in there):
            return None
        taken = game.notes.of(CrossroadsState).taken_by
        there += [group for group in game.groups() if group.spot == taken]
        for group in there:
            if not group.moves and any(not man.gun for man in group.unpinned):  # 16.422
                return group.seat, self.name, "16.42"
        return None

    def aim(self, game: Game, seat: int) -> Aim:
        letter = game.notes.of(CrossroadsState).letter
        aim: Aim = {"kind": self.name, "at": letter or "B or C"}
        if seat == self.seat:
            return aim | {"hold": letter}
        return aim | {"reach": CLOSEST, "cover": 0, "who": letter, "kill": letter}


@dataclass(frozen=True)
class StrungOut(Special):
    name = "strung out"
    about = "draws a range chit, from 0 to 5, for each group that is not on a crossroads, once the terrain is placed."
    news = {
        StrungOutEvent: "@item {{ G(e.group) }} drew #{{ e.drawn['card'] }}, which shows {{ e.position }} in column 9,"
        " and starts at chit {{ e.chit }} [{{ rule }}]."
    }

    @at(Stage.BEFORE_FIRST_TURN)
    def draw_chits(self, game: Game) -> None:
        for group in self.side(game).groups:
            if group.letter != game.notes.of(CrossroadsState).letter:
                card = deck.draw(game, number=False)
                position = card.position(COLUMN)
                group.chit = CHITS[position - 1]
                game.tell(StrungOutEvent("Baraque 2", group=group, drawn=card, position=position, chit=group.chit))
