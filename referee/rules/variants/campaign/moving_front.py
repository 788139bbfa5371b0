"""A front that moves: chits and letters are set anew with each deck (Historical Campaign rules A and P)."""

from dataclasses import dataclass

from referee.rules.model.hooks import Special
from referee.rules.model.state import LETTERS, REAR, Game, Group, Side


def _everyone(game: Game) -> list[Group]:
    return [group for side in game.sides for group in (*side.groups, *side.forming)]


@dataclass(frozen=True)
class GivingGround(Special):
    name = "giving ground"
    about = (
        "takes the front back with it. If it has a group below chit 0 as a deck ends, its rearmost group goes to "
        "chit 0, and every other chit changes to keep the Relative Ranges."
    )
    news = {
        "chits_reset": "@item.grave The front moved back: {{ whose(e.seat) }} chits all rose by {{ e.by }}, "
        "and the other side's fell as much [{{ rule }}]."
    }

    def deck_ends(self, game: Game) -> None:
        game.notes["chits due"] = True  # once the action in hand is over

    def tidy(self, game: Game) -> None:
        if not game.notes.pop("chits due", False):
            return
        by = -min((group.chit for group in self.side(game).groups), default=0)
        if by <= 0:
            return
        change = [by if side.seat == self.seat else -by for side in game.sides]
        for group in _everyone(game):
            group.chit += change[group.seat]
            if group.charge and (target := game.find(group.charge.target)):
                group.charge.target_chit += change[target.seat]
        for side in game.sides:
            side.highest_at_start += change[side.seat]
        for place in game.notes.get("closed with", {}).values():  # where groups fell, for the goal "close in"
            place[2] += change[place[0]]
        game.tell("chits_reset", "Historical A", seat=self.seat, by=by)


def _shifted(letter: str, way: int) -> str:
    """Its neighbour; nothing, if that is not a letter that groups start with."""
    row = REAR if letter in REAR else "ABCD"
    at = way + (REAR.index(letter) if letter in REAR else LETTERS.index(letter) - 1)
    return row[at] if 0 <= at < len(row) else ""


@dataclass(frozen=True)
class OpenFlanks(Special):
    name = "open flanks"
    holds = "either"
    about = (
        "may shift a group, or start one, at Z and E. When a deck has ended, all letters move along by one at the "
        "end of that turn, if that leaves every group within A to D."
    )
    news = {
        "relettered": "@item.grave Both sides' groups took the {{ 'next' if e.way > 0 else 'previous' }} letter: "
        "{{ 'Z became A, A became B' if e.way > 0 else 'E became D, D became C' }}, and so on [{{ rule }}]."
    }

    def figure(self, game: Game, name: str, value: int) -> int:
        return 1 if name == "outer letters" else value

    def deck_ends(self, game: Game) -> None:
        game.notes["letters due"] = True  # not in mid-turn, where the rest of a mail names the old ones

    def turn_ends(self, game: Game, side: Side) -> None:
        if not game.notes.pop("letters due", False):
            return
        groups = _everyone(game)
        standing = {group.letter for group in groups}
        way = ("Z" in standing) - ("E" in standing)
        if not way or not all(
            _shifted(each, way) for group in groups for each in (group.letter, group.heading, group.stands_at) if each
        ):
            return
        for group in groups:
            letters = group.letter, group.heading, group.stands_at
            group.letter, group.heading, group.stands_at = (each and _shifted(each, way) for each in letters)
            for man in group.leaving:
                man.bound_for = _shifted(man.bound_for, way)
        for place in game.notes.get("closed with", {}).values():  # where groups fell, for the goal "close in"
            place[1] = _shifted(place[1], way) or place[1]
        game.tell("relettered", "Historical P", way=way)
