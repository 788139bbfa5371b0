"""A raid for one prisoner, on men who are asleep (Intelligence Wants a Prisoner 1, 2)."""

from dataclasses import dataclass, field
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.combat.fire import Fire
from referee.rules.combat.infiltration import Infiltrate
from referee.rules.combat.ordnance import Shell
from referee.rules.men.rally import unpin
from referee.rules.men.values import names
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import TurnBegins
from referee.rules.model.hooks import Aim, Special, at, before_action, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Procedure, choose
from referee.rules.model.state import Game, Group, Side
from referee.rules.movement.ranges import CLOSEST
from referee.rules.sequence.action import Action
from referee.rules.sequence.victory import finish
from referee.rules.variants.battlefield.last_man import PlaysOn
from referee.rules.variants.common.starting_terrain import start_in, turn_up_terrain, unhoused
from referee.scenarios.prisoner.events import AsleepEvent, AwakenedEvent, QuestionedEvent
from referee.stored import key

DOUBT = 2  # added to the number drawn against a prisoner's Morale


@dataclass(slots=True)
class SnatchState(RuleState):
    disturbed: Annotated[bool, key("disturbed")] = False
    awake: Annotated[bool, key("awake")] = False
    # By card number, whether each prisoner who has been questioned knew anything.
    questioned: Annotated[dict[int, bool], key("questioned")] = field(default_factory=dict)


@dataclass(frozen=True)
class Asleep(Special):
    name = "asleep"
    states = (SnatchState,)
    about = """starts with every man pinned, and may put one group in Buildings drawn at random. As its turn begins
        after the enemy first fires or tries to infiltrate, all its men rally, which is no action."""
    asks = {"billet": "which group starts in the Buildings, which are drawn at random?"}
    answers = ("house [a-d]", "no house")
    personal = ("billet",)
    news = {
        AsleepEvent: "@item All {{ whose(e.seat) }} men began PINNED [{{ rule }}].",
        AwakenedEvent: "@item.grave The alarm woke {{ whose(e.seat) }} men, and all RALLIED [{{ rule }}].",
    }

    @at(Stage.BEFORE_DEAL)
    def bed_down(self, game: Game) -> Procedure:
        side = self.side(game)
        groups = sorted(unhoused(game, side), key=lambda group: -len(group.men))
        choices: dict[str, Group | None] = {f"house {group.letter}": group for group in groups}
        if group := (yield from choose("billet", "Prisoner 1", side, choices | {"no house": None})):
            start_in(game, group, turn_up_terrain(game, "buildings"))
            deck.shuffle(game)
        for _, man in side.men():
            man.pinned = not man.machine
        game.tell(AsleepEvent("Prisoner 1", seat=side.seat))

    @before_action(Action)
    def hear_the_enemy(self, game: Game, group: Group, action: Action) -> bool:
        game.notes.of(SnatchState).disturbed |= group.seat != self.seat and isinstance(
            action, Fire | Shell | Infiltrate
        )
        return True

    @on(TurnBegins)
    def wake(self, game: Game, turn: TurnBegins) -> None:
        state = game.notes.of(SnatchState)
        if state.disturbed and not state.awake:
            state.awake, men = True, [man for _, man in turn.side.men() if man.pinned and not man.machine]
            for man in men:
                unpin(man)
            game.tell(AwakenedEvent("Prisoner 2", seat=turn.side.seat, men=names(men)))

    def remarks(self, game: Game, seat: int) -> list[str]:
        if game.setting_up or game.notes.of(SnatchState).awake:
            return []
        whose = self.side(game).nation.title()
        return [f"The {whose} men all rally in their turn after the enemy first fires or tries to infiltrate."]


@dataclass(frozen=True)
class Snatch(PlaysOn):
    name = "snatch"
    holds = "side"
    decides = True
    about = """wins only by bringing a prisoner back to chit 0. It loses if it breaks, if time runs out, or if nobody
        is left to take.{% if it.doubtful %} A prisoner who is brought in counts only if his Morale is more than 2 above
        the number then drawn.{% endif %}"""
    aim_words = """To win: {% if "exit" in aim %}get group {{ aim["who"].split()|join(" or ") }}, with its prisoner,
        {% else %}take a prisoner, and get him {% endif %}back to chit 0. Nothing else will do."""
    endings = {"snatch": "a prisoner was brought in", "nobody to take": "nobody was left to take prisoner"}
    news = {
        QuestionedEvent: "@item.grave {{ e.man }}, of Morale {{ e.morale }}, was questioned: {{ drawn(e.drawn) }} + 2."
        " {{ 'He TALKED' if e.useful else 'He is a conscript who knows NOTHING' }} [{{ rule }}]."
    }
    doubtful: bool = False

    def _held(self, game: Game, side: Side) -> list[tuple[Group, int, int]]:
        """Each prisoner who may yet be of use: his guard's group, his seat and his number."""
        asked = game.notes.of(SnatchState).questioned
        return [(group, *each) for group, man in side.men() for each in man.prisoners if asked.get(each[1], True)]

    def met(self, game: Game, side: Side) -> bool:
        return any(group.chit <= 0 for group, _, _ in self._held(game, side))

    def progress(self, game: Game, side: Side) -> Aim:
        if held := self._held(game, side):
            return {"exit": 0, "who": " ".join(sorted({group.letter for group, _, _ in held}))}
        return {"prisoners": 1, "close": CLOSEST}

    @at(Stage.BEFORE_END_CHECK)
    def question_prisoners(self, game: Game) -> None:
        side, asked = self.side(game), game.notes.of(SnatchState).questioned
        for group, seat, number in self._held(game, side) if self.doubtful else ():
            if group.chit <= 0 and not any(asked.values()):
                army = game.terms.armies[seat]
                man, card = (game.data.roster[army.nation] | army.men)[number], deck.draw(game, side.seat)
                asked[number] = man.morale > card.rnc + DOUBT
                game.tell(QuestionedEvent("2.4", man=man.name, morale=man.morale, drawn=card, useful=asked[number]))
        rivals = [other for other in game.rivals(side.seat) if not other.resigned]
        if rivals and not self._held(game, side) and not any(next(other.men(), None) for other in rivals):
            finish(game, [other.seat for other in rivals], "nobody to take", "16.42")
