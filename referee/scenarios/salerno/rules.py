"""A tank at a secret place, and a patrol that scores by getting past it (Salerno 1, 2)."""

from dataclasses import dataclass, field
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.cardplay.discards import Discard
from referee.rules.men.values import names
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import Reach, TurnBegins, VictoryPoints, Win
from referee.rules.model.hooks import Aim, Special, at, check_order, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Order, Procedure, choose
from referee.rules.model.state import Game, Group, Side
from referee.rules.movement.man_transfer import Transfer
from referee.rules.movement.moves import Move, Swap
from referee.rules.movement.ranges import CLOSEST, behind, relative_range
from referee.rules.sequence.action import Action
from referee.rules.sequence.setup import Place
from referee.rules.sequence.victory import finish, leaders, points
from referee.rules.variants.battlefield.boarding import spend_action
from referee.rules.variants.common.starting_terrain import start_in
from referee.scenarios.salerno.events import CamouflageOffEvent, SlippedAwayEvent, TankSpottedEvent
from referee.stored import key

HIDING, SCORING = "Salerno 1", "Salerno 2"
CHITS = (2, 1, 0)
SPOTTED_AT = 3  # Relative Range
UNSPOTTED = HIDING, "the tank has not been spotted"


@dataclass(slots=True)
class Orchard(RuleState):
    place: Annotated[tuple[str, int] | None, key("tank's place")] = None  # secret: its letter and chit
    woods: Annotated[int | None, key("tank's woods")] = None
    netted: Annotated[bool, key("tank is netted")] = True  # it has yet to spend an action on being revealed
    advanced: Annotated[list[int], key("reached chit 1")] = field(default_factory=list)
    away: Annotated[int, key("slipped away")] = 0


def _lurker(game: Game) -> Group | None:
    """Until it is spotted, the tank's group stands at a letter and chit that mean nothing."""
    return next((group for group in game.groups() if group.hidden and group.afv), None)


@dataclass(frozen=True)
class LurkingTank(Special):
    name = "lurking tank"
    sets = {Value.SETS_UP_HIDDEN: 1}
    states = (Orchard,)
    about = """hides its tank in front of an enemy group, at chit 0, 1 or 2. The tank is put out, in Woods, when a group
        comes to Relative Range 3 of it, and that is its action in the next turn. Until then it does nothing, nothing
        is done to it, and the enemy makes no transfer. The side wins if it is still unspotted when deck 1 ends."""
    endings = {"unspotted": "the tank was never spotted"}
    asks = {"orchard": "where does your tank hide? Name the letter and the chit. Nobody else is told."}
    answers = ("hide at [a-d] chit [0-2]",)
    personal = ("orchard",)
    news = {
        TankSpottedEvent: "@item.grave The {{ e.man }} was SPOTTED: it is {{ g(e.group) }}, at chit {{ e.chit }}"
        " [{{ rule }}].",
        CamouflageOffEvent: "@item {{ G(e.group) }} threw off its netting, which was its action [{{ rule }}].",
    }

    @at(Stage.AFTER_LINE_UPS)
    def choose_place(self, game: Game) -> Procedure:
        side, state = self.side(game), game.notes.of(Orchard)
        if tank := _lurker(game):
            tank.hidden = "place"
            letters = [group.letter for group in game.enemies(side.seat)]
            places = {f"hide at {letter} chit {chit}": (letter, chit) for chit in CHITS for letter in letters}
            state.place = yield from choose("orchard", HIDING, side, places)
            state.woods = min(card for card in game.deck.discard if game.cards[card].faces[0].kind == "woods")
            deck.take_out(game, state.woods)

    @check_order(Order)
    def refuse_until_spotted(self, game: Game, side: Side, order: Order) -> None:
        if not (tank := _lurker(game)):
            return
        spots = [order.target] if isinstance(order, Discard | Place) else []
        spots += order.targets() if isinstance(order, Action) else ()
        spots += [order.flank, order.encircle] if isinstance(order, Move) else []
        if tank.spot in spots or (side.seat == self.seat and isinstance(order, Action)):
            raise Illegal(*UNSPOTTED)
        if isinstance(order, Transfer | Swap) or (isinstance(order, Move) and order.to):
            raise Illegal(HIDING, "there is no transfer until the tank is spotted")

    @modify(Reach)
    def block_fire(self, game: Game, reach: Reach) -> None:
        if reach.group.hidden or reach.target.hidden:
            reach.refusal = UNSPOTTED

    @at(Stage.CLEANUP)
    def spot_tank(self, game: Game) -> None:
        tank, state = _lurker(game), game.notes.of(Orchard)
        if not tank or not state.place:
            return
        true = Group(0, tank.seat, state.place[0], chit=state.place[1])
        if any(relative_range(group, true) >= SPOTTED_AT for group in game.enemies(tank.seat)):
            tank.hidden, tank.letter, tank.chit = "", true.letter, true.chit
            game.tell(TankSpottedEvent(HIDING, group=tank, man=tank.men[0], chit=tank.chit))
            if state.woods:
                deck.bring_back(game, state.woods)
                start_in(game, tank, state.woods)

    @on(TurnBegins)
    def take_off_netting(self, game: Game, turn: TurnBegins) -> None:
        state = game.notes.of(Orchard)
        if state.place and state.netted and not _lurker(game):
            state.netted = False
            spend_action(turn.side, turn.side.groups[0])
            game.tell(CamouflageOffEvent(HIDING, group=turn.side.groups[0]))

    def winner(self, game: Game) -> Win | None:
        return (self.side(game).seat, "unspotted", "16.42") if game.deck.number > 1 and _lurker(game) else None

    def remarks(self, game: Game, seat: int) -> list[str]:
        if not _lurker(game):
            return []
        if seat == self.seat and (place := game.notes.of(Orchard).place):
            return [f"Secret: your tank is truly at letter {place[0]}, chit {place[1]}. Go by that, not by the table."]
        return ["The tank may be in front of any group, at chit 0, 1 or 2. The ranges shown to it mean nothing yet."]

    def hide_secrets(self, game: Game, seat: int) -> None:
        if seat != self.seat and _lurker(game):
            game.notes.of(Orchard).place = None


