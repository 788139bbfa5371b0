"""What a battle of a campaign hands on to the rosters (42.4), and the green men that it gets from them (42.41).

The last event of such a game is its `debrief`. It is public, and it is all that a campaign knows of the game.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from referee.rules.data import Figures
from referee.rules.model.events import Event
from referee.rules.model.forces import WEAPONS, Machine
from referee.rules.model.hooks import Special
from referee.rules.model.questions import Illegal, Order
from referee.rules.model.state import Game, Man, Side
from referee.rules.sequence.reinforcements import Enter
from referee.rules.sequence.setup import waiting_men
from referee.rules.sequence.victory import broken
from referee.stored import key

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
    awards: Annotated[
        tuple[tuple[int, str, int, str], ...], key("awards")
    ] = ()  # campaign points that a special rule gives a seat


def at_stake(machine: Machine | None, weapon: str) -> int:
    """The campaign points that the loss of a card costs."""
    if not machine:
        return 1
    return (3 if machine.towed else 5) + ((WEAPONS[weapon].boxed or 0) if weapon else 0)  # 42.8


def _stake(man: Man) -> int:
    return at_stake(man.machine, man.weapon.type if man.weapon else "")


def man_key(seat: int, name: str) -> str:
    """Names a man in the notes, as the events do."""
    return f"{seat} {name}"


def _squad(game: Game, side: Side, fled: bool = False) -> Squad:
    """`fled`: its player left the game without withdrawing, so those still standing have routed."""
    notes = game.notes
    standing = [*(man for _, man in side.men()), *(side.muster.men if fled else ())]
    rows = [(man.number, man.name, "routed" if fled else "", not fled and not man.pinned) for man in standing]
    rows += [(n, name, "", not pinned) for seat, n, name, pinned in notes.get("withdrawn", ()) if seat == side.seat]
    rows += [(loss.number, loss.name, "" if loss.fate == "freed" else loss.fate, False) for loss in side.losses]
    seen = {number for number, *_ in rows}  # any other has left the table by a scenario's own rule
    rows += [(n, name, "", True) for seat, n, name in notes.get("entered", ()) if seat == side.seat and n not in seen]
    wounded = notes.get("wounds", ())
    stakes = {man_key(side.seat, man.name): _stake(man) for man in standing if man.machine} | notes.get("machines", {})
    cards = []
    for number, name, fate, unpinned in sorted(rows):
        known = man_key(side.seat, name)
        said = {"wounded": known in wounded, "elan": notes.get("elan", {}).get(known, ()), "cost": stakes.get(known, 0)}
        cards.append(Came.model_validate({"number": number, "name": name, "fate": fate, "unpinned": unpinned, **said}))
    surrendered = side.seat in notes.get("surrendered", ())
    return Squad(cards=tuple(cards), crew=len(side.crew_lost), broken=broken(side), surrendered=surrendered)


@dataclass(frozen=True)
class Debriefing(Special):
    name = "campaign"
    holds = ""
    about = (
        'Losses last: this is a battle of a campaign. To save your men, concede with "A: leave the field", which '
        "takes a red Movement card at chit 0 or lower (42.6). If you resign instead, they have routed."
    )
    news = {"debrief": "@detail The result goes to the campaign rosters [{{ rule }}]"}

    def _note_cards(self, game: Game) -> None:
        """Who has entered play. A wreck keeps no card, so each vehicle and gun is valued while it stands."""
        entered = game.notes.setdefault("entered", [])
        for side in game.sides:
            for _, man in side.men():
                if [side.seat, man.number, man.name] not in entered:
                    entered.append([side.seat, man.number, man.name])
                    if man.wounded:
                        game.notes.setdefault("wounds", []).append(man_key(side.seat, man.name))
                    if man.machine:
                        game.notes.setdefault("machines", {})[man_key(side.seat, man.name)] = _stake(man)

    def heard(self, game: Game, event: Event) -> None:
        notes, facts = game.notes, event.facts
        if event.kind in ("turn", "enters"):
            self._note_cards(game)
        elif event.kind == "wounded":
            notes.setdefault("wounds", []).append(man_key(facts["group"][0], facts["man"]))
        elif event.kind == "second_round":
            squads = [_squad(game, side).model_dump(mode="json", exclude_defaults=True) for side in game.sides]
            notes |= {"first round": squads, "went on": facts["seat"]}
            for name in "entered", "wounds", "elan", "surrendered":
                notes.pop(name, None)
        elif event.kind == "result":
            left = not event.rule and bool(facts["winners"])
            debrief = Debrief(
                winners=notes["won"]["winners"] if "won" in notes else facts["winners"],  # 42.74
                squads=tuple(_squad(game, side, left and side.seat not in facts["winners"]) for side in game.sides),
                first_round=notes.get("first round", ()),
                went_on=notes.get("went on"),
                awards=notes.get("campaign points", ()),
            )
            game.tell("debrief", "42.4", sheet={"format": 1, **debrief.model_dump(mode="json", exclude_defaults=True)})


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

    def prepare(self, game: Game) -> None:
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

    def veto(self, game: Game, side: Side, order: Order) -> None:
        if side.seat == self.seat and isinstance(order, Enter) and (coming := order.party(game, side)):
            staked = sum(card.cost or 1 for card in _squad(game, side).cards) + sum(map(_stake, coming.men))
            if staked > self.points:
                why = f"with them you could lose {staked} campaign points, and you have {self.points}"
                raise Illegal("Historical points", why)
