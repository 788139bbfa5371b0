"""The state of a game: plain data that is stored as it stands, and the few questions that it answers alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple, TypeVar

from referee.rules.corrections import FIRST_VERSION, Correction
from referee.rules.model.dispatch import Hooked, Specials
from referee.rules.model.doctrine import Doctrine, doctrine
from referee.rules.model.event_types import TypedEvent
from referee.rules.model.events import Event
from referee.rules.model.forces import Machine, Role, WeaponType
from referee.rules.model.game_data import FIRST
from referee.rules.model.hook_kinds import Happening, Pending, Proposal, Stage, Value
from referee.rules.model.notes import Notes
from referee.rules.model.outcomes import Loss, Result
from referee.rules.model.piles import Deck
from referee.rules.model.tally import Tally
from referee.rules.model.terms import Terms
from referee.rules.model.terrain_types import GROUND, OPEN, Ground
from referee.stored import StoredData, key

Shuffler = Callable[[int], Sequence[int]]  # a shuffle's number, from 1, to an order of all 162 cards
Figure = Literal["morale", "panic", "combat"]
P = TypeVar("P", bound=Pending)
REAR = "PQRS"  # groups that start behind the enemy, opposite A to D
LETTERS = "ZABCDE" + REAR
_FIRST_WEAPONS = FIRST.weapons


class Spot(NamedTuple):
    """Names a group."""

    seat: int
    letter: str


@dataclass(slots=True, eq=False)
class Weapon(StoredData):
    id: Annotated[int, key("id")]
    type: Annotated[str, key("type")]
    owner: Annotated[int, key("owner")]  # the seat that brought it; in other hands it is a captured weapon (20.741)
    broken: Annotated[bool, key("broken")] = False
    acquired: Annotated[int | None, key("acquired")] = None  # a group's id (27.1)
    changed_hands: Annotated[bool, key("changed_hands")] = False  # so it is not printed on its bearer's card (20.74)
    corrected: Annotated[WeaponType | None, key("corrected")] = None  # its figures, if not the first release's

    @property
    def spec(self) -> WeaponType:
        return self.corrected or _FIRST_WEAPONS[self.type]


@dataclass(slots=True)
class Hull(StoredData):
    """The state of a vehicle or gun."""

    weapons: Annotated[int, key("weapons")] = 0  # that it began with
    flame: Annotated[bool, key("flame")] = False  # one of those was a flamethrower
    worth: Annotated[int, key("worth")] = 0  # in victory points
    buttoned: Annotated[bool, key("buttoned")] = False
    stunned: Annotated[int, key("stunned")] = 0  # times
    immobile: Annotated[bool, key("immobile")] = False
    bogged: Annotated[bool, key("bogged")] = False
    crew_lost: Annotated[int, key("crew_lost")] = 0
    credit: Annotated[int, key("credit")] = 0  # rally points towards the three that it needs (28.42)
    credit_cards: Annotated[list[int], key("credit_cards")] = field(default_factory=list)
    revealed: Annotated[bool, key("revealed")] = False  # it has moved or fired (34.5)
    overran: Annotated[int | None, key("overran")] = None  # a group that it may now drive through (29.5)
    assaults: Annotated[int, key("assaults")] = 0  # on it, this turn


@dataclass(slots=True, eq=False)
class Man(StoredData):
    """A Personality card: a man, a vehicle or a gun. A vehicle's machine gun is its secondary weapon."""

    number: Annotated[int, key("number")]
    rank: Annotated[str, key("rank")]
    name: Annotated[str, key("name")]
    morale: Annotated[int, key("morale")]
    panic: Annotated[int, key("panic")]
    rout: Annotated[int, key("rout")]
    leads: Annotated[Role, key("leads")]
    weapon: Annotated[Weapon | None, key("weapon")]
    secondary: Annotated[Weapon | None, key("secondary")] = None
    serves: Annotated[int | None, key("serves")] = None  # the weapon whose assistant he is (11.11)
    pinned: Annotated[bool, key("pinned")] = False
    wounded: Annotated[bool, key("wounded")] = False
    wounded_by: Annotated[int | None, key("wounded_by")] = None  # as for a loss
    berserk: Annotated[bool, key("berserk")] = False
    infiltrates: Annotated[int | None, key("infiltrates")] = None  # a group's id
    bound_for: Annotated[str, key("bound_for")] = ""  # while he transfers (17.8)
    left_on: Annotated[int, key("left_on")] = 0  # the turn on which he set out
    heroes: Annotated[list[int], key("heroes")] = field(default_factory=list)  # Hero cards played on him this turn
    prisoners: Annotated[list[tuple[int, int]], key("prisoners")] = field(default_factory=list)  # seat and number
    was_guard: Annotated[bool, key("was_guard")] = False  # and stays halved (32.21)
    machine: Annotated[Machine | None, key("machine")] = None
    hull: Annotated[Hull | None, key("hull")] = None
    turret: Annotated[Weapon | None, key("turret")] = None  # a second gun (51.6)
    green: Annotated[bool, key("green")] = False  # a replacement in a campaign (42.41)
    burden: Annotated[str, key("burden")] = ""  # the rule by which a load halves his firepower
    hit_points: Annotated[int | None, key("hit_points")] = None  # of a monster, in place of Morale, Panic and KIA
    # What rule objects have changed: the figure, why, by how much and by which rule.
    changes: Annotated[list[tuple[Figure, str, int, str]], key("changes")] = field(default_factory=list)

    def change(self, figure: Figure, why: str, amount: int, rule: str) -> None:
        """Raise or lower a figure of his, until the same rule changes it by 0. `why` is only a label."""
        kept = [each for each in self.changes if (each[0], each[3]) != (figure, rule)]
        self.changes = kept + [(figure, why, amount, rule)] * bool(amount)

    def changed(self, figure: Figure) -> Tally:
        return Tally(each[1:] for each in self.changes if each[0] == figure) if self.changes else Tally()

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
        return [*filter(None, (self.weapon, self.secondary, self.turret))]

    @property
    def hurt(self) -> bool:
        return self.wounded and not self.heroes  # 33.9


