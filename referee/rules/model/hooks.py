"""The fixed points at which a nation, a condition or a scenario has its say.

A rule object overrides the few that it needs. It keeps no state of its own: that belongs in the game.
A hook is called whichever side is concerned, unless it says otherwise: ask `binds`.
Its fields are the figures that a data file gives it. docs/extending.md walks through writing one.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from referee.rules.model.cards import Card
from referee.rules.model.events import Event
from referee.rules.model.forces import Doctrine
from referee.rules.model.questions import Asking, Order, Procedure
from referee.rules.model.state import Fate, Game, Group, Man, Side, Tally
from referee.rules.model.terrain_types import Modifier

if TYPE_CHECKING:
    from referee.rules.combat.attack import Attack
    from referee.rules.combat.casualties import Harm
    from referee.rules.sequence.action import Action

Win = tuple[int, str, str]  # a seat, why it has won, and by which rule
Aim = dict[str, int | str]
SPECIALS: dict[str, type["Special"]] = {}


@dataclass(frozen=True)
class Special:
    seat: int | None  # whose it is; None if it holds for all
    name: ClassVar[str]
    holds: ClassVar[str] = "side"  # where a file may name it: "side", "all", "either", or nowhere if empty
    orders: ClassVar[tuple[type[Order], ...]] = ()  # orders that it adds to a turn
    enemy_orders: ClassVar[tuple[type[Order], ...]] = ()  # and to the turns of its seat's enemies
    placings: ClassVar[tuple[type[Order], ...]] = ()  # and to every side's placing of terrain before play
    decides: ClassVar[bool] = False  # it says who wins however the game ends, so the usual ways are not printed
    picks_first: ClassVar[bool] = False  # it says who is first, where nobody is the attacker
    terrain: ClassVar[Mapping[str, str]] = {}  # what printed terrain cards stand for

    # Its wording, as Jinja; reports/templates.py serves it.
    about: ClassVar[str] = ""  # to follow "Each side", or a sentence if it starts with a capital; `it` is the object
    # In the set-up reports, where `side` is its own and `whom` is "your" or "their". By default they
    # repeat `about`, unless `aim_words` tell of it.
    set_up_words: ClassVar[str | None] = None
    aim_words: ClassVar[str | Mapping[str, str]] = ""  # for its `aim`; by kind, if that is not its name
    endings: ClassVar[Mapping[str, str]] = {}  # by the reason in a Win
    news: ClassVar[Mapping[str, str]] = {}  # by kind of event; `e` holds the facts
    asks: ClassVar[Mapping[str, str]] = {}  # by kind of question; `q` holds the facts
    answers: ClassVar[tuple[str, ...]] = ()  # patterns for the words that answer those
    personal: ClassVar[tuple[str, ...]] = ()  # those kinds of question that no standing order answers

    def __init_subclass__(cls) -> None:
        if (other := SPECIALS.get(cls.name, cls)).__module__ != cls.__module__:
            raise ValueError(f'{other.__module__} already has a rule named "{cls.name}": choose another name')
        if hidden := [name for name in cls.__annotations__ if callable(vars(Special).get(name))]:
            raise ValueError(f'the figure "{hidden[0]}" would hide the hook of that name: choose another')
        SPECIALS[cls.name] = cls

    def side(self, game: Game) -> Side:
        assert self.seat is not None, f'the rule "{self.name}" belongs to one side'
        return game.sides[self.seat]

    def binds(self, seat: int) -> bool:
        return self.seat in (None, seat)

    # ---- Before there is a game ----

    def check_figures(self) -> None:
        """Raise ValueError, with the choices, to refuse the figures that a file gives."""

    def amend(self, doctrine: Doctrine) -> Doctrine:
        """How its seat's troops fight in this game."""
        return doctrine

    # ---- Set-up, in this order ----

    def prepare(self, game: Game) -> None:
        """Before set-up."""

    def mustered(self, game: Game) -> Procedure | None:
        """Before the first line-up. Ask seat 0 something before drawing a card: his seed comes with his first reply."""
        return None

    def room(self, letter: str, seat: int) -> int | None:
        """The most men that a group may set up with, if this rule limits it."""
        return None

    def forbid_line_up(self, side: Side, groups: Mapping[str, list[Man]], laden: Iterable[Man]) -> None:
        """Raise Illegal to refuse a set-up; `laden` are the men given secondary weapons."""

    def deployed(self, game: Game) -> Procedure | None:
        """After all groups are formed, before the first shuffle."""
        return None

    def shuffled(self, game: Game) -> Procedure | None:
        """Then, before the deal."""
        return None

    def dealt(self, game: Game) -> None:
        """Then, before terrain is placed."""

    def placed(self, game: Game) -> Procedure | None:
        """Last, before the first turn."""
        return None

    # ---- At any time ----

    def figure(self, game: Game, name: str, value: int) -> int:
        """Change a figure for a side that it binds; docs/extending.md lists them."""
        return value

    def lifts(self, game: Game, rule: str) -> bool:
        """Whether a rule is set aside: 5.7, 5.51's need for a red card, or 3.2's setting up in plain sight."""
        return False

    def heard(self, game: Game, event: Event) -> None:
        """A ruling has just been told."""

    def conduct(self, game: Game, step: Procedure) -> Procedure:
        """Stand between a step of the game and the players, to answer some of its questions by rule."""
        return step

    # ---- Whether an order is legal ----

    def veto(self, game: Game, side: Side, order: Order) -> None:
        """Raise Illegal to refuse an order of any kind."""

    def forbid(self, game: Game, side: Side, group: Group, action: "Action") -> None:
        """Raise Illegal to refuse an action."""

    def forbid_terrain(self, game: Game, group: Group) -> None:
        """Raise Illegal if a moving group can take no terrain, whether its own or the enemy's."""

    def blinds(self, game: Game, group: Group, target: Group, ordnance: bool) -> tuple[str, str] | None:
        """The rule and the reason, if a group's ordnance, or else its firepower, cannot reach a target in its sight."""
        return None

    def awaits_hero(self, game: Game, group: Group) -> bool:
        """Whether a Hero would do something for this group, though no man of it needs one (10.45)."""
        return False

    def entrances(self, game: Game) -> str:
        """The letters among which reinforcements pick, if it adds the order EnterAs."""
        return ""

    def owed(self, game: Game, side: Side) -> None:
        """Raise Illegal if the side must do something before it discards or ends its turn."""

    # ---- A turn and its actions ----

    def turn_begins(self, game: Game, side: Side) -> Procedure | None:
        """For a side that it binds, once that has answered any terrain."""
        return None

    def precede(self, game: Game, group: Group, action: "Action") -> bool:
        """Just before an action; False spends the action without it."""
        return True

    def divert(self, game: Game, group: Group, card: int, way: int) -> int | None:
        """Which way a group goes with the Movement card that it is about to lay; None if it is spent in vain."""
        return way

    def moved(self, game: Game, group: Group) -> None:
        """A group has laid a Movement card."""

    def entered(self, game: Game, group: Group) -> None:
        """A group has come to a halt on a terrain card, or onto the table."""

    def follow(self, game: Game, group: Group, action: "Action") -> Procedure | None:
        """Just after an action."""
        return None

    def turn_ends(self, game: Game, side: Side) -> Procedure | None:
        """For each side that it binds, whoever's turn it was."""
        return None

    # ---- An attack ----

    def halves_fire(self, game: Game, target: Group) -> tuple[str, str] | None:
        """Why, and by which rule, each Fire card is halved."""
        return None

    def modify_attack(self, game: Game, attack: "Attack") -> None:
        """Add to an attack's strength."""

    def modify_to_hit(self, game: Game, group: Group, target: Group, to_hit: Tally) -> None:
        """Move a group's ordnance up or down the To Hit ladder."""

    def modify_infiltration(self, game: Game, target: Group, column: Tally) -> None:
        """Shift the column."""

    def calls_off(self, game: Game, attacks: Sequence["Attack"]) -> str:
        """The rule by which fire is called off before Concealed. At a vehicle or gun it may be two attacks."""
        return ""

    def conceals(self, game: Game, group: Group, against: str) -> int | None:
        """What stands in for a Concealed card, if this group's side is not to be asked for one."""
        return None

    def concealment(self, game: Game, group: Group, value: int) -> int:
        """What a Concealed card is worth to this group."""
        return value

    def attacked(self, game: Game, target: Group) -> None:
        """A group is about to suffer an attack of any kind but close combat."""

    def instead(self, game: Game, harm: "Harm") -> Asking[bool] | bool:
        """Whether something else has taken the place of this harm. It may ask."""
        return False

    def befalls(self, game: Game, group: Group, fate: Fate, rule: str) -> tuple[Fate, str]:
        """The fate of a man who is leaving the table, and its rule."""
        return fate, rule

    # ---- The deck ----

    def drawn(self, game: Game, card: Card, by: int, number: bool) -> None:
        """A seat has drawn a card: for its Random Number, or else for a position."""

    def picks(self, game: Game, group: Group, men: Sequence[Man], card: Card, why: str) -> Man | None:
        """The man on whom a position card falls, if not as in 14.6."""
        return None

    def kept_out(self, game: Game) -> Sequence[int]:
        """The discards that miss the shuffle which is about to begin a new deck."""
        return ()

    def deck_ends(self, game: Game) -> None:
        """The next deck has been shuffled. This may be in the middle of an attack."""

    # ---- After each action, in this order; the middle four also between its attacks ----

    def tidy(self, game: Game) -> None:
        """End whatever no longer holds."""

    def prolongs(self, game: Game) -> bool:
        """Whether to skip every test of the end, breaking and time too. It is then for this rule to end the game."""
        return False

    def intervene(self, game: Game) -> None:
        """Before it is asked whether a side has broken."""

    def winner(self, game: Game) -> Win | None:
        """Who has met this rule's victory condition, if two sides still stand."""
        return None

    def postpones(self, game: Game, win: Win) -> bool:
        """Whether play goes on in spite of this one win."""
        return False

    def settled(self, game: Game) -> Procedure | None:
        """Last, if the game is not over."""
        return None

    # ---- Counting points ----

    def closing(self, game: Game) -> None:
        """Play is over, and the points are about to be counted. It may be called twice."""

    def scores(self, game: Game, group: Group, times: Modifier) -> Modifier:
        """How many times a halted group scores for its range chit (16.4), and by which rule."""
        return times

    def reckon(self, game: Game, side: Side, points: Tally) -> None:
        """Add to a side's victory points, or count them afresh."""

    # ---- What a seat is shown ----

    def aim(self, game: Game, seat: int) -> Aim | None:
        """A victory condition and how near a seat is to it. The automatic player reads it too."""
        return None

    def remark(self, game: Game) -> str:
        """How things stand, for every report. All may read it."""
        return ""

    def confide(self, game: Game, seat: int) -> str:
        """The same, for this seat alone."""
        return ""

    def withhold(self, game: Game, seat: int) -> None:
        """Take another's secret out of the copy of the game on which this seat's mail is rehearsed."""


def run(procedure: Procedure | None) -> Asking[None]:
    """Follow a procedure that may have had no question to ask."""
    if procedure is not None:
        yield from procedure
