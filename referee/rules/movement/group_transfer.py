"""Lateral group transfers: a group changes its letter (17.7)."""

from referee.rules.model.hook_kinds import Value
from referee.rules.model.questions import Illegal
from referee.rules.model.state import LETTERS, Game, Group, Side
from referee.rules.movement.events import ChangesLetterEvent, KeepsLetterEvent
from referee.rules.movement.flanking import release, slip_flanks, stop_flanking
from referee.rules.movement.ranges import beside, facing, infiltrators


def check_free(game: Game, side: Side, group: Group) -> None:
    if group.encirclers:
        raise Illegal("17.611", f"group {group.letter} is encircled")
    if _entangled(game, group):
        raise Illegal("20.56", f"group {group.letter} is infiltrated or infiltrating")
    if group.leaving or game.incoming(group):
        raise Illegal("17.8", f"a man is transferring to or from group {group.letter}")


def _entangled(game: Game, group: Group) -> bool:
    return bool(infiltrators(game, group)) or any(man.infiltrates is not None for man in group.men)


def check_vacant(game: Game, side: Side, group: Group, letter: str, rule: str) -> None:
    """A group may move to a letter, or start a new group there."""
    if letter not in beside(game, group.letter):
        raise Illegal(rule, f"{letter} is not next to {group.letter}")
    opposed = any(other.letter == letter for other in game.enemies(side.seat))
    if letter in "ZE" and not game.value(Value.OUTER_LETTERS, opposed, side.seat):
        raise Illegal(rule, f"there can be a group {letter} only opposite enemy reinforcements")
    if letter in side.letters_at_start or claimed(side, letter, group):
        raise Illegal(rule, f"{letter} was taken at the start of this turn, or is about to be")
    if any(claimed(game.sides[ally], letter) for ally in side.allies):
        raise Illegal(rule, f"your ally has a group at {letter}, or is about to")


def claimed(side: Side, letter: str, apart_from: Group | None = None) -> bool:
    groups = (*side.groups, *side.forming)
    return any(letter in (other.letter, other.heading) for other in groups if other is not apart_from)


def arrive(game: Game, side: Side, group: Group, played: bool) -> None:
    """A group that announced a transfer has its terrain."""
    other = side.group(group.heading)
    if other and not other.arrived:
        group.arrived = "played" if played else "accepted"
        return
    movers = [group, other] if other else [group]
    for mover in movers:
        game.tell(ChangesLetterEvent("17.7", group=mover, letter=mover.heading))
        stop_flanking(game, mover, "17.44")
        for enemy in game.enemies(side.seat):
            if facing(enemy, mover):
                slip_flanks(game, enemy, "17.44")
            if mover.id in enemy.encirclers:
                release(game, enemy)
    for mover in movers:
        mover.letter, mover.heading, mover.arrived = mover.heading, "", ""
    side.groups.sort(key=lambda each: LETTERS.index(each.letter))


def cancel(game: Game, group: Group, rule: str) -> None:
    if group.heading:
        game.tell(KeepsLetterEvent(rule, group=group, letter=group.heading))
        group.heading, group.arrived = "", ""


def review(game: Game, side: Side) -> None:
    changing = []
    for group in side.groups:
        if group.heading or group.arrived:
            changing.append(group)
    if not changing:
        return
    for group in changing:
        if group.heading and group.encirclers:
            cancel(game, group, "17.611")
        if group.heading and _entangled(game, group):
            cancel(game, group, "20.56")
    for group in changing:
        other = side.group(group.heading) if group.heading else None
        if other and other.heading != group.letter:
            cancel(game, group, "17.7")
        elif group.arrived and not other:
            arrive(game, side, group, played=True)
