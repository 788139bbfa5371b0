"""Men who transfer to an empty vehicle, and the order by which they also reach a wreck (17.8)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held
from referee.rules.combat.casualties import lose_acquisition
from referee.rules.combat.events import LostEvent
from referee.rules.men.leaders import enlist
from referee.rules.men.rally import Hero
from referee.rules.men.values import names
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import Reach, TurnBegins
from referee.rules.model.hooks import Special, at, check_action, check_order, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.outcomes import Loss
from referee.rules.model.questions import Illegal, Order, listed, member
from referee.rules.model.state import Game, Group, Man, Number, Side
from referee.rules.movement.man_transfer import add_group, arriving, check_a_card_each, check_sender, free_to_go, vacate
from referee.rules.movement.moves import Move, Swap, ford, unforded
from referee.rules.movement.ranges import apart
from referee.rules.sequence.action import Action
from referee.rules.sequence.setup import FRONT, Place, recruit
from referee.rules.variants.battlefield.events import AboardEvent, BoardingEvent, EmptyVehicleEvent
from referee.rules.vehicles.damage import parts
from referee.stored import key

RULE = "2.4"
_NO_GUNNER = RULE, "it takes two men aboard to attack, since the first only drives"
OWN_LETTER = "E"  # of an empty vehicle, which stands at another


class Berth(NamedTuple):
    """Where men can go aboard."""

    letter: str  # of the group that they join
    file: str
    chit: int
    room: int


@dataclass(frozen=True)
class Board(Action, key="Board"):
    men: Annotated[tuple[int, ...], key("men")]
    cards: Annotated[tuple[int, ...], key("cards")]  # a Movement card for each
    untimely = (RULE, "men board a vehicle only where a scenario says so, in your own turn")

    def movement_cards(self) -> tuple[int, ...]:
        return self.cards

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        berth = _boarding(game, side).berth(game)
        check_a_card_each(game, side, self.men, self.cards)
        for man in [free_to_go(side, group, number) for number in self.men]:
            if man.machine or man.prisoners:
                raise Illegal(RULE, "no gun or prisoner goes aboard")
        check_sender(group)
        there = side.group(berth.letter)
        if group is there or group.chit != berth.chit or apart(group.file, berth.file) > 1 or (there and there.shifted):
            why = f"men go aboard from letter {berth.file} or one beside it, at chit {berth.chit}"
            raise Illegal("17.8", f"{why}, where the vehicle began the turn")
        coming = sum(man.bound_for == berth.letter for _, man in side.men())
        if len(self.men) + coming > berth.room:
            raise Illegal(RULE, f"there is room aboard for {berth.room - coming} more")
        if not group.led and not (there and there.led):
            raise Illegal("17.8", f"a transfer needs an unpinned leader in group {group.letter}")

    def act(self, game: Game, side: Side, group: Group) -> None:
        rule, going = _boarding(game, side), []
        for number, card in zip(self.men, self.cards, strict=True):
            man = member(side, group, number)
            if not game.stopped and (not unforded(group) or ford(game, side, group, card, man)):  # 17.81
                deck.spend(game, side, card)
                going.append(man)
        for man in going:
            group.men.remove(man)
            group.leaving.append(man)
            lose_acquisition(man)
            man.bound_for, man.left_on = rule.berth(game).letter, game.turn
        if going:
            rule.expect_men(game)
            game.tell(BoardingEvent("17.8", group=group, men=names(going)))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        cards = tuple(held(game, side, "movement"))
        spare = [m for m in group.unpinned if not m.machine and m.serves is None and not group.assistant(m.weapon)]
        spare.sort(key=lambda man: (bool(man.leads), -man.morale))
        for count in range(1, min(len(cards), len(spare), 2) + 1):
            yield cls(group.letter, tuple(man.number for man in spare[:count]), cards[:count])


@dataclass(frozen=True)
class Boarding(Special):
    """Something of its side's that men can transfer to. They are aboard when their next turn begins."""

    name = "boarding"
    holds = ""
    orders: ClassVar[tuple[type[Order], ...]] = (Board,)
    news = {BoardingEvent: "@item {{ e.men | join(', ') }} of {{ g(e.group) }} set out to go aboard [{{ rule }}]."}

    def berth(self, game: Game) -> Berth:
        """Raises Illegal if there is nothing to board."""
        raise NotImplementedError

    def expect_men(self, game: Game) -> None:
        """Men have set out for it."""


def _boarding(game: Game, side: Side) -> Boarding:
    return next(each for each in game.specials.of(Boarding) if each.binds(side.seat))


def spend_action(side: Side, group: Group) -> None:
    """A group's action goes on something that the rules do for it."""
    side.actions += not group.acted
    group.acted = True


@dataclass(slots=True)
class Passengers(RuleState):
    men: Annotated[list[Man], key("aboard")] = field(default_factory=list)


