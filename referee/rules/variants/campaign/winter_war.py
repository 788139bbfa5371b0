"""Two winter campaigns: Daniel Holtrop's "... and with Saunas for All!" and Michael Nagel's "Attu Island"."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from referee.rules.cardplay import deck
from referee.rules.combat.attack import Attack, printed_cover
from referee.rules.combat.explosives import CallArtillery
from referee.rules.combat.fire import Fire
from referee.rules.combat.ordnance import Shell
from referee.rules.model.doctrine import Doctrine
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import FireCards, FireMission, GroupHalted, GroupMoved, InfiltrationColumn, ToHit
from referee.rules.model.hooks import Special, after_action, at, before_action, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Procedure, enemy_group
from referee.rules.model.state import Game, Group, Number
from referee.rules.movement.events import WireEvent
from referee.rules.sequence.action import Action
from referee.rules.variants.campaign.events import FogCheckEvent, ShortRoundsEvent, SnowdriftEvent, WinterWeatherEvent
from referee.rules.variants.conditions.fog import Fog, FogState
from referee.rules.variants.conditions.night import observe
from referee.rules.variants.nations.force_changes import DrawnForce
from referee.stored import key

WEATHER, SPOTTING, FOG = "Saunas 3", "Saunas 4", "Attu 4"
SKIES = ("clear", "light precipitation", "heavy precipitation")  # by what each takes off an attack
WELL_HIDDEN = -4


@dataclass(slots=True)
class WinterWarState(RuleState):
    deep_snow: Annotated[bool, key("deep snow")] = False
    precipitation: Annotated[int, key("precipitation")] = 0
    in_drifts: Annotated[list[int], key("hull down in snow")] = field(default_factory=list)  # the ids of groups
    unspotted: Annotated[int | None, key("unspotted")] = None  # the id of the target of the action in hand


def _leave_drift(game: Game, group: Group) -> None:
    state = game.notes.of(WinterWarState)
    state.in_drifts = [each for each in state.in_drifts if each != group.id]


@dataclass(frozen=True)
class WinterWeather(DrawnForce):
    name = "winter weather"
    holds = "all"
    states = (WinterWarState,)
    about = (
        "{% if it.storm %}Heavy precipitation takes 2 off Fire Strength and To Hit.{% else %}The weather is drawn "
        "before set-up. A 6 is deep snow: entrenching needs any 0 or 1, and vehicles may halt hull down. Then a black "
        "1 to 5 takes 1 off Fire Strength and To Hit, and a black 0 or 6 takes 2.{% endif %} In precipitation, Smoke, "
        "cover and a Concealed card each help infiltrators by one more column."
    )
    news = {
        WinterWeatherEvent: """@item The ground: {{ drawn(e.ground) }}, {{ "deep snow" if e.deep_snow else "normal" }}.
            The sky: {{ drawn(e.sky) }}, {{ e.weather }} [{{ rule }}].""",
        SnowdriftEvent: """@item {{ G(e.group) }} looked for a drift, needing 4 to 6: {{ drawn(e.drawn) }},
            {{ "hull down" if e.found else "none" }} [{{ rule }}].""",
    }
    storm: bool = False  # heavy precipitation on normal ground, with no draw

    def _penalty(self, game: Game) -> int:
        return 2 if self.storm else game.notes.of(WinterWarState).precipitation

    @at(Stage.BEFORE_LINE_UPS)
    def draw_weather(self, game: Game) -> Procedure:
        if self.storm:
            return
        yield from self.wait_for_seeds(game)
        ground, sky, state = deck.turn_up(game), deck.turn_up(game), game.notes.of(WinterWarState)
        deck.gather(game, WEATHER)
        state.deep_snow, state.precipitation = ground.rnc == 6, 0 if sky.red else 2 if sky.rnc in (0, 6) else 1
        weather = SKIES[state.precipitation]
        game.tell(WinterWeatherEvent(WEATHER, ground=ground, sky=sky, deep_snow=state.deep_snow, weather=weather))

    @modify(Attack)
    def weaken_attack(self, game: Game, attack: Attack) -> None:
        if attack.kind != "ordnance":  # which has paid To Hit
            attack.strength.add(SKIES[self._penalty(game)], -self._penalty(game), WEATHER)

    @modify(ToHit)
    def lower_to_hit(self, game: Game, to_hit: ToHit) -> None:
        to_hit.tally.add(SKIES[self._penalty(game)], -self._penalty(game), WEATHER)

    @modify(InfiltrationColumn)
    def help_infiltration(self, game: Game, column: InfiltrationColumn) -> None:
        screens = len(column.group.smoke) + len(column.target.smoke) + (column.group.ground.creep[0] < 0)
        screens += column.concealed
        column.tally.add("precipitation", -screens * bool(self._penalty(game)), "Saunas 2")

    @modify(Value.ENTRENCH_ALSO)
    def allow_a_one(self, game: Game, number: Number) -> None:
        if game.notes.of(WinterWarState).deep_snow:
            number.value = 1

    @modify(Value.ENTRENCH_BLACK)
    def allow_red(self, game: Game, number: Number) -> None:
        if game.notes.of(WinterWarState).deep_snow:
            number.value = 0

    @on(GroupHalted)
    def draw_for_drift(self, game: Game, halted: GroupHalted) -> None:
        group, state = halted.group, game.notes.of(WinterWarState)
        driving = group.afv and group.afv.hull and not group.afv.hull.bogged and group.terrain and not game.setting_up
        if state.deep_snow and driving and group.ground.counts_as != "buildings" and not game.stopped:
            card = deck.draw(game)
            state.in_drifts += [group.id] * (card.rnc >= 4)
            game.tell(SnowdriftEvent(WEATHER, group=group, drawn=card, found=card.rnc >= 4))

    @on(GroupMoved)
    def leave_drift_by_moving(self, game: Game, moved: GroupMoved) -> None:
        _leave_drift(game, moved.group)

    @on(WireEvent)
    def leave_drift_for_wire(self, game: Game, event: WireEvent) -> None:
        """A vehicle removes Wire as soon as it is discarded on it (13.35)."""
        if group := game.sides[event.target.seat].group(event.target.letter):
            _leave_drift(game, group)

    @modify(Value.HULL_DOWN)
    def shelter_in_drift(self, game: Game, number: Number) -> None:
        if number.group and number.group.id in game.notes.of(WinterWarState).in_drifts:
            number.value = 1

    def remarks(self, game: Game, seat: int) -> list[str]:
        state, penalty = game.notes.of(WinterWarState), self._penalty(game)
        drifts = [group for group in game.groups() if group.id in state.in_drifts]
        return [
            f"{SKIES[penalty].capitalize()}: -{penalty} to fire and To Hit." * bool(penalty),
            "Deep snow: entrenching needs any 0 or 1." * state.deep_snow,
            *(f"{game.sides[each.seat].nation.title()} {each.letter} is hull down in the snow." for each in drifts),
        ]


@dataclass(frozen=True)
class Stealth(Special):
    name = "stealth"
    about = "infiltrates {{ it.shift|abs }} column to the {{ 'left' if it.shift < 0 else 'right' }}."
    shift: int

    @modify(InfiltrationColumn)
    def shift_column(self, game: Game, column: InfiltrationColumn) -> None:
        if column.group.seat == self.seat:
            column.tally.add("stealth", self.shift, "Saunas 2")


@dataclass(frozen=True)
class Spotting(Special):
    name = "spotting"
    holds = "all"
    states = (WinterWarState,)
    about = (
        "A target with cover of -4 or better, counting its trench and Smoke, must be observed as at night (38.3). If "
        "that fails, Fire cards are halved, and ordnance hits only on black, or 1 lower if it needed black already."
    )

    @before_action(Action)
    def spot_target(self, game: Game, group: Group, action: Action) -> bool:
        if isinstance(action, Fire | Shell):
            target = enemy_group(game, game.sides[group.seat], action.target)
            cover = printed_cover(game, target) - target.entrenched - len(target.smoke)
            if cover <= WELL_HIDDEN and not observe(game, group, target):
                game.notes.of(WinterWarState).unspotted = target.id
        return True

    @after_action(Action)
    def forget_target(self, game: Game, group: Group, action: Action) -> None:
        game.notes.of(WinterWarState).unspotted = None

    @modify(FireCards)
    def halve_fire(self, game: Game, cards: FireCards) -> None:
        if cards.target.id == game.notes.of(WinterWarState).unspotted:
            cards.halvings.append(("halved, not spotted", SPOTTING))

    @modify(ToHit)
    def need_black(self, game: Game, to_hit: ToHit) -> None:
        if to_hit.target.id == game.notes.of(WinterWarState).unspotted:
            to_hit.tally.add("not spotted", -bool(to_hit.black), SPOTTING)
            to_hit.black = to_hit.black or SPOTTING


@dataclass(frozen=True)
class AleutianFog(Fog):
    """Smoke on every group is two cards between any two of them."""

    name = "aleutian fog"
    rule: ClassVar[str] = FOG
    about = (
        "The first card drawn is a fog check: a red number in column {{ it.column }} brings fog, which is as Smoke on "
        "every group. Americans must then observe before they attack (38.3), and a fire mission on a black 6 falls "
        "on the group that called it."
    )
    news = {
        FogCheckEvent: """@item The fog check: #{{ e.drawn["card"] }} is {{ "red" if e.fog else "black" }} in column
            {{ e.column }}, {{ "FOG" if e.fog else "clear" }} [{{ rule }}].""",
        ShortRoundsEvent: "@item.grave In the fog the shells fell on {{ g(e.group) }} [{{ rule }}].",
    }
    level: int = 2
    column: int = 1

    def check_figures(self) -> None:
        if not 1 <= self.column <= 10:
            raise ValueError("the column is 1 to 10")

    def now(self, game: Game) -> int:
        return game.notes.of(FogState).level or 0

    @at(Stage.NEW_DECK)
    def draw_for_fog(self, game: Game) -> None:
        """It lasts for the whole battle."""

    @at(Stage.BEFORE_FIRST_TURN)
    def check_for_fog(self, game: Game) -> None:
        card = deck.draw(game, number=False)
        game.notes.of(FogState).level = self.level * (self.column in card.red_columns)
        game.tell(FogCheckEvent(FOG, drawn=card, column=self.column, fog=bool(self.now(game))))

    @before_action(Action)
    def observe_first(self, game: Game, group: Group, action: Action) -> bool:
        side = game.sides[group.seat]
        if not self.now(game) or side.nation != "american" or not isinstance(action, Fire | Shell | CallArtillery):
            return True
        return observe(game, group, enemy_group(game, side, action.target))

    @modify(FireMission)
    def fall_short(self, game: Game, mission: FireMission) -> None:
        if self.now(game) and mission.card.signed == 6:
            mission.target = mission.group
            game.tell(ShortRoundsEvent(FOG, group=mission.group))

    def remarks(self, game: Game, seat: int) -> list[str]:
        said = f"Fog: attacks and To Hit -{self.level}, no acquisition, and Americans must observe first [{FOG}]."
        return [said] * bool(self.now(game))


@dataclass(frozen=True)
class NoMarines(Special):
    name = "no marines"
    holds = "all"
    about = "The Americans are not Marines (46.1)."

    def modify_doctrine(self, doctrine: Doctrine) -> Doctrine:
        return doctrine.but(name="American", specials=()) if "marines" in doctrine.specials else doctrine