@dataclass(frozen=True)
class SlipAway(Action, key="SlipAway"):
    untimely = (SCORING, "a group slips away only where a scenario says so, in your own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        seen = [other for other in game.enemies(side.seat) if not other.hidden]
        if not any(relative_range(group, other) == CLOSEST or behind(group, other) for other in seen):
            raise Illegal(SCORING, f"group {group.letter} must first get to Relative Range 5 of the tank, or past it")
        if group.leaving or game.incoming(group):
            raise Illegal("17.8", f"a man is transferring to or from group {group.letter}")

    def act(self, game: Game, side: Side, group: Group) -> None:
        game.tell(SlippedAwayEvent(SCORING, group=group, men=names(group.men)))
        game.notes.of(Orchard).away += len(group.men)
        group.men = []


@dataclass(frozen=True)
class SlipPast(Special):
    name = "slip past"
    decides = True
    orders = (SlipAway,)
    about = """scores a point for each man who leaves by "A: slip away", an action at Relative Range 5 to the tank or
        past it. The enemy scores one for each man lost, and one for each who never reaches chit 1. The most points
        win when the squad is gone or time is up, and the patrol wins if nobody has any. A broken squad loses."""
    aim_words = {
        "slip past": """To win: the most points, or 0 to 0. A point for each man who gets to Relative Range 5 of the
            tank, or past it, and then leaves by "A: slip away".{% if aim["hidden"] %} The tank must first be spotted
            in deck 1, by coming to Relative Range 3 of it.{% endif %}""",
        "stop them": """To win: the most points. A point for each man killed or routed, and one for each who has not
            reached chit 1.""",
    }
    endings = {"squad gone": "the last of the patrol left the table", "no points": "nobody scored"}
    news = {
        SlippedAwayEvent: "@item.grave {{ G(e.group) }} SLIPPED AWAY: {{ e.men | join(', ') }} [{{ rule }}].",
    }

    @at(Stage.CLEANUP)
    def note_advances(self, game: Game) -> None:
        state = game.notes.of(Orchard)
        state.advanced = sorted(
            {*state.advanced, *(man.number for group, man in self.side(game).men() if group.chit > 0)}
        )

    @modify(VictoryPoints)
    def count_points(self, game: Game, score: VictoryPoints) -> None:
        patrol, state = self.side(game), game.notes.of(Orchard)
        score.tally.clear()
        if score.side is patrol:
            score.tally.add(f"{state.away} slipped away", state.away, SCORING)
        else:
            slow = len(game.terms.armies[patrol.seat].force.men) - len(state.advanced)
            score.tally.add(f"{len(patrol.losses)} lost", len(patrol.losses), SCORING)
            score.tally.add(f"{slow} short of chit 1", slow, SCORING)

    @at(Stage.BEFORE_END_CHECK)
    def end_when_gone(self, game: Game) -> None:
        if not self.side(game).groups:
            scores = {side.seat: points(game, side).total for side in game.sides}
            finish(game, leaders(game.terms.scenario, scores), "squad gone", SCORING)

    def winner(self, game: Game) -> Win | None:
        nil = game.stopped and not any(points(game, side).total for side in game.sides)
        return (self.side(game).seat, "no points", SCORING) if nil else None

    def aim(self, game: Game, seat: int) -> Aim:
        if seat != self.seat:
            return {"kind": "stop them", "hold": "A B C D"}
        if _lurker(game):
            return {"kind": self.name, "hidden": 1, "reach": SPOTTED_AT + 1}
        past = CLOSEST + 1 - max((group.chit for group in game.enemies(seat)), default=0)
        return {"kind": self.name, "hidden": 0, "exit": past, "orders": SlipAway.key}
