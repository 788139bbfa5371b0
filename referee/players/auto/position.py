"""What a place is worth to a group of either side: the fire that it gives and takes, and the ground won."""

from dataclasses import dataclass, replace
from typing import Self

from referee.players.auto.scoring import WINS
from referee.players.auto.situation import Situation, unpinned
from referee.players.auto.worth import cover_of
from referee.rules.cards import CARDS
from referee.rules.ground import OPEN, Ground
from referee.rules.ranges import CLOSEST, apart, folded
from referee.rules.view import CardView, GroupView

STAY = 1.8  # turns of fire that a position is judged by
STRIDE = 2.5  # a range chit nearer to a goal or the Pillbox


@dataclass(frozen=True, slots=True)
class Post:
    """Where a group is, or might be."""

    letter: str
    chit: int
    ground: Ground
    cover: int  # all that is added to attacks on it
    moving: bool = False
    scoring: bool = False

    @classmethod
    def of(cls, now: Situation, group: GroupView) -> Self:
        cover = group.cover - group.entrenched + group.wire + min(len(group.moves), 2)
        wanted = now.view.scenario.scoring_ground
        scoring = not wanted or group.ground.name.lower() in wanted or (group.ground.printed and "buildings" in wanted)
        return cls(group.spot.letter, group.chit, group.ground, cover, bool(group.moves), scoring)

    def landed(self, now: Situation, card: CardView | None) -> Self:
        """On a terrain card, or in Open Ground."""
        wanted = now.view.scenario.scoring_ground
        if not card or not card.ground:
            return replace(self, ground=OPEN, cover=0, moving=False, scoring=not wanted)
        scoring = not wanted or CARDS[card.number].faces[0].kind in wanted
        return replace(self, ground=card.ground, cover=cover_of(card), moving=False, scoring=scoring)


def distance(post: Post, other: GroupView) -> int:
    return max(folded(post.chit + other.chit) - (apart(post.letter, other.spot.letter) > 1), 0)  # 5.6, 5.61


def firepower(group: GroupView, at: int) -> int:
    """Roughly: as if halted and crewed, and with half of its pinned men rallied."""
    guns = [
        (man.weapon.spec, man.pinned) for man in group.men if man.weapon and not (man.assistant or man.weapon.broken)
    ]
    return sum(spec.firepower[at] * (2 - down) for spec, down in guns) // 2


def volley(now: Situation, power: int, target: GroupView, modifiers: int) -> float:
    """The harm done in a turn by this much firepower, with the Fire cards that it is likely to have."""
    if not power:
        return 0.0
    strength, part = divmod(min(1 + power / 4, 6), 1)
    low, high = (now.harm(target, int(strength) + modifiers + step) for step in (0, 1))
    return min(0.1 + power / 30, 0.6) * (low + part * (high - low))


def exchange(now: Situation, group: GroupView, post: Post) -> float:
    """The fire that it would give in a turn, less the fire that it would take."""
    gives, takes = 0.0, []
    for other in now.rivals(group):
        at = distance(post, other)
        hidden = post.ground.hidden or other.ground.hidden
        if hidden and at < CLOSEST and not (post.ground.high or other.ground.high):
            continue  # 8.2
        power = firepower(group, at) // (1 + post.moving)
        theirs = other.cover - other.entrenched + other.wire + bool(other.moves)
        if at == CLOSEST and any(man.weapon and man.weapon.spec.flame for man in group.men):
            theirs = max(theirs, 0)  # 22.1
        gives = max(gives, volley(now, power, other, theirs + post.ground.fire[0]))
        takes.append(volley(now, firepower(other, at), group, post.cover + other.ground.fire[0]))
    return gives - (sum(takes) + max(takes, default=0)) / 2  # their groups share one hand of cards


def progress(now: Situation, group: GroupView, post: Post) -> float:
    """What its range chit does for its side's victory conditions."""
    side, total = now.side(group), 0.0
    if now.view.scenario.at_time == "points":
        late = now.cards_left < 100
        total += len(group.men) * post.chit * (0.8 if late else 0.3) * (1 if post.scoring else 0.1 if late else 0.4)
    if (goal := now.goal(group)) is not None:
        total -= STRIDE * abs(goal - post.chit) * (1 if post.chit <= goal else 2)
        total += STRIDE * _open_road(now, group, post, goal)
    for other in now.rivals(group):
        if (theirs := now.goal(other)) is not None and other.spot.letter == post.letter and other.chit < theirs:
            total += STRIDE * (post.chit + theirs > CLOSEST)  # it blocks them, 5.7
        if other.ground.fort and side.role == "attacker":
            total += STRIDE * distance(post, other) * (1.6 if _storms(group) else 0.8)
            total -= 4 * STRIDE * (post.chit + other.chit > CLOSEST)
    return total


def _open_road(now: Situation, group: GroupView, post: Post, goal: int) -> bool:
    ahead = (other for other in now.rivals(group) if other.spot.letter == post.letter)
    return post.chit >= goal or all(other.chit + goal <= CLOSEST for other in ahead)


def _storms(group: GroupView) -> bool:
    weapons = (weapon.spec for man in group.men for weapon in (man.weapon, man.secondary) if weapon)
    return any(spec.flame or spec.kind == "demo charge" for spec in weapons)


def worth(now: Situation, group: GroupView, post: Post) -> float:
    ground = post.ground
    stuck = STRIDE * bool(ground.two_moves or ground.sideways) + 2 * STRIDE * bool(ground.mined)
    total = progress(now, group, post) + STAY * exchange(now, group, post) - stuck
    if post.cover < 0 and not post.moving and post.chit == now.goal(group):
        total += WINS if post.chit == group.chit and now.would_win(group) else 3 * STRIDE
    if post.moving and now.cards_left < 30 and post.scoring:
        total -= len(unpinned(group)) * post.chit  # men on the move score nothing, 16.4
    return total
