"""A pontoon bridge that takes up one range chit of one letter (Bailey Bridge 1 to 8).

A group is on the bridge while it is at that chit. It takes no terrain there, so it gets on with one Movement card and
off with another.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, unlike
from referee.rules.combat.casualties import lose_acquisition, withdraw
from referee.rules.combat.events import MoraleCheckEvent
from referee.rules.combat.explosives import CallArtillery
from referee.rules.men.values import morale
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import CardDrawn, GroupAttacked, TakingTerrain
from referee.rules.model.hooks import at, before_action, check, check_action, check_order, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Procedure, choose
from referee.rules.model.state import Game, Group, Man, Number, Side
from referee.rules.movement import flanking, group_transfer
from referee.rules.movement.fieldworks import Entrench
from referee.rules.movement.man_transfer import Transfer
from referee.rules.movement.moves import ADVANCE, SIDEWAYS, Move, Swap, needs_more_moves
from referee.rules.movement.ranges import apart, neighbours
from referee.rules.movement.terrain_cards import Respond
from referee.rules.sequence.action import Action
from referee.rules.variants.common.move_checks import HeroicMove, MoveCheck
from referee.rules.vehicles.damage import barred
from referee.scenarios.bailey_bridge.events import (
    BridgeHoledEvent,
    BridgeLaidEvent,
    BridgeRepairEvent,
    FiledEvent,
    FilingEvent,
)
from referee.stored import StoredData, key

MOST = 6  # men on it


@dataclass(slots=True)
class Span(StoredData):
    letter: Annotated[str, key("letter")] = ""  # empty until it is laid
    holed: Annotated[bool, key("holed")] = False
    # By the id of each group that is filing in, the terrain card that it left, or 0.
    filing: Annotated[dict[int, int], key("filing")] = field(default_factory=dict)
    # In a fire mission at it: 0 before the draw, then 6 for a black 6, else -1.
    aimed: Annotated[int | None, key("aimed")] = None


@dataclass(slots=True)
class BridgeState(RuleState):
    span: Annotated[Span, key("bridge")] = field(default_factory=Span)


def _span(game: Game) -> Span:
    return game.notes.of(BridgeState).span


def _bridge(game: Game) -> "Bridge":
    return game.specials.of(Bridge)[0]


def _leader(group: Group) -> Man | None:
    return next((man for role in ("SL", "commissar", "ASL") for man in group.men if man.leads == role), None)


def _next_file(game: Game, group: Group) -> str:
    return min(neighbours(group.file), key=lambda letter: apart(letter, _span(game).letter))


def _taken(game: Game, group: Group, file: str, chit: int) -> bool:
    side = game.sides[group.seat]
    return any(
        (other.file, other.chit) == (file, chit) for other in (*side.groups, *side.forming) if other is not group
    )


@dataclass(frozen=True)
class FileIn(Action, key="FileIn"):
    """A sideways move one letter towards the bridge, where another group may stand at another chit."""

    card: Annotated[int, key("card")]
    routine = True
    untimely = ("2.4", "that is done only where there is a bridge to cross, in your own turn")

    def movement_cards(self) -> tuple[int, ...]:
        return (self.card,)

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if group.file == _span(game).letter:
            raise Illegal("Bailey Bridge 2", f"group {group.letter} is already in line with the bridge")
        Move(group.letter, self.card, SIDEWAYS).allowed(game, side, group)
        group_transfer.check_free(game, side, group)
        if needs_more_moves(game, group) or group.heading:
            raise Illegal("17.7", f"group {group.letter} must first finish the move that it has begun")
        if _taken(game, group, file := _next_file(game, group), group.chit):
            raise Illegal("Bailey Bridge 2", f"another group stands at letter {file} and chit {group.chit}")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        _span(game).filing[group.id] = group.terrain.card if group.terrain else 0
        yield from Move(group.letter, self.card, SIDEWAYS).act(game, side, group)
        game.tell(FilingEvent("Bailey Bridge 2", group=group, letter=_next_file(game, group)))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        return (cls(group.letter, card) for card in unlike(game, held(game, side, "movement")))


@dataclass(frozen=True)
class MendBridge(Action, key="MendBridge"):
    untimely = FileIn.untimely

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not _span(game).holed:
            raise Illegal("Bailey Bridge 8", "the bridge is whole")
        if not _bridge(game).bears(group) or not group.unpinned:
            raise Illegal("Bailey Bridge 8", "only unpinned men on the bridge can mend it")

    def act(self, game: Game, side: Side, group: Group) -> None:
        card = deck.draw(game)
        _span(game).holed = card.signed != 1
        game.tell(BridgeRepairEvent("Bailey Bridge 8", group=group, drawn=card, done=card.signed == 1))


@dataclass(frozen=True)
class Bridge(MoveCheck):
    name = "bridge"
    holds = "side"
    states = (BridgeState,)
    orders = (HeroicMove, FileIn, MendBridge)
    rule = "Bailey Bridge 3"
    about = """can enter range chit {{ it.chit }} only by a bridge, and picks its letter once the groups are formed.
        The Stream cards leave the deck.

        Up to six men with a leader, or one vehicle, may be on the bridge. To get on, the leader must pass a morale
        check, or "A: heroic advance" spends a Hero. A second Movement card takes the group off.

        On the bridge Morale is 1 lower and any Concealed card is -1. There is no terrain, flanking, sideways move or
        transfer there.

        "A: file in" moves a group one letter towards the bridge, even behind or ahead of another group.

        A fire mission that draws a black 6 against the bridge holes it. Nobody then advances off it until
        "A: mend bridge" draws a black 1."""
    asks = {"bridge": "in front of which group does the bridge lie?"}
    answers = ("bridge at [a-d]",)
    personal = ("bridge",)
    news = {
        BridgeLaidEvent: "@item The bridge was laid at chit {{ e.chit }}, in front of {{ g(e.group) }} [{{ rule }}].",
        BridgeHoledEvent: "@detail.grave The shells HOLED the bridge [{{ rule }}]",
        BridgeRepairEvent: "@item {{ G(e.group) }} worked on the bridge, needing black 1: {{ drawn(e.drawn) }},"
        " {{ 'MENDED' if e.done else 'still holed' }} [{{ rule }}].",
        FilingEvent: "@detail It will stand at letter {{ e.letter }} once it has terrain [{{ rule }}]",
        FiledEvent: "@item {{ G(e.group) }} now stands at letter {{ e.letter }} [{{ rule }}].",
    }
    chit: int

    def check_figures(self) -> None:
        if not 1 <= self.chit <= 3:
            raise ValueError("a bridge is at chit 1, 2 or 3")

    def bears(self, group: Group) -> bool:
        return (group.seat, group.chit) == (self.seat, self.chit)

    @at(Stage.AFTER_LINE_UPS)
    def remove_streams(self, game: Game) -> None:
        deck.take_out(game, *(number for number, card in game.cards.items() if card.faces[0].kind == "stream"))

    @at(Stage.BEFORE_DEAL)
    def lay_bridge(self, game: Game) -> Procedure:
        side = self.side(game)
        fittest = sorted(side.groups, key=lambda group: (bool(_unfit(group)), -len(group.men)))
        group = yield from choose("bridge", "Bailey Bridge 1", side, {f"bridge at {g.letter}": g for g in fittest})
        _span(game).letter = group.letter
        game.tell(BridgeLaidEvent("Bailey Bridge 1", group=group, chit=self.chit))

    @check_action(Action)
    def limit_actions(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if side.seat != self.seat:
            return
        way = action.way if isinstance(action, Move) else None
        shifts = isinstance(action, Swap) or (isinstance(action, Move) and bool(action.to))
        filing = group.id in _span(game).filing
        if self.bears(group):
            if way == SIDEWAYS or isinstance(action, Swap | Transfer | Entrench):
                raise Illegal("Bailey Bridge 6", "on the bridge there is no sideways move, transfer or entrenching")
            if way == ADVANCE and _span(game).holed:
                raise Illegal("Bailey Bridge 8", f'the bridge is holed: retreat, or "{group.letter}: mend bridge"')
        if (shifts or isinstance(action, Transfer)) and (filing or (shifts and group.stands_at)):
            raise Illegal("Bailey Bridge 2", f"group {group.letter} has filed in towards the bridge")
        to = action.to if isinstance(action, Move | Transfer) and not side.group(action.to) else ""
        if to and _taken(game, group, to, group.chit):
            raise Illegal("Bailey Bridge 2", f"another group stands at letter {to} and chit {group.chit}")
        if way and filing:
            raise Illegal("17.7", f"group {group.letter} must take terrain to finish filing in")
        if way and _taken(game, group, group.file, group.chit + way):
            rule = "Bailey Bridge 5" if group.chit + way == self.chit else "Bailey Bridge 2"
            raise Illegal(rule, f"another group stands at letter {group.file} and chit {group.chit + way}")
        if way and group.chit + way == self.chit:
            if group.file != (letter := _span(game).letter):
                raise Illegal("Bailey Bridge 2", f'the bridge is at letter {letter}: write "{group.letter}: file in"')
            if refusal := _unfit(group):
                raise Illegal(*refusal)

    @check_order(Respond)
    def check_way_back(self, game: Game, side: Side, order: Respond) -> None:
        """Rejected terrain sends a group back a chit (7.32), which needs room."""
        if side.seat != self.seat or order.accepts:
            return
        group = side.group(order.group)
        if group and group.offered and group.moves and not barred(game, group, group.offered):
            back = group.chit - group.moves[-1].way
            if back != group.chit and _taken(game, group, group.file, back):
                raise Illegal("Bailey Bridge 5", f"another group has taken the place that {group.letter} came from")

    @check(TakingTerrain)
    def refuse_terrain(self, game: Game, taking: TakingTerrain) -> None:
        if self.bears(taking.group):
            raise Illegal(
                self.rule, f"group {taking.group.letter} is on the bridge: no terrain goes on it until it is off"
            )

    def due(self, game: Game, group: Group, move: Move) -> bool:
        return bool(move.way) and (group.seat, group.chit + move.way) == (self.seat, self.chit) and not group.afv

    def passes(self, game: Game, group: Group) -> bool:
        man = _leader(group)
        assert man
        card, limit = deck.draw(game), morale(group, man)
        man.pinned = card.rnc >= limit  # 20.21
        game.tell(
            MoraleCheckEvent(
                self.rule, group=group, man=man, drawn=card, morale=limit, passed=not man.pinned, under=self.rule
            )
        )
        if man.pinned:
            withdraw(game, group, man, "20.53")
            lose_acquisition(man)
        return not man.pinned

    @modify(Value.CONCEALMENT)
    def limit_concealment(self, game: Game, number: Number) -> None:
        if number.group and self.bears(number.group):
            number.value = 1

    @before_action(CallArtillery)
    def note_fire_mission(self, game: Game, group: Group, action: CallArtillery) -> bool:
        if any(self.bears(g) and g.spot == action.target for g in game.groups()):
            _span(game).aimed = 0
        return True

    @on(CardDrawn)
    def note_mission_draw(self, game: Game, drawn: CardDrawn) -> None:
        """The first number drawn in a fire mission is the one that places it (40.2)."""
        if drawn.for_number and _span(game).aimed == 0:
            _span(game).aimed = 6 if drawn.card.signed == 6 else -1

    @on(GroupAttacked)
    def hole_bridge(self, game: Game, attacked: GroupAttacked) -> None:
        aimed, _span(game).aimed = _span(game).aimed, None
        if aimed == 6:
            _span(game).holed = True
            game.tell(BridgeHoledEvent("Bailey Bridge 8"))

    @at(Stage.CLEANUP)
    def update_groups(self, game: Game) -> None:
        _span(game).aimed = None
        for group in self.side(game).groups:
            for man in group.infantry:
                man.change("morale", "on the bridge", -self.bears(group), "Bailey Bridge 4")
            if self.bears(group):
                flanking.stop_flanking(game, group, "Bailey Bridge 6")
            if not group.moves:
                _finish_filing(game, group)

    def remarks(self, game: Game, seat: int) -> list[str]:
        if not (span := _span(game)).letter:
            return []
        groups = self.side(game).groups
        said = [f"The bridge is at letter {span.letter}, chit {self.chit}{', and HOLED' * span.holed}."]
        said += [f"Group {group.letter} is on it." for group in groups if self.bears(group)]
        said += [f"Group {group.letter} stands at letter {group.file}." for group in groups if group.stands_at]
        return [" ".join(said)]


def _unfit(group: Group) -> tuple[str, str] | None:
    """The rule and the reason, if this group may not go on the bridge."""
    if group.guns:
        return "Bailey Bridge 3", "a gun cannot cross the bridge"
    if len(group.men) > MOST:
        return "Bailey Bridge 5", f"the bridge bears {MOST} men, and group {group.letter} has {len(group.men)}"
    if not group.afv and not _leader(group):
        return "Bailey Bridge 3", f"group {group.letter} needs an SL or ASL to go on the bridge"
    return None


def _finish_filing(game: Game, group: Group) -> None:
    """It has halted: in new terrain, or where it began if it rejected that."""
    began = _span(game).filing.pop(group.id, None)
    if began is None or not group.terrain or group.terrain.card == began:
        return
    if not _taken(game, group, file := _next_file(game, group), group.chit):
        group.stands_at = file
        game.tell(FiledEvent("Bailey Bridge 2", group=group, letter=file))
