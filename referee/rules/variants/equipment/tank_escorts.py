"""Christopher Salander's "The Iron Horses": men who follow a vehicle, and men who ride on one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar, Literal, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, unlike
from referee.rules.combat.attack import Attack, add_movement, add_terrain
from referee.rules.combat.casualties import pin
from referee.rules.combat.events import LostEvent
from referee.rules.combat.explosives import CallArtillery
from referee.rules.combat.firepower import flanking
from referee.rules.combat.infiltration import Infiltrate
from referee.rules.men.values import morale, names
from referee.rules.men.weapons import Repair
from referee.rules.model.cards import NO_CARD
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import HeldFire, Marksmanship, PositionDraw, ProposedLineUp
from referee.rules.model.hooks import at, before_action, check, check_action, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Procedure, choose
from referee.rules.model.state import Game, Group, Laid, Man, Number, Side, Smoke, Spot
from referee.rules.model.tally import Tally
from referee.rules.model.terrain_types import NONE
from referee.rules.movement.events import MinedEvent
from referee.rules.movement.fieldworks import LaySmoke
from referee.rules.movement.man_transfer import Transfer
from referee.rules.movement.moves import SIDEWAYS, Move
from referee.rules.sequence.action import Action
from referee.rules.sequence.cleanup import clean_up
from referee.rules.variants.equipment.base import Equipment, check_rout, has
from referee.rules.variants.equipment.events import (
    ROUT_CHECK,
    EscortEvent,
    RiderMinedEvent,
    RidersPinnedEvent,
    RoutCheckEvent,
    WreckSmokeEvent,
)
from referee.rules.variants.nations.banzai import DeclareBanzai
from referee.rules.vehicles.actions import ButtonUp, Overrun
from referee.rules.vehicles.damage import parts
from referee.rules.vehicles.events import ButtonedEvent
from referee.stored import key

Place = Literal["behind", "ahead", "riding", "dismounting"]
ON_BOARD = ("riding", "dismounting")
ON_FOOT: dict[str, Place] = {"go behind": "behind", "go ahead": "ahead"}
MOST = 4


@dataclass(slots=True)
class Escorts(RuleState):
    per_nation = True
    # By a vehicle's card number, where its men are, if not behind it.
    places: Annotated[dict[int, Place], key("escorts")] = field(default_factory=dict)
    # By a group's id, what has happened to its riders' vehicle in the action in hand.
    shocks: Annotated[list[tuple[int, str]], key("rider shocks")] = field(default_factory=list)


def _escorts(game: Game, seat: int) -> Escorts:
    return game.notes.of(Escorts, game.sides[seat].nation)


def place_of(game: Game, group: Group) -> Place | None:
    """Where the men of a vehicle's group are; None if it is not such a group."""
    if not (group.afv and group.infantry):
        return None
    return _escorts(game, group.seat).places.get(group.afv.number, "behind")


def _take_place(game: Game, group: Group, place: Place, rule: str) -> None:
    _escorts(game, group.seat).places[group.men[0].number] = place
    game.tell(EscortEvent(rule, group=group, man=group.men[0], place=place))


