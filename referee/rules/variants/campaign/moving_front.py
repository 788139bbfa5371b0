"""A front that moves: chits and letters are set anew with each deck (Historical Campaign rules A and P)."""

from dataclasses import dataclass
from typing import Annotated

from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import TurnEnds
from referee.rules.model.hooks import Special, at, on
from referee.rules.model.notes import RuleState
from referee.rules.model.state import LETTERS, REAR, Game, Group
from referee.rules.variants.campaign.events import ChitsResetEvent, ReletteredEvent
from referee.rules.variants.common.victory_goals import ClosedWith
from referee.stored import key


@dataclass(slots=True)
class FrontChanges(RuleState):
    """A deck has ended, and the change has yet to be made."""

    chits_due: Annotated[bool, key("chits due")] = False
    letters_due: Annotated[bool, key("letters due")] = False


def _all_groups(game: Game) -> list[Group]:
    return [group for side in game.sides for group in (*side.groups, *side.forming)]


@dataclass(frozen=True)
class GivingGround(Special):
    name = "giving ground"
    states = (FrontChanges,)
    about = (
        "takes the front back with it. If it has a group below chit 0 as a deck ends, its rearmost group goes to "
        "chit 0, and every other chit changes to keep the Relative Ranges."
    )
    news = {
        ChitsResetEvent: "@item.grave The front moved back: {{ whose(e.seat) }} chits all rose by {{ e.by }}, "
        "and the other side's fell as much [{{ rule }}]."
    }

    @at(Stage.NEW_DECK)
    def note_new_deck(self, game: Game) -> None:
        game.notes.of(FrontChanges).chits_due = True  # once the action in hand is over

    @at(Stage.CLEANUP)
    def reset_chits(self, game: Game) -> None:
        changes = game.notes.of(FrontChanges)
        if not changes.chits_due:
            return
        changes.chits_due = False
        by = -min((group.chit for group in self.side(game).groups), default=0)
        if by <= 0:
            return
        change = [by if side.seat == self.seat else -by for side in game.sides]
        for group in _all_groups(game):
            group.chit += change[group.seat]
            if group.charge and (target := game.find(group.charge.target)):
                group.charge.target_chit += change[target.seat]
        for side in game.sides:
            side.highest_at_start += change[side.seat]
        places = game.notes.of(ClosedWith).places  # where groups fell, for the goal "close in"
        for group_id, place in places.items():
            places[group_id] = place._replace(chit=place.chit + change[place.seat])
        game.tell(ChitsResetEvent("Historical A", seat=self.side(game).seat, by=by))


def _shifted(letter: str, way: int) -> str:
    """Its neighbour; nothing, if that is not a letter that groups start with."""
    row = REAR if letter in REAR else "ABCD"
    at = way + (REAR.index(letter) if letter in REAR else LETTERS.index(letter) - 1)
    return row[at] if 0 <= at < len(row) else ""


@dataclass(frozen=True)
class OpenFlanks(Special):
    name = "open flanks"
    holds = "either"
    sets = {Value.OUTER_LETTERS: 1}
    about = (
        "may shift a group, or start one, at Z and E. When a deck has ended, all letters move along by one at the "
        "end of that turn, if that leaves every group within A to D."
    )
    news = {
        ReletteredEvent: "@item.grave Both sides' groups took the {{ 'next' if e.way > 0 else 'previous' }} letter: "
        "{{ 'Z became A, A became B' if e.way > 0 else 'E became D, D became C' }}, and so on [{{ rule }}]."
    }

    @at(Stage.NEW_DECK)
    def note_new_deck(self, game: Game) -> None:
        # Not at once, since the rest of a mail names the old letters.
        game.notes.of(FrontChanges).letters_due = True

    @on(TurnEnds)
    def shift_letters(self, game: Game, turn: TurnEnds) -> None:
        changes = game.notes.of(FrontChanges)
        if not changes.letters_due:
            return
        changes.letters_due = False
        groups = _all_groups(game)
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
        places = game.notes.of(ClosedWith).places  # where groups fell, for the goal "close in"
        for group_id, place in places.items():
            places[group_id] = place._replace(letter=_shifted(place.letter, way) or place.letter)
        game.tell(ReletteredEvent("Historical P", way=way))
