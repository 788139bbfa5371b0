"""A side that must bring its wounded away (scenario P)."""

from dataclasses import dataclass, field
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hooks import Aim, Special, at, check_order
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Procedure, choose
from referee.rules.model.state import Game, Side
from referee.rules.movement.man_transfer import Transfer
from referee.rules.movement.ranges import relative_range
from referee.rules.sequence.victory import sheltered
from referee.rules.variants.common.victory_goals import Objective
from referee.scenarios.p_evacuation.events import StartsWoundedEvent
from referee.stored import key


@dataclass(slots=True)
class Evacuees(RuleState):
    men: Annotated[list[int], key("evacuees")] = field(default_factory=list)


@dataclass(frozen=True)
class StretcherCases(Special):
    """The wounded make no draw to stay alive (33.7), and cannot walk to another group."""

    name = "stretcher cases"
    holds = "either"
    sets = {Value.ENDURANCE: 0}
    about = "carries its wounded: they make no draw to stay alive, and transfer only if alone."
    set_up_words = ""

    @check_order(Transfer)
    def refuse_wounded_transfer(self, game: Game, side: Side, order: Transfer) -> None:
        if self.binds(side.seat) and (group := side.group(order.group)):
            carried = any(man.wounded and man.number in order.men for man in group.men)
            if carried and len(group.men) > 1:
                raise Illegal("2.4", "in this scenario a wounded man transfers only if he is alone")


@dataclass(frozen=True)
class Evacuation(Objective):
    """It starts forward, with a wounded man in each group, and wins by getting some of those away."""

    name = "evacuation"
    holds = "side"
    sets = {Value.FEWEST_GROUPS: 3}
    states = (Evacuees,)
    about = """starts in three or four groups at range chit {{ it.chit }}, with a wounded man in each, and wins by
        bringing {{ it.men }} of those to protective terrain at Relative Range 0 to every enemy, in groups with
        nobody pinned."""
    set_up_words = """{{ whom.title() }} men form three or four groups, which start at chit {{ it.chit }}. One man
        in each is drawn to start wounded."""
    aim_words = """To win at once: {{ aim["men"] }} of the men who began wounded, in groups with nobody pinned, in
        protective terrain, at Relative Range 0 to every enemy group. {% if view.turn %}Safe so far:
        {{ aim["there"] }}.{% endif %}"""
    endings = {"evacuation": "the wounded got away"}
    news = {
        StartsWoundedEvent: """@item.grave {{ e.man }} of {{ g(e.group) }} drew lowest, and began WOUNDED
            [{{ rule }}].
            @detail {% for name, number, red in e.numbers %}{{ name }} {{ "red" if red else "black" }} {{ number }}
            {%- if e.turned_up | length == loop.length %} #{{ e.turned_up[loop.index0] }}{% endif %}
            {{- "" if loop.last else ", " }}{% endfor %}"""
    }
    asks = {"casualty": "several men of {{ g(q.group) }} drew equally low. Which of them starts wounded?"}
    chit: int
    men: int

    @at(Stage.AFTER_LINE_UPS)
    def set_chits(self, game: Game) -> None:
        for group in self.side(game).groups:
            group.chit = self.chit

    @at(Stage.BEFORE_FIRST_TURN)
    def draw_for_wounded(self, game: Game) -> Procedure:
        side = self.side(game)
        for group in side.groups:
            drawn = {man: deck.turn_up(game) for man in group.infantry}
            lowest = min((card.signed for card in drawn.values()), default=0)
            tied = [man for man in sorted(drawn, key=lambda each: bool(each.leads)) if drawn[man].signed == lowest]
            if tied:
                man = yield from choose(
                    "casualty", "2.4", side, {f"wound {man.name}": man for man in tied}, group=group
                )
                man.wounded = True
                game.notes.of(Evacuees).men.append(man.number)
                numbers = [[each.name, card.rnc, card.red] for each, card in drawn.items()]
                game.tell(StartsWoundedEvent("2.4", group=group, man=man, numbers=numbers))
        deck.shuffle(game)

    def progress(self, game: Game, side: Side) -> Aim:
        enemies, wounded = game.enemies(side.seat), game.notes.of(Evacuees).men
        away = [
            g
            for g in side.groups
            if not g.pinned and sheltered(game, g) and not any(relative_range(g, e) for e in enemies)
        ]
        return {"men": self.men, "there": sum(man.number in wounded for group in away for man in group.men)}

    def met(self, game: Game, side: Side) -> bool:
        return int(self.progress(game, side)["there"]) >= self.men
