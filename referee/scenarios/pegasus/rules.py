"""A river with one bridge, its sleepy guards, and the men who then hold it (Ham 1 to 7, Jam 3 to 6)."""

from dataclasses import dataclass
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.men.values import names
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import ProposedLineUp, TakingTerrain
from referee.rules.model.hooks import Aim, Special, at, check, check_action, check_order, modify
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Choose, Illegal, Order, Procedure, Question, listed
from referee.rules.model.state import Game, Group, Laid, Number, Side
from referee.rules.model.terrain_types import OPEN
from referee.rules.movement.fieldworks import Entrench
from referee.rules.movement.man_transfer import MOST_IN_PILLBOX, Transfer, automatic, check_pillbox
from referee.rules.movement.moves import Move, Swap
from referee.rules.movement.ranges import CLOSEST
from referee.rules.sequence.action import Action
from referee.rules.sequence.events import PlacedEvent
from referee.rules.variants.battlefield.line_ups import SetChits
from referee.rules.variants.campaign.terrain_limits import TerrainLimit, laying
from referee.rules.variants.common.pillbox import CARD
from referee.rules.variants.common.ruined_town import PillboxInTheDeck
from referee.rules.variants.common.victory_goals import AIM, GOAL, SO_FAR, GroupGoal
from referee.scenarios.fortino.events import WokenEvent
from referee.scenarios.fortino.rules import Wake
from referee.stored import key

CROSSING, ON_THE_BRIDGE, THE_GUN = "Ham 6", "Ham 7", "Jam gun"
POST = "A"  # of the Pillbox


