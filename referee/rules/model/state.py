"""The state of a game: plain data that is stored as it stands, and the few questions that it answers alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from referee.rules.model.cards import CARDS, Card
from referee.rules.model.events import Event, Facts
from referee.rules.model.forces import WEAPONS, Machine, Role, WeaponType, doctrine
from referee.rules.model.terms import Terms
from referee.rules.model.terrain_types import GROUND, OPEN, Ground, Modifier

if TYPE_CHECKING:
    from referee.rules.model.hooks import Special

Shuffler = Callable[[int], Sequence[int]]  # a shuffle's number, from 1, to an order of all 162 cards
Fate = Literal["killed", "routed", "captured", "freed"]
Figure = Literal["morale", "panic", "combat"]
REAR = "PQRS"  # groups that start behind the enemy, opposite A to D
LETTERS = "ZABCDE" + REAR


class Spot(NamedTuple):
    """Names a group."""

    seat: int
    letter: str


class Tally(list[tuple[str, int, str]]):
    """A sum that shows its working: what, how much, and by which rule."""

    def add(self, what: str, amount: int, rule: str) -> None:
        if amount:
            self.append((what, amount, rule))

    def apply(self, what: str, modifier: Modifier) -> None:
        self.add(what, *modifier)

    @property
    def total(self) -> int:
        return sum(amount for _, amount, _ in self)


@dataclass(slots=True, eq=False)
class Weapon:
    id: int
    type: str
    owner: int  # the seat that brought it; in other hands it is a captured weapon (20.741)
    broken: bool = False
    acquired: int | None = None  # a group's id (27.1)

    @property
    def spec(self) -> WeaponType:
        return WEAPONS[self.type]


@dataclass(slots=True)
class Hull:
    """The state of a vehicle or gun."""

    weapons: int = 0  # that it began with
    flame: bool = False  # one of those was a flamethrower
    worth: int = 0  # in victory points
    buttoned: bool = False
    stunned: int = 0  # times
    immobile: bool = False
    bogged: bool = False
    crew_lost: int = 0
    credit: int = 0  # rally points towards the three that it needs (28.42)
    credit_cards: list[int] = field(default_factory=list)
    revealed: bool = False  # it has moved or fired (34.5)
    overran: int | None = None  # a group that it may now drive through (29.5)
    assaults: int = 0  # on it, this turn


@dataclass(slots=True, eq=False)
class Man:
    """A Personality card: a man, a vehicle or a gun. A vehicle's machine gun is its secondary weapon."""

    number: int
    rank: str
    name: str
    morale: int
    panic: int
    rout: int
    leads: Role
    weapon: Weapon | None
    secondary: Weapon | None = None
    serves: int | None = None  # the weapon whose assistant he is (11.11)
    pinned: bool = False
    wounded: bool = False
    wounded_by: int | None = None  # as for a loss
    berserk: bool = False
    infiltrates: int | None = None  # a group's id
    bound_for: str = ""  # while he transfers (17.8)
    left_on: int = 0  # the turn on which he set out
    heroes: list[int] = field(default_factory=list)  # Hero cards played on him this turn
    prisoners: list[tuple[int, int]] = field(default_factory=list)  # seat and number
    machine: Machine | None = None
    hull: Hull | None = None
    turret: Weapon | None = None  # a second gun (51.6)
    green: bool = False  # a replacement in a campaign (42.41)
    burden: str = ""  # the rule by which a load halves his firepower
    changes: list[tuple[Figure, str, int, str]] = field(default_factory=list)  # that rule objects have made

    def change(self, figure: Figure, why: str, amount: int, rule: str) -> None:
        """Raise or lower a figure of his, until it is changed for the same reason by 0."""
        kept = [each for each in self.changes if each[:2] != (figure, why)]
        self.changes = kept + [(figure, why, amount, rule)] * bool(amount)

    def changed(self, figure: Figure) -> Tally:
        return Tally(each[1:] for each in self.changes if each[0] == figure)

    @property
    def afv(self) -> bool:
        return self.machine is not None and not self.machine.towed

    @property
    def gun(self) -> bool:
        return self.machine is not None and self.machine.towed

    @property
    def closed_up(self) -> bool:
        return self.hull is not None and (self.hull.buttoned or self.hull.stunned > 0)  # 28.45

    @property
    def crew_exposed(self) -> bool:
        return not self.pinned and not self.closed_up

    @property
    def crew_at_risk(self) -> bool:
        """Whether unboxed fire can touch a vehicle's crew."""
        return self.crew_exposed or bool(self.pinned and self.machine and self.machine.panics)

    @property
    def rally_needed(self) -> int:
        return 3 * (self.pinned + self.hull.stunned) - self.hull.credit if self.hull else int(self.pinned)  # 34.6

    def weapons(self) -> list[Weapon]:
        return [weapon for weapon in (self.weapon, self.secondary, self.turret) if weapon]

    @property
    def hurt(self) -> bool:
        return self.wounded and not self.heroes  # 33.9