@dataclass(slots=True)
class Laid(StoredData):
    """A terrain card on the table."""

    card: Annotated[int, key("card")]
    kind: Annotated[str, key("kind")]
    hidden_by: Annotated[int | None, key("hidden_by")] = None  # the seat that laid it face down
    spent: Annotated[bool, key("spent")] = False  # leaves the game when it leaves the table (24.6)


@dataclass(slots=True)
class Step(StoredData):
    """A Movement card on the table."""

    card: Annotated[int, key("card")]
    way: Annotated[int, key("way")]  # what it did to the range chit


@dataclass(slots=True)
class Smoke(StoredData):
    card: Annotated[int, key("card")]
    above: Annotated[int, key("above")] = 0  # Movement cards played on top of it (13.242)


@dataclass(slots=True)
class Charge(StoredData):
    """A Banzai attack (45.4). Each of `past_mines` is a man's number, and a Minefield card that he has crossed."""

    target: Annotated[int, key("target")]
    target_chit: Annotated[int, key("target_chit")]  # the furthest that the target has come, to know a retreat
    fought: Annotated[bool, key("fought")] = False
    countered_on: Annotated[int, key("countered_on")] = 0  # the last turn on which the target counterattacked
    past_mines: Annotated[list[tuple[int, int]], key("past_mines")] = field(default_factory=list)
    steady: Annotated[bool, key("steady")] = False  # its men can be pinned, and the group moves on without them

    @property
    def name(self) -> str:
        return "Charge" if self.steady else "Banzai"


