"""What a battle of a campaign hands on to the rosters (42.4), and the green men that it gets from them (42.41).

The last event of such a game is its `debrief`. It is public, and it is all that a campaign knows of the game.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from referee.rules.combat.events import WoundedEvent
from referee.rules.data import Figures
from referee.rules.model.event_types import TypedEvent
from referee.rules.model.forces import Machine
from referee.rules.model.game_data import GameData
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import Special, at, check_order, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Game, Man, Side
from referee.rules.sequence.events import EntersEvent, ResultEvent, TurnEvent
from referee.rules.sequence.reinforcements import Enter
from referee.rules.sequence.setup import waiting_men
from referee.rules.sequence.victory import broken
from referee.rules.variants.campaign.events import DebriefEvent
from referee.rules.variants.common.events import SecondRoundEvent
from referee.rules.variants.equipment.events import TreatedEvent
from referee.stored import StoredData, key

Term = tuple[str, int, str]  # what, how much, and by which rule


class Came(Figures):
    """How one card came out of a battle."""

    number: Annotated[int, key("number")]
    name: Annotated[str, key("name")]
    fate: Annotated[Literal["", "killed", "routed", "captured"], key("fate")] = ""
    wounded: Annotated[bool, key("wounded")] = False
    unpinned: Annotated[bool, key("unpinned")] = False  # at the end, on the table or safely withdrawn
    elan: Annotated[tuple[Term, ...], key("elan")] = ()  # for what he did
    cost: Annotated[int, key("cost")] = 0  # of a vehicle or gun, should it be lost; 0 for a man


class Squad(Figures):
    cards: Annotated[tuple[Came, ...], key("cards")] = ()  # all that entered play
    crew: Annotated[int, key("crew")] = 0  # killed in vehicles and guns
    broken: Annotated[bool, key("broken")] = False
    surrendered: Annotated[bool, key("surrendered")] = False


class Debrief(Figures):
    format: Annotated[Literal[1], key("format")] = 1
    winners: Annotated[tuple[int, ...], key("winners")]
    squads: Annotated[tuple[Squad, ...], key("squads")]
    first_round: Annotated[tuple[Squad, ...], key("first_round")] = ()  # of a game in two rounds
    went_on: Annotated[int | None, key("went_on")] = None  # the seat whose men fought in both
    # campaign points that a special rule gives a seat
    awards: Annotated[tuple[tuple[int, str, int, str], ...], key("awards")] = ()


@dataclass(slots=True)
class BattleWon(StoredData):
    winners: Annotated[list[int], key("winners")]
    why: Annotated[str, key("why")]
    rule: Annotated[str, key("rule")]


@dataclass(slots=True)
class BattleRecord(RuleState):
    """What the debrief will need. A man is named by `man_key`."""

    # Seat, number and name.
    entered: Annotated[list[tuple[int, int, str]], key("entered")] = field(default_factory=list)
    wounded: Annotated[list[str], key("wounds")] = field(default_factory=list)
    stakes: Annotated[dict[str, int], key("machines")] = field(default_factory=dict)  # of each vehicle and gun
    elan: Annotated[dict[str, list[Term]], key("elan")] = field(default_factory=dict)
    surrendered: Annotated[list[int], key("surrendered")] = field(default_factory=list)  # seats
    # Seat, number, name, and whether he was pinned.
    withdrawn: Annotated[list[tuple[int, int, str, bool]], key("withdrawn")] = field(default_factory=list)
    first_round: Annotated[tuple[Squad, ...], key("first round")] = ()
    went_on: Annotated[int | None, key("went on")] = None
    won: Annotated[BattleWon | None, key("won")] = None  # the result that stands while the winner pursues
    # As in Debrief.
    awards: Annotated[list[tuple[int, str, int, str]], key("campaign points")] = field(default_factory=list)


def at_stake(data: GameData, machine: Machine | None, weapon: str) -> int:
    """The campaign points that the loss of a card costs."""
    if not machine:
        return 1
    return (3 if machine.towed else 5) + ((data.weapons[weapon].boxed or 0) if weapon else 0)  # 42.8


def _stake(game: Game, man: Man) -> int:
    return at_stake(game.data, man.machine, man.weapon.type if man.weapon else "")


def man_key(seat: int, name: str) -> str:
    """Names a man in the notes, as the events do."""
    return f"{seat} {name}"


def _squad(game: Game, side: Side, fled: bool = False) -> Squad:
    """`fled`: its player left the game without withdrawing, so those still standing have routed."""
    record = game.notes.of(BattleRecord)
    standing = [*(man for _, man in side.men()), *(side.muster.men if fled else ())]
    rows = [(man.number, man.name, "routed" if fled else "", not fled and not man.pinned) for man in standing]
    rows += [(n, name, "", not pinned) for seat, n, name, pinned in record.withdrawn if seat == side.seat]
    rows += [(loss.number, loss.name, "" if loss.fate == "freed" else loss.fate, False) for loss in side.losses]
    seen = {number for number, *_ in rows}  # any other has left the table by a scenario's own rule
    rows += [(n, name, "", True) for seat, n, name in record.entered if seat == side.seat and n not in seen]
    stakes = {man_key(side.seat, man.name): _stake(game, man) for man in standing if man.machine} | record.stakes
    cards = []
    for number, name, fate, unpinned in sorted(rows):
        known = man_key(side.seat, name)
        said = {"wounded": known in record.wounded, "elan": record.elan.get(known, ()), "cost": stakes.get(known, 0)}
        cards.append(Came.model_validate({"number": number, "name": name, "fate": fate, "unpinned": unpinned, **said}))
    surrendered = side.seat in record.surrendered
    return Squad(cards=tuple(cards), crew=len(side.crew_lost), broken=broken(side), surrendered=surrendered)


@dataclass(frozen=True)
class Debriefing(Special):
    name = "campaign"
    holds = ""
    states = (BattleRecord,)
    about = (
        "{% if it.rosters %}"
        'Losses last: this is a battle of a campaign. To save your men, concede with "A: leave the field", which '
        "takes a red Movement card at chit 0 or lower (42.6). If you resign instead, they have routed."
        "{% else %}This is a battle of a campaign. Only its result is carried on.{% endif %}"
    )
    news = {DebriefEvent: "@detail The result goes to the campaign [{{ rule }}]"}
    rosters: bool = True

    def _note_cards(self, game: Game) -> None:
        """Who has entered play. A wreck keeps no card, so each vehicle and gun is valued while it stands."""
        record = game.notes.of(BattleRecord)
        for side in game.sides:
            for _, man in side.men():
                if (side.seat, man.number, man.name) not in record.entered:
                    record.entered.append((side.seat, man.number, man.name))
                    if man.wounded:
                        record.wounded.append(man_key(side.seat, man.name))
                    if man.machine:
                        record.stakes[man_key(side.seat, man.name)] = _stake(game, man)

    @on(TurnEvent, EntersEvent)
    def note_entries(self, game: Game, event: TypedEvent) -> None:
        self._note_cards(game)

    @on(TreatedEvent)
    def note_treatment(self, game: Game, event: TreatedEvent) -> None:
        record, known = game.notes.of(BattleRecord), man_key(event.group.seat, event.man)
        if event.outcome in ("saved", "healed"):
            record.wounded = [each for each in record.wounded if each != known] + [known] * (event.outcome == "saved")

    @on(WoundedEvent)
    def note_wound(self, game: Game, event: WoundedEvent) -> None:
        game.notes.of(BattleRecord).wounded.append(man_key(event.group.seat, event.man))

    @on(SecondRoundEvent)
    def close_first_round(self, game: Game, event: SecondRoundEvent) -> None:
        record = game.notes.of(BattleRecord)
        record.first_round, record.went_on = tuple(_squad(game, side) for side in game.sides), event.seat
        record.entered, record.wounded, record.elan, record.surrendered = [], [], {}, []

    @on(ResultEvent)
    def tell_debrief(self, game: Game, event: ResultEvent) -> None:
        record, left = game.notes.of(BattleRecord), not event.rule and bool(event.winners)
        debrief = Debrief(
            winners=tuple(record.won.winners if record.won else event.winners),  # 42.74
            squads=tuple(_squad(game, side, left and side.seat not in event.winners) for side in game.sides),
            first_round=record.first_round,
            went_on=record.went_on,
            awards=tuple(record.awards),
        )
        game.tell(DebriefEvent("42.4", sheet={"format": 1, **debrief.model_dump(mode="json", exclude_defaults=True)}))


@dataclass(frozen=True)
class FromTheRoster(Special):
    """Its seat's men are as a roster has them. `green` are the card numbers of those who are easier to kill."""

    name = "roster"
    holds = ""
    about = (
        "has its men as they stand on its roster."
        "{% if it.green %} Green, with a KIA value one lower (42.41): card {{ it.green|join(', card ') }}.{% endif %}"
    )
    set_up_words = (
        "{% if it.green %}{{ whom.title() }} green men, with a KIA value one lower: "
        "card {{ it.green|join(', card ') }} [42.41].{% endif %}"
    )
    green: list[int]

    @at(Stage.BEFORE_SET_UP)
    def copy_roster(self, game: Game) -> None:
        side = self.side(game)
        for man in waiting_men(side):
            man.green = man.number in self.green  # 42.41
            card = game.terms.armies[side.seat].men[man.number]
            if "marines" in side.doctrine.specials:  # his card has 46.2 and 46.5 already, whoever leads
                man.morale, man.panic, man.rout = card.morale, card.panic, card.rout
                if man.weapon and not man.machine:
                    man.weapon.type = card.weapon


@dataclass(frozen=True)
class WithinMeans(Special):
    """Its seat brings on nobody whose loss it could not pay for."""

    name = "within means"
    holds = ""
    about = (
        "may bring on reinforcements only while its whole force is worth no more than {{ it.points }} campaign points."
    )
    points: int

    @check_order(Enter)
    def check_points(self, game: Game, side: Side, order: Enter) -> None:
        if side.seat == self.seat and (coming := order.party(game, side)):
            staked = sum(card.cost or 1 for card in _squad(game, side).cards) + sum(
                _stake(game, man) for man in coming.men
            )
            if staked > self.points:
                why = f"with them you could lose {staked} campaign points, and you have {self.points}"
                raise Illegal("Historical points", why)