@dataclass(frozen=True)
class EmptyVehicle(Boarding):
    name = "empty vehicle"
    holds = "side"
    states = (Passengers,)
    about = """can man an empty vehicle, which is its group E and stands in the open at letter {{ it.letter }}, chit
        {{ it.chit }}. It is seen even at night, stays buttoned up, and has only its machine gun.

        "B: board NAME" sends men to it from that chit and letter, or a letter beside it, as a transfer does. Taking
        them in is its action in the next turn. One man drives it, a second fires it, and it holds {{ it.room }}."""
    news = {
        EmptyVehicleEvent: "@item The empty {{ e.man }}, {{ g(e.group) }}, stands at letter {{ e.letter }}, chit"
        " {{ e.chit }} [{{ rule }}].",
        AboardEvent: "@item.grave {{ e.men | join(', ') }} got into {{ g(e.group) }}, which was its action"
        " [{{ rule }}].",
    }
    card: int
    letter: str
    chit: int
    room: int = 5

    def check_figures(self) -> None:
        if self.letter not in list(FRONT):
            raise ValueError("an empty vehicle stands at letter A, B, C or D")

    def vehicle(self, game: Game) -> Group | None:
        return next((g for g in self.side(game).groups if g.afv and g.afv.number == self.card), None)

    def aboard(self, game: Game) -> list[Man]:
        return game.notes.of(Passengers).men

    def berth(self, game: Game) -> Berth:
        if not (group := self.vehicle(game)):
            raise Illegal(RULE, "the vehicle has been destroyed")
        return Berth(group.letter, group.file, group.chit, self.room - len(self.aboard(game)))

    @at(Stage.AFTER_LINE_UPS)
    def set_out_vehicle(self, game: Game) -> None:
        side = self.side(game)
        card = game.data.roster[side.nation][self.card]
        man = recruit(game, side.seat, self.card, card, card.name)
        enlist(side, [man])
        add_group(side, group := Group(game.new_id(), side.seat, OWN_LETTER, [man], chit=self.chit))
        self.keep_state(game)
        game.tell(EmptyVehicleEvent(RULE, group=group, man=man, letter=self.letter, chit=self.chit))

    @at(Stage.CLEANUP)
    def keep_state(self, game: Game) -> None:
        if not (group := self.vehicle(game)):
            self._lose_passengers(game)
            return
        man = group.men[0]
        machine, hull = parts(man)
        group.stands_at, hull.buttoned = self.letter, not machine.open_topped
        man.weapon = man.turret = None
        hull.weapons = min(hull.weapons, 1)

    def _lose_passengers(self, game: Game) -> None:
        side, aboard = self.side(game), self.aboard(game)
        by = next((loss.by for loss in side.losses if loss.number == self.card), None)
        while aboard:
            man = aboard.pop(0)
            side.losses.append(Loss(man.number, man.name, "killed", by))
            side.command = [number for number in side.command if number != man.number]
            game.tell(LostEvent(RULE, group=Group(0, side.seat, OWN_LETTER), man=man, fate="killed"))

    @on(TurnBegins)
    def take_men_in(self, game: Game, turn: TurnBegins) -> None:
        group = self.vehicle(game)
        if group and (men := arriving(game, group)):
            for man in men:
                home = game.home(group, man)
                home.leaving.remove(man)
                home.held, man.bound_for = True, ""  # 17.8
                vacate(game, home)
            self.aboard(game).extend(men)
            spend_action(turn.side, group)
            game.tell(AboardEvent("17.8", group=group, men=names(men)))

    @check_action(Action)
    def limit_actions(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if group is not self.vehicle(game):
            return
        if not self.aboard(game):
            raise Illegal(RULE, "the vehicle is empty")
        if action.targets() and len(self.aboard(game)) < 2:
            raise Illegal(*_NO_GUNNER)
        if isinstance(action, Swap) or (isinstance(action, Move) and action.to):
            raise Illegal(RULE, f"the vehicle keeps to letter {self.letter}")

    @modify(Reach)
    def silence_without_gunner(self, game: Game, reach: Reach) -> None:
        if reach.group is self.vehicle(game) and len(self.aboard(game)) < 2:
            reach.refusal = _NO_GUNNER

    @check_order(Hero)
    def stay_buttoned(self, game: Game, side: Side, order: Hero) -> None:
        group = self.vehicle(game)
        if group and side.seat == self.seat and order.man == self.card and not group.men[0].rally_needed:
            raise Illegal(RULE, "this vehicle stays buttoned up")

    @check_order(Place)
    def stay_in_the_open(self, game: Game, side: Side, order: Place) -> None:
        if (group := self.vehicle(game)) and order.target == group.spot:
            raise Illegal(RULE, "the empty vehicle starts in Open Ground")

    @modify(Value.IN_PLAIN_SIGHT)
    def show_at_night(self, game: Game, number: Number) -> None:
        number.value |= number.group is self.vehicle(game)

    def remarks(self, game: Game, seat: int) -> list[str]:
        if not (group := self.vehicle(game)):
            return []
        said = f"The {group.men[0].name}, group {group.letter}, stands at letter {group.file}, and ranges go by that."
        return [f"{said} Aboard: {listed(names(self.aboard(game)))}."]