@dataclass(slots=True, eq=False)
class Group(StoredData):
    id: Annotated[int, key("id")]
    seat: Annotated[int, key("seat")]
    letter: Annotated[str, key("letter")]
    men: Annotated[list[Man], key("men")] = field(default_factory=list)  # in position order
    leaving: Annotated[list[Man], key("leaving")] = field(default_factory=list)  # on their way to another group
    chit: Annotated[int, key("chit")] = 0
    terrain: Annotated[Laid | None, key("terrain")] = None
    moves: Annotated[list[Step], key("moves")] = field(default_factory=list)
    smoke: Annotated[list[Smoke], key("smoke")] = field(default_factory=list)
    wire: Annotated[list[int], key("wire")] = field(default_factory=list)
    offered: Annotated[Laid | None, key("offered")] = None  # discarded on it, and not yet accepted or rejected (7.3)
    entrenched: Annotated[bool, key("entrenched")] = False
    loose: Annotated[list[Weapon], key("loose")] = field(default_factory=list)
    flanks: Annotated[list[int], key("flanks")] = field(default_factory=list)
    passed: Annotated[list[int], key("passed")] = field(default_factory=list)  # enemy groups that it is behind
    # The group behind it, then the one in front.
    encirclers: Annotated[list[int], key("encirclers")] = field(default_factory=list)
    heading: Annotated[str, key("heading")] = ""  # the letter of a lateral transfer (17.7)
    # Set when it has its terrain, and waits for the group that it swaps with.
    arrived: Annotated[Literal["", "played", "accepted"], key("arrived")] = ""
    charge: Annotated[Charge | None, key("charge")] = None
    surrendered: Annotated[bool, key("surrendered")] = False
    starshell: Annotated[int, key("starshell")] = 0  # its own turns of light still to come (38.5)
    starshell_at: Annotated[tuple[str, int] | None, key("starshell_at")] = None  # the letter and chit where it hangs
    # By a sniper's seat, the number to beat (14.4).
    sniped: Annotated[dict[int, int], key("sniped")] = field(default_factory=dict)
    fired_on: Annotated[int, key("fired_on")] = 0  # the last turn on which it fired
    shot_on: Annotated[int, key("shot_on")] = 0  # the last turn on which it was fired at
    stands_at: Annotated[str, key("stands_at")] = ""  # a letter that it shares with another group, in place of its own
    hidden: Annotated[Literal["", "men", "place"], key("hidden")] = ""  # its men, or also where it truly is
    # These last for one turn.
    acted: Annotated[bool, key("acted")] = False
    shifted: Annotated[bool, key("shifted")] = False  # changed its range chit
    played_movement: Annotated[bool, key("played_movement")] = False
    held: Annotated[bool, key("held")] = False  # a transfer to or from it ended
    observed: Annotated[int | None, key("observed")] = None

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
        men = self.men
        return men[0] if men and men[0].machine and men[0].afv else None  # it stands first, if men may join it (28.11)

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
        for man in self.men:
            if man.serves == weapon.id:
                return man
        return None

    def gunner(self, assistant: Man) -> Man | None:
        return next((man for man in self.men if man.weapon and man.weapon.id == assistant.serves), None)


@dataclass(slots=True)
class Waiting(StoredData):
    """Men who are not yet on the table."""

    men: Annotated[list[Man], key("men")]
    gear: Annotated[list[Weapon], key("gear")]
    after: Annotated[int, key("after")] = 0  # decks
    either_flank: Annotated[bool, key("either_flank")] = False  # the Movement card's colour picks E or Z (48.33)


@dataclass(slots=True)
class Declared(StoredData):
    """A discard that has been named but not yet resolved (4.3)."""

    card: Annotated[int, key("card")]
    target: Annotated[Spot | None, key("target")]
    also: Annotated[tuple[Spot, ...], key("also")] = ()  # where further snipers aim (48.41)


