"""A player's turn (4): how it opens, the orders that it allows, and how it ends."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.discards import Discard, check_nothing_owed, resolve_discards
from referee.rules.combat.casualties import Panic, lose
from referee.rules.combat.close_combat import CloseCombat
from referee.rules.combat.explosives import CallArtillery
from referee.rules.combat.fire import Fire
from referee.rules.combat.infiltration import Infiltrate, Withdraw
from referee.rules.combat.ordnance import Shell
from referee.rules.combat.snipers import SniperCheck
from referee.rules.men.crews import Arrange, ChangeGuard, Crew, Uncrew
from referee.rules.men.leaders import executions, hand_size
from referee.rules.men.rally import Hero, Rally, offer_hero
from referee.rules.men.weapons import Abandon, GiveUp, HandOver, PickUp, Repair
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import EnduranceCheck, TurnBegins, TurnEnds
from referee.rules.model.hooks import Special, run_moment
from referee.rules.model.questions import Illegal, Order, Procedure, Question, options
from referee.rules.model.state import Game, Side
from referee.rules.movement import group_transfer
from referee.rules.movement.fieldworks import Entrench, LaySmoke
from referee.rules.movement.man_transfer import Receive, Transfer
from referee.rules.movement.mines import ClearMines
from referee.rules.movement.moves import Move, RemoveWire, Swap
from referee.rules.movement.terrain_cards import TakeTerrain
from referee.rules.sequence.cleanup import clean_up
from referee.rules.sequence.events import EnduranceEvent, NoDrawEvent, PassesEvent, RefillEvent, TurnEvent
from referee.rules.sequence.reinforcements import Enter
from referee.rules.sequence.victory import check_game_end
from referee.rules.vehicles.actions import ButtonUp, FireSmoke, Overrun, Unbog
from referee.stored import key

ACTIONS: tuple[type[Order], ...] = (
    Fire, Shell, Overrun, Move, TakeTerrain, Rally, RemoveWire, LaySmoke,
    Infiltrate, CloseCombat, CallArtillery, SniperCheck,
    Repair, PickUp, Crew, Uncrew, ClearMines, Receive, Enter, Entrench, Swap, Transfer, HandOver, GiveUp,
    ChangeGuard, Withdraw, Unbog, FireSmoke, ButtonUp, Arrange,
)  # fmt: skip


@dataclass(frozen=True)
class EndTurn(Order, key="EndTurn"):
    draws: Annotated[bool, key("draws")] = True  # 4.5

    def check(self, game: Game, asked: Question) -> None:
        side = asked.side
        if side.discarding:
            return
        check_nothing_owed(game, asked)
        idle = not side.actions and all(other.passed for other in game.rivals(side.seat))
        if idle and next(options(game, asked, (Discard, *ACTIONS)), None):
            raise Illegal("4.6", "you may not pass straight after a pass: act or discard")

    def play(self, game: Game, side: Side) -> Procedure:
        side.passed = not side.actions and not side.discarding
        if side.passed:
            game.tell(PassesEvent("4.6", seat=side.seat))
        yield from resolve_discards(game, side)
        yield from executions(game, side)
        yield from clean_up(game)
        if self.draws:  # 4.5
            yield from _refill(game, side)
        elif len(side.hand) < hand_size(game, side).total:
            game.tell(NoDrawEvent("4.5", seat=side.seat))
        check_game_end(game)
        yield from _close(game, side)
        game.phase, game.active = "open", game.next_seat()

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        yield cls.shared()
        if len(asked.side.hand) < hand_size(game, asked.side).total:
            yield cls.shared(draws=False)


@dataclass(frozen=True)
class Retire(Order, key="Retire"):
    """What a seat that has been written off does with its turn. It is never among the orders that are listed."""

    def check(self, game: Game, asked: Question) -> None:
        if not asked.side.resigned:
            raise Illegal("4.2", "you have not resigned")

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        return iter(())


NOT_ACTIONS: tuple[type[Order], ...] = (Hero, Abandon, Panic, Discard, EndTurn, Retire)  # the other orders of a turn
_USUAL_ORDERS = ACTIONS + NOT_ACTIONS


def _refill(game: Game, side: Side) -> Procedure:
    """A Hero that is played as it is drawn earns another card (10.4)."""
    fresh = 0
    while not game.stopped:
        size = hand_size(game, side)
        if cards := deck.deal(game, side, size.total - len(side.hand)):
            game.tell(RefillEvent("4.5", seat=side.seat, count=len(cards), size=size))
        fresh += len(cards)
        if not fresh or game.stopped:
            return
        pinned = [man for g in side.groups if not g.surrendered for man in g.men + g.leaving if man.pinned]
        if not (yield from offer_hero(game, side, pinned, "drawn", drawn=fresh)):
            return
        fresh -= 1


def _close(game: Game, side: Side) -> Procedure:
    for group in side.groups:
        group.sniped = {}  # 14.4
        if group.arrived:
            group_transfer.cancel(game, group, "17.7")
    for each in game.sides:
        yield from run_moment(game, TurnEnds(each))
        for group in each.groups:
            for man in group.men + group.leaving:
                if man.heroes:
                    man.heroes = []  # 10.45
                if man.hull:
                    man.hull.assaults = 0
    side.leader_lost = False  # 15.3
    side.last_turn = game.turn


def renew_actions(side: Side) -> None:
    side.actions = side.free_actions = side.digs = 0
    side.spent = ""


def open_turn(game: Game, side: Side) -> None:
    game.turn += 1
    game.breeze = False
    game.tell(TurnEvent("4.2", number=game.turn_number, seat=side.seat))
    renew_actions(side)
    for group in game.groups():
        group.acted = group.shifted = group.played_movement = group.held = False
        group.observed = None
    game.phase = "respond"


def begin_actions(game: Game, side: Side) -> Procedure:
    side.letters_at_start = "".join([group.letter for group in side.groups])
    side.highest_at_start = max([group.chit for group in side.groups])
    if side.wounds_checked < game.deck.number and game.value(Value.ENDURANCE, 1, side.seat):
        side.wounds_checked = game.deck.number
        yield from _endurance(game, side)
    yield from run_moment(game, TurnBegins(side))
    game.phase = "act"


def _endurance(game: Game, side: Side) -> Procedure:
    """In his first full turn of each deck, a wounded man may give out (33.7)."""
    for group, man in [(group, man) for group, man in side.men() if man.wounded]:
        if game.modify(EnduranceCheck(group, man)).spared:
            continue
        if group.surrendered or not (yield from offer_hero(game, side, [man], "endurance", group=group)):
            card = deck.draw(game)
            game.tell(EnduranceEvent("33.7", group=group, man=man, drawn=card, lives=not card.red))
            if card.red:
                yield from lose(game, group, man, "killed", None, "33.7")
            yield from clean_up(game)


def turn_orders(game: Game, side: Side) -> tuple[type[Order], ...]:
    added: tuple[type[Order], ...] = ()
    for special in game.specials.of(Special):
        added += special.orders if special.binds(side.seat) else special.enemy_orders
    return added + _USUAL_ORDERS