@dataclass(frozen=True)
class River(TerrainLimit):
    name = "river"
    holds = "all"
    about = """A deep river lies at each side's range chit {{ it.chit }}, and only groups
        {{ it.bridge|join(" and ") }} can be there, on the bridge. It has only Open Ground, where nobody entrenches, and
        Walls, which are -1."""
    chit: int
    bridge: str  # its letters

    def _check_letter(self, letter: str, chit: int) -> None:
        if chit == self.chit and letter not in self.bridge:
            raise Illegal(CROSSING, f"at chit {chit} there is a river, with a bridge only for {listed(self.bridge)}")

    def check_site(self, group: Group, kind: str, by: int) -> None:
        if group.chit == self.chit and kind != "wall":
            raise Illegal(ON_THE_BRIDGE, "on the bridge there is only Open Ground or a Wall")

    @check_order(SetChits)
    def check_start(self, game: Game, side: Side, order: SetChits) -> None:
        for letter, chit in order.chits:
            self._check_letter(letter, chit)

    @check_action(Action)
    def keep_to_the_bridge(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if isinstance(action, Move):
            self._check_letter(action.to or group.letter, group.chit + action.way)
        elif isinstance(action, Transfer):
            self._check_letter(action.to, group.chit)
        elif isinstance(action, Swap):
            self._check_letter(action.other if group.letter == action.group else action.group, group.chit)
        elif isinstance(action, Entrench) and group.chit == self.chit and group.ground is OPEN:
            raise Illegal(ON_THE_BRIDGE, "nobody entrenches on the bridge")

    @at(Stage.CLEANUP)
    def lower_walls(self, game: Game) -> None:
        for group in (group for side in game.sides for group in (*side.groups, *side.forming)):
            new = [group.offered] if group.moves else [group.offered, group.terrain]
            for laid in (laid for laid in new if laid and laid.kind == "wall" and group.chit == self.chit):
                laid.kind = "parapet"

    def remarks(self, game: Game, seat: int) -> list[str]:
        return [f"Only groups {listed(self.bridge)} can cross the river at chit {self.chit}."] if game.turn else []


def _crossing(game: Game) -> River | None:
    return next(iter(game.specials.of(River)), None)


def _start_in_pillbox(game: Game, group: Group, rule: str) -> None:
    deck.set_out(game, CARD)
    group.terrain = Laid(CARD, "pillbox", spent=True)
    game.tell(PlacedEvent(rule, seat=group.seat, target=group, card=CARD, name=group.ground.name))


@dataclass(frozen=True)
class BridgeGuard(Special):
    name = "bridge guard"
    about = """starts group A, of at most three men with a machine gun, in the Pillbox at chit {{ it.chit }}. The
        Pillbox leaves the game once it is vacated. No machine gun starts on the bridge.

        In each group that is not on the bridge, half the men start pinned, rounded up. Their owner picks them, but the
        machine gunners are among them."""
    chit: int

    @modify(Value.SUGGESTED_GROUP_SIZE)
    def suggest_small_garrison(self, game: Game, number: Number) -> None:
        if number.group and number.group.letter == POST:
            number.value = min(number.value, MOST_IN_PILLBOX)

    @check(ProposedLineUp)
    def check_garrison(self, game: Game, line_up: ProposedLineUp) -> None:
        if line_up.side.seat == self.seat:
            men = line_up.groups[POST]
            check_pillbox(men, [man for man in line_up.laden if man in men])
            if not any(automatic(man.weapon) for man in men):
                raise Illegal("Ham 1", f"group {POST}, in the Pillbox, must have a machine gun")

    @at(Stage.AFTER_LINE_UPS)
    @at(Stage.CLEANUP)
    def man_the_pillbox(self, game: Game) -> None:
        group = self.side(game).group(POST)
        if game.phase == "deploy" and group and not group.terrain and CARD in game.deck.discard:
            group.chit = self.chit
            _start_in_pillbox(game, group, "Ham 1")

    def _on_bridge(self, game: Game, chit: int) -> bool:
        river = _crossing(game)
        return river is not None and chit == river.chit

    @check_order(SetChits)
    def keep_guns_off_the_bridge(self, game: Game, side: Side, order: SetChits) -> None:
        for letter, chit in order.chits if side.seat == self.seat else ():
            group = side.group(letter)
            if group and self._on_bridge(game, chit) and any(automatic(man.weapon) for man in group.men):
                raise Illegal("Ham 2", f"group {letter} has a machine gun, and cannot start on the bridge")

    @at(Stage.BEFORE_DEAL)
    def pin_half(self, game: Game) -> Procedure:
        side = self.side(game)
        groups = [group for group in side.groups if group.infantry and not self._on_bridge(game, group.chit)]
        men = [man for group in groups for man in group.infantry]
        free = [man for man in men if not automatic(man.weapon)]
        counts = [[g.letter, min(len(g.infantry) // 2, sum(man in free for man in g.infantry))] for g in groups]
        order: Wake = yield Question("wake", "Ham 4", side, (Wake,), {"counts": counts}, free)
        for man in men:
            man.pinned = man.number not in order.men
        game.tell(WokenEvent("Ham 4", men=names([man for _, man in side.men() if not man.pinned])))


@dataclass(frozen=True)
class SeizeTheBridge(GroupGoal):
    name = "seize the bridge"
    holds = "side"
    about = f"wins at once when no unpinned enemy is in the Pillbox, and one of its groups has {GOAL}."
    aim_words = f"""To win at once: no unpinned enemy in the Pillbox, and one group with {AIM}. {SO_FAR}
        {{% if view.turn %}}Unpinned in the Pillbox: {{{{ aim["inside"] }}}}.{{% endif %}}"""
    endings = {"seize the bridge": "the bridge was taken"}

    def _garrisons(self, game: Game, side: Side) -> list[Group]:
        return [group for group in game.enemies(side.seat) if group.ground.fort and group.unpinned]

    def met(self, game: Game, side: Side) -> bool:
        return super().met(game, side) and not self._garrisons(game, side)

    def progress(self, game: Game, side: Side) -> Aim:
        inside, river = self._garrisons(game, side), _crossing(game)
        aim = super().progress(game, side) | {"inside": sum(len(group.unpinned) for group in inside)}
        aim["kill"] = " ".join(group.letter for group in inside)
        return aim | {"who": " ".join(river.bridge)} if river else aim


@dataclass(slots=True)
class FirstPlacings(RuleState):
    placed: Annotated[bool, key("first placings made")] = False


@dataclass(frozen=True)
class PlacesFirst(Special):
    name = "places first"
    states = (FirstPlacings,)
    about = "places all the terrain that it wants to before play, before the enemy places any."

    @at(Stage.CLEANUP)
    def keep_placing(self, game: Game) -> None:
        side, state = self.side(game), game.notes.of(FirstPlacings)
        if game.phase == "place" and not state.placed:
            state.placed = side.passed
            game.active = game.active if side.passed else side.seat


@dataclass(frozen=True)
class RearPillbox(PillboxInTheDeck):
    name = "rear pillbox"
    holds = "side"
    about = """has the Pillbox on its own side of the river: that card goes only on a group at its chits 0 to
        {{ it.highest }}, which are the enemy's 5 to {{ 5 - it.highest }}. It holds three men (23.3), and leaves the
        game once it is vacated."""
    highest: int

    @check_order(Order)
    def check_chit(self, game: Game, side: Side, order: Order) -> None:
        if (going := laying(game, side, order)) and going.kind == "pillbox":
            chit = going.group.chit if going.group.seat == self.seat else CLOSEST - going.group.chit
            if not 0 <= chit <= self.highest:
                whose = self.side(game).nation.title()
                raise Illegal("Jam 6", f"the Pillbox goes only on a group at {whose} chit 0 to {self.highest}")

    @at(Stage.CLEANUP)
    def spend_pillbox(self, game: Game) -> None:
        for group in game.groups():
            if group.terrain and group.terrain.kind == "pillbox":
                group.terrain.spent = True


@dataclass(frozen=True)
class EmplacedGun(Special):
    name = "emplaced gun"
    sets = {Value.GUN_DUG_IN: 1}
    about = """has a gun that starts at chit 0 to {{ it.highest }} and never moves, nor does its group. It may start in
        the Pillbox, with at most two men and no secondary weapon. Where the terrain allows, it starts entrenched, and
        is then hull down."""
    asks = {"emplacement": "does your gun start in the Pillbox? The enemy will see where that is."}
    answers = ("(?:no )?pillbox for the gun",)
    personal = ("emplacement",)
    highest: int

    def _battery(self, game: Game) -> Group | None:
        return next((group for group in self.side(game).groups if group.guns), None)

    @check_order(SetChits)
    def check_start(self, game: Game, side: Side, order: SetChits) -> None:
        group = self._battery(game)
        if group and side.seat == self.seat and dict(order.chits).get(group.letter, 0) > self.highest:
            raise Illegal(THE_GUN, f"the gun's group starts at chit {self.highest} at most")

    @at(Stage.AFTER_LINE_UPS)
    def offer_pillbox(self, game: Game) -> Procedure:
        """It is asked even if the group would not fit, since who is with the gun may be secret."""
        if group := self._battery(game):
            fits = len(group.men) <= MOST_IN_PILLBOX and not any(man.secondary for man in group.men)
            choices = ["no pillbox for the gun", *["pillbox for the gun"] * fits]
            order: Choose = yield Question("emplacement", THE_GUN, self.side(game), (Choose,), choices=choices)
            if order.answer != choices[0]:
                _start_in_pillbox(game, group, THE_GUN)

    @at(Stage.BEFORE_FIRST_TURN)
    def dig_in(self, game: Game) -> None:
        if group := self._battery(game):
            group.entrenched = bool(group.ground.digs)

    @check_action(Action)
    def refuse_moving(self, game: Game, side: Side, group: Group, action: Action) -> None:
        sent = action.men if isinstance(action, Transfer) else ()
        moves = isinstance(action, Move | Swap) or any(gun.number in sent for gun in group.guns)
        if moves and group is self._battery(game):
            raise Illegal(THE_GUN, "the gun is never moved")

    @check(TakingTerrain)
    def refuse_terrain(self, game: Game, taking: TakingTerrain) -> None:
        if taking.group is self._battery(game):
            raise Illegal(THE_GUN, "terrain goes on the gun only before play")
