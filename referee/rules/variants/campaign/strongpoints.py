"""The Pillbox card as a building, and as a prize (Historical Campaign rules C, F and G)."""

from dataclasses import dataclass
from typing import Annotated

from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import ChitScore, Win
from referee.rules.model.hooks import Aim, Special, at, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Procedure, choose
from referee.rules.model.state import Game, Group, Man, Number
from referee.rules.movement.man_transfer import MOST_IN_PILLBOX, check_pillbox
from referee.rules.variants.campaign.battle_result import BattleRecord
from referee.rules.variants.campaign.events import PrizeEvent
from referee.rules.variants.common.events import SecondRoundEvent
from referee.rules.variants.common.pillbox import CARD, LETTER, move_in
from referee.stored import key

STRONGPOINT = "strongpoint"  # a kind of ground


@dataclass(slots=True)
class Garrison(RuleState):
    # Its id, which is kept after it has gone only if it fell there.
    group: Annotated[int | None, key("garrison")] = None


def occupants(game: Game) -> Group | None:
    """The group that stands in the Pillbox card."""
    return next((g for g in game.groups() if g.laid and g.laid.card == CARD and g.laid.kind != "open"), None)


@dataclass(frozen=True)
class Strongpoint(Special):
    name = "strongpoint"
    holds = "either"
    about = "treats the Pillbox card as Buildings -4 in every way, and counts it when Buildings are removed."
    terrain = {"pillbox": STRONGPOINT}

    @at(Stage.BEFORE_SET_UP)
    def treat_as_buildings(self, game: Game) -> None:
        game.deck.removed_as["pillbox"] = "buildings"
        for side in game.sides:
            if self.binds(side.seat):
                side.cower = [kind for kind in side.cower if kind != "pillbox"]
                side.cower += ["pillbox"] * ("buildings" in side.cower)

    @modify(ChitScore)
    def score_as_buildings(self, game: Game, score: ChitScore) -> None:
        laid = score.group.laid
        counts = "buildings" in game.terms.scenario.scoring_ground and laid and laid.kind == STRONGPOINT
        if counts and score.times == (0, "16.4"):
            score.times = 1, "Historical C"


@dataclass(frozen=True)
class HoldTheStrongpoint(Strongpoint):
    name = "hold the strongpoint"
    holds = "side"
    about = "starts with group B, of any size, in the Pillbox card, which is Buildings -4. It loses if that is emptied."
    aim_words = (
        "{{ 'Must hold' if 'hold' in aim else 'To win at once: empty' }} the Pillbox card, which is Buildings -4"
        "{% if view.turn %}. Inside now: {{ aim['inside'] }}{% else %} and starts on the defender's B{% endif %}."
    )

    @at(Stage.AFTER_LINE_UPS)
    def start_inside(self, game: Game) -> None:
        move_in(game, self.side(game), STRONGPOINT, "Historical C")

    def _garrison(self, game: Game) -> Group | None:
        group = occupants(game)
        return group if group and group.seat == self.seat and group.men else None

    def winner(self, game: Game) -> Win | None:
        return None if self._garrison(game) else (game.rivals(self.side(game).seat)[0].seat, "pillbox", "16.42")

    def aim(self, game: Game, seat: int) -> Aim:
        group = self._garrison(game)
        letter, inside = (group.letter, len(group.men)) if group else (LETTER, 0)
        return {"kind": self.name, "inside": inside, "hold" if seat == self.seat else "kill": letter}


@dataclass(frozen=True)
class Prize(Special):
    """Campaign points, which change nothing in this game. The debrief hands them to the campaign."""

    name = "prize"
    holds = ""

    def award(self, game: Game, seat: int, what: str, amount: int, rule: str) -> None:
        awards = game.notes.of(BattleRecord).awards
        if (seat, what, amount, rule) not in awards:
            awards.append((seat, what, amount, rule))
            game.tell(PrizeEvent(rule, seat=seat, what=what, amount=amount))


def _fit_to_hold(man: Man) -> bool:
    return bool(man.hull and not man.hull.stunned and any(not weapon.broken for weapon in man.weapons()))


@dataclass(frozen=True)
class StrongpointPrize(Prize):
    name = "strongpoint prize"
    holds = "side"
    about = (
        "gets 12 campaign points for ending the game halted in the Pillbox card with four unpinned men, "
        "or with an unpinned, unstunned vehicle or gun that has a working weapon."
    )
    news = {PrizeEvent: "@item {{ who(e.seat) }} gained {{ e.amount }} campaign points: {{ e.what }} [{{ rule }}]."}

    @at(Stage.GAME_END)
    def award_points(self, game: Game) -> None:
        group = occupants(game)
        if group and group.seat == self.seat and not group.moves:  # noqa: SIM102
            if len(group.unpinned) >= 4 or any(map(_fit_to_hold, group.unpinned)):
                self.award(game, group.seat, "the strongpoint taken", 12, "Historical F")


@dataclass(frozen=True)
class OptionalPillbox(Prize):
    name = "optional pillbox"
    holds = "side"
    states = (Garrison,)
    about = (
        "may start group B in the Pillbox, if B has at most three men and no mortar or secondary weapon. It gets 10 "
        "campaign points for having an unpinned man there at the end; the enemy gets 5 for clearing or taking it."
    )
    asks = {"pillbox": "will your B start in the Pillbox?"}
    personal = ("pillbox",)

    @modify(Value.SUGGESTED_GROUP_SIZE)
    def suggest_small_garrison(self, game: Game, number: Number) -> None:
        if number.group and number.group.letter == LETTER:
            number.value = min(number.value, MOST_IN_PILLBOX)

    @at(Stage.AFTER_LINE_UPS)
    def offer_pillbox(self, game: Game) -> Procedure:
        side = self.side(game)
        group = side.group(LETTER)
        if not group or group.terrain or game.turn or CARD not in game.deck.discard:
            return
        try:
            check_pillbox(group.men, [man for man in group.men if man.secondary])
        except Illegal:
            return
        if (yield from choose("pillbox", "Historical G", side, {"choose pillbox": True, "choose no pillbox": False})):
            move_in(game, side, "pillbox", "Historical G")

    @at(Stage.CLEANUP)
    def track_garrison(self, game: Game) -> None:
        group = occupants(game)
        if group and group.seat == self.seat:
            game.notes.of(Garrison).group = group.id
        elif game.find(game.notes.of(Garrison).group):
            game.notes.of(Garrison).group = None

    @on(SecondRoundEvent)
    def forget_first_round(self, game: Game, event: SecondRoundEvent) -> None:
        if game.find(game.notes.of(Garrison).group):
            game.notes.of(Garrison).group = None  # it leaves the table unbeaten

    @at(Stage.GAME_END)
    def award_points(self, game: Game) -> None:
        self.track_garrison(game)
        group, seat = occupants(game), self.side(game).seat
        ours = group is not None and group.seat == seat
        if group and ours and group.unpinned:
            self.award(game, seat, "the Pillbox held", 10, "Historical G")
        elif group and not ours:
            self.award(game, group.seat, "the Pillbox taken", 5, "Historical G")
        elif game.notes.of(Garrison).group is not None and not (group and (group.men or group.leaving)):
            enemy = next(side.seat for side in game.sides if side.seat != seat)
            self.award(game, enemy, "the Pillbox taken", 5, "Historical G")