@dataclass(slots=True)
class Laid:
    """A terrain card on the table."""

    card: int
    kind: str
    hidden_by: int | None = None  # the seat that laid it face down
    spent: bool = False  # leaves the game when it leaves the table (24.6)


@dataclass(slots=True)
class Step:
    """A Movement card on the table."""

    card: int
    way: int  # what it did to the range chit


@dataclass(slots=True)
class Smoke:
    card: int
    above: int = 0  # Movement cards played on top of it (13.242)


@dataclass(slots=True)
class Charge:
    """A Banzai attack (45.4)."""

    target: int
    target_chit: int  # the furthest that the target has come, to know a retreat
    fought: bool = False
    countered_on: int = 0  # the last turn on which the target counterattacked
    past_mines: list[tuple[int, int]] = field(default_factory=list)  # a man's number and a Minefield card


@dataclass(slots=True, eq=False)
class Group:
    id: int
    seat: int
    letter: str
    men: list[Man] = field(default_factory=list)  # in position order
    leaving: list[Man] = field(default_factory=list)  # on their way to another group
    chit: int = 0
    terrain: Laid | None = None
    moves: list[Step] = field(default_factory=list)
    smoke: list[Smoke] = field(default_factory=list)
    wire: list[int] = field(default_factory=list)
    offered: Laid | None = None  # discarded on it, and not yet accepted or rejected (7.3)
    entrenched: bool = False
    loose: list[Weapon] = field(default_factory=list)
    flanks: list[int] = field(default_factory=list)
    passed: list[int] = field(default_factory=list)  # enemy groups that it is behind
    encirclers: list[int] = field(default_factory=list)  # the one behind it, then the one in front
    heading: str = ""  # the letter of a lateral transfer (17.7)
    arrived: Literal["", "played", "accepted"] = ""  # it has its terrain, and waits for the group it swaps with
    charge: Charge | None = None
    surrendered: bool = False
    starshell: int = 0  # its own turns of light still to come (38.5)
    sniped: dict[int, int] = field(default_factory=dict)  # a sniper's seat, to the number to beat (14.4)
    fired_on: int = 0  # the last turn on which it fired
    shot_on: int = 0  # the last turn on which it was fired at
    stands_at: str = ""  # a letter that it shares with another group, in place of its own
    # These last for one turn.
    acted: bool = False
    shifted: bool = False  # changed its range chit
    played_movement: bool = False
    held: bool = False  # a transfer to or from it ended
    observed: int | None = None

    @property
    def spot(self) -> Spot:
        return Spot(self.seat, self.letter)

    @property
    def file(self) -> str:
        """The letter from which ranges and flanks are reckoned."""
        return self.stands_at or self.letter

    @property
    def laid(self) -> Laid | None:
        """The terrain card that it stands in."""
        return self.terrain if len(self.moves) < 2 else None  # 5.2

    @property
    def ground(self) -> Ground:
        laid = self.laid
        return GROUND[laid.kind] if laid else OPEN  # 7.4

    @property
    def afv(self) -> Man | None:
        return self.men[0] if len(self.men) == 1 and self.men[0].afv else None  # 28.11

    @property
    def guns(self) -> list[Man]:
        return [man for man in self.men if man.machine and man.machine.towed]

    @property
    def infantry(self) -> list[Man]:
        return [man for man in self.men if not man.machine]

    @property
    def pinned(self) -> list[Man]:
        return [man for man in self.men if man.pinned]

    @property
    def unpinned(self) -> list[Man]:
        return [man for man in self.men if not man.pinned]

    @property
    def led(self) -> bool:
        return any(man.leads and not man.pinned for man in self.men)

    def assistant(self, weapon: Weapon | None) -> Man | None:
        if weapon is None or weapon.spec.bracketed is None:
            return None
        return next((man for man in self.men if man.serves == weapon.id), None)

    def gunner(self, assistant: Man) -> Man | None:
        return next((man for man in self.men if man.weapon and man.weapon.id == assistant.serves), None)