@dataclass(eq=False)
class Side(StoredData):
    seat: Annotated[int, key("seat")]
    nation: Annotated[str, key("nation")]
    troops: Annotated[str, key("troops")]
    enemies: Annotated[tuple[str, ...], key("enemies")]
    muster: Annotated[Waiting, key("muster")]
    reserves: Annotated[list[Waiting], key("reserves")] = field(default_factory=list)
    groups: Annotated[list[Group], key("groups")] = field(default_factory=list)  # in letter order
    # new groups whose men are on the way (17.9)
    forming: Annotated[list[Group], key("forming")] = field(default_factory=list)
    hand: Annotated[list[int], key("hand")] = field(default_factory=list)
    discarding: Annotated[list[Declared], key("discarding")] = field(default_factory=list)
    cower: Annotated[list[str], key("cower")] = field(default_factory=list)  # kinds of card that the scenario denies it
    cower_cards: Annotated[tuple[int, ...], key("cower_cards")] = ()  # and single cards, by number
    snipers: Annotated[int, key("snipers")] = 1  # Sniper checks that it can still lose
    shots: Annotated[int, key("shots")] = 1  # attacks with each Sniper card (48.4)
    summons: Annotated[int, key("summons")] = 0  # tries for random reinforcements that it has this turn
    summons_earned: Annotated[int, key("summons_earned")] = 0  # and for its next
    # the SL, then those who would take over
    command: Annotated[list[int], key("command")] = field(default_factory=list)
    leader_lost: Annotated[bool, key("leader_lost")] = False  # since its last turn ended (15.2)
    strength: Annotated[int, key("strength")] = 0  # cards that have entered play
    grit: Annotated[int, key("grit")] = 0  # further losses that it bears before it breaks
    losses: Annotated[list[Loss], key("losses")] = field(default_factory=list)
    crew_lost: Annotated[list[int | None], key("crew_lost")] = field(default_factory=list)  # of machines, by whom
    wounds_checked: Annotated[int, key("wounds_checked")] = 1  # the last deck for which its wounded have drawn (33.7)
    defiant: Annotated[bool, key("defiant")] = False  # will surrender no more (50.41)
    passed: Annotated[bool, key("passed")] = False
    last_turn: Annotated[int, key("last_turn")] = 0
    resigned: Annotated[bool, key("resigned")] = False
    out: Annotated[bool, key("out")] = False
    allies: Annotated[tuple[int, ...], key("allies")] = ()  # the seats that win and lose with it
    # These last for one turn.
    actions: Annotated[int, key("actions")] = 0
    free_actions: Annotated[int, key("free_actions")] = 0  # of those, the ones that leave its discards alone
    digs: Annotated[int, key("digs")] = 0
    spent: Annotated[str, key("spent")] = ""  # the rule by which it may do nothing more
    letters_at_start: Annotated[str, key("letters_at_start")] = ""
    highest_at_start: Annotated[int, key("highest_at_start")] = 0

    def __post_init__(self) -> None:
        self.doctrine: Doctrine  # not stored: the game supplies it

    @property
    def team(self) -> tuple[int, ...]:
        return self.seat, *self.allies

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
class Number:
    """A Value, as a rule object gets it to change."""

    value: int
    group: Group | None  # for a value that is about one group


