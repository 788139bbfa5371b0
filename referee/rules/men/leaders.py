"""What leaders do for the hand, and what a commissar does to the pinned (15)."""

from referee.rules.cardplay import deck
from referee.rules.combat.casualties import lose
from referee.rules.men.events import CommissarEvent
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import HandSize
from referee.rules.model.questions import Procedure
from referee.rules.model.state import Game, Group, Man, Side
from referee.rules.model.tally import Tally

RANKING = ("SL", "commissar", "ASL")


def enlist(side: Side, men: list[Man]) -> None:
    """Men enter play; their leaders join the chain of command (15.1)."""
    side.strength += len(men)  # 16.5
    side.command += [man.number for role in RANKING for man in men if man.leads == role]  # 15.5


def _leader(side: Side) -> Man | None:
    for group in side.groups if side.command else ():
        for man in group.men + group.leaving:
            if man.number == side.command[0]:
                return man
    return None


def staff_sergeant(side: Side) -> bool:
    """Whether one leads it, and is unpinned. The rank is won only in a campaign."""
    return _is_staff_sergeant(_leader(side))


def _is_staff_sergeant(leader: Man | None) -> bool:
    return leader is not None and leader.rank == "SSG" and not leader.pinned


def hand_size(game: Game, side: Side) -> Tally:
    size, leader = Tally([("hand", *side.doctrine.hand)]), _leader(side)
    if not side.leader_lost and _is_staff_sergeant(leader):
        size.add("staff sergeant", 1, "42.46")
    if side.doctrine.needs_no_leader:
        pass
    elif not side.command:
        size.add("no leader left", -1, "15.4")
    elif side.leader_lost:
        size.add("squad leader lost", -1, "15.2")
    elif leader and leader.pinned:
        size.add("squad leader pinned", -1, "15.2")
    for other in game.rivals(side.seat):
        if len(other.groups) != 1:
            break
    else:
        size.add("they have one group", 1, "15.6")
    usual = size.total
    size.add("special rule", game.value(Value.HAND_SIZE, usual, side.seat) - usual, "2.4")
    return game.modify(HandSize(side, size)).tally


def _watched(side: Side, group: Group) -> bool:
    """Whether it has an unpinned commissar, or a leader who does as one."""
    for man in group.men:
        if man.leads and not man.pinned and (man.leads == "commissar" or side.doctrine.leaders_execute):
            return True
    return False


def executions(game: Game, side: Side) -> Procedure:
    for group in side.groups:
        if _watched(side, group) and any(not man.berserk and not man.gun for man in group.pinned) and not game.stopped:
            man = deck.pick(game, group, group.men, "commissar")
            shot = man.pinned and not man.berserk and not man.gun  # 20.9
            game.tell(CommissarEvent("15.53", group=group, man=man, shot=shot))
            if shot:
                yield from lose(game, group, man, "killed", None, "15.53")