@dataclass(slots=True)
class Loss:
    number: int
    name: str
    fate: Fate
    by: int | None  # the seat that scores for him; None if no enemy did it
    worth: int = 0  # of a vehicle or gun, whatever its fate
    scores: bool = True  # for the enemy


@dataclass(slots=True)
class Waiting:
    """Men who are not yet on the table."""

    men: list[Man]
    gear: list[Weapon]
    after: int = 0  # decks
    either_flank: bool = False  # the Movement card's colour picks E or Z (48.33)


@dataclass(slots=True)
class Declared:
    """A discard that has been named but not yet resolved (4.3)."""

    card: int
    target: Spot | None
    also: tuple[Spot, ...] = ()  # where further snipers aim (48.41)


@dataclass(eq=False)
class Side:
    seat: int
    nation: str
    troops: str
    enemies: tuple[str, ...]
    muster: Waiting
    reserves: list[Waiting] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)  # in letter order
    forming: list[Group] = field(default_factory=list)  # new groups whose men are on the way (17.9)
    hand: list[int] = field(default_factory=list)
    discarding: list[Declared] = field(default_factory=list)
    cower: list[str] = field(default_factory=list)  # kinds of card that the scenario denies it
    snipers: int = 1  # Sniper checks that it can still lose
    shots: int = 1  # attacks with each Sniper card (48.4)
    summons: int = 0  # tries for random reinforcements that it has this turn
    summons_earned: int = 0  # and for its next
    command: list[int] = field(default_factory=list)  # the SL, then those who would take over
    leader_lost: bool = False  # since its last turn ended (15.2)
    strength: int = 0  # cards that have entered play
    grit: int = 0  # further losses that it bears before it breaks
    losses: list[Loss] = field(default_factory=list)
    crew_lost: list[int | None] = field(default_factory=list)  # of vehicles and guns, by whom
    wounds_checked: int = 1  # the last deck for which its wounded have drawn (33.7)
    defiant: bool = False  # will surrender no more (50.41)
    passed: bool = False
    last_turn: int = 0
    resigned: bool = False
    out: bool = False
    # These last for one turn.
    actions: int = 0
    free_actions: int = 0  # of those, the ones that leave its discards alone
    digs: int = 0
    spent: str = ""  # the rule by which it may do nothing more
    letters_at_start: str = ""
    highest_at_start: int = 0

    def __post_init__(self) -> None:
        self.doctrine = doctrine(self.nation, self.troops, self.enemies)

    def group(self, letter: str) -> Group | None:
        for group in self.groups:
            if group.letter == letter:
                return group
        return None

    def men(self) -> Iterator[tuple[Group, Man]]:
        for group in self.groups:
            for man in (*group.men, *group.leaving):
                yield group, man


@dataclass(slots=True)
class Deck:
    pile: list[int] = field(default_factory=list)  # the top card is last
    discard: list[int] = field(default_factory=lambda: list(CARDS))
    removed: list[int] = field(default_factory=list)
    aside: list[int] = field(default_factory=list)  # face up, while a player says which group gets which
    to_remove: dict[str, int] = field(default_factory=dict)  # by kind, or by kind and figure (16.1)
    shuffles: int = 0
    drawn: int = 0  # since the last shuffle
    number: int = 1  # which deck this is (16.2)
    removed_as: dict[str, str] = field(default_factory=dict)  # a kind of card that counts as another's removal