@dataclass(eq=False)
class Game(StoredData):
    terms: Annotated[Terms, key("terms")]
    sides: Annotated[list[Side], key("sides")]
    order: Annotated[list[int], key("order")]  # the seats, as they play
    active: Annotated[int, key("active")]
    deck: Annotated[Deck, key("deck")] = field(default_factory=Deck)
    phase: Annotated[Literal["design", "deploy", "place", "open", "respond", "act"], key("phase")] = "deploy"
    turn: Annotated[int, key("turn")] = 0
    last_id: Annotated[int, key("last_id")] = 0
    breeze: Annotated[bool, key("breeze")] = False  # one was drawn this turn (13.2)
    # Why, and by which rule, the game ends after the attack in hand.
    stopped: Annotated[tuple[str, str] | None, key("stopped")] = None
    result: Annotated[Result | None, key("result")] = None
    notes: Annotated[Notes, key("notes")] = field(default_factory=Notes)  # the state of its rule objects
    lapsed: Annotated[list[str], key("lapsed")] = field(default_factory=list)  # conditions that have ended
    version: Annotated[int, key("version")] = FIRST_VERSION  # of the rules
    undone: Annotated[int, key("undone")] = 0  # turns that were taken back

    def __post_init__(self) -> None:
        self.data = self.terms.data
        self.cards = self.data.cards
        for side in self.sides:
            self.give_doctrine(side)
        # Not stored: the table supplies these.
        self.events: list[Event] = []
        self.in_use: list[int] = []  # played or drawn in the action in hand
        self.specials = Specials()
        self.shuffler: Shuffler

    @property
    def turn_number(self) -> int:
        """As the log and the players count it: a turn that was taken back keeps its number."""
        return self.turn + self.undone

    @property
    def setting_up(self) -> bool:
        return self.phase in ("design", "deploy", "place")

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(each for each in self.terms.conditions if each not in self.lapsed)

    def corrected(self, correction: Correction) -> bool:
        return self.version >= correction.version

    def lapse(self, condition: str) -> None:
        self.lapsed.append(condition)
        self.specials = Specials(each for each in self.specials.of(Hooked) if each.name != condition)

    def next_seat(self) -> int:
        at = self.order.index(self.active)
        return next(seat for seat in self.order[at + 1 :] + self.order[: at + 1] if not self.sides[seat].out)

    def give_doctrine(self, side: Side) -> None:
        side.doctrine = doctrine(self.terms.figures, side.nation, side.troops, side.enemies)

    def new_weapon(self, kind: str, owner: int) -> Weapon:
        return Weapon(self.new_id(), kind, owner, corrected=self.data.corrected_weapons.get(kind))

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def groups(self) -> list[Group]:
        groups: list[Group] = []
        for side in self.sides:
            groups += side.groups
        return groups

    def enemies(self, seat: int) -> list[Group]:
        groups: list[Group] = []
        for side in self.sides:
            if side.seat != seat and seat not in side.allies:
                groups += side.groups
        return groups

    def rivals(self, seat: int) -> list[Side]:
        sides = []
        for side in self.sides:
            if side.seat != seat and seat not in side.allies and not side.out:
                sides.append(side)
        return sides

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

    def value(self, name: Value, usual: int, seat: int | None, group: Group | None = None) -> int:
        """A number of the rules, as the rule objects have changed it for a seat or, with None, for all."""
        handlers = self.specials.handlers[name] if seat is None else self.specials.seat_handlers[name, seat]
        if not handlers:
            return usual
        number = Number(usual, group)
        for handler in handlers:
            handler(self, number)
        return number.value

    def modify(self, pending: P) -> P:
        """Let the rule objects change it."""
        for handler in self.specials.handlers[type(pending)]:
            handler(self, pending)
            if pending.decided:
                break
        return pending

    def announce(self, what: Happening | Proposal) -> None:
        """Pass it to the rule objects. They refuse a proposal by raising Illegal."""
        for handler in self.specials.handlers[type(what)]:
            handler(self, what)

    def reach(self, stage: Stage) -> None:
        """Call the rule objects at a stage at which no question is asked."""
        for handler in self.specials.handlers[stage]:
            handler(self)

    def tell(self, event: TypedEvent) -> None:
        """Log a ruling, and let the rule objects hear it."""
        self.events.append(event.to_log())
        for handler in self.specials.handlers[type(event)]:
            handler(self, event)

    def record(self, event: TypedEvent, seat: int | None = None) -> None:
        """Log an event that no rule object hears. `seat` may see its private facts."""
        self.events.append(event.to_log(seat))
