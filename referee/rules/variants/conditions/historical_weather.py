"""The weather of the Historical Campaigns (special rules J and L)."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from referee.rules.combat.attack import Attack
from referee.rules.combat.explosives import CallArtillery
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import CardDrawn, GroupHalted, GroupMoved, Reach, ToHit
from referee.rules.model.hooks import Special, at, check_action, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, enemy_group
from referee.rules.model.state import Game, Group, Number, Side
from referee.rules.movement.man_transfer import Transfer
from referee.rules.movement.moves import SIDEWAYS, Move, Swap
from referee.rules.movement.ranges import relative_range
from referee.rules.sequence.action import Action
from referee.rules.sequence.setup import waiting_men
from referee.rules.variants.conditions.events import WorsensEvent
from referee.rules.vehicles.damage import check_bog
from referee.stored import key

RULE = "Historical J"
LIGHT, HEAVY, MUD, FROZEN, SNOW = "light rain", "heavy rain", "deep mud", "frozen", "deep snow"
# Rule L's ladder. Mud alone stands level with heavy rain, but the weather never turns to it.
LEVELS: tuple[tuple[str, ...], ...] = ((), (LIGHT,), (HEAVY,), (HEAVY, MUD), (FROZEN,), (SNOW,))
MILD = 4  # of those levels, outside winter


class Sky(NamedTuple):
    """What some weathers do together."""

    name: str = "dry"
    penalty: int = 0  # off each attack's strength and To Hit number
    reach: int = 0  # the least Relative Range of an attack
    muddy: bool = False
    cold: bool = False
    digs: tuple[int, ...] = ()  # the numbers that entrench


SKIES = {
    LIGHT: Sky(LIGHT, penalty=1, reach=1),
    HEAVY: Sky(HEAVY, penalty=2, reach=2),
    MUD: Sky(MUD, muddy=True, digs=(1,)),
    FROZEN: Sky(FROZEN, cold=True, digs=(5, 6)),
    SNOW: Sky(SNOW, penalty=2, reach=3, muddy=True, cold=True, digs=(0, 1)),
}


@dataclass(slots=True)
class WeatherState(RuleState):
    names: Annotated[list[str] | None, key("weather")] = None  # None until it has changed


def _weathers(game: Game) -> list[str]:
    if (names := game.notes.of(WeatherState).names) is not None:
        return names
    named = {special.name for special in game.specials.of(HistoricalWeather)}
    return [name for name in SKIES if name in named]


def _together(names: list[str]) -> Sky:
    sky = Sky()
    for each in map(SKIES.__getitem__, names):
        penalty, reach = max(sky.penalty, each.penalty), max(sky.reach, each.reach)
        sky = Sky(
            " and ".join(names), penalty, reach, sky.muddy or each.muddy, sky.cold or each.cold, each.digs or sky.digs
        )
    return sky


def _effects(sky: Sky) -> str:
    effects = {
        f"attacks and To Hit -{sky.penalty}, and none below Relative Range {sky.reach}": sky.penalty,
        "move sideways before changing chit, guns cannot move, vehicles may bog, unboxed shells -1": sky.muddy,
        "Morale and Panic -1, Stream and Marsh are Cower cards": sky.cold,
        f"entrenching needs {' or '.join(map(str, sky.digs))}": sky.digs,
    }
    return "; ".join(words for words, holds in effects.items() if holds)


@dataclass(frozen=True)
class HistoricalWeather(Special):
    """A game has one weather, however many of these it names: the first of them acts for all."""

    name = "elements"
    holds = ""

    def _is_first(self, game: Game) -> bool:
        return self is game.specials.of(HistoricalWeather)[0]

    def sky(self, game: Game) -> Sky:
        return _together(_weathers(game)) if self._is_first(game) else Sky()

    @at(Stage.BEFORE_SET_UP)
    @at(Stage.CLEANUP)
    def apply_cold(self, game: Game) -> None:
        """The cold reaches men who come later, too."""
        for side in game.sides if self.sky(game).cold else ():
            side.cower += [kind for kind in ("stream", "marsh") if kind not in side.cower]
            for man in (*(man for _, man in side.men()), *waiting_men(side)):
                if not man.machine:
                    man.change("morale", "cold", -1, RULE)
                    man.change("panic", "cold", -1, RULE)

    @modify(Value.ENTRENCH)
    def set_first_digging_number(self, game: Game, number: Number) -> None:
        if digs := self.sky(game).digs:
            number.value = digs[0]

    @modify(Value.ENTRENCH_ALSO)
    def set_second_digging_number(self, game: Game, number: Number) -> None:
        if digs := self.sky(game).digs:
            number.value = digs[-1]

    @modify(Value.MIRED)
    def report_mud(self, game: Game, number: Number) -> None:
        number.value = number.value or self.sky(game).muddy

    def _too_far(self, game: Game, group: Group, target: Group) -> tuple[str, str] | None:
        sky = self.sky(game)
        if relative_range(group, target) < sky.reach:
            return RULE, f"in {sky.name} an attack needs Relative Range {sky.reach} or closer"
        return None

    @modify(Reach)
    def limit_range(self, game: Game, reach: Reach) -> None:
        reach.refusal = self._too_far(game, reach.group, reach.target)

    @check_action(Action)
    def limit_actions(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if isinstance(action, CallArtillery):
            if blind := self._too_far(game, group, enemy_group(game, side, action.target)):
                raise Illegal(*blind)
        elif isinstance(action, Move | Swap | Transfer) and (sky := self.sky(game)).muddy:
            if any(not isinstance(action, Transfer) or gun.number in action.men for gun in group.guns):
                raise Illegal(RULE, f"a gun cannot be moved in {sky.name}")
            if isinstance(action, Move) and action.way != SIDEWAYS and all(step.way for step in group.moves):
                raise Illegal(RULE, f"in {sky.name} a group moves sideways before it changes its range chit")

    @modify(Attack)
    def weaken_attack(self, game: Game, attack: Attack) -> None:
        sky = self.sky(game)
        if attack.kind != "ordnance":  # which has paid To Hit, as under Smoke
            attack.strength.add(sky.name, -sky.penalty, RULE)
        if sky.muddy and attack.kind in ("ordnance", "artillery") and not attack.at_armour:
            attack.strength.add("soft ground", -1, RULE)

    @modify(ToHit)
    def lower_to_hit(self, game: Game, to_hit: ToHit) -> None:
        sky = self.sky(game)
        to_hit.tally.add(sky.name, -sky.penalty, RULE)

    @on(GroupMoved)
    def bog_on_moving(self, game: Game, moved: GroupMoved) -> None:
        if self.sky(game).muddy and "jungle" not in game.conditions:  # which has checked for this card (47.6)
            check_bog(game, moved.group, RULE)

    @on(GroupHalted)
    def bog_on_halting(self, game: Game, halted: GroupHalted) -> None:
        if self.sky(game).muddy and not game.setting_up and not halted.group.ground.bogs:
            check_bog(game, halted.group, RULE)

    def remarks(self, game: Game, seat: int) -> list[str]:
        if not self._is_first(game):
            return []
        sky = self.sky(game)
        return [f"Weather, {sky.name}: {_effects(sky) or 'no effect'} [{RULE}]."]


_COLD = "Every man's Morale and Panic are 1 lower, and Stream and Marsh are Cower cards."
_MIRE = (
    "A group must have a sideways Movement card on it before it changes its range chit. Guns cannot move, a vehicle "
    "checks for Bog with each Movement and terrain card, and unboxed ordnance and artillery are 1 weaker."
)


def _penalty_words(sky: Sky) -> str:
    return (
        f"An attack's strength, or for ordnance its To Hit number, is {sky.penalty} lower, "
        f"and no attack is made below Relative Range {sky.reach}."
    )


@dataclass(frozen=True)
class LightRain(HistoricalWeather):
    name = LIGHT
    holds = "all"
    about = f"Light rain falls. {_penalty_words(SKIES[LIGHT])}"


@dataclass(frozen=True)
class HeavyRain(HistoricalWeather):
    name = HEAVY
    holds = "all"
    about = f"Heavy rain falls. {_penalty_words(SKIES[HEAVY])}"


@dataclass(frozen=True)
class DeepMud(HistoricalWeather):
    name = MUD
    holds = "all"
    about = f"The mud is deep. {_MIRE} Entrenching needs a 1."


@dataclass(frozen=True)
class Frozen(HistoricalWeather):
    name = FROZEN
    holds = "all"
    about = f"The ground is frozen. {_COLD} Entrenching needs a 5 or 6."


@dataclass(frozen=True)
class DeepSnow(HistoricalWeather):
    name = SNOW
    holds = "all"
    about = f"The snow is deep. {_penalty_words(SKIES[SNOW])} {_MIRE} {_COLD} Entrenching needs a 0 or 1."


@dataclass(frozen=True)
class WorseningWeather(HistoricalWeather):
    """It starts from whatever weather the game names."""

    name = "worsening weather"
    holds = "all"
    states = (WeatherState,)
    about = (
        "Each Breeze that is drawn makes the weather one step worse: dry, light rain, heavy rain, "
        "heavy rain and deep mud{{ ', frozen, deep snow' if it.winter }}."
    )
    news = {WorsensEvent: "@item.grave The Breeze made the weather worse: now {{ e.weather }} [{{ rule }}]."}
    winter: bool = False

    @on(CardDrawn)
    def worsen_on_breeze(self, game: Game, drawn: CardDrawn) -> None:
        if not drawn.card.breeze:
            return
        now = _weathers(game)
        level = max(at for at, names in enumerate(LEVELS) if {*names} <= {*now})
        if MUD in now:
            level = max(level, LEVELS.index((HEAVY,)))
        if level + 1 < (len(LEVELS) if self.winter or level >= MILD else MILD):
            game.notes.of(WeatherState).names = list(LEVELS[level + 1])
            game.tell(WorsensEvent("Historical L", weather=" and ".join(LEVELS[level + 1])))
            for special in game.specials.of(HistoricalWeather):
                special.apply_cold(game)  # at once, even in the middle of an attack
