"""A side's roster (42.4), and the book in which every change to it is written."""

from typing import Annotated, Any, Literal

from referee.campaign.events import ForceNoteEvent, ManChangedEvent, ManJoinsEvent, PointsEvent, RosterEvent
from referee.campaign.terms import COSTS, CampaignTerms
from referee.rules.corrections import Correction
from referee.rules.data.derived import parent_of
from referee.rules.men.values import KIA
from referee.rules.model.events import Event
from referee.rules.model.forces import Role, Soldier
from referee.stored import StoredModel, key

RIFLES = ("bolt-action rifle", "semi-automatic rifle", "carbine")
RANKS = ("PVT", "PFC", "CPL", "JR SGT", "SGT", "SSG")
COMMISSAR = "COMM"
MARINES = (42, 43, 44)  # American cards that came with the war against Japan
FIRST_REMNANT, NAMESAKE = 91, 99  # the blank cards
# From each year on.
STARTING_POINTS = {
    "american": {0: 40}, "british": {0: 30}, "french": {0: 20}, "italian": {0: 20},
    "russian": {0: 20, 1942: 25, 1943: 35}, "german": {0: 30, 1943: 25, 1945: 20}, "japanese": {0: 30, 1943: 20},
}  # fmt: skip
HALF_POINTS = {"german": 3, "russian": 1, "japanese": 1, "italian": 1}  # for a replacement, Short Campaign 4.5


def arm_of(weapon: str) -> str:
    """Men are like-armed if this is the same (42.2)."""
    own = weapon.partition("/")[2]
    return "rifle" if own in RIFLES else own


class RosterLine(StoredModel):
    """One line of a roster."""

    number: Annotated[int, key("number")]
    card: Annotated[Soldier, key("card")]  # as printed
    rank: Annotated[str, key("rank")]
    morale: Annotated[int, key("morale")]
    panic: Annotated[int, key("panic")]
    leads: Annotated[Role, key("leads")] = ""  # the post for which he was sent
    green: Annotated[bool, key("green")] = False  # a replacement with the lower KIA value
    gone: Annotated[Literal["", "killed", "captured"], key("gone")] = ""
    out_for: Annotated[int, key("out_for")] = 0  # battles that his wound will still keep him from
    elan: Annotated[int, key("elan")] = 0
    survivals: Annotated[int, key("survivals")] = 0
    promotions: Annotated[int, key("promotions")] = 0  # slashes
    replaced: Annotated[int, key("replaced")] = 0  # how many men have had this card before him

    @classmethod
    def of(cls, number: int, card: Soldier) -> "RosterLine":
        return cls(number=number, card=card, rank=card.rank, morale=card.morale, panic=card.panic, leads=card.leads)

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def arm(self) -> str:
        return arm_of(self.card.weapon)

    @property
    def fit(self) -> bool:
        return not self.gone and not self.out_for

    @property
    def kia(self) -> int:
        return KIA - self.green - (self.arm == "flamethrower")

    @property
    def remnant(self) -> bool:
        return FIRST_REMNANT <= self.number < NAMESAKE

    def outranks(self, other: "RosterLine") -> bool:
        return COMMISSAR not in (self.rank, other.rank) and RANKS.index(self.rank) > RANKS.index(other.rank)  # 42.46

    def soldier(self, leads: Role = "") -> Soldier:
        """His card as he takes the field (42.3). The rout number keeps its distance from his Panic."""
        rout = max(self.card.rout + self.panic - self.card.panic, 0)
        now = {"rank": self.rank, "morale": self.morale, "panic": self.panic, "rout": rout}
        return self.card.model_copy(update=now | {"leads": "commissar" if self.rank == COMMISSAR else leads})


_KEYS = {name: str(field.alias) for name, field in RosterLine.model_fields.items()}


class Roster(StoredModel):
    nation: Annotated[str, key("nation")]
    men: Annotated[dict[int, RosterLine], key("men")]
    points: Annotated[int, key("points")] = 0
    replacements: Annotated[int, key("replacements")] = 0  # that it has paid for


