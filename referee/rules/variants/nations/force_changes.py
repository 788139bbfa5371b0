"""Rules that change a force before its groups are formed, by a player's choice or by a draw."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar

from referee.rules.cardplay import deck
from referee.rules.data.derived import DERIVED
from referee.rules.men.values import names
from referee.rules.model.cards import DECK, ROUT_COLUMN
from referee.rules.model.game_data import SHIPPED
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import Special, at
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Asking, Choose, Illegal, Procedure, Question, choose
from referee.rules.model.state import Game, Man, Side, Waiting
from referee.rules.sequence.force_check import check_side
from referee.rules.sequence.setup import recruit, waiting_men
from referee.rules.variants.conditions.year import year_of
from referee.rules.variants.nations.events import (
    ExtraManEvent,
    ExtraMenEvent,
    LeftOutEvent,
    RearmedEvent,
    TankDrawnEvent,
)
from referee.stored import key


@dataclass(slots=True)
class ForceChanges(RuleState):
    """Kept, since a second round musters the forces afresh. Each entry begins with a seat and a card's number."""

    left_out: Annotated[list[tuple[int, int]], key("left out")] = field(default_factory=list)
    # Then which party he joins, from 0 for those who start, and whether he may lead.
    added: Annotated[list[tuple[int, int, int, bool]], key("added")] = field(default_factory=list)
    arms: Annotated[list[tuple[int, int, str]], key("rearmed")] = field(default_factory=list)
    lots_drawn: Annotated[bool, key("lots drawn")] = False


def rearm(game: Game, seat: int, man: Man, weapon: str) -> None:
    """It keeps the id of the old weapon, and so its crew."""
    new = game.new_weapon(weapon, seat)
    man.weapon = replace(new, id=man.weapon.id) if man.weapon else new


def man_named(verb: str, man: Man) -> str:
    """The answer that picks him."""
    return f"{verb} {man.number} {man.name}"


def _parties(side: Side) -> list[Waiting]:
    return [side.muster, *side.reserves]


def _new_man(game: Game, side: Side, number: int, leads: bool) -> Man:
    card = game.data.roster[side.nation][number]
    man = recruit(game, side.seat, number, card, card.name)
    man.leads = "ASL" if leads and man.leads else ""
    return man


def _can_form(game: Game, side: Side, party: Waiting, men: list[Man]) -> bool:
    before, party.men = party.men, men
    try:
        check_side(game, side.seat)
    except Illegal:
        return False
    finally:
        party.men = before
    return True


@dataclass(frozen=True)
class ForceRule(Special):
    """The base of these rules."""

    name = "force changes"
    holds = ""
    states: ClassVar[tuple[type[RuleState], ...]] = (ForceChanges,)

    @at(Stage.BEFORE_SET_UP)
    def apply_changes(self, game: Game) -> None:
        if self.seat is None:
            return
        side, changes = self.side(game), game.notes.of(ForceChanges)
        for index, party in enumerate(_parties(side)):
            party.men = [man for man in party.men if (side.seat, man.number) not in changes.left_out]
            for seat, number, joins, leads in changes.added:
                if (seat, joins) == (side.seat, index) and all(man.number != number for man in party.men):
                    party.men.append(_new_man(game, side, number, leads))
        for seat, number, weapon in changes.arms:
            for man in waiting_men(side):
                if (seat, number) == (side.seat, man.number) and man.weapon and man.weapon.type != weapon:
                    rearm(game, seat, man, weapon)


@dataclass(frozen=True)
class ShortSquad(ForceRule):
    name = "short squad"
    holds = "side"
    about = (
        "leaves out the {{ it.men }} men of lowest Morale"
        "{% if it.later %}, and {{ it.later }} of its reinforcements{% endif %}. It chooses among equals."
    )
    asks = {"leave out": "your squad leaves out a man of Morale {{ q.morale }}. Which?"}
    answers = (r"leave out \d+[a-z' -]*",)
    personal = ("leave out",)
    news = {LeftOutEvent: "@item {{ who(e.seat) }} left out {{ e.men|join(', ') }} [{{ rule }}]."}
    men: int = 2
    later: int = 0

    def check_figures(self) -> None:
        if self.men < 1 or self.later < 0:
            raise ValueError("men is 1 or more, and later is 0 or more")

    @at(Stage.BEFORE_LINE_UPS)
    def leave_out_men(self, game: Game) -> Procedure:
        side, gone = self.side(game), list[Man]()
        for party, count in zip(_parties(side), (self.men, self.later), strict=False):
            for left in range(count, 0, -1):
                if man := (yield from _weakest(game, side, party, gone, left)):
                    gone.append(man)
        game.notes.of(ForceChanges).left_out += [(side.seat, man.number) for man in gone]
        self.apply_changes(game)
        if gone:
            game.tell(LeftOutEvent("Cold Front 6.11", seat=side.seat, men=names(gone)))


