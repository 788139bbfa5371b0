"""After each action: clear away fallen groups, and end whatever no longer holds."""

from referee.rules.cardplay import deck
from referee.rules.combat import infiltration
from referee.rules.combat.attack import printed_cover
from referee.rules.corrections import LAST_MAN_JOINS_CAPTOR, NO_CAPTURE_ON_WIRE
from referee.rules.men.values import disband
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import TakingTerrain
from referee.rules.model.hooks import run_stage
from referee.rules.model.questions import Illegal, Procedure, choose
from referee.rules.model.state import Game, Group, Man
from referee.rules.movement import flanking, group_transfer, man_transfer
from referee.rules.movement.events import ReceivedEvent
from referee.rules.movement.moves import leave_weapons
from referee.rules.movement.ranges import CLOSEST, infiltrators, relative_range
from referee.rules.movement.terrain_cards import cannot_enter
from referee.rules.sequence.events import GroupGoneEvent, TerrainCapturedEvent
from referee.rules.sequence.victory import check_game_end


def clean_up(game: Game) -> Procedure:
    game.in_use = []
    # One group's fall can empty another, whose last man joins the captor (20.8).
    while fallen := _first_empty(game):
        yield from _fall(game, fallen)
    for side in game.sides:
        man_transfer.review(game, side)
        for group in side.groups:
            if group.flanks or group.encirclers:
                flanking.review(game, group)
            if group.passed or group.chit > 2:  # of two groups that have passed each other, one is beyond chit 2
                flanking.mark_passed(game, group)
            for man in group.men:
                if man.infiltrates is not None:
                    infiltration.review(game, group, man)
        group_transfer.review(game, side)
    game.reach(Stage.CLEANUP)
    check_game_end(game)
    yield from run_stage(game, Stage.AFTER_END_CHECK)


def _first_empty(game: Game) -> Group | None:
    for side in game.sides:
        for group in side.groups:
            if not group.men and not group.leaving:
                return group
    return None


def _fall(game: Game, group: Group) -> Procedure:
    game.tell(GroupGoneEvent("4.3", group=group))
    for enemy in game.enemies(group.seat):
        flanking.stop_flanking(game, enemy, "17.44", group)
    yield from _offer_terrain(game, group)
    deck.clear_group(game, group)
    game.sides[group.seat].groups.remove(group)


def _offer_terrain(game: Game, fallen: Group) -> Procedure:
    """A group that was infiltrating it, or charging it, may take its terrain (20.8)."""
    inside = infiltrators(game, fallen)
    claimants = [
        group
        for group in game.enemies(fallen.seat)
        if any(group is each for each, _ in inside)
        or (group.charge and group.charge.target == fallen.id and relative_range(group, fallen) == CLOSEST)
    ]
    if game.corrected(NO_CAPTURE_ON_WIRE):
        claimants = [group for group in claimants if not group.wire]  # 13.34
    for side in game.rivals(fallen.seat):
        own = [group for group in claimants if group.seat == side.seat and _fits(game, group.men, group, fallen)]
        better = [group for group in own if _cover(game, fallen) < _cover(game, group) + len(group.moves)]
        choices: dict[str, Group | None] = {f"take terrain {group.letter}": group for group in better}
        choices |= {"leave terrain": None} | {f"take terrain {group.letter}": group for group in own}
        if captor := (
            yield from choose("terrain capture", "20.8", side, choices, target=fallen, name=fallen.ground.name)
        ):
            _take_terrain(game, captor, fallen)
            yield from _gather(game, captor, fallen)
            return


def _fits(game: Game, men: list[Man], group: Group, place: Group) -> bool:
    """Whether these men of a group could stand where another stands."""
    try:
        man_transfer.check_room(place.ground, men, [man for man in men if man.secondary])
        game.announce(TakingTerrain(group))
    except Illegal:
        return False
    return (
        bool(group.infantry)
        and len(men) <= man_transfer.most_men(game, group.seat)
        and not (place.laid and cannot_enter(game, group, place.laid))
    )


def _cover(game: Game, group: Group) -> int:
    return printed_cover(game, group) - group.entrenched + len(group.wire) + 3 * bool(group.ground.forced)


def _take_terrain(game: Game, captor: Group, fallen: Group) -> None:
    game.tell(TerrainCapturedEvent("20.8", group=captor, target=fallen, name=fallen.ground.name))
    deck.clear_group(game, captor)
    leave_weapons(game, captor)
    group_transfer.cancel(game, captor, "20.8")
    if fallen.laid:
        captor.terrain, fallen.terrain = fallen.terrain, None
    captor.entrenched, captor.loose = fallen.entrenched, fallen.loose
    captor.wire, fallen.wire = fallen.wire, []


def _gather(game: Game, captor: Group, fallen: Group) -> Procedure:
    """Infiltrators from other groups may join the one that took the terrain."""
    side = game.sides[captor.seat]
    for home, man in infiltrators(game, fallen):
        room = _fits(game, [*game.exposed(captor), man], captor, captor)
        spared = len(home.men) > 1 or game.corrected(LAST_MAN_JOINS_CAPTOR)
        if home.seat == captor.seat and home is not captor and room and spared:
            choices = {f"leave {man.name}": False, f"bring {man.name}": True}
            if (yield from choose("join", "20.8", side, choices, group=captor, man=man)):
                disband(home, man)
                home.men.remove(man)
                captor.men.append(man)
                game.tell(ReceivedEvent("20.8", group=captor, men=[man.name], relieved=False))
                man_transfer.vacate(game, home)