@dataclass(frozen=True)
class ChangePlace(Move, key="ChangePlace"):
    """With a sideways move, the men go ahead of their vehicle or behind it, or begin to get off it."""

    place: Annotated[Place, key("place")] = "behind"
    untimely = ("Iron Horses 1.1", "men go with a vehicle only under that house rule, and in your own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        now = place_of(game, group)
        if not now:
            raise Illegal("Iron Horses 1.1", f"group {group.letter} is not a vehicle with men")
        if self.way != SIDEWAYS or self.place == "riding":
            raise Illegal("Iron Horses 2.1", "men change places by a sideways move, and never remount")
        if now in ON_BOARD and self.place != "dismounting":
            raise Illegal("Iron Horses 2.1", "riders dismount first, and take their place when the group halts")
        if now == self.place or (now != "riding" and self.place == "dismounting"):
            raise Illegal("Iron Horses 1.1", f"the men of group {group.letter} are {now} already")
        super().allowed(game, side, group)

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        rule = "Iron Horses 2.1" if self.place == "dismounting" else "Iron Horses 1.1"
        before = len(group.moves)
        yield from super().act(game, side, group)
        if len(group.moves) > before and place_of(game, group):
            _take_place(game, group, self.place, rule)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if now := place_of(game, group):
            place: Place = "dismounting" if now in ON_BOARD else "ahead" if now == "behind" else "behind"
            for card in unlike(game, held(game, side, "movement")):
                yield cls(group.letter, card, SIDEWAYS, place=place)


def _terrain(game: Game, attack: Attack, target: Group) -> Tally:
    """The cover that the attack would meet on this group."""
    trial = replace(attack, target=target, strength=Tally(), hull_down=False)
    add_terrain(game, trial)
    return trial.strength


def _presents_flank(attack: Attack, tank: Man) -> bool:
    side_on = any(not step.way for step in attack.target.moves) or parts(tank)[1].bogged  # 28.46
    return bool(flanking(attack.firer, attack.target)) or side_on


def _exposure(game: Game, attack: Attack, tank: Man, place: Place | None) -> Tally:
    """The terrain and movement of a man with a vehicle, which the vehicle does not share."""
    target = attack.target
    cover, on_foot = _terrain(game, attack, target), replace(attack, target=replace(target, men=[]), strength=Tally())
    add_movement(on_foot)
    if place in ON_BOARD:
        if attack.kind != "fire" or attack.flame:
            return on_foot.strength  # Iron Horses 2.3
        return cover if target.ground.hidden else Tally([("riding", -1, "Iron Horses 2.2")])
    if place == "behind" and not _presents_flank(attack, tank):
        wall = _terrain(game, attack, replace(target, terrain=Laid(NO_CARD, "wall"), moves=[])).total
        cover = Tally([("behind the vehicle", wall, "Iron Horses 1.4")]) if wall < cover.total else cover
    return Tally([*cover, *on_foot.strength])


@dataclass(frozen=True)
class FollowingTanks(Equipment):
    name = "following tanks"
    holds = "either"
    states = (Escorts,)
    orders = (ChangePlace,)
    sets = {Value.MEN_WITH_VEHICLE: MOST}
    about = """may put up to four men without ordnance in a vehicle's group. Behind it they are as behind a Wall and
        do not fire; ahead of it they fire, and it does not."""
    asks = {"escort": "where do the men of {{ g(q.group) }} go, with the {{ q.man }}?"}
    answers = ("go behind", "go ahead", "ride")
    personal = ("escort",)
    news = {
        EscortEvent: """@item The men of {{ g(e.group) }} {{ {"behind": "went behind", "ahead": "went ahead of",
            "riding": "climbed on", "dismounting": "began to get off"}[e.place] }} the {{ e.man }} [{{ rule }}].""",
        WreckSmokeEvent: "@item {{ G(e.group) }} is in Smoke from its wreck [{{ rule }}].",
    }

    def _groups(self, game: Game) -> list[Group]:
        return [group for group in self.side(game).groups if place_of(game, group)]

    @check(ProposedLineUp)
    def keep_in_view(self, game: Game, line_up: ProposedLineUp) -> None:
        mixed = any(men[1:] and any(man.afv for man in men) for men in line_up.groups.values())
        if mixed and line_up.side.seat == self.seat and game.value(Value.SETS_UP_HIDDEN, 0, self.seat):
            raise Illegal("Iron Horses 1.1", "a side that sets up hidden starts with no men in a vehicle's group")

    @at(Stage.BEFORE_FIRST_TURN)
    def take_places(self, game: Game) -> Procedure:
        side = self.side(game)
        choices = dict(ON_FOOT)
        if has(game, side.seat, RidingTanks):
            choices["ride"] = "riding"
        for group in self._groups(game):
            place = yield from choose("escort", "Iron Horses 1.1", side, choices, group=group, man=group.men[0])
            _take_place(game, group, place, "Iron Horses 2.1" if place == "riding" else "Iron Horses 1.1")
        self.review(game)

    @at(Stage.CLEANUP)
    def review(self, game: Game) -> None:
        side = self.side(game)
        for group, man in side.men():
            steadied = bool(group.afv and not man.machine and not man.bound_for)
            man.change("morale", "with a vehicle", int(steadied), "Iron Horses 1.3")
        state, manned = _escorts(game, side.seat), {group.men[0].number for group in self._groups(game)}
        state.places = {number: place for number, place in state.places.items() if number in manned}

    @modify(HeldFire)
    def hold_fire(self, game: Game, held: HeldFire) -> None:
        group = held.group
        if group.seat != self.seat or not (place := place_of(game, group)):
            return
        tank = group.men[0]
        if parts(tank)[1].stunned:
            held.refusals[tank.number] = "28.45", f"the {tank.name} is stunned"
        if place == "ahead":
            held.refusals[tank.number] = "Iron Horses 1.1", f"the {tank.name}'s own men are ahead of it"
        elif place in ON_BOARD:
            held.refusals |= {man.number: ("Iron Horses 2.2", f"{man.name} is riding") for man in group.infantry}
        elif not flanking(held.target, group):
            why = "Iron Horses 1.4", "men behind a vehicle fire only at a group that flanks it"
            held.refusals |= {man.number: why for man in group.infantry}

    @modify(Marksmanship)
    def keep_bonus_for_infantry(self, game: Game, skill: Marksmanship) -> None:
        if skill.group.seat == self.seat and skill.change[0] < 0 and place_of(game, skill.group) not in (None, "ahead"):
            skill.change = NONE  # 44.3

    @modify(Attack)
    def modify_attack(self, game: Game, attack: Attack) -> None:
        firer, target = attack.firer, attack.target
        if attack.kind == "overrun" and firer.seat == self.seat:
            attack.strength.add("men with it", len(firer.infantry), "Iron Horses 1.5")
        if target.seat != self.seat or not target.afv:
            return
        counted = _terrain(game, attack, target).total if attack.at_armour and not attack.hull_down else 0
        for man in game.exposed(target):
            if not man.afv:
                tally = attack.by_man.setdefault(man.number, Tally())
                tally.add("the vehicle's cover", -counted, "Iron Horses 1.2")
                tally += _exposure(game, attack, target.afv, None if man.bound_for else place_of(game, target))

    @check_action(Action)
    def keep_together(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if side.seat != self.seat or not place_of(game, group):
            return
        tank = group.men[0]
        if isinstance(action, Infiltrate | DeclareBanzai):
            raise Illegal("Iron Horses 1.1", "men stay with their vehicle: transfer them to another group first")
        by_crew = isinstance(action, ButtonUp) or (isinstance(action, Repair) and action.man == tank.number)
        by_crew |= isinstance(action, LaySmoke) and not group.led
        moves = action.movement_cards() and not isinstance(action, Transfer)
        if parts(tank)[1].stunned and (by_crew or moves):
            raise Illegal("28.45", f"the {tank.name} is stunned")

    @on(LostEvent)
    def leave_smoke(self, game: Game, lost: LostEvent) -> None:
        side = self.side(game)
        group = side.group(lost.group.letter) if lost.group.seat == self.seat else None
        if not group or not group.men or lost.fate != "killed":
            return
        number = side.losses[-1].number
        card = game.terms.armies[side.seat].men.get(number) or game.data.roster[side.nation].get(number)
        if card and card.machine and not card.machine.towed:
            group.smoke.append(Smoke(NO_CARD))
            game.tell(WreckSmokeEvent("Iron Horses 1.2", group=group))
            if _escorts(game, side.seat).places.get(number) in ON_BOARD:
                _escorts(game, side.seat).shocks.append((group.id, "destroyed"))

    def remarks(self, game: Game, seat: int) -> list[str]:
        words = {
            "behind": "are behind the {}: as behind a Wall, and they fire only at a group that flanks it",
            "ahead": "are ahead of the {}, which cannot fire or overrun",
            "riding": "are riding on the {}: -1 against small arms, no cover against shells, and they cannot fire",
            "dismounting": "are riding on the {}, and get off when it halts",
        }
        whose = "your" if seat == self.seat else f"the {self.side(game).nation.title()}"
        note = " Strengths shown against that group are the vehicle's; its men have their own cover." * (
            seat != self.seat
        )
        return [
            f"The men of {whose} {group.letter} {words[place].format(group.men[0].name)}.{note}"
            for group in self.side(game).groups
            if (place := place_of(game, group)) and not (group.hidden and seat != self.seat)
        ]


@dataclass(frozen=True)
class RidingTanks(Equipment):
    name = "riding tanks"
    holds = "either"
    needs: ClassVar[tuple[type[Equipment], ...]] = (FollowingTanks,)
    about = """may put up to four men without ordnance in a vehicle's group: behind it, ahead of it or, from the
        start only, riding on it."""
    news = {
        RoutCheckEvent: ROUT_CHECK,
        RidersPinnedEvent: """@item Of the riders of {{ g(e.group) }}, {{ e.men|join(", ") }}
            {{ "was" if e.men|length == 1 else "were" }} PINNED [{{ rule }}].""",
        RiderMinedEvent: """@detail{{ ".grave" if e.pinned else "" }} {{ e.man }}, riding, drew {{ drawn(e.drawn) }}
            against Morale {{ e.morale }}: {{ "PINNED" if e.pinned else "unharmed" }} [{{ rule }}]""",
    }

    def _riding(self, game: Game, group: Group | None) -> bool:
        return group is not None and group.seat == self.seat and place_of(game, group) in ON_BOARD

    @check_action(Action)
    def keep_riders_aboard(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if isinstance(action, Transfer) and (self._riding(game, group) or self._riding(game, side.group(action.to))):
            raise Illegal("Iron Horses 2.1", "nobody transfers to or from a vehicle until its riders have dismounted")
        if isinstance(action, CallArtillery) and self._riding(game, group):
            raise Illegal("Iron Horses 2.2", "riders cannot use a radio")
        if isinstance(action, ChangePlace | Overrun) and self._riding(game, group) and group.pinned:
            raise Illegal("Iron Horses 2.1", "riders cannot get off while one of the group is pinned")

    @modify(Value.PINS_HALT)
    def carry_pinned_riders(self, game: Game, number: Number) -> None:
        if (group := number.group) and place_of(game, group) == "riding" and not group.men[0].pinned:
            number.value = 0  # Iron Horses 2.2

    @before_action(Overrun)
    def jump_off(self, game: Game, group: Group, overrun: Overrun) -> bool:
        if self._riding(game, group):
            _take_place(game, group, "behind", "Iron Horses 2.5")
        return True

    @modify(PositionDraw)
    def mines_meet_the_vehicle(self, game: Game, draw: PositionDraw) -> None:
        if draw.why == "mines" and self._riding(game, draw.group):
            draw.man = draw.group.afv

    def _note_shock(self, game: Game, spot: Spot, what: str) -> None:
        group = game.sides[spot.seat].group(spot.letter)
        if group and self._riding(game, group):
            _escorts(game, group.seat).shocks.append((group.id, what))

    @on(MinedEvent)
    def note_mines(self, game: Game, event: MinedEvent) -> None:
        self._note_shock(game, event.group, "mined")

    @on(ButtonedEvent)
    def note_buttoning(self, game: Game, event: ButtonedEvent) -> None:
        if game.active != self.seat:  # in its own turn it has chosen to
            self._note_shock(game, event.group, "buttoned")

    @at(Stage.AFTER_END_CHECK)
    def settle_riders(self, game: Game) -> Procedure:
        side = self.side(game)
        state, lost = _escorts(game, side.seat), len(side.losses)
        shocks, state.shocks = state.shocks, []
        for group in list(side.groups):
            yield from self._settle(game, group, [what for at, what in shocks if at == group.id])
        if len(side.losses) > lost or game.stopped:
            yield from clean_up(game)

    def _settle(self, game: Game, group: Group, shocks: list[str]) -> Procedure:
        for _ in range(shocks.count("mined")):
            yield from _shake(game, group)
        hull = parts(group.men[0])[1] if self._riding(game, group) else None
        if "destroyed" in shocks or (hull and (hull.immobile or hull.stunned)):
            if hull:
                _take_place(game, group, "behind", "Iron Horses 2.4")
            for man in [man for man in group.infantry if man.pinned]:
                yield from check_rout(game, group, man, "Iron Horses 2.4", deadly=True)
        if {"destroyed", "buttoned"} & {*shocks} and (men := [man for man in group.infantry if not man.pinned]):
            game.tell(RidersPinnedEvent("Iron Horses 2.4", group=group, men=names(men)))
            for man in men:
                yield from pin(game, group, man)
        if place_of(game, group) == "dismounting" and not group.moves:
            side = self.side(game)
            place = yield from choose("escort", "Iron Horses 2.1", side, ON_FOOT, group=group, man=group.men[0])
            _take_place(game, group, place, "Iron Horses 2.1")


def _shake(game: Game, group: Group) -> Procedure:
    """Mines have attacked the vehicle under these riders."""
    for man in [man for man in group.infantry if not man.pinned]:
        card, limit = deck.draw(game), morale(group, man)
        pinned = card.red and card.rnc >= limit
        game.tell(RiderMinedEvent("Iron Horses 2.3", group=group, man=man, drawn=card, morale=limit, pinned=pinned))
        if pinned:
            yield from pin(game, group, man)
