"""The troops of the Spanish Civil War, from Christopher Salander's "No Pasaron!"."""

from dataclasses import dataclass, field
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.combat.events import LostEvent
from referee.rules.data.derived import parent_of
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import CardDrawn, TurnBegins
from referee.rules.model.hooks import Special, at, check_action, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Asking, Illegal, Procedure, choose
from referee.rules.model.state import LETTERS, Game, Group, Man, Number, Side
from referee.rules.movement.man_transfer import Transfer
from referee.rules.sequence.action import Action
from referee.rules.sequence.setup import waiting_men
from referee.rules.variants.nations.events import ChaplainEvent, SupplyEvent
from referee.rules.variants.nations.force_changes import ExtraWeapon, ForceChanges, man_named, rearm
from referee.stored import key

RULE = "No Pasaron"
SUPPLY_NEWS = """@item {{ who(e.seat) }} drew for supplies: #{{ e.drawn["card"] }} shows {{ e.position }} in column 6,
    so any {{ e.weapon }} {{ "is as issued" if not e.short else "is a captured one" if e.weapon == "machine gun"
    else "is withdrawn" }} [{{ rule }}]."""


@dataclass(slots=True)
class SpanishState(RuleState):
    red_six: Annotated[bool, key("red six")] = False  # the last Random Number was one
    chaplains: Annotated[dict[int, int], key("chaplains")] = field(default_factory=dict)  # by seat, his number
    rites: Annotated[list[int], key("last rites")] = field(default_factory=list)  # the ids of groups that wait for him


def everyone(side: Side) -> list[Man]:
    return [*(man for _, man in side.men()), *waiting_men(side)]


@dataclass(frozen=True)
class PoorSupply(Special):
    name = "poor supply"
    holds = ""
    states = (SpanishState,)
    about = "has weapons that jam on a red 5, and are lost on a red 6."

    @modify(Value.MALFUNCTION)
    def jam_on_five(self, game: Game, number: Number) -> None:
        number.value = min(number.value, 5)

    @on(CardDrawn)
    def note_red_six(self, game: Game, drawn: CardDrawn) -> None:
        if drawn.for_number:
            game.notes.of(SpanishState).red_six = drawn.card.signed == -6

    @modify(Value.JAM_RUINS)
    def ruin_on_six(self, game: Game, number: Number) -> None:
        number.value = game.notes.of(SpanishState).red_six


@dataclass(frozen=True)
class Militia(Special):
    name = "militia"
    holds = ""
    about = "entrenches only on a black 6."
    sets = {Value.ENTRENCH: 6, Value.ENTRENCH_ALSO: 6, Value.ENTRENCH_BLACK: 1}


@dataclass(frozen=True)
class Moroccans(Special):
    name = "moroccans"
    holds = ""

    @at(Stage.BEFORE_SET_UP)
    @at(Stage.CLEANUP)
    def raise_combat_values(self, game: Game) -> None:
        for man in everyone(self.side(game)):
            man.change("combat", "Moroccan", int(not man.machine), RULE)


@dataclass(frozen=True)
class Anarchists(Special):
    name = "anarchists"
    holds = ""

    @at(Stage.BEFORE_SET_UP)
    @at(Stage.CLEANUP)
    def unseat_leaders(self, game: Game) -> None:
        for man in everyone(self.side(game)):
            if man.leads in ("SL", "ASL"):
                man.leads = ""


@dataclass(frozen=True)
class TwoMachinePistols(Special):
    name = "two machine pistols"
    holds = ""
    about = "keeps the first two machine pistols on its cards."

    @at(Stage.BEFORE_SET_UP)
    def return_machine_pistols(self, game: Game) -> None:
        side = self.side(game)
        printed, weapon = game.data.roster[parent_of(side.nation)], f"{parent_of(side.nation)}/machine pistol"
        listed = [man for man in waiting_men(side) if man.number in printed and printed[man.number].weapon == weapon]
        for man in listed[:2]:
            rearm(game, side.seat, man, weapon)


@dataclass(frozen=True)
class RifleOrCharge(ExtraWeapon):
    """The choice of what takes the place of a force's light anti-tank weapons."""

    name = "rifle or charge"
    holds = ""
    about = "may give up its demo charge, and give one man an anti-tank rifle in place of his own weapon."
    asks = {"rifle or charge": "who takes an anti-tank rifle in place of his own? If nobody, you keep the demo charge."}
    personal = ("rifle or charge",)
    weapon: str = "german/atr"
    optional: bool = True

    @property
    def rule(self) -> str:
        return RULE

    def pick_man(self, side: Side, men: list[Man]) -> Asking[Man | None]:
        choices: dict[str, Man | None] = {**{man_named("arm", man): man for man in men}, "arm nobody": None}
        return (yield from choose("rifle or charge", RULE, side, choices))

    @at(Stage.BEFORE_SET_UP)
    def apply_changes(self, game: Game) -> None:
        super().apply_changes(game)
        side = self.side(game)
        if any((seat, weapon) == (side.seat, self.weapon) for seat, _, weapon in game.notes.of(ForceChanges).arms):
            party = side.reserves[-1] if self.later else side.muster
            party.gear = [weapon for weapon in party.gear if weapon.spec.kind != "demo charge"]


