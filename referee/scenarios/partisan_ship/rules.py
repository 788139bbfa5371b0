"""A river behind chit 0 that is crossed by boat, and a patrol whose letters are drawn (Partisan Ship 1 to 4, 6)."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.discards import Discard
from referee.rules.cardplay.hand import held, need, unlike
from referee.rules.combat.attack import Attack
from referee.rules.combat.casualties import Panic
from referee.rules.combat.infiltration import Infiltrate
from referee.rules.model.doctrine import Doctrine
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import ConcealmentOffer, GroupHalted, GroupMoved
from referee.rules.model.hooks import Aim, Special, at, check_action, check_order, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Procedure, choose, enemy_group, listed
from referee.rules.model.state import Game, Group, Side, Spot
from referee.rules.movement.events import ImposedEvent, MovesEvent
from referee.rules.movement.man_transfer import Transfer
from referee.rules.movement.moves import (
    ADVANCE,
    RETREAT,
    SIDEWAYS,
    Move,
    Swap,
    give_up_position,
    lay_movement_card,
    unforded,
)
from referee.rules.movement.ranges import CLOSEST
from referee.rules.movement.terrain_cards import receiver
from referee.rules.sequence.action import Action
from referee.rules.sequence.setup import FRONT
from referee.rules.sequence.victory import check_game_end
from referee.rules.variants.common.victory_goals import SO_FAR, Goal
from referee.rules.vehicles.actions import Overrun
from referee.scenarios.partisan_ship.events import LandsEvent, LaunchesEvent, PatrolDrawnEvent
from referee.stored import key

RULE = "Partisan Ship 3"
NEAR_BANK, FAR_BANK = 0, -1
SEATS_IN_A_BOAT = 4
PAIRS = list(combinations(FRONT, 2))  # by position in column 6


@dataclass(slots=True)
class BoatState(RuleState):
    afloat: Annotated[list[Spot], key("afloat")] = field(default_factory=list)


def _afloat(game: Game, group: Group | None) -> bool:
    return group is not None and group.spot in game.notes.of(BoatState).afloat


@dataclass(frozen=True)
class BoatMove(Action):
    card: Annotated[int, key("card")]
    untimely = ("2.4", "that is done only by a side that has boats, in its own turn")

    def movement_cards(self) -> tuple[int, ...]:
        return (self.card,)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if group.chit == NEAR_BANK:
            yield from (cls(group.letter, card) for card in unlike(game, held(game, side, "movement")))


@dataclass(frozen=True)
class LaunchBoat(BoatMove, key="LaunchBoat"):
    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if _afloat(game, group):
            raise Illegal(RULE, f'group {group.letter} is afloat already: "{group.letter}: paddle" takes it across')
        if group.chit != NEAR_BANK or group.letter not in FRONT:
            raise Illegal(RULE, f"the boats lie at chit {NEAR_BANK}, at letters A to D")
        if unforded(group):
            raise Illegal(RULE, "one Movement card cannot both ford a Stream and launch a boat")
        if group.heading or group.leaving or game.incoming(group):
            raise Illegal(RULE, f"group {group.letter} must first finish its transfer")
        sideways = Move(group.letter, self.card, SIDEWAYS)
        sideways.check_by_specials(game, side, group)
        sideways.allowed(game, side, group)

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        yield from Move(group.letter, self.card, SIDEWAYS).act(game, side, group)
        if not group.moves or group.chit != NEAR_BANK:
            return  # the weather or the dark has turned the move into something else
        while len(group.men) > SEATS_IN_A_BOAT and not game.stopped:
            weakest = sorted(group.men, key=lambda man: (bool(man.leads), man.morale))
            man = yield from choose("boat", RULE, side, {f"leave {man.name}": man for man in weakest}, group=group)
            man.pinned = True  # he is given up as a pinned man is (10.3)
            yield from Panic(man.number).play(game, side)
            check_game_end(game)
        game.notes.of(BoatState).afloat.append(group.spot)
        game.tell(LaunchesEvent(RULE, group=group))


@dataclass(frozen=True)
class Paddle(BoatMove, key="Paddle"):
    def allowed(self, game: Game, side: Side, group: Group) -> None:
        need(game, side, self.card, "movement")
        if not _afloat(game, group):
            raise Illegal(RULE, f'group {group.letter} is in no boat: at chit 0, "{group.letter}: launch" comes first')
        if group.chit != NEAR_BANK:
            raise Illegal(RULE, f"group {group.letter} is across, and lands when it gets terrain")
        if not group.unpinned:
            raise Illegal(RULE, "a boat needs one unpinned man to paddle it")

    def act(self, game: Game, side: Side, group: Group) -> None:
        give_up_position(game, group)
        lay_movement_card(game, side, group, self.card, RETREAT)
        game.tell(MovesEvent(RULE, group=group, card=self.card, way=RETREAT, chit=group.chit, to=""))
        game.announce(GroupMoved(group))


@dataclass(frozen=True)
class Boats(Goal):
    name = "boats"
    holds = "side"
    states = (BoatState,)
    orders = (LaunchBoat, Paddle)
    about = """wins at once with {{ it.men }} unpinned men in protective terrain at range chit -1, across a river.

        A boat lies at chit 0 of each letter, and takes four men: any more panic. "A: launch" spends one Movement card.
        "A: paddle" spends another, of either colour, and needs only one unpinned man. The group lands when it gets
        terrain. If it accepts the enemy's, it is across even without paddling.

        Men in a boat fire at -1 and play no Concealed card. They cannot be overrun or given Wire. Nobody crosses back
        or goes further."""
    aim_words = (
        """To win at once: {{ aim["men"] }} unpinned men in protective terrain at chit -1. A group crosses from chit 0
        by "A: launch", "A: paddle" and terrain, four men to a boat. """
        + SO_FAR
    )
    endings = {"boats": "the partisans got across the river"}
    asks = {"boat": "the boat of {{ g(q.group) }} takes four men. Who is left behind?"}
    news = {
        LaunchesEvent: "@item {{ G(e.group) }} LAUNCHED a boat [{{ rule }}].",
        LandsEvent: "@item {{ G(e.group) }} landed on the {{ 'FAR' if e.across else 'near' }} bank [{{ rule }}].",
    }
    chit: int | list[int] = FAR_BANK

    def check_figures(self) -> None:
        if self.chit != FAR_BANK:
            raise ValueError(f"the far bank is at chit {FAR_BANK}")

    @check_action(Action)
    def keep_to_the_banks(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if isinstance(action, Overrun) and _afloat(game, enemy_group(game, side, action.target)):
            raise Illegal(RULE, "a boat cannot be overrun")
        if side.seat != self.seat:
            if isinstance(action, Move) and action.way == ADVANCE and group.chit >= CLOSEST - NEAR_BANK:
                raise Illegal(RULE, "the river lies beyond this chit, and there is no bridge")
            return
        joined = side.group(action.to) if isinstance(action, Transfer) else None
        if _afloat(game, joined) or (_afloat(game, group) and isinstance(action, Move | Swap | Transfer | Infiltrate)):
            raise Illegal(RULE, f'a group in a boat moves only by "{group.letter}: paddle", or by taking terrain')
        if isinstance(action, Move) and action.way and group.chit == FAR_BANK:
            raise Illegal("Partisan Ship 4", "a group that is across the river stays at chit -1")
        if isinstance(action, Move) and action.way == RETREAT and group.chit == NEAR_BANK:
            raise Illegal(RULE, f'the river lies behind chit 0: write "{group.letter}: launch"')

    @check_order(Discard)
    def refuse_wire(self, game: Game, side: Side, order: Discard) -> None:
        wire = order.card in side.hand and game.cards[order.card].faces[0].kind == "wire"
        if wire and order.target and _afloat(game, receiver(game, side, order.target)):
            raise Illegal(RULE, "Wire cannot go on a boat")

    @on(ImposedEvent)
    def drift_across(self, game: Game, event: ImposedEvent) -> None:
        """Turning its top card to a retreat does both things: accepted it is across, rejected it keeps the card."""
        group = game.sides[event.target.seat].group(event.target.letter)
        if group and _afloat(game, group) and group.chit == NEAR_BANK:
            group.moves[-1] = replace(group.moves[-1], way=RETREAT)
            group.chit = FAR_BANK

    @on(GroupHalted)
    def land(self, game: Game, halted: GroupHalted) -> None:
        if _afloat(game, halted.group):
            game.notes.of(BoatState).afloat.remove(halted.group.spot)
            game.tell(LandsEvent(RULE, group=halted.group, across=halted.group.chit == FAR_BANK))

    @at(Stage.CLEANUP)
    def forget_empty_boats(self, game: Game) -> None:
        game.notes.of(BoatState).afloat = [group.spot for group in game.groups() if _afloat(game, group)]

    @modify(ConcealmentOffer)
    def deny_concealment(self, game: Game, offer: ConcealmentOffer) -> None:
        if _afloat(game, offer.group):
            offer.value = 0

    @modify(Attack)
    def weaken_fire(self, game: Game, attack: Attack) -> None:
        attack.strength.add("from a boat", -(attack.kind == "fire" and _afloat(game, attack.firer)), RULE)

    def progress(self, game: Game, side: Side) -> Aim:
        ashore = [group.letter for group in side.groups if group.chit > NEAR_BANK]
        boats = [group.letter for group in side.groups if _afloat(game, group) and group.chit == NEAR_BANK]
        across = [group.letter for group in side.groups if group.chit == FAR_BANK and not group.moves]
        landing = [group.letter for group in side.groups if group.chit == FAR_BANK and group.moves]
        aim: Aim = {"men": self.men, "there": self.there(game, side), "afloat": " ".join(boats)}
        if landing:
            return aim | {"reach": FAR_BANK, "who": " ".join(landing)}
        safe = [letter for letter in across if (group := side.group(letter)) and group in self.arrived(game, side)]
        return aim | {"exit": NEAR_BANK, "who": " ".join(ashore), "hold": " ".join(safe)}

    def remarks(self, game: Game, seat: int) -> list[str]:
        side = self.side(game)
        boats = [group.letter for group in side.groups if _afloat(game, group)]
        return [f"In boats: {side.nation.title()} {listed(boats)}."] if boats else []


@dataclass(frozen=True)
class RovingPatrol(Special):
    name = "roving patrol"
    sets = {Value.MOST_GROUPS: 2}
    about = """has a hand of four. It forms two groups, and once the enemy has set up a draw says at which two letters
        they stand, in the same order."""
    news = {
        PatrolDrawnEvent: "@item {{ who(e.seat) }} drew #{{ e.drawn['card'] }}, which shows {{ e.position }} in column"
        " 6: the two groups stand at {{ e.left }} and {{ e.right }} [{{ rule }}]."
    }

    def modify_doctrine(self, doctrine: Doctrine) -> Doctrine:
        return doctrine.but(hand=(4, "Partisan Ship 1"), needs_no_leader="Partisan Ship 1")

    @at(Stage.BEFORE_DEAL)
    def draw_letters(self, game: Game) -> None:
        side, card = self.side(game), deck.turn_up(game)
        position = card.position(len(PAIRS))
        left, right = PAIRS[position - 1]
        for group, letter in zip(side.groups, (left, right), strict=True):
            group.letter = letter
        game.tell(
            PatrolDrawnEvent("Partisan Ship 6", seat=side.seat, drawn=card, position=position, left=left, right=right)
        )
        deck.shuffle(game)
