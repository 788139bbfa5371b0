"""Poor sight in Daniel Holtrop's Short Campaigns: the fog of the Ardennes, and the blowing snow before Moscow."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from referee.rules.cardplay import deck
from referee.rules.combat.attack import Attack
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import InfiltrationColumn, ToHit
from referee.rules.model.hooks import Special, at, modify
from referee.rules.model.notes import RuleState
from referee.rules.model.state import Game, Number
from referee.rules.variants.conditions.events import FogEvent
from referee.rules.variants.conditions.patrol_weather import LightPrecipitation
from referee.stored import key

RULE = "Ardennes 5"
DENSITY = {2: (0, 1), 1: (0, 2), 0: (1, 2)}  # what each level becomes on a black 6, and on a red


@dataclass(slots=True)
class FogState(RuleState):
    level: Annotated[int | None, key("fog")] = None  # None until it has been drawn for


@dataclass(frozen=True)
class Fog(Special):
    """Each level is as one Smoke card between any two groups, that nothing blows away."""

    name = "fog"
    holds = "all"
    states = (FogState,)
    about = (
        "Fog of level {{ it.level }} lies over the field. Each level counts as one Smoke card between any two groups, "
        "and also weakens an ordnance hit that was made with a red number. As each deck ends, a 6 changes the fog."
    )
    news = {
        FogEvent: "@item A 6 changes the fog: {{ drawn(e.drawn) }}, "
        "{{ 'no change' if e.level == e.was else 'now level %d' % e.level if e.level else 'it lifted' }} [{{ rule }}]."
    }
    rule: ClassVar[str] = RULE
    level: int = 1

    def check_figures(self) -> None:
        if self.level not in (1, 2):
            raise ValueError("the level of fog is 1 or 2")

    def now(self, game: Game) -> int:
        level = game.notes.of(FogState).level
        return self.level if level is None else level

    @modify(Value.ACQUIRES)
    def prevent_acquisition(self, game: Game, number: Number) -> None:
        if self.now(game):  # 27.11
            number.value = 0

    @modify(Value.CLOSE_QUARTERS)
    def endanger_overruns(self, game: Game, number: Number) -> None:
        if self.now(game):  # 13.28
            number.value = 1

    @modify(Attack)
    def weaken_attack(self, game: Game, attack: Attack) -> None:
        if attack.kind not in ("artillery", "ordnance") or attack.red_hit:  # 25.7
            attack.strength.add("fog", -self.now(game), self.rule)

    @modify(ToHit)
    def lower_to_hit(self, game: Game, to_hit: ToHit) -> None:
        to_hit.tally.add("fog", -self.now(game), self.rule)

    @modify(InfiltrationColumn)
    def help_infiltration(self, game: Game, column: InfiltrationColumn) -> None:
        column.tally.add("fog", -2 * self.now(game), self.rule)  # 13.27

    @at(Stage.NEW_DECK)
    def draw_for_fog(self, game: Game) -> None:
        was, card = self.now(game), deck.draw(game, number=False)
        game.notes.of(FogState).level = DENSITY[was][card.red] if card.rnc == 6 else was
        game.tell(FogEvent(RULE, drawn=card, was=was, level=self.now(game)))

    def remarks(self, game: Game, seat: int) -> list[str]:
        level = self.now(game)
        return [f"Fog: attacks and To Hit -{level}, and no acquisition [{RULE}]." if level else "The fog has lifted."]


def foggy(game: Game) -> bool:
    return any(fog.now(game) for fog in game.specials.of(Fog))


@dataclass(frozen=True)
class BlowingSnow(LightPrecipitation):
    name = "blowing snow"
    sets = {Value.ACQUIRES: 0}
    about = f"{LightPrecipitation.about} No target is acquired."
    rule = "Moscow 1"
