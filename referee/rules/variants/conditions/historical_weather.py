"""The weather of the Historical Campaigns (special rules J and L)."""

from dataclasses import dataclass
from typing import NamedTuple

from referee.rules.combat.attack import Attack
from referee.rules.combat.explosives import CallArtillery
from referee.rules.model.cards import Card
from referee.rules.model.hooks import Special
from referee.rules.model.questions import Illegal, enemy_group
from referee.rules.model.state import Game, Group, Side, Tally
from referee.rules.movement.man_transfer import Transfer
from referee.rules.movement.moves import SIDEWAYS, Move, Swap
from referee.rules.movement.ranges import relative_range
from referee.rules.sequence.action import Action
from referee.rules.sequence.setup import waiting_men
from referee.rules.vehicles.damage import check_bog

RULE = "Historical J"
LIGHT, HEAVY, MUD, FROZEN, SNOW = "light rain", "heavy rain", "deep mud", "frozen", "deep snow"
# Rule L's ladder. Mud alone stands level with heavy rain, but the weather never turns to it.
LEVELS: tuple[tuple[str, ...], ...] = ((), (LIGHT,), (HEAVY,), (HEAVY, MUD), (FROZEN,), (SNOW,))
MILD = 4  # of those levels, outside winter


class Sky(NamedTuple):
    """What some weathers do together."""

    name: str = "dry"
    veil: int = 0  # off each attack's strength and To Hit number
    reach: int = 0  # the least Relative Range of an attack
    muddy: bool = False
    cold: bool = False
    digs: tuple[int, ...] = ()  # the numbers that entrench


SKIES = {
    LIGHT: Sky(LIGHT, veil=1, reach=1),
    HEAVY: Sky(HEAVY, veil=2, reach=2),
    MUD: Sky(MUD, muddy=True, digs=(1,)),
    FROZEN: Sky(FROZEN, cold=True, digs=(5, 6)),
    SNOW: Sky(SNOW, veil=2, reach=3, muddy=True, cold=True, digs=(0, 1)),
}


def _weathers(game: Game) -> list[str]:
    named = {special.name for special in game.specials}
    return list(game.notes.get("weather", [name for name in SKIES if name in named]))


def _together(names: list[str]) -> Sky:
    sky = Sky()
    for each in map(SKIES.__getitem__, names):
        veil, reach = max(sky.veil, each.veil), max(sky.reach, each.reach)
        sky = Sky(
            " and ".join(names), veil, reach, sky.muddy or each.muddy, sky.cold or each.cold, each.digs or sky.digs
        )
    return sky


def _effects(sky: Sky) -> str:
    effects = {
        f"attacks and To Hit -{sky.veil}, and none below Relative Range {sky.reach}": sky.veil,
        "move sideways before changing chit, guns cannot move, vehicles may bog, unboxed shells -1": sky.muddy,
        "Morale and Panic -1, Stream and Marsh are Cower cards": sky.cold,
        f"entrenching needs {' or '.join(map(str, sky.digs))}": sky.digs,
    }
    return "; ".join(words for words, holds in effects.items() if holds)


