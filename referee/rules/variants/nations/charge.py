"""Rob Genadio's Charge: a Banzai attack (45.4) in which a pin does not kill (The Saddle 4)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Self

from referee.rules.combat.casualties import Panic, only_wounds, pin, wound
from referee.rules.men.values import names
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import GroupHalted, GroupMoved, Harm
from referee.rules.model.hooks import at, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Asking, Illegal, Procedure, Question, own_group
from referee.rules.model.state import Charge, Game, Group, Side
from referee.rules.movement.moves import Move, RemoveWire
from referee.rules.movement.ranges import apart
from referee.rules.sequence.action import Action
from referee.rules.sequence.cleanup import clean_up
from referee.rules.variants.nations.banzai import CHARGE_RULE as RULE
from referee.rules.variants.nations.banzai import Banzai, CancelBanzai, DeclareBanzai, Storm, must_charge
from referee.rules.variants.nations.events import ChargeEndsEvent, ChargeEvent
from referee.stored import key

UNTIMELY = ("2.4", "a Charge is made only where a scenario says so, in your own turn")


@dataclass(slots=True)
class Charges(RuleState):
    # By a charging group's id, the letter at which its target stood.
    letters: Annotated[dict[int, str], key("charged letters")] = field(default_factory=dict)
    # The seat and number of each pinned man whose group has gone on.
    left_behind: Annotated[list[tuple[int, int]], key("left behind")] = field(default_factory=list)


@dataclass(frozen=True)
class DeclareCharge(DeclareBanzai, key="DeclareCharge"):
    untimely = UNTIMELY
    routine = True
    called = "Charge"

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not any(man.leads for man in group.men):
            raise Illegal(RULE, "a Charge needs the SL or ASL in the group")
        super().allowed(game, side, group)

    def check_reach(self, game: Game, group: Group, target: Group) -> None:
        if apart(group.letter, target.letter) > 1:
            raise Illegal(RULE, f"their {target.letter} is neither opposite nor adjacent")

    def declare(self, game: Game, group: Group, target: Group) -> None:
        game.tell(ChargeEvent(RULE, group=group, target=target, card=self.card, rallied=names(group.pinned)))
        group.charge = Charge(target.id, target.chit, steady=True)
        game.notes.of(Charges).letters[group.id] = target.letter


@dataclass(frozen=True)
class CancelCharge(CancelBanzai, key="CancelCharge"):
    untimely = UNTIMELY

    def check(self, game: Game, asked: Question) -> None:
        group = own_group(asked.side, self.group)
        if not group.charge or not (target := game.find(group.charge.target)):
            raise Illegal(RULE, f"group {group.letter} is not in a Charge")
        shifted = game.notes.of(Charges).letters.get(group.id, target.letter) != target.letter
        if target.chit >= group.charge.target_chit and not shifted:
            raise Illegal(RULE, "a Charge ends only if its target retreats or changes its letter")

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        return (cls(group.letter) for group in asked.side.groups if group.charge)


@dataclass(frozen=True)
class SteadyCharge(Banzai):
    name = "charge"
    holds = "side"
    states = (Charges,)
    orders = (Storm, DeclareCharge, CancelCharge)
    about = """may Charge with a group that has its SL or ASL, for a Movement card: "A: declare charge at B". That
        rallies the group. It then only plays Movement cards, uses no Concealed card, and must "charge" into close
        combat at Relative Range 5, as in a Banzai (45.4).

        In a Charge a pin does not kill, but wounds a man whose Morale is the 7w number. Pinned men panic when the
        group gets another Movement card or terrain."""
    news = {
        ChargeEvent: """@item.grave {{ G(e.group) }} declared a Charge at {{ g(e.target) }} with #{{ e.card }}
            {%- if e.rallied %}; {{ e.rallied | join(", ") }} rallied{% endif %} [{{ rule }}].""",
        ChargeEndsEvent: "@item The Charge of {{ g(e.group) }} is over [{{ rule }}].",
    }

    def limit_own_actions(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if not group.charge or isinstance(action, Storm):
            return
        if must_charge(game, group):
            raise Illegal(RULE, f"group {group.letter} has reached its target and must charge")
        if not isinstance(action, Move | RemoveWire):
            raise Illegal(RULE, "a group in a Charge only plays Movement cards, or charges into close combat")

    def replace_harm(self, game: Game, harm: Harm) -> Asking[bool]:
        if harm.kind != "pin" or not harm.group.charge or not harm.group.charge.steady:
            return False
        if harm.card and only_wounds(harm.man, harm.card):
            yield from wound(game, harm.group, harm.man, harm.by, RULE)
        else:
            yield from pin(game, harm.group, harm.man)
        return True

    @on(GroupMoved)
    def note_move(self, game: Game, moved: GroupMoved) -> None:
        self._leave_pinned_men(game, moved.group)

    @on(GroupHalted)
    def note_terrain(self, game: Game, halted: GroupHalted) -> None:
        self._leave_pinned_men(game, halted.group)

    def _leave_pinned_men(self, game: Game, group: Group) -> None:
        if group.charge and group.seat == self.seat:
            game.notes.of(Charges).left_behind += [(group.seat, man.number) for man in group.pinned]

    @at(Stage.AFTER_END_CHECK)
    def give_up_pinned_men(self, game: Game) -> Procedure:
        if left := game.notes.of(Charges).left_behind:
            seat, number = left.pop(0)
            if any(man.number == number and man.pinned for _, man in game.sides[seat].men()):
                yield from Panic(number).play(game, game.sides[seat])  # 10.3
            yield from clean_up(game)  # which comes back here for the next man

    def remarks(self, game: Game, seat: int) -> list[str]:
        stalled = [group.letter for group in self.side(game).groups if group.charge and group.pinned]
        words = "The pinned men of your {} will panic if it gets a Movement card or terrain [{}]."
        return [words.format(letter, RULE) for letter in stalled if seat == self.seat]
