"""Machine gun nests that must be wiped out, and a leader who takes over a gun (Die Hards 1, 3)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.combat.casualties import disarm, release_assistant
from referee.rules.men.weapons import arm
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import Aim, Special, at, check_order
from referee.rules.model.questions import Illegal, Procedure, able, choose, member
from referee.rules.model.state import Game, Group, Man, Side, Weapon
from referee.rules.movement.ranges import CLOSEST
from referee.rules.sequence.action import Action
from referee.rules.sequence.setup import Deploy, waiting_men
from referee.rules.variants.battlefield.last_man import PlaysOn
from referee.rules.variants.battlefield.positions import Occupy
from referee.rules.variants.common.starting_terrain import start_in
from referee.scenarios.die_hards.events import GunTakenOverEvent
from referee.stored import key

NESTS, TAKING_OVER = "Die Hards 1", "Die Hards 3"


@dataclass(frozen=True)
class Nests(Special):
    name = "nests"
    about = """has one machine gun crew in each group, and starts each group in Woods or on a Hill, as it
        chooses.{% if it.weaker %} Card {{ it.weaker|join(" and ") }} is 1 weaker in close combat.{% endif %}"""
    asks = {"nests": "which groups start on Hills? The others start in Woods."}
    answers = ("hills for [a-d](?: [a-d])*", "no hills")
    personal = ("nests",)
    weaker: list[int] = field(default_factory=list)

    @at(Stage.BEFORE_SET_UP)
    def weaken_blanks(self, game: Game) -> None:
        for man in waiting_men(self.side(game)):
            man.change("combat", "as printed", -(man.number in self.weaker), NESTS)

    @check_order(Deploy)
    def require_crews(self, game: Game, side: Side, order: Deploy) -> None:
        if side.seat == self.seat and any(len(line.crews) != 1 for line in order.groups):
            raise Illegal(NESTS, "each group has one machine gun crew, written GUNNER + ASSISTANT")

    @at(Stage.AFTER_LINE_UPS)
    def choose_ground(self, game: Game) -> Procedure:
        side = self.side(game)
        cards = {
            kind: [card for card in sorted(game.deck.discard) if game.cards[card].faces[0].kind == kind]
            for kind in ("woods", "hill")
        }
        lots = [lot for size in range(1, len(cards["hill"]) + 1) for lot in combinations(side.groups, size)]
        choices: dict[str, tuple[Group, ...]] = {"no hills": ()}
        choices |= {"hills for " + " ".join(group.letter for group in lot): lot for lot in lots}
        high = yield from choose("nests", NESTS, side, choices)
        for group in side.groups:
            card = cards["hill" if group in high else "woods"].pop(0)
            deck.set_out(game, card)
            start_in(game, group, card)


def _idle_gun(group: Group) -> tuple[Man | None, Weapon] | None:
    """A machine gun whose crew are both pinned or gone, with the man who holds it."""
    held = [(man, man.weapon) for man in group.pinned if man.weapon]
    for gunner, weapon in (*held, *((None, weapon) for weapon in group.loose)):
        assistant = group.assistant(weapon)
        if weapon.spec.automatic and weapon.spec.bracketed and (not assistant or assistant.pinned):
            return gunner, weapon
    return None


@dataclass(frozen=True)
class Commandeer(Action, key="Commandeer"):
    man: Annotated[int, key("man")]
    untimely = (TAKING_OVER, "a leader takes over a machine gun only where a scenario says so, in your own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not able(side, group, self.man).leads:
            raise Illegal(TAKING_OVER, "only the SL or the ASL takes over the machine gun")
        if not _idle_gun(group):
            raise Illegal(TAKING_OVER, f"group {group.letter} has no machine gun whose crew are both pinned or gone")

    def act(self, game: Game, side: Side, group: Group) -> None:
        found, man = _idle_gun(group), member(side, group, self.man)
        assert found
        gunner, weapon = found
        release_assistant(group, weapon)
        if gunner:
            disarm(gunner, weapon)
        else:
            group.loose.remove(weapon)
        game.tell(GunTakenOverEvent(TAKING_OVER, group=group, man=man))
        arm(game, group, man, weapon)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        return (cls(group.letter, man.number) for man in group.unpinned if man.leads)


@dataclass(frozen=True)
class LeaderTakesTheGun(Special):
    name = "leader takes the gun"
    orders = (Commandeer,)
    about = """may order "B: commandeer the machine gun" when both of its crew are pinned or gone. The SL or ASL of that
        group then has it, with no draw."""
    news = {GunTakenOverEvent: "@item {{ e.man }} of {{ g(e.group) }} took over the machine gun [{{ rule }}]."}


@dataclass(frozen=True)
class WipeOut(PlaysOn, Occupy):
    name = "wipe out"
    decides = True
    about = """wins only by killing every enemy, and occupying a position in which one of his groups began. That is to
        halt at chit 5 of its letter, or to take its terrain (20.8). It loses if it breaks, or if time runs out."""
    aim_words = """To win: kill them all, and halt a group at chit 5 of a letter at which they began.
        {% if view.turn %}Left alive: {{ aim["alive"] }}.{% endif %}"""
    endings = {"wipe out": "the nests were wiped out and occupied"}

    def met(self, game: Game, side: Side) -> bool:
        return not game.enemies(side.seat) and bool(self.occupied(game, side))

    def progress(self, game: Game, side: Side) -> Aim:
        alive = sum(1 for other in game.rivals(side.seat) for _ in other.men())
        return {"alive": alive, "reach": CLOSEST, "cover": int(alive > 0)}
