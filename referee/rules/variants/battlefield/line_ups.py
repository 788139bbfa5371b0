"""How a side forms its groups, and where they start (3.2, 3.4)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Self

from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import ProposedLineUp
from referee.rules.model.hooks import Special, at, check, modify
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Order, Procedure, Question, listed
from referee.rules.model.state import Game, Number
from referee.rules.sequence.setup import FRONT, WIDEST_FRONT
from referee.rules.variants.battlefield.events import StartsAtEvent
from referee.stored import key


@dataclass(frozen=True)
class Formation(Special):
    name = "formation"
    about = """forms {{ it.fewest }}{{ " to %d" % it.most if it.most > it.fewest }} group{{ "s" if it.most > 1 }}
        {{- ", from letter " ~ it.first if it.first != "A" }}
        {{- ", of at least %d men" % it.least if it.least }}
        {{- (" and" if it.least else ", of") ~ " at most %d men" % it.largest if it.largest }}."""
    fewest: int = 2
    most: int = len(FRONT)
    first: str = "A"
    least: int = 0  # men in a group, if not as usual
    largest: int = 0

    def check_figures(self) -> None:
        room = len(WIDEST_FRONT) - WIDEST_FRONT.index(self.first) if self.first in list(WIDEST_FRONT) else 0
        if not 1 <= self.fewest <= self.most <= min(room, len(FRONT)):
            raise ValueError("a side forms 1 to 4 groups, within the letters Z, A, B, C, D and E")

    @modify(Value.FEWEST_GROUPS)
    def set_fewest(self, game: Game, number: Number) -> None:
        number.value = self.fewest

    @modify(Value.MOST_GROUPS)
    def set_most(self, game: Game, number: Number) -> None:
        number.value = self.most

    @modify(Value.LETTERS_SKIPPED)
    def set_first_letter(self, game: Game, number: Number) -> None:
        number.value = WIDEST_FRONT.index(self.first) - 1

    @modify(Value.LARGEST_GROUP)
    def set_largest(self, game: Game, number: Number) -> None:
        number.value = self.largest or number.value

    @check(ProposedLineUp)
    def refuse_small_groups(self, game: Game, line_up: ProposedLineUp) -> None:
        for letter, men in line_up.groups.items() if line_up.side.seat == self.seat else ():
            if len(men) < self.least and not men[0].afv:
                raise Illegal("2.4", f"group {letter} has {len(men)}, and here a group needs {self.least} men")


@dataclass(frozen=True)
class SetChits(Order, key="SetChits"):
    chits: Annotated[tuple[tuple[str, int], ...], key("chits")]  # a letter and its chit, in the order of the letters
    untimely = ("3.4", "groups choose their range chits only where a scenario says so, when the referee asks")

    def check(self, game: Game, asked: Question) -> None:
        letters, allowed = asked.facts["groups"], asked.facts["chits"]
        if [letter for letter, _ in self.chits] != letters:
            raise Illegal(asked.rule, f"give one chit each for {listed(letters)}")
        if any(chit not in allowed for _, chit in self.chits):
            raise Illegal(asked.rule, f"the chits to choose from are {listed(map(str, allowed))}")

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        """The scenario's suggestion, then all at one chit, then the suggestion with one group elsewhere."""
        letters, allowed = asked.facts["groups"], asked.facts["chits"]
        usual = dict(zip(letters, asked.facts["usual"], strict=True))
        level = [dict.fromkeys(letters, chit) for chit in allowed]
        varied = [usual | {letter: chit} for letter in letters for chit in allowed]
        return (cls(each) for each in dict.fromkeys(tuple(each.items()) for each in (usual, *level, *varied)))


@dataclass(slots=True)
class ChitsChosen(RuleState):
    per_nation = True
    done: Annotated[bool, key("chits chosen")] = False


@dataclass(frozen=True)
class ChosenChits(Special):
    name = "chosen chits"
    states = (ChitsChosen,)
    answer_orders = (SetChits,)
    about = """chooses the range chit at which {{ "each group" if it.letters == "ABCD" else "each of " ~
        it.letters|join(" and ") }} starts: {{ it.chits[:-1]|join(", ") }} or {{ it.chits[-1] }}."""
    asks = {
        "chits": "at which range chit does each of {{ q.groups|join(', ') }} start? Choose from"
        " {{ q.chits|join(', ') }}, in any mix."
    }
    personal = ("chits",)
    news = {StartsAtEvent: "@item {{ G(e.group) }} began at chit {{ e.chit }} [{{ rule }}]."}
    chits: list[int]
    letters: str = FRONT
    usual: list[int] = field(default_factory=list)  # for each of those letters; otherwise the first chit

    def check_figures(self) -> None:
        if len(self.chits) < 2 or not {*self.usual} <= {*self.chits} or not {*self.letters} <= {*FRONT}:
            raise ValueError('list two or more "chits", with the "usual" ones among them, and "letters" from A to D')

    @at(Stage.AFTER_LINE_UPS)
    @at(Stage.AFTER_END_CHECK)
    def ask_for_chits(self, game: Game) -> Procedure:
        """As soon as its groups are formed, so that the enemy forms his knowing where they stand."""
        side = self.side(game)
        state = game.notes.of(ChitsChosen, side.nation)
        groups = [group for group in side.groups if group.letter in self.letters] if game.phase == "deploy" else []
        if groups and not state.done:
            usual = dict(zip(self.letters, self.usual, strict=False))
            letters = [group.letter for group in groups]
            facts = {
                "groups": letters,
                "chits": self.chits,
                "usual": [usual.get(each, self.chits[0]) for each in letters],
            }
            order: SetChits = yield Question("chits", "3.4", side, (SetChits,), facts)
            state.done = True
            for group, (_, chit) in zip(groups, order.chits, strict=True):
                group.chit = chit
                game.tell(StartsAtEvent("3.4", group=group, chit=chit))
