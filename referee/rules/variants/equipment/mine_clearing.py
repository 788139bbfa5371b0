"""Mine sweepers on foot and on tracks, the fourth and fifth options of Tom List's "Grist for the Mill"."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, unlike
from referee.rules.combat.attack import Attack
from referee.rules.combat.explosives import carried
from referee.rules.combat.fire import flank_shot
from referee.rules.combat.malfunction import break_weapon
from referee.rules.model.cards import Card
from referee.rules.model.game_data import EQUIPMENT
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import HeldFire, MineCrossing, MinesDiscarded
from referee.rules.model.hooks import at, before_action, check_action, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Procedure, choose, own_group
from referee.rules.model.state import Game, Group, Man, Side
from referee.rules.model.tally import Tally
from referee.rules.movement.mines import ClearMines, mine_attack
from referee.rules.movement.moves import SIDEWAYS, Move
from referee.rules.movement.ranges import level_with
from referee.rules.movement.terrain_cards import clear_for_terrain, stop_in
from referee.rules.sequence.action import Action
from referee.rules.variants.equipment.base import Equipment, appoint, check_morale, check_rout, model_in_play
from referee.rules.variants.equipment.events import (
    APPOINTED,
    ROUT_CHECK,
    SWEEP,
    AppointedEvent,
    ModeEvent,
    RoutCheckEvent,
    SweepEvent,
)
from referee.rules.vehicles.damage import parts
from referee.stored import key

ON_FOOT, ON_TRACKS = "Grist 4", "Grist 5"
DUST: dict[str, int] = EQUIPMENT["flails"]


@dataclass(slots=True)
class Sweeping(RuleState):
    per_nation = True
    sweeper: Annotated[int | None, key("sweeper")] = None
    vehicles: Annotated[list[int], key("sweeping")] = field(default_factory=list)  # those in that mode


def _sweeping(game: Game, seat: int) -> Sweeping:
    return game.notes.of(Sweeping, game.sides[seat].nation)


def _draw(game: Game, group: Group, man: Man, task: str) -> Card:
    """A draw that succeeds on any black number."""
    card = deck.draw(game, group.seat)
    rule = ON_TRACKS if man.afv else ON_FOOT
    game.tell(SweepEvent(rule, group=group, man=man, task=task, drawn=card, done=not card.red))
    return card


def _detect(game: Game, mines: MinesDiscarded, man: Man) -> Card:
    """The Minefield is discarded, or else the group stops in it and has yet to be attacked."""
    mines.dealt_with, card = True, _draw(game, mines.group, man, "detect")
    if card.red:
        deck.lay(game, mines.by, mines.laid.card)
        clear_for_terrain(game, mines.group)
        stop_in(game, mines.group, mines.laid)
    else:
        deck.spend(game, mines.by, mines.laid.card)
    return card


@dataclass(frozen=True)
class MineSweeper(Equipment):
    name = "mine sweeper"
    holds = "either"
    states = (Sweeping,)
    about = """has a mine sweeper, who carries a detector and a pistol. He may find a Minefield before his group enters
        it, makes it safer to leave, and clears one for certain."""
    asks = {
        "sweeper": "who gives up his weapon for the mine detector and a pistol?",
        "detect": """a Minefield is being discarded on {{ g(q.group) }}. Does {{ q.man }} look for it? On a black
            number it is discarded. On a red one it attacks, and the rest of the group check morale.""",
    }
    answers = (r"sweeper \d+[a-z' -]*", "detect mines", "do not detect", "(?:take|destroy|drop) mine detector")
    personal = ("sweeper", "detect")
    news = {AppointedEvent: APPOINTED, SweepEvent: SWEEP, RoutCheckEvent: ROUT_CHECK}

    def _sweeper(self, game: Game, group: Group) -> Man | None:
        """He, if he is in this group and fit to sweep."""
        for man in group.unpinned if group.seat == self.seat else ():
            detector = carried(man, "mine detector")
            if detector and not detector.broken and man.number == _sweeping(game, group.seat).sweeper:
                return man
        return None

    @at(Stage.BEFORE_FIRST_TURN)
    def issue_detector(self, game: Game) -> Procedure:
        side = self.side(game)
        if man := (yield from appoint(side, "sweeper", ON_FOOT)):
            _sweeping(game, side.seat).sweeper = man.number
            man.weapon = game.new_weapon("scenario/pistol", side.seat)
            man.secondary = game.new_weapon("scenario/mine detector", side.seat)
            game.tell(AppointedEvent(ON_FOOT, seat=side.seat, man=man, post="sweeper"))

    @on(MinesDiscarded)
    def detect(self, game: Game, mines: MinesDiscarded) -> Procedure:
        group, choices = mines.group, {"detect mines": True, "do not detect": False}
        man = None if mines.dealt_with or dust(game, group) else self._sweeper(game, group)
        if not man or not (yield from choose("detect", ON_FOOT, mines.side, choices, group=group, man=man)):
            return
        card = _detect(game, mines, man)
        if man.secondary and card.signed <= -man.secondary.spec.fails:
            break_weapon(game, group, man, man.secondary, ON_FOOT)
        if card.red and group.ground.mined:
            struck = yield from mine_attack(game, group, mines.laid)
            for other in [each for each in group.infantry if each is not struck]:
                if other.pinned:
                    yield from check_rout(game, group, other, ON_FOOT, deadly=False)
                else:
                    yield from check_morale(game, group, other, ON_FOOT)

    @modify(MineCrossing)
    def lead_the_way(self, game: Game, crossing: MineCrossing) -> None:
        if man := self._sweeper(game, crossing.group):
            crossing.safe = not _draw(game, crossing.group, man, "leave").red

    @check_action(ClearMines)
    def leave_it_to_him(self, game: Game, side: Side, group: Group, order: ClearMines) -> None:
        if (man := self._sweeper(game, group)) and man.number != order.man:
            raise Illegal(ON_FOOT, f"{man.name} is the mine sweeper, and clears it for certain")

    @before_action(ClearMines)
    def lift(self, game: Game, group: Group, order: ClearMines) -> bool:
        man, mines = self._sweeper(game, group), group.terrain
        if not man or not mines:
            return True
        card = deck.draw(game)
        quick = card.rnc == 0 or card.rnc >= game.cards[mines.card].faces[0].value
        game.tell(SweepEvent(ON_FOOT, group=group, man=man, task="lift", drawn=card, done=quick))
        mines.kind = "open"
        if quick:
            group.acted = False
            self.side(game).actions -= 1
        return False


def dust(game: Game, group: Group) -> int:
    """The cover that its vehicle raises; 0 unless that is sweeping."""
    if not group.afv or not game.specials.of(MineFlail) or group.afv.number not in _sweeping(game, group.seat).vehicles:
        return 0
    return DUST.get(model_in_play(game, group.seat, group.afv), 0)


def _fitted(game: Game, group: Group) -> Man | None:
    return group.afv if group.afv and model_in_play(game, group.seat, group.afv) in DUST else None


@dataclass(frozen=True)
class SwitchMode(Action, key="SwitchMode"):
    mode: Annotated[Literal["sweep", "fire"], key("mode")]
    untimely = (ON_TRACKS, "only a side with a mine-clearing tank sweeps, in its own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not (tank := _fitted(game, group)):
            raise Illegal(ON_TRACKS, f"group {group.letter} is not a mine-clearing tank")
        if parts(tank)[1].stunned:
            raise Illegal("28.45", f"the {tank.name} is stunned")
        if bool(dust(game, group)) == (self.mode == "sweep"):
            raise Illegal(ON_TRACKS, f"the {tank.name} is in {self.mode} mode already")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        tank, state, sweeps = group.men[0], _sweeping(game, side.seat), self.mode == "sweep"
        state.vehicles = [number for number in state.vehicles if number != tank.number] + [tank.number] * sweeps
        game.tell(ModeEvent(ON_TRACKS, group=group, man=tank, sweeps=sweeps))
        if group.laid and group.ground.mined:
            yield from mine_attack(game, group, group.laid, tank)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if _fitted(game, group):
            yield cls(group.letter, "fire" if dust(game, group) else "sweep")


@dataclass(frozen=True)
class Flail(Move, key="Flail"):
    """A sweeping vehicle moves sideways, to clear the Minefield on itself or on a neighbour."""

    under: Annotated[str, key("under")] = ""  # the letter of the group that is in it
    untimely = SwitchMode.untimely

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not dust(game, group):
            raise Illegal(ON_TRACKS, f"group {group.letter} is not a vehicle that is sweeping")
        mined = own_group(side, self.under)
        if self.way != SIDEWAYS or not mined.ground.mined or mined not in (group, *level_with(game, group)):
            raise Illegal(ON_TRACKS, "it sweeps sideways, a Minefield on itself or a neighbour at the same range chit")
        super().allowed(game, side, group)

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        mines = own_group(side, self.under).terrain
        if _draw(game, group, group.men[0], "flail").red or not mines:
            deck.spend(game, side, self.card)
            return
        mines.kind = "open"
        yield from super().act(game, side, group)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for mined in (each for each in side.groups if each.ground.mined and dust(game, group)):
            for card in unlike(game, held(game, side, "movement")):
                yield cls(group.letter, card, SIDEWAYS, under=mined.letter)


@dataclass(frozen=True)
class MineFlail(Equipment):
    name = "mine flail"
    holds = "either"
    states = (Sweeping,)
    orders = (SwitchMode, Flail)
    about = """has any American Sherman, Firefly or Chi-Ha fitted to sweep mines. While it sweeps it cannot fire, and
        is hit on its flank armour, but its dust gives cover."""
    news = {
        SweepEvent: SWEEP,
        ModeEvent: """@item The {{ e.man }} of {{ g(e.group) }} {{ "began" if e.sweeps else "ceased" }} to sweep
            [{{ rule }}].""",
    }

    def _dust(self, game: Game, group: Group) -> int:
        return dust(game, group) if group.seat == self.seat else 0

    @at(Stage.BEFORE_FIRST_TURN)
    def start_in_fire_mode(self, game: Game) -> None:
        _sweeping(game, self.side(game).seat).vehicles = []

    @on(MinesDiscarded)
    def detect(self, game: Game, mines: MinesDiscarded) -> None:
        if dust(game, mines.group) and not mines.dealt_with:
            _detect(game, mines, mines.group.men[0])

    @modify(HeldFire)
    def hold_fire(self, game: Game, held: HeldFire) -> None:
        if self._dust(game, held.group):
            held.refusals[held.group.men[0].number] = ON_TRACKS, "a vehicle cannot fire while it sweeps"

    @modify(Attack)
    def modify_attack(self, game: Game, attack: Attack) -> None:
        target = attack.target
        if target.seat == self.seat and attack.kind in ("fire", "ordnance"):
            thickest = max(dust(game, group) for group in (target, *level_with(game, target)))
            attack.strength.add("dust", -thickest, ON_TRACKS)
        if attack.at_armour and self._dust(game, target):
            if flank_shot(attack) or parts(target.men[0])[1].immobile:  # 28.44
                more = max(attack.strength.total, 0) // 2
                attack.strength.add("sweeping, on the flank", more, ON_TRACKS)
                for man in target.infantry:
                    attack.by_man.setdefault(man.number, Tally()).add("not the vehicle", -more, ON_TRACKS)
            attack.flank = ON_TRACKS

    def remarks(self, game: Game, seat: int) -> list[str]:
        side = self.side(game)
        whose = "your" if seat == self.seat else f"the {side.nation.title()}"
        return [
            f"The {tank.name} of {whose} {group.letter} "
            + ("is sweeping: it cannot fire, and is hit on its flank." if dust(game, group) else "can sweep mines.")
            for group in side.groups
            if (tank := _fitted(game, group)) and not (group.hidden and seat != self.seat)
        ]
