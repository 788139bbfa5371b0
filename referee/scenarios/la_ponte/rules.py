"""An attack uphill, won by getting one secretly named leader to the top (La Ponte 1, 3 to 5)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Self

from referee.rules.combat.attack import Attack
from referee.rules.combat.events import LostEvent
from referee.rules.combat.fire import Fire
from referee.rules.combat.ordnance import Shell
from referee.rules.men.rally import Hero
from referee.rules.men.values import names
from referee.rules.model.doctrine import Doctrine
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import GroupMoved
from referee.rules.model.hooks import Aim, Special, at, check_order, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Order, Procedure, able, choose
from referee.rules.model.state import Game, Group, Man, Side
from referee.rules.sequence.action import Action
from referee.rules.variants.common.victory_goals import Objective
from referee.scenarios.la_ponte.events import CarriedEvent, PutDownEvent, UnmaskedEvent
from referee.stored import StoredData, key

RULE = "La Ponte 4"
BEARERS = 3


@dataclass(slots=True)
class DeadLeader(StoredData):
    """An SL who has been killed, and where he is."""

    number: Annotated[int, key("number")]
    name: Annotated[str, key("name")]
    letter: Annotated[str, key("letter")]
    chit: Annotated[int, key("chit")]
    bearers: Annotated[list[int], key("bearers")] = field(default_factory=list)


@dataclass(slots=True)
class VowState(RuleState):
    man: Annotated[int | None, key("vow")] = None  # who is Bouakkaz; a secret
    bodies: Annotated[list[DeadLeader], key("bodies")] = field(default_factory=list)
    unmasked: Annotated[bool, key("unmasked")] = False


@dataclass(frozen=True)
class HighGround(Special):
    name = "high ground"
    about = "always fires at +1, as from a Hill. Attacks on its moving groups are a further +1."

    @modify(Attack)
    def strengthen_attack(self, game: Game, attack: Attack) -> None:
        aimed = attack.kind in ("fire", "ordnance") and attack.firer.seat == self.seat
        if aimed and all(rule != "8.31" for *_, rule in attack.strength):
            attack.strength.add("from the heights", 1, "La Ponte 1")
        if attack.target.seat == self.seat and attack.target.moves:
            attack.strength.add("on the skyline", 1, "La Ponte 3")


def _stands_in(game: Game, card: int | None) -> bool:
    return card in game.cards and game.cards[card].faces[0].kind != "hero"


@dataclass(frozen=True)
class Fervour(Special):
    name = "fervour"
    about = "may play a split card that is otherwise a Cower card as a Hero, but only to rally a pinned man."
    rule: str = "La Ponte 5"

    def modify_doctrine(self, doctrine: Doctrine) -> Doctrine:
        return doctrine.but(heroic_splits=True)

    @check_order(Order)
    def allow_only_rallies(self, game: Game, side: Side, order: Order) -> None:
        if isinstance(order, Hero):
            cards = [order.card for _, man in side.men() if man.number == order.man and not man.pinned]
        elif isinstance(order, Fire):
            cards = [card for card, _ in order.heroes]
        elif isinstance(order, Shell):
            cards = [each.hero for each in order.rounds if each.hero]
        else:
            return
        if side.seat == self.seat and any(_stands_in(game, card) and card in side.hand for card in cards):
            raise Illegal(self.rule, "that card is a Hero only to rally a pinned man")

    @at(Stage.CLEANUP)
    def end_heroics(self, game: Game) -> None:
        for _, man in self.side(game).men():
            man.heroes = [
                card for card in man.heroes if not _stands_in(game, card)
            ]  # or it would double his fire, 10.45


def _bodies(game: Game) -> list[DeadLeader]:
    return game.notes.of(VowState).bodies


def _beside(game: Game, group: Group) -> list[DeadLeader]:
    return [body for body in _bodies(game) if (body.letter, body.chit) == (group.letter, group.chit)]


def _body(game: Game, group: Group, number: int) -> DeadLeader:
    for body in _beside(game, group):
        if body.number == number:
            return body
    raise Illegal(RULE, "only a dead SL is carried, and only by the group at the letter and chit where he lies")


def _free_handed(group: Group, man: Man) -> bool:
    return not (man.machine or man.serves is not None or group.assistant(man.weapon) or man.infiltrates is not None)


@dataclass(frozen=True)
class Carry(Action, key="Carry"):
    body: Annotated[int, key("body")]
    men: Annotated[tuple[int, ...], key("men")]
    untimely = ("2.4", "a dead man is carried only where a scenario says so, in your own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        body = _body(game, group, self.body)
        if len(self.men) != BEARERS or len(set(self.men)) != BEARERS:
            raise Illegal(RULE, f"name {BEARERS} different men to carry {body.name}")
        if body.bearers:
            raise Illegal(RULE, f"{body.name} is being carried already")
        for man in (able(side, group, number) for number in self.men):
            if man.burden or not _free_handed(group, man):
                raise Illegal(RULE, f"{man.name} cannot: a bearer is in no crew, no infiltrator, and has no other load")

    def act(self, game: Game, side: Side, group: Group) -> None:
        body = _body(game, group, self.body)
        body.bearers = list(self.men)
        men = [man for man in group.men if man.number in self.men]
        game.tell(CarriedEvent(RULE, group=group, man=body.name, men=names(men)))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for body in _beside(game, group):
            men = [man for man in group.unpinned if _free_handed(group, man) and not man.burden]
            men.sort(key=lambda man: (man.weapon.spec.firepower[3] if man.weapon else 0, -man.morale))
            yield cls(group.letter, body.number, tuple(man.number for man in men[:BEARERS]))


def _put_down(game: Game, body: DeadLeader) -> None:
    body.bearers = []
    game.tell(PutDownEvent(RULE, man=body.name, letter=body.letter, chit=body.chit))


@dataclass(frozen=True)
class PutDown(Action, key="PutDown"):
    body: Annotated[int, key("body")]
    routine = True
    untimely = Carry.untimely

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not (body := _body(game, group, self.body)).bearers:
            raise Illegal(RULE, f"nobody is carrying {body.name}")

    def act(self, game: Game, side: Side, group: Group) -> None:
        _put_down(game, _body(game, group, self.body))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        return (cls(group.letter, body.number) for body in _beside(game, group))


@dataclass(frozen=True)
class Vow(Objective):
    """Every SL is treated alike until the game is won, so that nothing shows which of them it is."""

    name = "vow"
    holds = "side"
    states = (VowState,)
    orders = (Carry, PutDown)
    about = """secretly names one of its SLs as Lt. Bouakkaz, and wins at once with him at range chit {{ it.chit }},
        dead or alive. His group must be halted, in any terrain.

        Three men who are in no crew can carry a dead SL, at half firepower: "A: carry NAME with NAME, NAME, NAME", and
        "A: put down NAME". Each is the group's action."""
    aim_words = """To win at once: Lt. Bouakkaz, who is secretly one of the SLs, at chit {{ aim["exit"] }}, dead or
        alive. His group must be halted, in any terrain. Three men can carry a dead SL, at half firepower."""
    endings = {"vow": "Lt. Bouakkaz reached the summit"}
    asks = {"vow": "which of your SLs is Lt. Bouakkaz? Your opponent is not told."}
    answers = ("bouakkaz is [a-z0-9' -]+",)
    personal = ("vow",)
    news = {
        CarriedEvent: "@item {{ e.men | join(', ') }} of {{ g(e.group) }} took up the body of {{ e.man }}"
        " [{{ rule }}].",
        PutDownEvent: "@item The body of {{ e.man }} was put down at letter {{ e.letter }}, chit {{ e.chit }}"
        " [{{ rule }}].",
        UnmaskedEvent: "@item Lt. Bouakkaz was {{ e.man }} [{{ rule }}].",
    }
    chit: int

    def _leaders(self, game: Game) -> list[Man]:
        return [man for _, man in self.side(game).men() if man.leads == "SL"]

    @at(Stage.BEFORE_FIRST_TURN)
    def ask_for_bouakkaz(self, game: Game) -> Procedure:
        if choices := {f"Bouakkaz is {man.name}": man for man in self._leaders(game)}:
            man = yield from choose("vow", RULE, self.side(game), choices)
            game.notes.of(VowState).man = man.number

    def _card_name(self, game: Game) -> str:
        number = game.notes.of(VowState).man
        assert number is not None
        return game.terms.armies[self.side(game).seat].men[number].name

    @on(LostEvent)
    def leave_body(self, game: Game, event: LostEvent) -> None:
        if event.fate == "killed" and event.group.seat == self.seat:
            side = self.side(game)
            loss, group = side.losses[-1], side.group(event.group.letter)
            card = game.terms.armies[side.seat].men.get(loss.number)
            if group and card and card.leads == "SL":
                _bodies(game).append(DeadLeader(loss.number, loss.name, group.letter, group.chit))

    @on(GroupMoved)
    def move_bodies_at_once(self, game: Game, moved: GroupMoved) -> None:
        self.move_bodies(game)  # before a Minefield can kill the bearers

    @at(Stage.CLEANUP)
    def move_bodies(self, game: Game) -> None:
        side = self.side(game)
        for body in _bodies(game):
            bearers = [(group, man) for group in side.groups for man in group.men if man.number in body.bearers]
            for group, _ in bearers[:1]:
                body.letter, body.chit = group.letter, group.chit
            if body.bearers and sum(_free_handed(*each) for each in bearers) < BEARERS:
                _put_down(game, body)
        laden = [number for body in _bodies(game) for number in body.bearers]
        for _, man in side.men():
            man.burden = RULE * (man.number in laden)

    def met(self, game: Game, side: Side) -> bool:
        man = game.notes.of(VowState).man
        there = [] if man is None else [man]
        for body in _bodies(game):
            if [body.number] == there:
                if not body.bearers:
                    return body.chit >= self.chit
                there = body.bearers
        halted = [group for group in side.groups if group.chit >= self.chit and not group.moves]  # 16.422
        return any(man.number in there for group in halted for man in group.men)

    def progress(self, game: Game, side: Side) -> Aim:
        going = [
            *(str(man.number) for man in self._leaders(game)),
            *(b.letter for b in _bodies(game) if b.bearers),
        ]
        return {"exit": self.chit, "who": " ".join(going), "orders": "Carry"}

    @at(Stage.GAME_END)
    def reveal_bouakkaz(self, game: Game) -> None:
        state = game.notes.of(VowState)
        if state.man is not None and not state.unmasked:
            state.unmasked = True
            game.tell(UnmaskedEvent(RULE, man=self._card_name(game)))

    def remarks(self, game: Game, seat: int) -> list[str]:
        said = [" ".join(self._whereabouts(game, body) for body in _bodies(game))]
        if seat == self.seat and game.notes.of(VowState).man is not None and not game.result:
            said.append(f"Known to you alone: Lt. Bouakkaz is {self._card_name(game)}.")
        return said

    def _whereabouts(self, game: Game, body: DeadLeader) -> str:
        if bearers := [man for _, man in self.side(game).men() if man.number in body.bearers]:
            return f"{', '.join(names(bearers))} carry the body of {body.name}."
        return f"The body of {body.name} lies at letter {body.letter}, chit {body.chit}."

    def hide_secrets(self, game: Game, seat: int) -> None:
        if seat != self.seat:
            game.notes.of(VowState).man = None