@dataclass(slots=True)
class Result:
    winners: list[int]  # none for a draw, or when all lose
    why: str
    rule: str
    points: list[int]


@dataclass(eq=False)
class Game:
    terms: Terms
    sides: list[Side]
    order: list[int]  # the seats, as they play
    active: int
    deck: Deck = field(default_factory=Deck)
    phase: Literal["design", "deploy", "place", "open", "respond", "act"] = "deploy"
    turn: int = 0
    last_id: int = 0
    breeze: bool = False  # one was drawn this turn (13.2)
    stopped: tuple[str, str] | None = None  # why, and by which rule, the game ends after the attack in hand
    result: Result | None = None
    notes: dict[str, Any] = field(default_factory=dict)  # a scenario's rule objects keep their state here
    lapsed: list[str] = field(default_factory=list)  # conditions that have ended

    def __post_init__(self) -> None:
        # Not stored: the table supplies these.
        self.events: list[Event] = []
        self.in_use: list[int] = []  # played or drawn in the action in hand
        self.specials: list[Special] = []
        self.shuffler: Shuffler

    @property
    def setting_up(self) -> bool:
        return self.phase in ("design", "deploy", "place")

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(each for each in self.terms.conditions if each not in self.lapsed)

    def lapse(self, condition: str) -> None:
        self.lapsed.append(condition)
        self.specials = [special for special in self.specials if special.name != condition]

    def next_seat(self) -> int:
        at = self.order.index(self.active)
        return next(seat for seat in self.order[at + 1 :] + self.order[: at + 1] if not self.sides[seat].out)

    def lifted(self, rule: str) -> bool:
        return any(special.lifts(self, rule) for special in self.specials)

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def groups(self) -> list[Group]:
        return [group for side in self.sides for group in side.groups]

    def enemies(self, seat: int) -> list[Group]:
        return [group for side in self.sides if side.seat != seat for group in side.groups]

    def rivals(self, seat: int) -> list[Side]:
        return [side for side in self.sides if side.seat != seat and not side.out]

    def find(self, group_id: int | None) -> Group | None:
        for side in self.sides:
            for group in side.groups:
                if group.id == group_id:
                    return group
        return None

    def incoming(self, group: Group) -> list[Man]:
        others = self.sides[group.seat].groups
        return [man for other in others for man in other.leaving if man.bound_for == group.letter]

    def exposed(self, group: Group) -> list[Man]:
        """Whom an attack on a group can hit: men in transit first (17.8)."""
        return [*self.incoming(group), *group.leaving, *group.men]

    def home(self, group: Group, man: Man) -> Group:
        """The group that a man belongs to, when he is exposed with this one."""
        if not man.bound_for:
            return group
        return next(other for other in self.sides[group.seat].groups if man in other.leaving)

    def figure(self, name: str, value: int, seat: int) -> int:
        """A figure of the rules, after the rule objects have had their say."""
        for special in self.specials:
            if special.binds(seat):
                value = special.figure(self, name, value)
        return value

    def tell(self, kind: str, rule: str, **facts: Any) -> None:
        self.events.append(event := Event(kind, rule, plain(facts)))
        for special in self.specials:
            special.heard(self, event)


def plain(facts: dict[str, Any]) -> Facts:
    """Facts as JSON: a group by seat and letter, a man by name, a drawn card by number and colour."""
    for name, value in facts.items():
        if isinstance(value, Group):
            facts[name] = [value.seat, value.letter]
        elif isinstance(value, Man):
            facts[name] = value.name
        elif isinstance(value, Tally):
            facts[name] = [list(term) for term in value]
        elif isinstance(value, Weapon):
            facts[name] = value.spec.name
        elif type(value) is Card:
            facts[name] = {"card": value.number, "rnc": value.rnc, "red": value.red}
    return facts