@dataclass(frozen=True)
class Basques(TwoMachinePistols):
    name = "basques"
    about = (
        "keeps the first two machine pistols on its cards. Before play it draws twice in column 6: "
        "on 1 to 3 it loses any radio, and then on 1 to 3 its machine pistols become rifles."
    )
    news = {SupplyEvent: SUPPLY_NEWS}

    @at(Stage.BEFORE_FIRST_TURN)
    def draw_for_supplies(self, game: Game) -> None:
        side = self.side(game)
        if is_short(game, side, "radio", RULE):
            for party in side.reserves:
                party.gear = [weapon for weapon in party.gear if weapon.spec.kind != "radio"]
            for man in everyone(side):
                if man.secondary and man.secondary.spec.kind == "radio":
                    man.secondary = None
        if is_short(game, side, "machine pistol", RULE):
            for man in everyone(side):
                if man.weapon and man.weapon.spec.kind == "machine pistol":
                    rearm(game, side.seat, man, "russian/bolt-action rifle")


def is_short(game: Game, side: Side, weapon: str, rule: str) -> bool:
    """Draw for whether the side is short of this weapon: 1 to 3 in column 6."""
    card = deck.draw(game, side.seat, number=False)
    position = card.position(6)
    game.tell(SupplyEvent(rule, seat=side.seat, drawn=card, position=position, weapon=weapon, short=position <= 3))
    return position <= 3


@dataclass(frozen=True)
class Chaplain(Special):
    name = "chaplain"
    states = (SpanishState,)
    about = (
        "names a chaplain, who adds 1 to the Morale of the men with him. When a man of another group is killed, "
        "the chaplain has first call on Movement cards until he has transferred there."
    )
    asks = {"chaplain": "which man is your chaplain? He adds 1 to the Morale of the men with him."}
    answers = (r"chaplain \d+[a-z' -]*",)
    personal = ("chaplain",)
    news = {ChaplainEvent: "@item {{ e.man }} is {{ whose(e.seat) }} chaplain [{{ rule }}]."}

    def _found(self, game: Game) -> tuple[Group, Man] | None:
        side = self.side(game)
        number = game.notes.of(SpanishState).chaplains.get(side.seat)
        return next(((group, man) for group, man in side.men() if man.number == number), None)

    @at(Stage.BEFORE_LINE_UPS)
    def name_chaplain(self, game: Game) -> Procedure:
        side = self.side(game)
        men = [man for man in side.muster.men if not man.machine]
        men.sort(key=lambda man: (bool(man.leads) or not (man.weapon and man.weapon.spec.light), -man.morale))
        if men:
            man = yield from choose("chaplain", RULE, side, {man_named("chaplain", man): man for man in men})
            game.notes.of(SpanishState).chaplains[side.seat] = man.number
            game.tell(ChaplainEvent(RULE, seat=side.seat, man=man.name))

    @at(Stage.CLEANUP)
    def hearten_group(self, game: Game) -> None:
        home, chaplain = self._found(game) or (None, None)
        present = home.men if home and chaplain in home.men else []
        for _, man in self.side(game).men():
            man.change("morale", "chaplain", int(man in present and man is not chaplain and not man.machine), RULE)
        state = game.notes.of(SpanishState)
        state.rites = [each for each in state.rites if game.find(each) and not (home and present and each == home.id)]

    @on(TurnBegins)
    def hearten_group_at_start(self, game: Game, turn: TurnBegins) -> None:
        self.hearten_group(game)

    @at(Stage.BEFORE_FIRST_TURN)
    def hearten_group_before_play(self, game: Game) -> None:
        self.hearten_group(game)

    @on(LostEvent)
    def call_chaplain(self, game: Game, event: LostEvent) -> None:
        group, rites = self.side(game).group(event.group.letter), game.notes.of(SpanishState).rites
        if event.group.seat == self.seat and event.fate == "killed" and group and group.id not in rites:
            rites.append(group.id)

    def _journey(self, game: Game) -> tuple[Group, Man, Group] | None:
        """His group, the chaplain, and the next group on his way to the first that waits for him."""
        side, found = self.side(game), self._found(game)
        waiting = [group for each in game.notes.of(SpanishState).rites for group in side.groups if group.id == each]
        if not found or found[1].bound_for or not waiting or waiting[0] is found[0]:
            return None
        home = side.groups.index(found[0])
        later = LETTERS.index(waiting[0].letter) > LETTERS.index(found[0].letter)
        return *found, side.groups[home + (1 if later else -1)]

    @check_action(Action)
    def keep_cards_for_chaplain(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if side.seat != self.seat or not action.movement_cards() or not (journey := self._journey(game)):
            return
        home, chaplain, to = journey
        if isinstance(action, Transfer) and chaplain.number in action.men and action.to == to.letter:
            return
        try:
            Transfer(home.letter, (chaplain.number,), action.movement_cards()[:1], to.letter).allowed(game, side, home)
        except Illegal:
            return
        raise Illegal(RULE, f"your chaplain has first call on Movement cards: transfer {chaplain.name} to {to.letter}")

    def remarks(self, game: Game, seat: int) -> list[str]:
        found, journey = self._found(game), self._journey(game)
        going = f" He must transfer to {journey[2].letter} when he can, for the last rites." if journey else ""
        return [f"The {self.side(game).doctrine.name} chaplain is {found[1].name}.{going}"] if found else []
