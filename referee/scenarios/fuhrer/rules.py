"""A search through a city for one man, who is then held like a prisoner (Find der Führer 1 to 8)."""

from dataclasses import dataclass
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.combat.events import LostEvent, PairedEvent
from referee.rules.men.values import combat_value, names
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import VictoryPoints
from referee.rules.model.hooks import Aim, at, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Procedure, choose
from referee.rules.model.state import Game, Group, Man, Number, Side, Waiting
from referee.rules.sequence.action import Action
from referee.rules.variants.common.events import SummonedEvent
from referee.rules.variants.common.random_reinforcements import RandomReinforcements
from referee.rules.variants.common.victory_goals import Objective
from referee.scenarios.fuhrer.events import HouseSearchedEvent, QuarryGuardedEvent, QuarryLostEvent, QuarrySeizedEvent
from referee.stored import key

SEARCHING, CHANGING_HANDS = "Fuhrer 5", "Fuhrer 6"
AT_CHIT_0 = 6  # the red number that finds him
CLOSE_COMBAT = ("20.7", "32.11")  # the rules by which a man is lost in it
WORTH_SEARCHING = 3  # the chit that the automatic player makes for


@dataclass(slots=True)
class Quarry(RuleState):
    group: Annotated[int | None, key("fuhrer's group")] = None  # its id
    guard: Annotated[tuple[int, int] | None, key("fuhrer's guard")] = None  # a seat and a card number
    # In the action in hand: the group that fights his, and whether the last loss of his group was in close combat.
    foe: Annotated[int | None, key("fuhrer's foe")] = None
    in_combat: Annotated[bool, key("fuhrer's guard fell in combat")] = False


def _guard(game: Game) -> tuple[Group, Man] | None:
    guard = game.notes.of(Quarry).guard
    return next((each for each in game.sides[guard[0]].men() if each[1].number == guard[1]), None) if guard else None


def _holder(game: Game) -> Group | None:
    guard = _guard(game)
    return guard[0] if guard else game.find(game.notes.of(Quarry).group)


