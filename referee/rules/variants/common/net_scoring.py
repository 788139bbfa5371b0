"""Scoring one side's gains less its losses, and weapon pits (Bir Hacheim 1, 3, 5; Ortona 9)."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import VictoryPoints
from referee.rules.model.hooks import Aim, Special, at, modify
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Procedure, choose
from referee.rules.model.state import Game, Group
from referee.rules.sequence.victory import broken, finish, points, tell_broken
from referee.rules.variants.common.starting_terrain import buildings_left, start_in, unhoused
from referee.stored import key

BROKEN = 25
KILLED = 2


@dataclass(slots=True)
class StartingWorks(RuleState):
    # The terrain cards that the defender began in.
    cards: Annotated[list[int], key("works")] = field(default_factory=list)


def _holding(game: Game, scorer: int) -> list[Group]:
    """The enemy groups that are in a position which their side began with."""
    return [
        group for group in game.enemies(scorer) if group.laid and group.laid.card in game.notes.of(StartingWorks).cards
    ]


@dataclass(frozen=True)
class Balance(Special):
    name = "balance"
    decides = True
    about = """alone has points, and wins if they end above 0.
        {{ "At 0 the game is drawn." if it.draws else "Otherwise it loses." }}
        A broken squad ends the game, and the points still decide it.

        Those points start at {{ it.start }}. An enemy killed adds 2, one captured {{ it.captured }}, one wounded or
        routed 1, and a broken squad 25. Its own losses take off the same.
        {% if it.works %}Each position that the enemy began in and no longer holds adds {{ it.works }}.{% endif %}
        {% if it.houses %}Each unpinned man halted in Buildings adds two thirds of his range chit.{% endif %}"""
    aim_words = """{% if "start" in aim %}To win: end with more than 0 points. Killed count 2,
        captured {{ aim["captured"] }}, wounded or routed 1 and a broken squad 25, for or against.
        {% if aim["works"] %}Each first position that the enemy has lost or left adds {{ aim["works"] }}.{% endif %}
        {% if "ground" in aim %}Unpinned men halted in Buildings add two thirds of their chits.{% endif %}
        {% else %}Must keep the enemy's points {{ "below 0" if aim["draws"] else "at 0 or below" }}, and scores none.
        {% endif %} A broken squad ends the game, and the points still decide it."""
    start: int
    captured: int = KILLED
    works: int = 0  # for each of the enemy's, from the rule "weapon pits"
    houses: bool = False
    draws: bool = False  # at exactly 0
    rule: str = "16.4"

    @modify(VictoryPoints)
    def count_net_points(self, game: Game, counted: VictoryPoints) -> None:
        side, points = counted.side, counted.tally
        points.clear()
        if side.seat != self.seat:
            return
        points.add("to start", self.start, self.rule)
        for each in game.sides:
            whose, sign = ("own", -1) if each is side else ("enemy", 1)
            fates = Counter[str](loss.fate for loss in each.losses)
            fates["wounded"] = sum(man.wounded for _, man in each.men())
            for fate, worth in {"killed": KILLED, "captured": self.captured, "routed": 1, "wounded": 1}.items():
                points.add(f"{fates[fate]} {whose} {fate}", sign * worth * fates[fate], self.rule)
            points.add(f"{whose} squad broken", sign * BROKEN * each.out, self.rule)
        lost = len(game.notes.of(StartingWorks).cards) - len(_holding(game, side.seat))
        points.add(f"{lost} position{'s' * (lost != 1)} cleared", lost * self.works, self.rule)
        chits = sum(len(g.unpinned) * g.chit for g in side.groups if self.houses and g.ground.roofed and not g.moves)
        # Rounded up, the total is above 0 exactly when the true sum is.
        points.add(f"two thirds of {chits} in Buildings", -(-2 * chits // 3), self.rule)

    @at(Stage.BEFORE_END_CHECK)
    def decide_by_points(self, game: Game) -> None:
        fallen = [side for side in game.sides if broken(side)]
        if any(side.resigned for side in fallen) or not (fallen or game.stopped):
            return
        for side in fallen:
            side.out = True
            tell_broken(game, side)
        game.reach(Stage.GAME_END)
        own = self.side(game)
        total, others = points(game, own).total, [side.seat for side in game.sides if side is not own]
        winners = [own.seat] if total > 0 else [] if self.draws and not total else others
        finish(game, winners, game.stopped[0] if game.stopped and not fallen else "broken", self.rule)

    def aim(self, game: Game, seat: int) -> Aim:
        held = " ".join(group.letter for group in _holding(game, self.side(game).seat))
        if seat != self.seat:
            return {"kind": self.name, "draws": self.draws, "hold": held}
        aim: Aim = {
            "kind": self.name,
            "start": self.start,
            "captured": self.captured,
            "works": self.works,
            "kill": held,
        }
        return aim | ({"reach": 4, "highest": 5, "ground": "buildings woods gully"} if self.houses else {})


@dataclass(frozen=True)
class WeaponPits(Special):
    name = "weapon pits"
    states = (StartingWorks,)
    about = """may start up to two other groups in weapon pits, which are -2 Buildings cards (in the desert,
        Escarpments). A pit or Pillbox that is vacated leaves the game. The enemy lays no Minefields."""
    asks = {"pits": "which groups start in weapon pits? The enemy scores for each that you lose or leave."}
    answers = ("(?:pits for [a-d](?: [a-d])?|no pits)",)
    personal = ("pits",)

    @at(Stage.BEFORE_SET_UP)
    def deny_minefields(self, game: Game) -> None:
        for side in game.rivals(self.side(game).seat):
            side.cower = sorted({*side.cower, "minefield"})  # in spite of 52.11

    @at(Stage.AFTER_LINE_UPS)
    def offer_pits(self, game: Game) -> Procedure:
        side, cards = self.side(game), buildings_left(game, 2)[:2]
        groups = sorted(unhoused(game, side), key=lambda g: -len(g.men))
        lots = [lot for count in range(len(cards), 0, -1) for lot in combinations(groups, count)]
        choices = {"pits for " + " ".join(sorted(group.letter for group in lot)): lot for lot in lots} | {"no pits": ()}
        for group, card in zip((yield from choose("pits", "Bir Hacheim 1", side, choices)), cards, strict=False):
            deck.set_out(game, card)
            start_in(game, group, card, spent=True)
        works = [group.terrain for group in side.groups if group.terrain]
        for laid in works:
            laid.spent = True
        game.notes.of(StartingWorks).cards = [laid.card for laid in works]
