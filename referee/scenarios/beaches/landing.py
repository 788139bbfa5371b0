"""Coming ashore: the terrain of a beach, its obstacles and shell holes, and tanks that swim."""

from contextlib import suppress
from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.combat.casualties import lose
from referee.rules.model.doctrine import Doctrine
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import Reach
from referee.rules.model.hooks import Aim, Special, after_action, at, check_action, check_order, modify
from referee.rules.model.questions import Illegal, Procedure
from referee.rules.model.state import Game, Group, Side
from referee.rules.movement.fieldworks import Entrench
from referee.rules.movement.moves import Move
from referee.rules.movement.terrain_cards import TakeTerrain
from referee.rules.sequence.action import Action
from referee.rules.sequence.setup import Place
from referee.rules.variants.campaign.terrain_limits import TerrainLimit, laying
from referee.rules.vehicles.actions import FireSmoke, Overrun
from referee.rules.vehicles.damage import check_bog
from referee.scenarios.beaches.events import ShellHoleEvent, SwimEvent

SWIMMING, TERRAIN, SHELL_HOLES = "Beaches 3", "Beaches 4", "Beaches 6"
FROM_CHIT = {"wall": 0, "gully": 0, "brush": 3, "hill": 4, "buildings": 5}
ANYWHERE = ("marsh", "stream", "minefield")
FURTHEST = 10  # chit, for the automatic player's list
AT_SEA = -2
AFLOAT = (SWIMMING, "a vehicle cannot fire until it is ashore, at chit 0")


@dataclass(frozen=True)
class Shore(TerrainLimit):
    name = "shore"
    holds = "side"
    about = """lands on a beach. From either hand, its groups get a Wall or Gully only from chit 0, Brush from 3, a Hill
        from 4 and Buildings from 5. Marsh and Streams go on either side at any chit, but not before play."""
    set_up_words = "No Marsh or Stream is placed on either side before play."
    aim_words = """Terrain for {{ whose(side.seat) }} groups: Wall and Gully from chit 0, Brush from 3, Hill from 4,
        Buildings from 5."""

    def check_site(self, group: Group, kind: str, by: int) -> None:
        if group.seat != self.seat or kind in ANYWHERE:
            return
        if kind not in FROM_CHIT:
            raise Illegal(TERRAIN, f"no {kind.title()} card goes on a group that has landed")
        if group.chit < FROM_CHIT[kind]:
            raise Illegal(TERRAIN, f"a {kind.title()} card goes on a landing group only from chit {FROM_CHIT[kind]}")

    @check_order(Place)
    def keep_start_dry(self, game: Game, side: Side, order: Place) -> None:
        if (going := laying(game, side, order)) and going.kind in ("marsh", "stream"):
            raise Illegal(TERRAIN, "here no Marsh or Stream is placed before play")

    def aim(self, game: Game, seat: int) -> Aim | None:
        chits = {f"only {kind}": " ".join(map(str, range(first, FURTHEST + 1))) for kind, first in FROM_CHIT.items()}
        return {"kind": self.name, **chits} if seat == self.seat else None


@dataclass(frozen=True)
class Breaching(Special):
    name = "breaching"
    about = "plays Minefield and Wire cards only as Movement cards, and its hand shows them so."

    def modify_doctrine(self, doctrine: Doctrine) -> Doctrine:
        return doctrine.but(as_movement=("minefield", "wire"))


@dataclass(frozen=True)
class ShellHoles(Special):
    name = "shell holes"
    about = """tries once to entrench each group at chit 0 before play. When it takes Open Ground at chit {{ it.chit }}
        or lower, a red number finds shell holes, and the group is entrenched."""
    news = {
        ShellHoleEvent: "@item {{ G(e.group) }} looked for shell holes, needing red: {{ drawn(e.drawn) }},"
        " {{ 'it is entrenched' if e.drawn['red'] else 'there were none' }} [{{ rule }}]."
    }
    chit: int

    @at(Stage.BEFORE_FIRST_TURN)
    def dig_in(self, game: Game) -> None:
        side = self.side(game)
        game.active, active = side.seat, game.active  # the draws are his own
        for group in (group for group in side.groups if group.chit == 0):
            with suppress(Illegal):
                Entrench(group.letter).allowed(game, side, group)
                Entrench(group.letter).act(game, side, group)
        game.active = active

    @after_action(TakeTerrain)
    def look_for_holes(self, game: Game, group: Group, action: TakeTerrain) -> None:
        if group.seat == self.seat and action.face_down and group.chit <= self.chit and group.infantry:  # 36.4
            card = deck.draw(game)
            group.entrenched = card.red
            game.tell(ShellHoleEvent(SHELL_HOLES, group=group, drawn=card))


@dataclass(frozen=True)
class SwimmingTanks(Special):
    name = "swimming tanks"
    about = """starts its vehicles buttoned up at chit -2. Below chit 0 they cannot fire, sink on a red 5 or 6 with each
        Movement card, and check for Bog with each change of chit."""
    set_up_words = "{{ whom.title() }} vehicles start at sea: at chit -2, and buttoned up."
    aim_words = """Afloat until chit 0: {{ aim["who"].split()|join(", ") }}. It cannot fire, and may sink or bog as it
        moves."""
    news = {
        SwimEvent: "@item{{ '.grave' if e.sinks else '' }} {{ e.man }} of {{ g(e.group) }} sinks on a red 5 or 6:"
        " {{ drawn(e.drawn) }}, {{ 'it SANK' if e.sinks else 'still afloat' }} [{{ rule }}]."
    }

    def _afloat(self, group: Group, chit: int) -> bool:
        return group.seat == self.seat and bool(group.afv) and chit < 0

    @at(Stage.AFTER_LINE_UPS)
    def start_at_sea(self, game: Game) -> None:
        for group in self.side(game).groups:
            if (tank := group.afv) and tank.hull and tank.machine:
                group.chit, tank.hull.buttoned = AT_SEA, not tank.machine.open_topped

    def aim(self, game: Game, seat: int) -> Aim | None:
        afloat = [group.letter for group in game.sides[seat].groups if self._afloat(group, group.chit)]
        return {"kind": self.name, "exit": 0, "who": " ".join(afloat)} if afloat else None

    @modify(Reach)
    def hold_fire(self, game: Game, reach: Reach) -> None:
        if self._afloat(reach.group, reach.group.chit):
            reach.refusal = AFLOAT

    @check_action(Action)
    def refuse_other_fire(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if isinstance(action, FireSmoke | Overrun) and self._afloat(group, group.chit):
            raise Illegal(*AFLOAT)

    @after_action(Action)
    def swim(self, game: Game, group: Group, action: Action) -> Procedure:
        if group.seat != self.seat or not action.movement_cards():
            return
        for each in action.actors(self.side(game)):
            way = action.way if isinstance(action, Move) and each.shifted else 0
            if (tank := each.afv) and self._afloat(each, each.chit - way) and not game.stopped:
                card = deck.draw(game)
                sinks = card.red and card.rnc >= 5
                game.tell(SwimEvent(SWIMMING, group=each, man=tank, drawn=card, sinks=sinks))
                if sinks:
                    yield from lose(game, each, tank, "killed", None, SWIMMING)
                elif way and not game.stopped:
                    check_bog(game, each, SWIMMING)
