"""The mountains of the Devil's Brigade, and the rules of its two battles that are not about the cliffs."""

from dataclasses import dataclass, field
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.combat.explosives import CallArtillery
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import Special, at, check_action
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Procedure, choose
from referee.rules.model.state import Game, Group, Side
from referee.rules.variants.common.events import DugInEvent
from referee.rules.variants.common.starting_terrain import start_in
from referee.stored import key

STRONG_BUILDINGS = 4  # cards of -3


@dataclass(frozen=True)
class Escarpments(Special):
    name = "escarpments"
    holds = "all"
    terrain = {"buildings": "escarpment", "wall": "ridge"}
    about = """Buildings -2 are Escarpments, which bar no weapon and cannot be entrenched. Buildings -3 are Cower cards
        and leave the game. Walls are Ridges, with the same rules."""

    @at(Stage.BEFORE_SET_UP)
    def list_buildings_for_removal(self, game: Game) -> None:
        game.deck.to_remove["buildings -3"] = STRONG_BUILDINGS


@dataclass(frozen=True)
class ImpassableStreams(Special):
    name = "impassable streams"
    holds = "all"
    terrain = {"stream": "chasm"}
    about = "A Stream is impassable: a group on which one is discarded must reject it."


def _search(game: Game, kind: str, value: int = 0) -> int | None:
    """Put the next such card on the table, if one is left."""
    wanted = [n for n in game.deck.pile if (game.cards[n].faces[0].kind, game.cards[n].faces[0].value) == (kind, value)]
    if not wanted:
        return None
    while (card := deck.turn_up(game).number) not in wanted:
        pass
    deck.set_out(game, card)
    deck.shuffle(game)
    return card


@dataclass(frozen=True)
class Hilltop(Special):
    name = "hilltop"
    holds = "either"
    about = """{{ "may start" if it.optional else "starts" }} one group entrenched on a Hill
        {{- ", and any others in Escarpments" if it.escarpments }}."""
    asks = {
        "hilltop": "which group starts entrenched on your Hill?",
        "escarpment": "does {{ g(q.group) }} start in an Escarpment?",
    }
    answers = ("hilltop (?:[a-d]|none)", "escarpment for [a-d]", "start [a-d] in the open")
    personal = ("hilltop",)
    optional: bool = False
    escarpments: bool = False

    @at(Stage.BEFORE_DEAL)
    def set_out_terrain(self, game: Game) -> Procedure:
        for side in (game.sides[seat] for seat in game.order if self.binds(seat)):
            free = [group for group in side.groups if group.infantry and not group.terrain]
            choices: dict[str, Group | None] = {
                f"hilltop {group.letter}": group for group in sorted(free, key=lambda each: -len(each.men))
            }
            choices |= {"hilltop none": None} if self.optional or not free else {}
            if (top := (yield from choose("hilltop", "2.4", side, choices))) and (hill := _search(game, "hill")):
                start_in(game, top, hill)
                top.entrenched = True
                game.tell(DugInEvent("2.4", group=top))
            for group in [each for each in free if self.escarpments and not each.terrain]:
                ways = {f"escarpment for {group.letter}": True, f"start {group.letter} in the open": False}
                wanted = yield from choose("escarpment", "2.4", side, ways, group=group)
                if wanted and (card := _search(game, "buildings", 2)):
                    start_in(game, group, card)


@dataclass(slots=True)
class AdoptedWeapons(RuleState):
    # By a weapon's id, the seat that brought it.
    owners: Annotated[dict[int, int], key("adopted weapons")] = field(default_factory=dict)


@dataclass(frozen=True)
class EnemyArms(Special):
    name = "enemy arms"
    about = "is trained in the enemy's weapons, and uses captured ones as its own, without rule 20.741."
    states = (AdoptedWeapons,)

    @at(Stage.CLEANUP)
    def adopt_weapons(self, game: Game) -> None:
        """A weapon is its first owner's again if he takes it back."""
        owners = game.notes.of(AdoptedWeapons).owners
        for side in game.sides:
            for weapon in (weapon for _, man in side.men() for weapon in man.weapons() if weapon.owner != side.seat):
                if side.seat == self.seat or owners.get(weapon.id) == side.seat:
                    owners.setdefault(weapon.id, weapon.owner)
                    weapon.owner = side.seat


@dataclass(frozen=True)
class EarlyArtillery(Special):
    name = "early artillery"
    holds = "either"
    about = "can call artillery only until the end of deck {{ it.deck }}."
    deck: int
    rule: str = "2.4"

    @check_action(CallArtillery)
    def refuse_late_call(self, game: Game, side: Side, group: Group, action: CallArtillery) -> None:
        if self.binds(side.seat) and game.deck.number > self.deck:
            raise Illegal(self.rule, f"there is no artillery after deck {self.deck}")