@dataclass(frozen=True)
class SearchBuildings(Action, key="SearchBuildings"):
    untimely = (SEARCHING, "Buildings are searched only where a scenario says so, in your own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if _holder(game):
            raise Illegal(SEARCHING, "der Führer has been found")
        if group.moves or group.ground.counts_as != "buildings":
            raise Illegal("Fuhrer 4", f"to search, group {group.letter} must be halted in Buildings")
        if all(man.pinned for man in group.infantry):
            raise Illegal("10.1", f"a search needs an unpinned man in group {group.letter}")
        if not 0 <= group.chit <= AT_CHIT_0:
            raise Illegal(SEARCHING, f"at chit {group.chit} no number would find him")

    def act(self, game: Game, side: Side, group: Group) -> None:
        card, needs = deck.draw(game), AT_CHIT_0 - group.chit
        found = card.red and card.rnc == needs
        game.tell(HouseSearchedEvent(SEARCHING, group=group, needs=needs, drawn=card, found=found))
        if found:
            game.notes.of(Quarry).group = group.id


@dataclass(frozen=True)
class Manhunt(Objective):
    name = "manhunt"
    holds = "all"
    states = (Quarry,)
    orders = (SearchBuildings,)
    terrain = {"woods": "town house"}
    about = """Woods cards are Buildings -2, and Streams are heaps of debris that act as Streams.

        A group that is halted in Buildings may search for der Führer: "A: search". It needs exactly a red 6 at chit 0,
        a red 5 at chit 1, and so on.

        He is then guarded like a prisoner, and is never hit. If his group is wiped out in close combat, the other group
        has him. If it is wiped out in any other way, he must be found again.

        A side wins at once by retreating past chit 0 with him. If it still has him when time is up, it scores a point
        for each of its cards on the table."""
    aim_words = """To win at once: {% if "exit" in aim %}take der Führer back past chit 0, with a red Movement card at
        the last.{% elif "kill" in aim %}take der Führer from group {{ aim["kill"] }} in close combat, and bring him
        back past chit 0.{% else %}find der Führer ("A: search", in Buildings; it needs exactly a red 6 less the chit),
        and take him back past chit 0.{% endif %}"""
    set_up_words = "Woods cards are Buildings -2."
    endings = {"manhunt": "der Führer was brought away"}
    news = {
        HouseSearchedEvent: "@item{{ '.grave' if e.found }} {{ G(e.group) }} searched, needing red {{ e.needs }}:"
        " {{ drawn(e.drawn) }}. {{ 'It FOUND der Führer' if e.found else 'Nobody was there' }} [{{ rule }}].",
        QuarrySeizedEvent: "@item.grave {{ G(e.group) }} SEIZED der Führer [{{ rule }}].",
        QuarryGuardedEvent: "@item {{ e.man }} of {{ g(e.group) }} became der Führer's guard [{{ rule }}].",
        QuarryLostEvent: "@item.grave Der Führer DISAPPEARED, and must be found again [{{ rule }}].",
    }

    @on(PairedEvent)
    def note_foe(self, game: Game, event: PairedEvent) -> None:
        holder = _holder(game)
        if holder and holder.spot in (event.group, event.target):
            foe = event.target if holder.spot == event.group else event.group
            game.notes.of(Quarry).foe = next(group.id for group in game.groups() if group.spot == foe)

    @on(LostEvent)
    def note_loss(self, game: Game, event: LostEvent) -> None:
        state = game.notes.of(Quarry)
        if (holder := game.find(state.group)) and holder.spot == event.group:
            state.in_combat = event.rule in CLOSE_COMBAT

    @at(Stage.CLEANUP)
    def follow_him(self, game: Game) -> None:
        state, holder = game.notes.of(Quarry), _holder(game)
        if state.group is not None and not holder:
            holder = game.find(state.foe) if state.in_combat else None
            holder = holder if holder and holder.infantry else None
            game.tell(QuarrySeizedEvent(CHANGING_HANDS, group=holder) if holder else QuarryLostEvent(CHANGING_HANDS))
        state.group, state.foe, state.in_combat = holder.id if holder else None, None, False
        if guard := _guard(game):
            _burden(*guard)
        else:
            state.guard = None

    @at(Stage.AFTER_END_CHECK)
    def post_guard(self, game: Game) -> Procedure:
        state, group = game.notes.of(Quarry), _holder(game)
        if group and not state.guard and group.infantry:
            men = [man for man in group.infantry if man.serves is None] or group.infantry  # 32.2
            men.sort(key=lambda man: (not man.prisoners, man.weapon.spec.firepower[5] if man.weapon else 0, man.morale))
            choices = {f"guard {man.name}": man for man in men}
            man = yield from choose("guard", "32.2", game.sides[group.seat], choices, group=group)
            state.guard, man.serves = (group.seat, man.number), None
            _burden(group, man)
            game.tell(QuarryGuardedEvent(SEARCHING, group=group, man=man))

    @modify(Value.RETREAT_LIMIT)
    def free_retreat(self, game: Game, number: Number) -> None:
        """Or an enemy who stayed at chit 0 would bar the way out (5.51)."""
        if (holder := _holder(game)) and holder.seat == game.active:
            number.value = 0

    @modify(VictoryPoints)
    def score_for_him(self, game: Game, score: VictoryPoints) -> None:
        if (holder := _holder(game)) and holder.seat == score.side.seat:
            cards = sum(1 for _ in score.side.men())
            score.tally.add(f"der Führer, with {cards} cards", cards, "Fuhrer 7")

    def met(self, game: Game, side: Side) -> bool:
        holder = _holder(game)
        return holder is not None and holder.seat == side.seat and holder.chit < 0

    def progress(self, game: Game, side: Side) -> Aim:
        if not (holder := _holder(game)):
            return {"reach": WORTH_SEARCHING, "highest": AT_CHIT_0, "ground": "buildings woods"}
        return {"exit": -1, "who": holder.letter} if holder.seat == side.seat else {"kill": holder.letter}

    def remarks(self, game: Game, seat: int) -> list[str]:
        if not (guard := _guard(game)):
            return []
        whose = game.sides[guard[0].seat].nation.title()
        return [f"Der Führer is with {whose} {guard[0].letter}. His guard, {guard[1].name}, fights at half strength."]


def _burden(group: Group, man: Man) -> None:
    """A guard's firepower and Close Combat Value are halved, but only once however many he guards (32.21)."""
    man.change("combat", "", 0, SEARCHING)
    man.burden = "" if man.prisoners or man.was_guard else "32.21"
    if man.burden:
        whole = combat_value(group, man).total
        man.change("combat", "guard", whole // 2 - whole, SEARCHING)


@dataclass(frozen=True)
class ReinforcementsByLuck(RandomReinforcements):
    name = "reinforcements by luck"
    about = """may try for its reinforcements early, as for random ones (48.2). Any black number brings them, and they
        enter as random ones do."""
    set_up_words = """{{ whom.title() }} reinforcements may come early: a try is earned with each shuffle, and each
        black 6 that the enemy draws [48.2]."""

    def _awaited(self, game: Game) -> list[Waiting]:
        return [waiting for waiting in self.side(game).reserves if waiting.after >= game.deck.number]

    @at(Stage.BEFORE_SET_UP)
    def enter_on_either_flank(self, game: Game) -> None:
        for waiting in self.side(game).reserves:
            waiting.either_flank = True  # 48.33

    def earn(self, game: Game, number: int) -> None:
        if self._awaited(game):
            super().earn(game, number)

    def bring(self, game: Game, number: int, coming: Waiting) -> Procedure:
        for waiting in self._awaited(game):
            waiting.after = 0
            game.tell(SummonedEvent("Fuhrer 8", seat=self.side(game).seat, men=names(waiting.men)))
        yield from ()
