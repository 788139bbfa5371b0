"""The defence of a beach: its gun, its cliffs and its radio, and the bombardment that it begins under."""

from collections.abc import Iterator
from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.combat.attack import Attack
from referee.rules.combat.events import MoraleCheckEvent
from referee.rules.combat.explosives import carried
from referee.rules.men.values import morale
from referee.rules.model.cards import Card
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import TakingTerrain
from referee.rules.model.hooks import Special, at, check, check_action, modify
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Game, Group, Man, Side
from referee.rules.movement.man_transfer import Transfer
from referee.rules.movement.moves import Move, Swap
from referee.rules.sequence.action import Action
from referee.rules.variants.common.events import DugInEvent
from referee.rules.variants.common.pillbox import LETTER
from referee.rules.variants.common.starting_terrain import start_in, turn_up_terrain
from referee.rules.vehicles.damage import button_up
from referee.scenarios.beaches.events import PillboxRadioEvent, ShakenEvent

SET_UP, GUN, CLIFFS, RADIO = "Beaches 2", "Beaches 5", "Omaha 1", "Omaha 2"


def failed_checks(game: Game, side: Side, rule: str) -> Iterator[tuple[Group, Man, Card]]:
    """Check the morale of every card that can be pinned (20.21), and give each that fails before the next draws."""
    for group in side.groups:
        men = [man for man in (*group.men, *group.leaving) if man.crew_exposed]
        if men:
            game.tell(ShakenEvent(rule, group=group))
        for man in men:
            card, limit = deck.draw(game, side.seat), morale(group, man)
            passed = card.rnc < limit
            game.tell(
                MoraleCheckEvent("20.21", group=group, man=man, drawn=card, morale=limit, passed=passed, under=rule)
            )
            if not passed:
                yield group, man, card


@dataclass(frozen=True)
class Bombarded(Special):
    name = "bombarded"
    about = "checks the morale of every card once the hands are dealt. Those that fail start pinned."
    news = {ShakenEvent: "@item The bombardment made {{ g(e.group) }} check morale [{{ rule }}]."}

    @at(Stage.AFTER_DEAL)
    def check_morale(self, game: Game) -> None:
        for group, man, _ in failed_checks(game, self.side(game), SET_UP):
            if man.machine:
                button_up(game, group, man, SET_UP)
            else:
                man.pinned = True


@dataclass(frozen=True)
class SeaWall(Special):
    name = "sea wall"
    about = """starts the group that has its gun behind a Wall, with the men entrenched. The gun is hull down, and never
        moves."""

    @at(Stage.BEFORE_DEAL)
    def set_out_wall(self, game: Game) -> None:
        """A bought force may have no gun, and then its largest group has the Wall."""
        free = [group for group in self.side(game).groups if not group.terrain and not group.afv]
        if free and any(game.cards[card].faces[0].kind == "wall" for card in game.deck.pile):
            group = max(free, key=lambda each: (bool(each.guns), len(each.men)))
            start_in(game, group, turn_up_terrain(game, "wall"))
            deck.shuffle(game)
            group.entrenched = True
            game.tell(DugInEvent(SET_UP, group=group))

    def _emplaced(self, group: Group) -> bool:
        return group.seat == self.seat and bool(group.guns and group.ground.facing)

    @check_action(Action)
    def keep_gun_in_place(self, game: Game, side: Side, group: Group, action: Action) -> None:
        sent = isinstance(action, Transfer) and any(gun.number in action.men for gun in group.guns)
        if self._emplaced(group) and (sent or isinstance(action, Move | Swap)):
            raise Illegal(GUN, f"the gun of group {group.letter} stays behind its Wall")

    @check(TakingTerrain)
    def keep_wall(self, game: Game, taking: TakingTerrain) -> None:
        if self._emplaced(taking.group):
            raise Illegal(GUN, f"the gun of group {taking.group.letter} stays behind its Wall")


@dataclass(frozen=True)
class Clifftop(Special):
    name = "clifftop"
    about = "fires at +1, and is fired on at -1, as if on a Hill, against any group at chit {{ it.chit }} or lower."
    chit: int

    @modify(Attack)
    def count_height(self, game: Game, attack: Attack) -> None:
        firer, target = attack.firer, attack.target
        if attack.kind not in ("fire", "ordnance") or firer.ground.high or target.ground.high:
            return
        if firer.seat == self.seat and target.chit <= self.chit:
            attack.strength.add("from the cliffs", 1, CLIFFS)
        elif target.seat == self.seat and firer.chit <= self.chit and not attack.flame:  # 22.1
            attack.strength.add("up on the cliffs", -1, CLIFFS)


@dataclass(frozen=True)
class PillboxRadio(Special):
    name = "pillbox radio"
    sets = {Value.RADIO_IN_PILLBOX: 1}
    about = """has a radio that stays in the Pillbox, so group B needs a leader to use it (40.1). Its artillery has
        strength 5 in the first deck, and 1 less in each deck after."""
    news = {PillboxRadioEvent: "@item {{ e.man }} of {{ g(e.group) }} took the radio [{{ rule }}]."}

    @at(Stage.BEFORE_DEAL)
    def issue_radio(self, game: Game) -> None:
        side = self.side(game)
        if (group := side.group(LETTER)) and (men := [man for man in group.infantry if not man.secondary]):
            man = max(men, key=_fitness_for_radio)
            man.secondary = game.new_weapon("any/radio", side.seat)
            game.tell(PillboxRadioEvent(RADIO, group=group, man=man))

    @check_action(Transfer)
    def keep_radio_inside(self, game: Game, side: Side, group: Group, action: Transfer) -> None:
        inside = group.men if side.seat == self.seat and group.ground.fort else []
        if any(carried(man, "radio") and man.number in action.men for man in inside):
            raise Illegal(RADIO, "the radio stays in the Pillbox: hand it to another man first")

    @modify(Attack)
    def weaken_artillery(self, game: Game, attack: Attack) -> None:
        if attack.kind == "artillery" and attack.firer.seat == self.seat:
            attack.strength.add("guns silenced", 1 - game.deck.number, RADIO)


def _fitness_for_radio(man: Man) -> tuple[bool, bool, bool, int]:
    """A free hand (21.1), no crew to serve (11.2), and the leader, whom it needs in any case (40.1)."""
    return bool(man.weapon and man.weapon.spec.light), man.serves is None, bool(man.leads), man.morale
