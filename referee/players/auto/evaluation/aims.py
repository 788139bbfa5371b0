"""A side's victory conditions, turned into a range chit for each of its groups to make for."""

from typing import NamedTuple

from referee.players.auto.evaluation.steering import aim_with, concerns, holds, named
from referee.rules.model.hooks import Aim
from referee.rules.movement.ranges import CLOSEST, apart
from referee.rules.view import GroupView, ManView, SideView, View

NO_NUMBER = 99
AT_A_CHIT = ("goal", "twice over", "assemble", "sweep")


class RangeGoal(NamedTuple):
    chit: int
    men: int  # how many it should keep together
    wins_with: int  # unpinned men of this group who, in cover there, would win the game
    fixed: bool = False  # the chit does not shift with the enemy's, so he can bar the way (5.7)
    cover: bool = True  # it counts there only in protective terrain


def unpinned(group: GroupView) -> list[ManView]:
    return [man for man in group.men if not man.pinned]


def pinned(group: GroupView) -> list[ManView]:
    return [man for man in group.men if man.pinned]


def aim_of(side: SideView, *kinds: str) -> Aim | None:
    return next((aim for aim in side.aims if aim["kind"] in kinds), None)


def goal_of(side: SideView, group: GroupView, rivals: list[GroupView]) -> RangeGoal | None:
    if not group.men or holds(side, group):
        return None
    for each in side.aims:
        if ("reach" in each or "exit" in each) and concerns(each, group):
            return _steered(each, group)
    if not rivals or not (aim := aim_of(side, *AT_A_CHIT, "evacuation", "close in") or aim_with(side, "close")):
        return None
    if aim["kind"] == "evacuation":
        return _escape(aim, group, rivals)
    if aim["kind"] == "assemble":
        return _assemble(aim, side, group)
    men, sizes = int(aim.get("men", 1)), [len(each.men) for each in side.groups]
    if len(group.men) < men and (max(sizes) >= men or sum(sizes) < men):
        return None  # small groups go only if none is large enough, and together they are
    if aim["kind"] not in AT_A_CHIT:
        chits = [
            int(aim.get("close", CLOSEST)) - other.chit
            for other in rivals
            if apart(other.spot.letter, group.spot.letter) < 2
        ]
        chit = min(chits, key=lambda each: abs(each - group.chit), default=None)
    else:
        chit = _nearest(aim, group)
    if chit is None:
        return None
    wins_with = NO_NUMBER if aim["kind"] == "sweep" else _wins_with(aim, group, group.sheltered and group.chit == chit)
    return RangeGoal(chit, men, wins_with, aim["kind"] in AT_A_CHIT)


def _wins_with(aim: Aim, group: GroupView, counted: bool) -> int:
    if "men" not in aim or "there" not in aim:
        return NO_NUMBER
    return int(aim["men"]) - int(aim["there"]) + len(unpinned(group)) * counted


def _steered(aim: Aim, group: GroupView) -> RangeGoal:
    if "exit" in aim:
        return RangeGoal(int(aim["exit"]), 0, NO_NUMBER, True, cover=False)
    chit = min(max(group.chit, int(aim["reach"])), int(aim.get("highest", aim["reach"])))
    cover = bool(aim.get("cover", 1))
    counted = group.chit == chit and (group.sheltered or not cover)
    return RangeGoal(chit, min(int(aim.get("men", 0)), len(group.men)), _wins_with(aim, group, counted), True, cover)


def _nearest(aim: Aim, group: GroupView) -> int:
    return min(max(group.chit, int(aim["chit"])), int(aim.get("highest", aim["chit"])))


def host(side: SideView) -> GroupView:
    """The group on which the others assemble."""
    return max(side.groups, key=lambda group: (any(man.leads for man in group.men), len(group.men), group.chit))


def _assemble(aim: Aim, side: SideView, group: GroupView) -> RangeGoal | None:
    """Men can join the host only from beside it, at its range chit (17.8)."""
    main, men = host(side), int(aim["men"])
    if group is main:
        return RangeGoal(_nearest(aim, main), men, men, True)
    helps = len(main.men) < men and apart(group.spot.letter, main.spot.letter) == 1
    return RangeGoal(_nearest(aim, main), 0, NO_NUMBER, True) if helps else None


def _escape(aim: Aim, group: GroupView, rivals: list[GroupView]) -> RangeGoal | None:
    """Back to Relative Range 0 from every enemy group."""
    wounded = sum(man.wounded for man in group.men)
    if not wounded:
        return None
    clear = min((apart(other.spot.letter, group.spot.letter) > 1) - other.chit for other in rivals)
    counted = group.chit <= clear and group.sheltered and not pinned(group)
    enough = int(aim["there"]) + wounded * (not counted) >= int(aim["men"])
    return RangeGoal(min(clear, group.chit), 0, len(group.men) if enough else NO_NUMBER)


def wanted_ground(side: SideView) -> tuple[str, ...]:
    """The terrain cards that its victory conditions ask it to be in."""
    return ("buildings",) if aim_of(side, "take buildings", "hold buildings") else tuple(named(side, "ground"))


def prized_kinds(view: View) -> tuple[str, ...]:
    """The terrain cards that the scenario makes worth holding."""
    return wanted_ground(view.own) or view.scenario.scoring_ground
