"""Victory conditions that end a game at once (16.42)."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import Win
from referee.rules.model.hooks import Aim, Special, at
from referee.rules.model.notes import RuleState
from referee.rules.model.state import Game, Group, Side
from referee.rules.movement.ranges import CLOSEST, closest, infiltrators, relative_range
from referee.rules.sequence.victory import points, sheltered
from referee.stored import key

# A goal in words, from its rule object and from its aim.
GOAL = '{{ it.men }} unpinned men in protective terrain at range chit {{ it.chits|join(" or ") }}'
AIM = """{{ aim["men"] }} unpinned men in protective terrain at chit {{ aim["chit"] }}
    {{- " to %d" % aim["highest"] if aim["highest"] != aim["chit"] else "" }}"""
SO_FAR = (
    "{% if view.turn and not view.result %}"
    'So far {{ "you" if side.seat == view.seat else "they" }} have {{ aim["there"] }}.{% endif %}'
)


class GroupPlace(NamedTuple):
    seat: int
    letter: str
    chit: int


@dataclass(slots=True)
class ClosedWith(RuleState):
    """Where groups stand, or fell, at Relative Range 5 to their enemy."""

    places: Annotated[dict[int, GroupPlace], key("closed with")] = field(default_factory=dict)  # by the group's id


@dataclass(frozen=True)
class Objective(Special):
    """A victory condition of its seat, or of all. The report words it by its name and its progress."""

    name = "objective"
    holds = ""

    def met(self, game: Game, side: Side) -> bool:
        return False

    def progress(self, game: Game, side: Side) -> Aim:
        return {}

    def winner(self, game: Game) -> Win | None:
        for side in sorted(game.sides, key=lambda each: each.seat != game.active):
            if self.binds(side.seat) and not side.out and self.met(game, side):
                return side.seat, self.name, "16.42"
        return None

    def aim(self, game: Game, seat: int) -> Aim | None:
        return {"kind": self.name, **self.progress(game, game.sides[seat])} if self.binds(seat) else None


@dataclass(frozen=True)
class Goal(Objective):
    """So many unpinned cards in protective terrain at exactly this range chit, or at any of these."""

    name = "goal"
    holds = "either"
    about = f"wins at once with {GOAL}."
    aim_words = f"To win at once: {AIM}. {SO_FAR}"
    endings = {"goal": "the victory conditions were met"}
    men: int
    chit: int | list[int]

    @property
    def chits(self) -> list[int]:
        return [self.chit] if isinstance(self.chit, int) else self.chit

    def winner(self, game: Game) -> Win | None:
        """This is asked after every step, and mostly no group has come so far."""
        chits = self.chits
        for group in game.groups():
            if group.chit in chits or self.men < 1:
                return super().winner(game)
        return None

    def arrived(self, game: Game, side: Side) -> list[Group]:
        chits = self.chits
        return [group for group in side.groups if group.chit in chits and sheltered(game, group)]  # 16.42

    def there(self, game: Game, side: Side) -> int:
        return sum(len(group.unpinned) for group in self.arrived(game, side))

    def met(self, game: Game, side: Side) -> bool:
        return self.there(game, side) >= self.men

    def progress(self, game: Game, side: Side) -> Aim:
        return {"men": self.men, "chit": min(self.chits), "highest": max(self.chits), "there": self.there(game, side)}


@dataclass(frozen=True)
class GroupGoal(Goal):
    """As a goal, but in one group."""

    name = "group goal"
    about = f"wins at once with one group that has {GOAL}."
    aim_words = f"To win at once: one group with {AIM}. {SO_FAR}"
    endings = {"group goal": "a group reached the goal"}

    def there(self, game: Game, side: Side) -> int:
        return max((len(group.unpinned) for group in self.arrived(game, side)), default=0)

    def progress(self, game: Game, side: Side) -> Aim:
        return super().progress(game, side) | {"reach": min(self.chits)}


@dataclass(frozen=True)
class Assemble(Goal):
    """As a goal, but in one group with a leader, and only as its own turn ends."""

    name = "assemble"
    holds = "either"
    about = f"wins by ending a turn with one group that has an unpinned leader and {GOAL}."
    aim_words = (
        "To win as {{ whose(side.seat) }} turn ends: " + f"one group with an unpinned leader and {AIM}. {SO_FAR}"
    )
    endings = {"assemble": "the paratroops assembled"}

    def there(self, game: Game, side: Side) -> int:
        return max((len(group.unpinned) for group in self.arrived(game, side) if group.led), default=0)

    def met(self, game: Game, side: Side) -> bool:
        return game.phase == "open" and side.last_turn == game.turn > 0 and super().met(game, side)


@dataclass(frozen=True)
class CloseIn(Objective):
    """So many unpinned cards in protective terrain at Relative Range 5 to the enemy; with no number, half the force."""

    name = "close in"
    holds = "either"
    states = (ClosedWith,)
    about = """wins at once with {{ "%d men" % it.men if it.men else "half the force" }} unpinned, in protective
        terrain, at Relative Range 5 to an enemy group."""
    aim_words = (
        'To win at once: {{ aim["men"] }} unpinned men in protective terrain at Relative Range 5 to an enemy group. '
        + SO_FAR
    )
    endings = {"close in": "the attack closed in"}
    men: int = 0

    @at(Stage.CLEANUP)
    def note_closest_groups(self, game: Game) -> None:
        """Note where the enemy stands at Relative Range 5. The note of a group that falls there is left."""
        seen = game.notes.of(ClosedWith).places
        for group in game.groups():
            seen.pop(group.id, None)
            if group.seat != self.seat and closest(game, group):
                seen[group.id] = GroupPlace(group.seat, group.letter, group.chit)

    def _given_up(self, game: Game, side: Side) -> list[Group]:
        """A fallen group marks its place while a prisoner is held there: routing it saves nobody (16.42, 32.12)."""
        captors = [group for group in side.groups if any(man.prisoners for man in group.men)]
        fallen = [
            Group(0, seat, letter, chit=chit)
            for group_id, (seat, letter, chit) in game.notes.of(ClosedWith).places.items()
            if seat != side.seat and not game.find(group_id)
        ]
        return [place for place in fallen if any(relative_range(group, place) == CLOSEST for group in captors)]

    def progress(self, game: Game, side: Side) -> Aim:
        marks = [*game.enemies(side.seat), *self._given_up(game, side)]
        near = [group for group in side.groups if any(relative_range(group, mark) == CLOSEST for mark in marks)]
        there = sum(len(group.unpinned) for group in near if sheltered(game, group))
        return {"men": self.men or (side.strength + 1) // 2, "there": there}

    def met(self, game: Game, side: Side) -> bool:
        aim = self.progress(game, side)
        return int(aim["there"]) >= int(aim["men"])


@dataclass(frozen=True)
class OneGroupLeft(Objective):
    """The enemy is down to one group, and has lost more men."""

    name = "one group left"
    holds = "either"
    about = "wins when the enemy is down to one group and has lost more men."
    aim_words = "Also wins when the enemy is down to one group and has lost more men."
    endings = {"one group left": "the defence was down to one group"}

    def met(self, game: Game, side: Side) -> bool:
        return all(len(other.groups) == 1 and len(side.losses) < len(other.losses) for other in game.rivals(side.seat))


@dataclass(frozen=True)
class Sweep(Objective):
    """Half the force has reached this range chit, and it leads on points."""

    name = "sweep"
    holds = "either"
    about = "wins at once with half the force at range chit {{ it.chit }} or beyond, and more points than the enemy."
    aim_words = (
        """To win at once: more points than the enemy, and half the force{% if side.strength %},
        {{ aim["men"] }} men,{% endif %} at chit {{ aim["chit"] }} or beyond. """
        + SO_FAR
    )
    endings = {"sweep": "half the force swept through, ahead on points"}
    chit: int

    def progress(self, game: Game, side: Side) -> Aim:
        there = sum(len(group.men) for group in side.groups if group.chit >= self.chit)
        return {"men": (side.strength + 1) // 2, "chit": self.chit, "there": there}

    def met(self, game: Game, side: Side) -> bool:
        aim, rivals = self.progress(game, side), game.rivals(side.seat)
        return int(aim["there"]) >= int(aim["men"]) and all(
            points(game, side).total > points(game, o).total for o in rivals
        )


@dataclass(frozen=True)
class BreakThem(Objective):
    """It wins only as anyone may, by breaking the enemy (16.5). This tells the report so."""

    name = "break them"
    holds = "either"
    about = "wins only by breaking the enemy."
    aim_words = "Wins only by breaking the enemy."


@dataclass(frozen=True)
class HoldThePillbox(Special):
    """Its seat loses when the Pillbox is emptied or left."""

    name = "hold the pillbox"
    holds = "side"
    about = "loses when the Pillbox is emptied or left."
    aim_words = {
        "take pillbox": """To win at once: empty the Pillbox.{% if view.turn %} Inside now:
            {{ aim["inside"] }}.{% endif %}""",
        "hold pillbox": 'Must hold the Pillbox.{% if view.turn %} Inside now: {{ aim["inside"] }}.{% endif %}',
    }
    endings = {"pillbox": "the Pillbox fell"}

    def _inside(self, game: Game) -> int:
        return sum(len(group.men) for group in game.groups() if group.seat == self.seat and group.ground.fort)

    def winner(self, game: Game) -> Win | None:
        if self.seat is None or self._inside(game):
            return None
        return game.rivals(self.seat)[0].seat, "pillbox", "16.42"

    def aim(self, game: Game, seat: int) -> Aim | None:
        return {"kind": "hold pillbox" if seat == self.seat else "take pillbox", "inside": self._inside(game)}


@dataclass(frozen=True)
class Foothold(Objective):
    """So many unpinned men in one halted group at this range chit, in any terrain."""

    name = "foothold"
    holds = "either"
    about = (
        "wins at once with {{ it.men }} unpinned men at range chit {{ it.chit }}, in one halted, uninfiltrated group."
    )
    aim_words = (
        'To win at once: {{ aim["men"] }} unpinned men at chit {{ aim["reach"] }}, in one group that is halted '
        f"and not infiltrated. Any terrain will do. {SO_FAR}"
    )
    endings = {"foothold": "the attack gained a foothold"}
    men: int
    chit: int

    def _there(self, game: Game, side: Side) -> int:
        halted = [group for group in side.groups if not group.moves and not group.charge]  # 16.422, 45.48
        return max((len(g.unpinned) for g in halted if g.chit == self.chit and not infiltrators(game, g)), default=0)

    def progress(self, game: Game, side: Side) -> Aim:
        return {"men": self.men, "there": self._there(game, side), "reach": self.chit, "cover": 0}

    def met(self, game: Game, side: Side) -> bool:
        return self._there(game, side) >= self.men
