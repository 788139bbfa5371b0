"""The objects that the rules hand to a rule object's `on`, `check` and `modify` methods.

`on` also takes a TypedEvent, and `modify` an Attack or a VolleyCheck (both in combat/attack.py).
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from referee.rules.model.cards import Card
from referee.rules.model.hook_kinds import Happening, Pending, Proposal
from referee.rules.model.outcomes import Fate
from referee.rules.model.questions import Procedure
from referee.rules.model.state import Group, Laid, Man, Side
from referee.rules.model.tally import Tally
from referee.rules.model.terrain_types import Ground, Modifier

Win = tuple[int, str, str]  # a seat, why it has won, and by which rule


# ---- For `on` ----


@dataclass(slots=True)
class TurnMoment(Happening):
    """Goes only to the rule objects that bind the side. They may ask questions."""

    side: Side


class TurnBegins(TurnMoment):
    """The side has answered any terrain, and has yet to act."""


class TurnEnds(TurnMoment):
    """It comes once for each side, whoever's turn it was."""


@dataclass(slots=True)
class MinesDiscarded(TurnMoment):
    """An enemy is discarding a Minefield on a group of this side. The card is still in his hand."""

    group: Group
    laid: Laid
    by: Side
    dealt_with: bool = False  # a rule object has done all that follows


@dataclass(slots=True)
class GroupMoved(Happening):
    """It has laid a Movement card."""

    group: Group


@dataclass(slots=True)
class GroupHalted(Happening):
    """It has stopped on a terrain card, or come onto the table."""

    group: Group


@dataclass(slots=True)
class GroupAttacked(Happening):
    """It is about to suffer an attack of any kind but close combat."""

    group: Group


@dataclass(slots=True)
class CardDrawn(Happening):
    card: Card
    by: int  # a seat
    for_number: bool  # for its Random Number, and not for a position


# ---- For `check` ----


@dataclass(slots=True)
class ProposedLineUp(Proposal):
    """A set-up that the rulebook allows."""

    side: Side
    groups: Mapping[str, list[Man]]
    laden: Sequence[Man]  # the men who are given secondary weapons


@dataclass(slots=True)
class TakingTerrain(Proposal):
    """A group is to get any terrain, whether from its own side or from the enemy."""

    group: Group


@dataclass(slots=True)
class EndingActions(Proposal):
    """A side is to take no more actions this turn."""

    side: Side


# ---- For `modify` ----


@dataclass(slots=True)
class MoveDirection(Pending):
    """A group is about to lay a Movement card."""

    group: Group
    card: int
    way: int
    wasted: bool = False  # the card is spent, and the group stays as it is

    @property
    def decided(self) -> bool:
        return self.wasted


@dataclass(slots=True)
class Reach(Pending):
    """Whether a group's ordnance, or else its firepower, can reach a target that is in its sight."""

    group: Group
    target: Group
    ordnance: bool
    refusal: tuple[str, str] | None = None  # the rule and the reason

    @property
    def decided(self) -> bool:
        return self.refusal is not None


@dataclass(slots=True)
class HeldFire(Pending):
    """Who in a vehicle's group cannot fire at a target."""

    group: Group
    target: Group
    refusals: dict[int, tuple[str, str]] = field(default_factory=dict)  # by card number, the rule and the reason


@dataclass(slots=True)
class SmokePlay(Pending):
    """A group means to put Smoke on itself or another. A rule object may refuse that, by raising Illegal."""

    group: Group
    target: Group
    card: int
    allowed: bool = False  # with this card and by this group, whatever 13.2 and 25.8 say

    @property
    def decided(self) -> bool:
        return self.allowed


@dataclass(slots=True)
class MineCrossing(Pending):
    """A group has played a card that may set off its Minefield (24.4)."""

    group: Group
    safe: bool = False


@dataclass(slots=True)
class EnduranceCheck(Pending):
    """A wounded man is about to draw to stay alive (33.7)."""

    group: Group
    man: Man
    spared: bool = False