def fresh_men(terms: CampaignTerms, seat: int) -> dict[int, RosterLine]:
    """Every infantryman of the nation, as printed."""
    nation = terms.nations[seat]
    marines = nation == "american" and terms.marines
    forces = [force for each in terms.scenarios.values() for part in each.sides if (force := part.forces.get(nation))]
    listed = {number for force in forces for number in force.men}
    men: dict[int, RosterLine] = {}
    for number, card in sorted(terms.cards[seat].items()):
        if card.machine or (nation == "american" and number in MARINES and not marines and number not in listed):
            continue
        if marines and card.morale == 1:
            card = card.model_copy(update={"morale": 2, "panic": 3, "rout": 3})  # 46.2
        men[number] = RosterLine.of(number, named_apart(card, men))
    return men


def named_apart(card: Soldier, men: dict[int, RosterLine]) -> Soldier:
    """Ranks change, so they cannot tell two men of one name apart."""
    names = (f"{card.name}{suffix}" for suffix in ("", " II", " III", " IV", " V", " VI", " VII"))
    taken = {man.name for man in men.values()}
    return card.model_copy(update={"name": next(name for name in names if name not in taken)})


def starting_points(nation: str, year: int) -> int:
    return [points for since, points in STARTING_POINTS[parent_of(nation)].items() if since <= year][-1]


class RosterEditor:
    """All that changes one roster goes through here, and becomes an event."""

    def __init__(self, terms: CampaignTerms, seat: int, roster: Roster, events: list[Event], version: int) -> None:
        self.terms, self.seat, self.roster, self.events, self._version = terms, seat, roster, events, version

    def corrected(self, correction: Correction) -> bool:
        return self._version >= correction.version

    def _tell(self, event: RosterEvent) -> None:
        self.events.append(event.to_log())

    def note(self, rule: str, what: str) -> None:
        """Tell how the force is fielded."""
        self._tell(ForceNoteEvent(rule, what=what, seat=self.seat))

    def change(self, man: RosterLine, what: str, rule: str, **values: Any) -> None:
        changes = {_KEYS[name]: [old, new] for name, new in values.items() if (old := getattr(man, name)) != new}
        for name, value in values.items():
            setattr(man, name, value)
        if changes:
            self._tell(
                ManChangedEvent(rule, what=what, seat=self.seat, number=man.number, man=man.name, changes=changes)
            )

    def enrol(self, man: RosterLine, what: str, rule: str) -> None:
        self.roster.men[man.number] = man
        record = man.model_dump(mode="json")
        self._tell(ManJoinsEvent(rule, what=what, seat=self.seat, number=man.number, man=man.name, record=record))

    def score(self, what: str, amount: int, rule: str) -> None:
        self.roster.points += amount
        if amount:
            self._tell(PointsEvent(rule, what=what, seat=self.seat, amount=amount, total=self.roster.points))

    def renew(self, man: RosterLine, what: str, rule: str, **values: Any) -> None:
        """A new man takes this card."""
        fresh = RosterLine.of(man.number, man.card).model_dump(exclude={"number", "card"}, by_alias=False)
        self.change(man, what, rule, **fresh | {"replaced": man.replaced + 1} | values)

    def replacement_cost(self) -> int:
        """Half points are charged as they add up to whole ones, the first half at once."""
        halves = HALF_POINTS.get(self.roster.nation, 2) if COSTS in self.terms.options else 2
        paid = self.roster.replacements
        return (halves * (paid + 1) + 1) // 2 - (halves * paid + 1) // 2

    def replace(self, man: RosterLine, rule: str = "42.41") -> None:
        self.renew(man, "a green replacement", rule, rank="PVT", green=True, leads="")
        charged = "Short Campaign 4.5" if COSTS in self.terms.options else "42.41"
        self.score(f"replacing {man.name}", -self.replacement_cost(), charged)
        self.roster.replacements += 1
