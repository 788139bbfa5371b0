"""A fight along the two sides of one street (Ortona 1, 2, 4, 5, 8)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, need, unlike
from referee.rules.combat.close_combat import melee
from referee.rules.combat.explosives import carried
from referee.rules.combat.infiltration import pass_morale_check
from referee.rules.combat.malfunction import break_weapon, threshold
from referee.rules.men.values import names
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hooks import Special, at, check_order, install, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Order, Procedure, Question, enemy_group, listed, member
from referee.rules.model.state import Game, Group, Man, Side, Spot, Waiting, Weapon
from referee.rules.model.terms import Reinforcement
from referee.rules.movement.man_transfer import Transfer
from referee.rules.movement.moves import Move
from referee.rules.movement.ranges import CLOSEST, closest, relative_range
from referee.rules.sequence import force_check
from referee.rules.sequence.action import Action
from referee.rules.sequence.events import EntersEvent
from referee.rules.sequence.reinforcements import Enter, EnterAs
from referee.rules.sequence.setup import new_game
from referee.rules.sequence.victory import check_game_end
from referee.scenarios.ortona.events import HeldBackEvent, MouseHoleEvent
from referee.stored import key

STREET, ALLEYS = "BC", "AD"
RESERVE = 4  # men


@dataclass(slots=True)
class UsedAlleys(RuleState):
    spots: Annotated[list[Spot], key("alleys")] = field(default_factory=list)  # where reinforcements have entered


@dataclass(frozen=True)
class OneStreet(Special):
    name = "one street"
    holds = "all"
    sets = {Value.LETTERS_SKIPPED: 1, Value.MOST_GROUPS: len(STREET)}
    states = (UsedAlleys,)
    about = (
        "Each side forms just two groups, B and C. It can use another letter only if its reinforcements entered there."
    )

    @on(EntersEvent)
    def note_entry(self, game: Game, event: EntersEvent) -> None:
        game.notes.of(UsedAlleys).spots.append(event.group)

    @check_order(Order)
    def keep_to_street(self, game: Game, side: Side, order: Order) -> None:
        if isinstance(order, Move | Transfer) and order.to:
            alleys = [spot.letter for spot in game.notes.of(UsedAlleys).spots if spot.seat == side.seat]
            letters = sorted({*STREET, *alleys})
            if order.to not in letters:
                raise Illegal("Ortona 1", f"in this street your men keep to {listed(letters)}")


@dataclass(frozen=True)
class StoneTown(Special):
    name = "stone town"
    holds = "all"
    terrain = {"buildings": "stone house", "woods": "row house", "gully": "row house"}
    about = "Buildings give 1 more cover than is printed. Woods and Gully cards are Buildings -3."


@dataclass(frozen=True)
class HoldBack(Order, key="HoldBack"):
    men: Annotated[tuple[int, ...], key("men")]
    charge: Annotated[bool, key("charge")] = False  # they take a demo charge with them
    untimely = ("Ortona 2", "men are held back only where a scenario says so, before the groups are formed")

    def check(self, game: Game, asked: Question) -> None:
        side = asked.side
        if not self.men and not self.charge:
            return
        men = [man for man in side.muster.men if man.number in self.men and not man.machine]
        if not len(men) == len(self.men) == RESERVE or any(man.leads == "SL" for man in men):
            raise Illegal("Ortona 2", f"hold back {RESERVE} different men, none of them an SL, or else nobody")
        armies, army = list(game.terms.armies), game.terms.armies[side.seat]
        gear, taken = list(army.force.gear), ("demo charge",) * self.charge
        if self.charge and "demo charge" not in gear:
            raise Illegal("21.1", "you have no demo charge")
        for item in taken:
            gear.remove(item)
        rest = tuple(number for number in army.force.men if number not in self.men)
        later = (*army.force.later, Reinforcement(after=1, men=self.men, gear=taken))
        force = army.force.model_copy(update={"men": rest, "gear": tuple(gear), "later": later})
        armies[side.seat] = army.model_copy(update={"force": force})
        trial = new_game(game.terms.model_copy(update={"armies": tuple(armies)}), game.version)
        install(trial, game.specials.of(Special))
        force_check.check_side(trial, side.seat)

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        yield cls(())
        men = [man for man in asked.side.muster.men if not man.leads and man.weapon and man.weapon.spec.light]
        yield cls(tuple(man.number for man in men[:RESERVE]))


@dataclass(frozen=True)
class AlleyParty(Special):
    name = "alley party"
    answer_orders = (HoldBack,)
    entrances = ALLEYS
    orders = (EnterAs,)
    about = """may hold back four men, but not an SL, before it forms its groups. They can enter after deck 1:
        "enter as A", or as D."""
    asks = {
        "hold": "will you hold back any four men but an SL, to enter as A or D after deck 1? To send a demo charge"
        ' with them, end the line "with demo charge".'
    }
    personal = ("hold",)
    news = {
        HeldBackEvent: "@item {{ who(e.seat) }} held back {{ e.men | join(', ') or 'nobody' }}"
        "{{ ', with a demo charge' if e.charge else '' }} [{{ rule }}]."
    }

    @at(Stage.BEFORE_LINE_UPS)
    def hold_men_back(self, game: Game) -> Procedure:
        side = self.side(game)
        order: HoldBack = yield Question("hold", "Ortona 2", side, (HoldBack,))
        men = [man for man in side.muster.men if man.number in order.men]
        gear = [weapon for weapon in side.muster.gear if weapon.spec.kind == "demo charge"][: order.charge]
        side.muster.men = [man for man in side.muster.men if man not in men]
        side.muster.gear = [weapon for weapon in side.muster.gear if weapon not in gear]
        side.reserves[:0] = [Waiting(men, gear, after=1)] if men else []
        game.tell(HeldBackEvent("Ortona 2", seat=side.seat, men=names(men), charge=order.charge))

    @check_order(Enter)
    def require_letter(self, game: Game, side: Side, order: Enter) -> None:
        if side.seat == self.seat and type(order) is Enter:
            raise Illegal("Ortona 2", 'name the flank: "enter as A" or "enter as D"')


def _breacher(man: Man) -> Weapon | None:
    piat = man.weapon if man.weapon and man.weapon.spec.kind == "piat" else None
    return carried(man, "demo charge") or piat


def _stormers(group: Group, target: Group) -> list[Man]:
    """The wounded and guards start no close combat (33.5, 32.21)."""
    men = [man for man in group.infantry if not (_breacher(man) or man.hurt or man.prisoners)]
    return [man for man in men if man.infiltrates in (None, target.id)]


@dataclass(frozen=True)
class MouseHole(Action, key="MouseHole"):
    card: Annotated[int, key("card")]
    man: Annotated[int, key("man")]  # whose demo charge or PIAT makes the hole
    target: Annotated[Spot, key("target")]
    untimely = ("2.4", "there is mouse-holing only where a scenario says so, in your own turn")

    def targets(self) -> tuple[Spot, ...]:
        return (self.target,)

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        need(game, side, self.card, "fire")
        man, target = member(side, group, self.man), enemy_group(game, side, self.target)
        if group.moves or group.pinned:
            raise Illegal("Ortona 8", f"to mouse-hole, group {group.letter} must be halted, with nobody pinned")
        if (distance := relative_range(group, target)) != CLOSEST:
            raise Illegal("Ortona 8", f"their {target.letter} is at Relative Range {distance}, not 5")
        if not (weapon := _breacher(man)) or weapon.broken:
            raise Illegal("Ortona 8", f"{man.name} has no demo charge or working PIAT")
        if not _stormers(group, target):
            raise Illegal("Ortona 8", f"group {group.letter} has no other man who is fit to go through the hole")
        if target.ground.fort:
            raise Illegal("23.5", "there is no close combat against a Pillbox")
        if target.ground.mined or group.ground.mined:
            raise Illegal("24.7", "there is no close combat in a Minefield")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        man, target = member(side, group, self.man), enemy_group(game, side, self.target)
        weapon, men = _breacher(man), _stormers(group, target)
        assert weapon
        deck.spend(game, side, self.card)
        card = deck.draw(game)
        fails = card.red and card.rnc >= threshold(game, side.seat, weapon.spec.fails)
        game.tell(
            MouseHoleEvent("Ortona 8", group=group, man=man, weapon=weapon, target=target, drawn=card, done=not fails)
        )
        if weapon is man.secondary:
            man.secondary = None
        elif fails:
            break_weapon(game, group, man, weapon, "19.11")
        going = []
        for each in () if fails else men:
            check_game_end(game)  # 16.3
            if (yield from pass_morale_check(game, side, group, each, None, "Ortona 8")):
                going.append(each)
        check_game_end(game)
        if going:
            yield from melee(game, group, going, target)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for target in closest(game, group):
            for card in unlike(game, held(game, side, "fire")):
                yield from (cls(group.letter, card, man.number, target.spot) for man in group.men if _breacher(man))


@dataclass(frozen=True)
class MouseHoling(Special):
    name = "mouse-holing"
    orders = (MouseHole,)
    about = """may spend any Fire card to blow through a wall at Relative Range 5, with a demo charge or PIAT:
        "B: mouse-hole C by NAME". The group must be halted, with nobody pinned. Unless the weapon fails, its other men
        check morale, and those who pass go straight into close combat."""
    news = {
        MouseHoleEvent: "@item.grave {{ e.man }} of {{ g(e.group) }} used his {{ e.weapon }} on the wall of"
        " {{ g(e.target) }}: {{ drawn(e.drawn) }}, {{ 'a MOUSE-HOLE' if e.done else 'it failed' }} [{{ rule }}]."
    }