@dataclass(slots=True)
class Marksmanship(Pending):
    group: Group
    target: Group | None  # None for what holds against any target
    change: Modifier  # to the firepower that its Fire cards need


@dataclass(slots=True)
class FireCards(Pending):
    target: Group
    halvings: list[tuple[str, str]] = field(default_factory=list)  # why each card is halved, and by which rule


@dataclass(slots=True)
class ToHit(Pending):
    group: Group
    target: Group
    tally: Tally
    black: str = ""  # the rule by which only a black number hits


@dataclass(slots=True)
class FireMission(Pending):
    """This card has brought a group's call for artillery down."""

    group: Group
    target: Group
    card: Card
    wasted: bool = False  # it falls on nobody


@dataclass(slots=True)
class Visibility(Pending):
    """The number that a group needs to observe another (38.3)."""

    tally: Tally


@dataclass(slots=True)
class InfiltrationColumn(Pending):
    group: Group
    target: Group
    tally: Tally
    concealed: bool = False  # he plays a Concealed card, whose own shift is added afterwards


@dataclass(slots=True)
class BogColumn(Pending):
    """A vehicle is about to check for Bog."""

    ground: Ground | None  # None for Wire
    shift: int


@dataclass(slots=True)
class ConcealmentOffer(Pending):
    """A group's side is about to be asked for a Concealed card."""

    group: Group
    against: str
    value: int | None = None  # if set, it stands in for the card, and the side is not asked

    @property
    def decided(self) -> bool:
        return self.value is not None


@dataclass(slots=True)
class PositionDraw(Pending):
    """A card has been drawn to pick one of these men."""

    group: Group
    men: Sequence[Man]
    card: Card
    why: str
    man: Man | None = None  # if set, he is picked in place of the man at the card's position

    @property
    def decided(self) -> bool:
        return self.man is not None


@dataclass(slots=True)
class Impact(Pending):
    """An attack's result is about to be held against one man's figures."""

    group: Group
    man: Man
    strength: Tally  # its last term is the number drawn
    card: Card
    by: int | None
    instead: Procedure | None = None  # if set, it is followed in place of the usual rules


@dataclass(slots=True)
class Melee(Pending):
    """These men are about to fight a group in close combat."""

    group: Group
    attackers: list[Man]
    target: Group
    instead: Procedure | None = None  # as for an Impact


@dataclass(slots=True)
class Casualty(Pending):
    """A man of this group is leaving the table."""

    group: Group
    fate: Fate
    rule: str


@dataclass(slots=True)
class Reshuffle(Pending):
    """A new deck is about to begin."""

    kept_out: list[int] = field(default_factory=list)  # discards that miss this shuffle


@dataclass(slots=True)
class EndCheck(Pending):
    """The rules are about to test for breaking, victory and time."""

    skipped: bool = False  # the rule object that sets this must end the game itself

    @property
    def decided(self) -> bool:
        return self.skipped


@dataclass(slots=True)
class Victory(Pending):
    """A victory condition has been met."""

    win: Win
    postponed: bool = False


@dataclass(slots=True)
class HandSize(Pending):
    side: Side
    tally: Tally


@dataclass(slots=True)
class ChitScore(Pending):
    group: Group
    times: Modifier  # how many times it scores for its range chit when halted, and by which rule


@dataclass(slots=True)
class VictoryPoints(Pending):
    side: Side
    tally: Tally


# ---- For `replace_harm` ----


@dataclass(frozen=True)
class Harm:
    """A result that is about to take effect. Of close combat there is only the fight, before it begins."""

    kind: Literal["kill", "pin", "panic", "fatal panic", "given up", "fight"]  # a panic may go on to be a fatal one
    group: Group
    man: Man
    card: Card | None  # that was drawn against him
    by: int | None
    attacker: tuple[Group, Man] | None = None  # who leads the fight
    barely: bool = False  # a kill by a result that just equals his KIA value