def _weakest(game: Game, side: Side, party: Waiting, gone: list[Man], left: int) -> Asking[Man | None]:
    """Of those without whom the force can still be formed. There is no choice if all the weakest are to go."""
    kept, cards = [man for man in party.men if man not in gone], game.terms.armies[side.seat].men
    men = sorted((man for man in kept if not man.machine), key=lambda man: (man.morale, cards[man.number].points))
    spare = [man for man in men if _can_form(game, side, party, [other for other in kept if other is not man])]
    weakest = [man for man in spare if man.morale == spare[0].morale]
    if len(weakest) <= left:
        return next(iter(weakest), None)
    choices = {man_named("leave out", man): man for man in weakest}
    return (yield from choose("leave out", "Cold Front 6.11", side, choices, morale=weakest[0].morale))


@dataclass(frozen=True)
class ExtraWeapon(ForceRule):
    name = "extra weapon"
    holds = "side"
    about = (
        "{{ 'may give' if it.optional else 'gives' }} {{ 'a man' if it.count == 1 else '%d men' % it.count }}"
        "{{ ' of its reinforcements' if it.later }} a {{ it.label }} in place of a rifle or machine pistol. "
        "The SL keeps his own."
    )
    asks = {"issue weapon": "who takes a {{ q.weapon }} in place of his own weapon?"}
    answers = (r"arm (?:\d+[a-z' -]*|nobody)",)
    personal = ("issue weapon",)
    news = {RearmedEvent: "@item {{ who(e.seat) }} gave {{ e.man }} a {{ e.weapon }} [{{ rule }}]."}
    weapon: str = "american/bar"
    count: int = 1
    optional: bool = False
    later: bool = False

    @property
    def rule(self) -> str:
        return "Dalley" if self.optional else "Nisei 7"

    @property
    def label(self) -> str:
        return SHIPPED.weapons[self.weapon].name

    def check_figures(self) -> None:
        known = [name for name, spec in SHIPPED.weapons.items() if not spec.mounted and not spec.secondary]
        if self.weapon not in known:
            raise ValueError(f"there is no such weapon: choose from {', '.join(known)}")

    @at(Stage.BEFORE_LINE_UPS)
    def issue_weapons(self, game: Game) -> Procedure:
        side, arms = self.side(game), game.notes.of(ForceChanges).arms
        party, rule = _parties(side)[-self.later], self.rule
        for _ in range(self.count):
            men = sorted((man for man in party.men if self._suits(game, party, man)), key=self._preference)
            if not (man := (yield from self.pick_man(side, men))):
                return
            arms.append((side.seat, man.number, self.weapon))
            self.apply_changes(game)
            game.tell(RearmedEvent(rule, seat=side.seat, man=man.name, weapon=self.label))

    def pick_man(self, side: Side, men: list[Man]) -> Asking[Man | None]:
        choices: dict[str, Man | None] = {man_named("arm", man): man for man in men}
        choices |= {"arm nobody": None} if self.optional or not men else {}
        return (yield from choose("issue weapon", self.rule, side, choices, weapon=self.label))

    @staticmethod
    def _preference(man: Man) -> tuple[bool, int]:
        return bool(man.leads), -man.morale

    def _suits(self, game: Game, party: Waiting, man: Man) -> bool:
        old = man.weapon
        if not old or man.leads == "SL" or old.type == self.weapon or not old.spec.kind.endswith(("rifle", "pistol")):
            return False
        if (derived := DERIVED.get(self.side(game).nation)) and man.number in derived.levies:
            return False
        armed = replace(man, weapon=replace(old, type=self.weapon, corrected=game.data.weapons[self.weapon]))
        return _can_form(game, self.side(game), party, [armed if each is man else each for each in party.men])


@dataclass(frozen=True)
class OtherWeapon(Special):
    name = "other weapon"
    holds = "either"
    about = "has a {{ it.label(it.weapon) }} in place of each {{ it.label(it.instead_of) }} in its force."
    weapon: str
    instead_of: str

    @staticmethod
    def label(weapon: str) -> str:
        return SHIPPED.weapons[weapon].name

    def check_figures(self) -> None:
        for weapon in self.weapon, self.instead_of:
            ExtraWeapon(None, weapon).check_figures()

    @at(Stage.BEFORE_SET_UP)
    def exchange_weapons(self, game: Game) -> None:
        for side in game.sides:
            for man in waiting_men(side) if self.binds(side.seat) else ():
                if man.weapon and man.weapon.type == self.instead_of:
                    rearm(game, side.seat, man, self.weapon)


