"""Poor sight in Daniel Holtrop's Short Campaigns: the fog of the Ardennes, and the blowing snow before Moscow."""

from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.combat.attack import Attack
from referee.rules.model.hooks import Special
from referee.rules.model.state import Game, Group, Tally
from referee.rules.variants.conditions.patrol_weather import LightPrecipitation

RULE = "Ardennes 5"
DENSITY = {2: (0, 1), 1: (0, 2), 0: (1, 2)}  # what each level becomes on a black 6, and on a red


@dataclass(frozen=True)
class Fog(Special):
    """Each level is as one Smoke card between any two groups, that nothing blows away."""

    name = "fog"
    holds = "all"
    about = (
        "Fog of level {{ it.level }} lies over the field. Each level counts as one Smoke card between any two groups, "
        "and also weakens an ordnance hit that was made with a red number. As each deck ends, a 6 changes the fog."
    )
    news = {
        "fog": "@item A 6 changes the fog: {{ drawn(e.drawn) }}, "
        "{{ 'no change' if e.level == e.was else 'now level %d' % e.level if e.level else 'it lifted' }} [{{ rule }}]."
    }
    level: int = 1

    def check_figures(self) -> None:
        if self.level not in (1, 2):
            raise ValueError("the level of fog is 1 or 2")

    def now(self, game: Game) -> int:
        return int(game.notes.get("fog", self.level))

    def figure(self, game: Game, name: str, value: int) -> int:
        if name in ("acquires", "close quarters") and self.now(game):  # 27.11, 13.28
            return name == "close quarters"
        return value

    def modify_attack(self, game: Game, attack: Attack) -> None:
        if attack.kind not in ("artillery", "ordnance") or attack.red_hit:  # 25.7
            attack.strength.add("fog", -self.now(game), RULE)

    def modify_to_hit(self, game: Game, group: Group, target: Group, to_hit: Tally) -> None:
        to_hit.add("fog", -self.now(game), RULE)

    def modify_infiltration(self, game: Game, target: Group, column: Tally) -> None:
        column.add("fog", -2 * self.now(game), RULE)  # 13.27

    def deck_ends(self, game: Game) -> None:
        was, card = self.now(game), deck.draw(game, number=False)
        game.notes["fog"] = DENSITY[was][card.red] if card.rnc == 6 else was
        game.tell("fog", RULE, drawn=card, was=was, level=self.now(game))

    def remark(self, game: Game) -> str:
        level = self.now(game)
        return f"Fog: attacks and To Hit -{level}, and no acquisition [{RULE}]." if level else "The fog has lifted."


def foggy(game: Game) -> bool:
    return any(isinstance(special, Fog) and special.now(game) for special in game.specials)


@dataclass(frozen=True)
class BlowingSnow(LightPrecipitation):
    name = "blowing snow"
    about = f"{LightPrecipitation.about} No target is acquired."
    rule = "Moscow 1"

    def figure(self, game: Game, name: str, value: int) -> int:
        return 0 if name == "acquires" else value