@dataclass(frozen=True)
class Elements(Special):
    """A game has one sky, however many of these it names: the first of them acts for all."""

    name = "elements"
    holds = ""

    def _speaks(self, game: Game) -> bool:
        return self is next(special for special in game.specials if isinstance(special, Elements))

    def sky(self, game: Game) -> Sky:
        return _together(_weathers(game)) if self._speaks(game) else Sky()

    def prepare(self, game: Game) -> None:
        self.tidy(game)

    def tidy(self, game: Game) -> None:
        """The cold reaches men who come later, too."""
        for side in game.sides if self.sky(game).cold else ():
            side.cower += [kind for kind in ("stream", "marsh") if kind not in side.cower]
            for man in (*(man for _, man in side.men()), *waiting_men(side)):
                if not man.machine:
                    man.change("morale", "cold", -1, RULE)
                    man.change("panic", "cold", -1, RULE)

    def figure(self, game: Game, name: str, value: int) -> int:
        if name in ("entrench", "entrench also") and (digs := self.sky(game).digs):
            return digs[0 if name == "entrench" else -1]
        return value or self.sky(game).muddy if name == "mired" else value

    def blinds(self, game: Game, group: Group, target: Group, ordnance: bool) -> tuple[str, str] | None:
        sky = self.sky(game)
        if relative_range(group, target) < sky.reach:
            return RULE, f"in {sky.name} an attack needs Relative Range {sky.reach} or closer"
        return None

    def forbid(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if isinstance(action, CallArtillery):
            if blind := self.blinds(game, group, enemy_group(game, side, action.target), ordnance=True):
                raise Illegal(*blind)
        elif isinstance(action, Move | Swap | Transfer) and (sky := self.sky(game)).muddy:
            if any(not isinstance(action, Transfer) or gun.number in action.men for gun in group.guns):
                raise Illegal(RULE, f"a gun cannot be moved in {sky.name}")
            if isinstance(action, Move) and action.way != SIDEWAYS and all(step.way for step in group.moves):
                raise Illegal(RULE, f"in {sky.name} a group moves sideways before it changes its range chit")

    def modify_attack(self, game: Game, attack: Attack) -> None:
        sky = self.sky(game)
        if attack.kind != "ordnance":  # which has paid To Hit, as under Smoke
            attack.strength.add(sky.name, -sky.veil, RULE)
        if sky.muddy and attack.kind in ("ordnance", "artillery") and not attack.at_armour:
            attack.strength.add("soft ground", -1, RULE)

    def modify_to_hit(self, game: Game, group: Group, target: Group, to_hit: Tally) -> None:
        sky = self.sky(game)
        to_hit.add(sky.name, -sky.veil, RULE)

    def moved(self, game: Game, group: Group) -> None:
        if self.sky(game).muddy and "jungle" not in game.conditions:  # which has checked for this card (47.6)
            check_bog(game, group, RULE)

    def entered(self, game: Game, group: Group) -> None:
        if self.sky(game).muddy and not game.setting_up and not group.ground.bogs:
            check_bog(game, group, RULE)

    def remark(self, game: Game) -> str:
        if not self._speaks(game):
            return ""
        sky = self.sky(game)
        return f"Weather, {sky.name}: {_effects(sky) or 'no effect'} [{RULE}]."


_COLD = "Every man's Morale and Panic are 1 lower, and Stream and Marsh are Cower cards."
_MIRE = (
    "A group must have a sideways Movement card on it before it changes its range chit. Guns cannot move, a vehicle "
    "checks for Bog with each Movement and terrain card, and unboxed ordnance and artillery are 1 weaker."
)


def _veil(sky: Sky) -> str:
    return (
        f"An attack's strength, or for ordnance its To Hit number, is {sky.veil} lower, "
        f"and no attack is made below Relative Range {sky.reach}."
    )


@dataclass(frozen=True)
class LightRain(Elements):
    name = LIGHT
    holds = "all"
    about = f"Light rain falls. {_veil(SKIES[LIGHT])}"


@dataclass(frozen=True)
class HeavyRain(Elements):
    name = HEAVY
    holds = "all"
    about = f"Heavy rain falls. {_veil(SKIES[HEAVY])}"


@dataclass(frozen=True)
class DeepMud(Elements):
    name = MUD
    holds = "all"
    about = f"The mud is deep. {_MIRE} Entrenching needs a 1."


@dataclass(frozen=True)
class Frozen(Elements):
    name = FROZEN
    holds = "all"
    about = f"The ground is frozen. {_COLD} Entrenching needs a 5 or 6."


@dataclass(frozen=True)
class DeepSnow(Elements):
    name = SNOW
    holds = "all"
    about = f"The snow is deep. {_veil(SKIES[SNOW])} {_MIRE} {_COLD} Entrenching needs a 0 or 1."


@dataclass(frozen=True)
class WorseningWeather(Elements):
    """It starts from whatever weather the game names."""

    name = "worsening weather"
    holds = "all"
    about = (
        "Each Breeze that is drawn makes the weather one step worse: dry, light rain, heavy rain, "
        "heavy rain and deep mud{{ ', frozen, deep snow' if it.winter }}."
    )
    news = {"worsens": "@item.grave The Breeze made the weather worse: now {{ e.weather }} [{{ rule }}]."}
    winter: bool = False

    def drawn(self, game: Game, card: Card, by: int, number: bool) -> None:
        if not card.breeze:
            return
        now = _weathers(game)
        level = max(at for at, names in enumerate(LEVELS) if {*names} <= {*now})
        if MUD in now:
            level = max(level, LEVELS.index((HEAVY,)))
        if level + 1 < (len(LEVELS) if self.winter or level >= MILD else MILD):
            game.notes["weather"] = list(LEVELS[level + 1])
            game.tell("worsens", "Historical L", weather=" and ".join(LEVELS[level + 1]))
            for special in game.specials:
                if isinstance(special, Elements):
                    special.tidy(game)  # the cold bites in the middle of an attack