@dataclass(frozen=True)
class DrawnForce(ForceRule):
    """The base of those that draw a card."""

    name = "drawn force"
    asks = {"lots": "have the cards drawn that must come before set-up."}
    answers = ("draw lots",)
    personal = ("lots",)

    def wait_for_seeds(self, game: Game) -> Procedure:
        """A seat's seed may come only with his first reply, and no card is turned up before all are in."""
        for side in () if game.notes.of(ForceChanges).lots_drawn else game.sides:
            yield Question("lots", "3.1", side, (Choose,), choices=("draw lots",))
        game.notes.of(ForceChanges).lots_drawn = True


@dataclass(frozen=True)
class ExtraMen(DrawnForce):
    name = "extra men"
    holds = "side"
    about = (
        "has 1 to 10 extra men, drawn from its unused cards 11 to 30. "
        "A leader among them {{ 'is an ASL' if it.leaders else 'serves as a private' }}."
    )
    news = {
        ExtraMenEvent: """@item {{ who(e.seat) }} drew for extra men: #{{ e.drawn["card"] }} gives {{ e.count }} in
            column 0r [{{ rule }}].""",
        ExtraManEvent: """@detail #{{ e.drawn["card"] }} picked {{ e.man }}, of {{ e.among }} [{{ rule }}]""",
    }
    leaders: bool = False

    @at(Stage.BEFORE_LINE_UPS)
    def draw_men(self, game: Game) -> Procedure:
        yield from self.wait_for_seeds(game)
        side, card = self.side(game), deck.turn_up(game)
        game.tell(ExtraMenEvent("Chinese 1", seat=side.seat, drawn=card, count=card.position(ROUT_COLUMN)))
        for _ in range(card.position(ROUT_COLUMN)):
            if pool := self._pool(game, side):
                self._draw_one(game, side, pool)
        deck.gather(game, "Chinese 1")

    def _pool(self, game: Game, side: Side) -> list[Man]:
        used = {man.number for man in waiting_men(side)}
        cards = game.data.roster[side.nation]
        free = [_new_man(game, side, n, self.leaders) for n in range(11, 31) if n in cards and n not in used]
        return [man for man in free if _can_form(game, side, side.muster, [*side.muster.men, man])]

    def _draw_one(self, game: Game, side: Side, pool: Sequence[Man]) -> None:
        """No column has over ten positions, so the number in the card's corner counts through them."""
        card = deck.turn_up(game)
        while card.number > len(DECK) - len(DECK) % len(pool):  # those would favour the first men
            card = deck.turn_up(game)
        man = pool[(card.number - 1) % len(pool)]
        game.notes.of(ForceChanges).added.append((side.seat, man.number, 0, self.leaders))
        self.apply_changes(game)
        game.tell(ExtraManEvent("Chinese 1", seat=side.seat, drawn=card, man=man.name, among=len(pool)))


@dataclass(frozen=True)
class DrawnTank(DrawnForce):
    """If the force has this card, the position number in column 6 picks what it is from the table."""

    name = "drawn tank"
    about = "draws for the type of its tank, if the scenario gives it one."
    set_up_words = ""
    news = {
        TankDrawnEvent: """@item {{ who(e.seat) }} drew for a tank: #{{ e.drawn["card"] }} shows {{ e.position }} in
            column 6, for the {{ e.man }} [{{ rule }}]."""
    }
    card: int = 0
    table: Sequence[int] = ()
    from_1938: Sequence[int] = ()

    @at(Stage.BEFORE_LINE_UPS)
    def draw_tank(self, game: Game) -> Procedure:
        side, changes = self.side(game), game.notes.of(ForceChanges)
        table = self.from_1938 if self.from_1938 and year_of(game) >= 1938 else self.table
        for index, party in enumerate(_parties(side)):
            if any(man.number == self.card for man in party.men):
                yield from self.wait_for_seeds(game)
                card = deck.turn_up(game)
                deck.gather(game, "No Pasaron")
                if (number := table[card.position(6) - 1]) != self.card:
                    changes.left_out.append((side.seat, self.card))
                    changes.added.append((side.seat, number, index, False))
                    self.apply_changes(game)
                name = game.data.roster[side.nation][number].name
                game.tell(TankDrawnEvent("No Pasaron", seat=side.seat, drawn=card, position=card.position(6), man=name))
