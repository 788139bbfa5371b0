"""Games with more than one front: a free-for-all, and a side that is surrounded."""

from dataclasses import dataclass

from referee.rules.combat.attack import Attack
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hooks import Special, at, check_order, modify
from referee.rules.model.questions import Illegal, enemy_group
from referee.rules.model.state import REAR, Game, Number, Side
from referee.rules.movement import flanking
from referee.rules.movement.events import EncircledEvent
from referee.rules.movement.man_transfer import automatic
from referee.rules.movement.moves import Move
from referee.rules.movement.ranges import CLOSEST, behind, closest, facing, opposite
from referee.rules.sequence.setup import Deploy


def _three_remain(game: Game) -> bool:
    return sum(not side.out for side in game.sides) > 2


@dataclass(frozen=True)
class FreeForAll(Special):
    """It holds while more than two sides remain."""

    name = "free for all"
    holds = "all"
    about = """fights all the others. While three or more remain, groups keep to chits 0 to 5, and none is blocked or
        encircled."""
    set_up_words = """Each side faces all the others. While three or more remain, groups keep to chits 0 to 5,
        none blocks another, and none is encircled."""

    @modify(Value.ENEMY_BLOCKS)
    def let_groups_pass(self, game: Game, number: Number) -> None:
        if _three_remain(game):
            number.value = 0

    @check_order(Move)
    def limit_moves(self, game: Game, side: Side, order: Move) -> None:
        if _three_remain(game) and (group := side.group(order.group)):
            if order.encircle:
                raise Illegal("2.4", "there is no encirclement while three sides remain")
            if order.way and not 0 <= group.chit + order.way <= CLOSEST:  # paratroops may land at -1
                raise Illegal("2.4", "groups keep to chits 0 to 5 while three sides remain")

    @modify(Attack)
    def weaken_walls(self, game: Game, attack: Attack) -> None:
        wall = attack.target.ground
        if _three_remain(game) and wall.facing and (wall.name, *wall.cover) in attack.strength:
            attack.strength.add("fire from all sides", 1, "2.4")


@dataclass(frozen=True)
class Pincer(Special):
    """Its seat has a second force behind the enemy, at chit 10. Those groups are P, Q, R and S, opposite A to D."""

    name = "pincer"
    sets = {Value.REAR_CHIT: 10, Value.RETREAT_NEEDS_RED: 0}
    about = "splits into two forces, one in front of the enemy and one behind him."
    set_up_words = """{{ whom.title() }} men form two forces, each with a machine gun or BAR if there are two.
        Groups A to D start in front, at chit 0. Groups P to S start behind the defender, opposite A to D, at chit
        10, and close by retreating. Each force has two groups or more. A retreat needs no red card, for either
        side."""

    @check_order(Deploy)
    def share_machine_guns(self, game: Game, side: Side, order: Deploy) -> None:
        if side.seat == self.seat:
            guns = {man.number for man in side.muster.men if automatic(man.weapon)}
            counts = [sum(man in guns for line in force for man in line.men) for force in (order.groups, order.rear)]
            if order.rear and len(guns) > 1 and not all(counts):
                raise Illegal("2.4", "each of your two forces must have a machine gun or BAR")

    @check_order(Move)
    def check_encirclement(self, game: Game, side: Side, order: Move) -> None:
        if order.encircle and side.seat == self.seat:
            target = enemy_group(game, side, order.encircle)
            if (front := opposite(game, target, side.seat)) and behind(front, target):
                raise Illegal("17.6", f"to encircle their {target.letter} you need a group in front of it")

    @at(Stage.CLEANUP)
    def encircle_between_forces(self, game: Game) -> None:
        for group in game.enemies(self.side(game).seat):
            near = sorted(closest(game, group), key=lambda other: not facing(other, group))
            rear, front = ([other for other in near if (other.letter in REAR) == back] for back in (True, False))
            if rear and front and not group.encirclers and not group.afv:
                group.encirclers = [rear[0].id, front[0].id]
                if flanking.still_encircled(game, group):
                    game.tell(EncircledEvent("17.6", group=rear[0], target=group))
                else:
                    group.encirclers = []
