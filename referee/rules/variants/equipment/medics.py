"""Field medics, the second option of Tom List's "Grist for the Mill"."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.combat.casualties import lose, only_wounds, pin
from referee.rules.combat.explosives import carried
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import EnduranceCheck, Harm, TurnEnds
from referee.rules.model.hooks import at, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Asking, Illegal, Procedure, choose, listed, member
from referee.rules.model.state import Game, Group, Man, Side
from referee.rules.sequence.action import Action
from referee.rules.sequence.victory import check_game_end
from referee.rules.variants.equipment.base import Equipment, appoint
from referee.rules.variants.equipment.events import (
    APPOINTED,
    AppointedEvent,
    DyingEvent,
    PastHelpEvent,
    PatientEvent,
    TreatedEvent,
)
from referee.rules.variants.equipment.grenades import gas_on
from referee.rules.variants.nations.force_changes import man_named
from referee.stored import StoredData, key

RULE = "Grist 2"


@dataclass(slots=True)
class Patient(StoredData):
    """A man who is among the killed, but does not count towards breaking while he can still be saved."""

    man: Annotated[Man, key("man")]  # as he was
    group: Annotated[int, key("group")]
    turn: Annotated[int, key("turn")]
    command: Annotated[list[int], key("command")]  # the side's, before he fell


@dataclass(slots=True)
class AidPost(RuleState):
    per_nation = True
    medic: Annotated[int | None, key("medic")] = None
    dying: Annotated[list[Patient], key("dying")] = field(default_factory=list)
    steadied: Annotated[list[int], key("steadied")] = field(default_factory=list)  # wounded who draw no more (33.7)


def _post(game: Game, side: Side) -> AidPost:
    return game.notes.of(AidPost, side.nation)


def _medic(game: Game, group: Group) -> Man | None:
    """The medic, if he is in this group with his kit and unwounded."""
    number = _post(game, game.sides[group.seat]).medic
    return next((m for m in group.men if m.number == number and carried(m, "medical kit") and not m.wounded), None)


def _working_medic(game: Game, group: Group) -> Man:
    medic = _medic(game, group)
    if not medic or medic.pinned:
        raise Illegal(RULE, f"group {group.letter} has no medic who is unpinned, unwounded and has his kit")
    if gas_on(game, group):
        raise Illegal("Grist 3", "a medic cannot work in gas")
    return medic


def dying_in(game: Game, group: Group) -> list[Patient]:
    return [each for each in _post(game, game.sides[group.seat]).dying if each.group == group.id]


def _release(game: Game, side: Side, patients: list[Patient]) -> None:
    post = _post(game, side)
    post.dying = [each for each in post.dying if all(each is not other for other in patients)]
    side.grit -= len(patients)


def _give_up(game: Game, side: Side, patients: list[Patient]) -> None:
    if patients:
        _release(game, side, patients)
        game.tell(PastHelpEvent(RULE, seat=side.seat, men=[each.man.name for each in patients]))


def _revive(side: Side, group: Group, patient: Patient) -> None:
    """He is back, wounded, with his main weapon if it still lies there."""
    man = patient.man
    loss = next(each for each in side.losses if each.number == man.number)
    side.losses.remove(loss)
    weapon = next((each for each in group.loose if man.weapon and each.id == man.weapon.id), None)
    group.loose = [each for each in group.loose if each is not weapon]
    back = replace(man, weapon=weapon, secondary=None, serves=None, infiltrates=None, prisoners=[], heroes=[])
    back.wounded, back.wounded_by = True, loss.by
    group.men.append(back)
    if man.number in patient.command:
        ranked = [number for number in patient.command if number == man.number or number in side.command]
        side.command = [*ranked, *(number for number in side.command if number not in ranked)]


@dataclass(frozen=True)
class TreatDying(Action, key="TreatDying"):
    untimely = (RULE, "only a side that has a medic treats its men, in its own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        _working_medic(game, group)
        if all(each.turn == game.turn for each in dying_in(game, group)):
            raise Illegal(RULE, f"nobody in group {group.letter} has lain dying since before this turn")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        medic = _working_medic(game, group)
        patients = [each for each in dying_in(game, group) if each.turn < game.turn]
        patient = yield from _triage(game, group, patients)
        card = deck.draw(game)
        outcome, shaken = "not saved" if card.red else "saved", card.signed <= -5
        game.tell(
            TreatedEvent(RULE, group=group, medic=medic, man=patient.man, drawn=card, outcome=outcome, shaken=shaken)
        )
        _release(game, side, [patient])
        _give_up(game, side, [each for each in patients if each is not patient])
        if not card.red:
            _revive(side, group, patient)
        elif shaken:
            yield from pin(game, group, medic)


def _triage(game: Game, group: Group, patients: list[Patient]) -> Asking[Patient]:
    if len(patients) == 1:
        return patients[0]
    card = deck.draw(game)
    game.tell(PatientEvent(RULE, group=group, drawn=card))
    if card.red:
        return patients[card.position(min(len(patients), 10)) - 1]
    best = sorted(patients, key=lambda each: (not each.man.leads, -each.man.morale))
    choices = {man_named("save", each.man): each for each in best}
    return (yield from choose("patient", RULE, game.sides[group.seat], choices, group=group))


@dataclass(frozen=True)
class TreatWound(Action, key="TreatWound"):
    man: Annotated[int, key("man")]
    untimely = TreatDying.untimely

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        _working_medic(game, group)
        if not (man := member(side, group, self.man)).wounded:
            raise Illegal(RULE, f"{man.name} is not wounded")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        medic, man, card = _working_medic(game, group), member(side, group, self.man), deck.draw(game)
        post, dies = _post(game, side), card.signed == -6
        outcome = "dies" if dies else "no better" if card.red else "healed" if card.rnc >= 5 else "steadied"
        game.tell(TreatedEvent(RULE, group=group, medic=medic, man=man, drawn=card, outcome=outcome, shaken=dies))
        if outcome == "healed":
            man.wounded, man.wounded_by = False, None
            post.steadied = [number for number in post.steadied if number != man.number]
        elif outcome == "steadied" and man.number not in post.steadied:
            post.steadied.append(man.number)
        elif dies:
            yield from lose(game, group, man, "killed", man.wounded_by, RULE)
            yield from pin(game, group, medic)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        return (cls(group.letter, man.number) for man in group.men if man.wounded)


@dataclass(frozen=True)
class Medic(Equipment):
    name = "medic"
    holds = "either"
    states = (AidPost,)
    orders = (TreatDying, TreatWound)
    about = """has a medic. As his group's action he treats a wounded man in it, or tries to save one who has just been
        killed by a result that exactly equals his KIA value."""
    asks = {"medic": "who carries the medical kit?", "patient": "whom does the medic of {{ g(q.group) }} try to save?"}
    answers = (r"(?:medic|save) \d+[a-z' -]*", "(?:take|destroy|drop) medical kit")
    personal = ("medic", "patient")
    news = {
        AppointedEvent: APPOINTED,
        DyingEvent: "@item {{ e.man }} of {{ g(e.group) }} is not quite dead: the medic may yet save him [{{ rule }}].",
        PatientEvent: """@item The medic of {{ g(e.group) }} drew {{ drawn(e.drawn) }}:
            {{ "its position number picks" if e.drawn["red"] else "he chooses" }} his patient [{{ rule }}].""",
        TreatedEvent: """@item {{ e.medic }} of {{ g(e.group) }} treated {{ e.man }}: {{ drawn(e.drawn) }}, and he
            {{ {"saved": "LIVES, wounded", "not saved": "could not be saved", "no better": "is no better",
            "steadied": "is still wounded, but draws no more to stay alive", "healed": "is HEALED", "dies": "died"
            }[e.outcome] }}{{ "; the medic was PINNED" if e.shaken else "" }} [{{ rule }}].""",
        PastHelpEvent: """@item It is too late to save {{ e.men|join(", ") }} [{{ rule }}].""",
    }

    @at(Stage.BEFORE_FIRST_TURN)
    def issue_kit(self, game: Game) -> Procedure:
        side = self.side(game)
        post = _post(game, side)
        post.dying, post.steadied = [], []
        if man := (yield from appoint(side, "medic", RULE)):
            post.medic, man.secondary = man.number, game.new_weapon("scenario/medical kit", side.seat)
            game.tell(AppointedEvent(RULE, seat=side.seat, man=man, post="medic"))

    def replace_harm(self, game: Game, harm: Harm) -> Asking[bool]:
        group, man, side = harm.group, harm.man, self.side(game)
        if group.seat != self.seat or not (harm.barely and harm.card) or only_wounds(man, harm.card):
            return False
        if man.machine or man.bound_for or _medic(game, group) in (None, man):
            return False
        patient = Patient(replace(man), group.id, game.turn, list(side.command))
        yield from lose(game, group, man, "killed", harm.by, "6.51")
        _post(game, side).dying.append(patient)
        side.grit += 1
        game.tell(DyingEvent(RULE, group=group, man=man))
        return True

    @at(Stage.BEFORE_END_CHECK)
    def give_up_without_medic(self, game: Game) -> None:
        side = self.side(game)
        tended = {group.id for group in side.groups if _medic(game, group)} if _post(game, side).dying else ()
        _give_up(game, side, [each for each in _post(game, side).dying if each.group not in tended])

    @on(TurnEnds)
    def give_up_after_a_turn(self, game: Game, moment: TurnEnds) -> None:
        late = [each for each in _post(game, moment.side).dying if each.turn < game.turn]
        if late and game.active == self.seat:
            _give_up(game, moment.side, late)
            check_game_end(game)

    @modify(EnduranceCheck)
    def spare_the_treated(self, game: Game, check: EnduranceCheck) -> None:
        if check.group.seat == self.seat and check.man.number in _post(game, self.side(game)).steadied:
            check.spared = True

    def remarks(self, game: Game, seat: int) -> list[str]:
        side, said = self.side(game), []
        whose = "your" if seat == self.seat else f"the {side.nation.title()}"
        for group in side.groups:
            if patients := dying_in(game, group):
                men = listed(each.man.name for each in patients)
                said.append(f"The medic of {whose} {group.letter} has one turn to try to save {men}.")
        steadied = [man.name for _, man in side.men() if man.number in _post(game, side).steadied]
        return [*said, *(f"{name} has been treated, and draws no more to stay alive." for name in steadied)]
