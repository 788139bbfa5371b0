"""What the monster is, how it is hurt, and how it moves (Tokyo 1, 2, 6, 8, 10)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.discards import Discard, is_sniping
from referee.rules.cardplay.hand import unlike
from referee.rules.combat.attack import Attack
from referee.rules.combat.casualties import Panic, lose
from referee.rules.men.rally import Rally
from referee.rules.men.weapons import Abandon
from referee.rules.model.cards import RALLY_ALL
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import GroupHalted, Harm, Impact, VictoryPoints
from referee.rules.model.hooks import Aim, Special, at, before_action, check_order, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Order, Procedure, Question
from referee.rules.model.state import Game, Group, Man, Number, Side
from referee.rules.model.tally import Tally
from referee.rules.movement.terrain_cards import Respond
from referee.rules.sequence.setup import waiting_men
from referee.rules.variants.common.victory_goals import Objective
from referee.scenarios.tokyo.events import MonsterHitEvent, MonsterRalliesEvent, TrampledEvent
from referee.stored import key

HIT_POINTS = 100
STUNNED_CCV = 50  # before damage
STUNNING = 12  # hit points from one attack
PINNED_CCV = 4  # what rule 20.6 takes off by itself
NEVER = 7  # no Random Number is so high
FLIMSY = ("buildings", "woods", "pillbox", "wall")


@dataclass(slots=True)
class MonsterState(RuleState):
    stun: Annotated[int, key("monster stun")] = 0  # rally points that it needs
    damage: Annotated[int, key("monster damage")] = 0
    trampling: Annotated[list[int], key("trampling")] = field(default_factory=list)  # among this turn's discards


def is_monster(group: Group) -> bool:
    return bool(group.men) and group.men[0].hit_points is not None


def combat_strength(game: Game, monster: Man) -> Tally:
    full = STUNNED_CCV if monster.pinned else HIT_POINTS
    tally = Tally([("stunned" if monster.pinned else "monster", full, "Tokyo 7")])
    tally.add("damage", -game.notes.of(MonsterState).damage, "Tokyo 7")
    return tally


def _show_figures(game: Game, monster: Man) -> None:
    """Put its hit points and its CCV where the reports look for them."""
    monster.hit_points = max(HIT_POINTS - game.notes.of(MonsterState).damage, 0)
    usual = monster.morale - PINNED_CCV * monster.pinned
    monster.change("combat", "monster", combat_strength(game, monster).total - usual, "Tokyo 7")


def hurt(game: Game, group: Group, strength: Tally, by: int | None, rule: str) -> Procedure:
    """The monster loses the sum, if that is above 0."""
    state, monster, damage = game.notes.of(MonsterState), group.men[0], max(strength.total, 0)
    state.damage += damage
    if stuns := damage >= STUNNING and state.damage < HIT_POINTS:
        state.stun, monster.pinned = state.stun * monster.pinned + -(-damage // 4), True  # Tokyo 10
    _show_figures(game, monster)
    left = monster.hit_points or 0
    game.tell(MonsterHitEvent(rule, man=monster, strength=strength, damage=damage, left=left, stun=state.stun * stuns))
    if not left:
        monster.weapon = None
        yield from lose(game, group, monster, "killed", by, rule)


@dataclass(frozen=True)
class Trample(Discard, key="Trample"):
    """A discard whose card then leaves the game."""

    def check(self, game: Game, asked: Question) -> None:
        super().check(game, asked)
        if self.target or game.cards[self.card].faces[0].kind not in FLIMSY:
            raise Illegal("Tokyo 6", "only Buildings, Woods, a Wall or the Pillbox can be trampled, from the hand")
        if not any(group.moves for group in asked.side.groups):
            raise Illegal("Tokyo 6", "the monster tramples terrain only while it is moving")

    def play(self, game: Game, side: Side) -> None:
        super().play(game, side)
        game.notes.of(MonsterState).trampling.append(self.card)

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        cards = unlike(game, sorted(asked.side.hand))
        return (cls(card) for card in cards if game.cards[card].faces[0].kind in FLIMSY)


@dataclass(frozen=True)
class Monster(Special):
    name = "monster"
    holds = "side"
    states = (MonsterState,)
    orders = (Trample,)
    sets = {Value.MALFUNCTION: NEVER}
    about = """is a monster with 100 hit points. An attack takes off its final result, with nothing added for movement
        or terrain. Snipers cannot hurt it.

        An attack that takes 12 or more stuns it, so that it cannot move or attack. It then needs a Hero, or Rally
        cards, one a turn, that add up to a quarter of that damage.

        It must accept terrain, but only a Marsh affects it, by taking two Movement cards to leave. While it is moving,
        "trample woods" discards Woods, Buildings, a Wall or the Pillbox out of the game."""
    news = {
        MonsterHitEvent: "@item{{ '.grave' if e.stun or not e.left else '' }} {{ e.man }} lost {{ e.damage }} hit"
        " point{{ '' if e.damage == 1 else 's' }} ({% for why, amount, _ in e.strength %}{{ why }} {{ amount }}"
        "{{ '' if loop.last else ', ' }}{% endfor %}), and has {{ e.left }}"
        "{{ '. It is STUNNED, and needs %d rally points' % e.stun if e.stun else '' }} [{{ rule }}].",
        MonsterRalliesEvent: "@item {{ e.man }} played Rally #{{ e.card }}, and"
        " {{ 'still needs %d' % e.needs if e.needs else 'is no longer stunned' }} [{{ rule }}].",
        TrampledEvent: "@item {{ e.what|title }} #{{ e.card }} was trampled, and left the game [{{ rule }}].",
    }

    @at(Stage.BEFORE_SET_UP)
    def make_monster(self, game: Game) -> None:
        side = self.side(game)
        for man in (*waiting_men(side), *(man for _, man in side.men())):
            _show_figures(game, man)

    @at(Stage.CLEANUP)
    def tidy(self, game: Game) -> None:
        state = game.notes.of(MonsterState)
        for _, man in self.side(game).men():
            man.heroes = []  # a Hero only rallies it
            state.stun *= man.pinned
            _show_figures(game, man)
        for card in [each for each in state.trampling if each in game.deck.discard]:
            state.trampling.remove(card)
            deck.take_out(game, card)
            game.tell(TrampledEvent("Tokyo 6", card=card, what=game.cards[card].faces[0].kind))

    @modify(Attack)
    def ignore_movement(self, game: Game, attack: Attack) -> None:
        if is_monster(attack.target):
            attack.strength[:] = [term for term in attack.strength if term[2] != "7.2"]

    @modify(Impact)
    def lose_hit_points(self, game: Game, impact: Impact) -> None:
        if is_monster(impact.group):
            named = f"drawn #{impact.card.number}"  # no other event tells of this card
            strength = Tally([(named if why == "drawn" else why, size, rule) for why, size, rule in impact.strength])
            impact.instead = hurt(game, impact.group, strength, impact.by, "Tokyo 8")

    def replace_harm(self, game: Game, harm: Harm) -> bool:
        return is_monster(harm.group)  # it never checks morale (Tokyo 10)

    @before_action(Rally)
    def shake_off_stun(self, game: Game, group: Group, action: Rally) -> bool:
        if not is_monster(group):
            return True
        state, side, monster = game.notes.of(MonsterState), self.side(game), group.men[0]
        value = side.doctrine.faces[action.card]["rally"].value
        state.stun = 0 if value == RALLY_ALL else max(state.stun - value, 0)
        monster.pinned = bool(state.stun)
        deck.spend(game, side, action.card)
        game.tell(MonsterRalliesEvent("Tokyo 10", man=monster, card=action.card, needs=state.stun))
        return False

    @on(GroupHalted)
    def flatten_terrain(self, game: Game, halted: GroupHalted) -> None:
        if is_monster(group := halted.group) and group.terrain:
            group.terrain.kind = "mire" if group.ground.two_moves else "open"

    @check_order(Order)
    def refuse_what_men_do(self, game: Game, side: Side, order: Order) -> None:
        if side.seat != self.seat:
            if is_sniping(game, side, order):
                raise Illegal("Tokyo 8", "a sniper cannot hurt the monster")
        elif isinstance(order, Respond) and not order.accepts:
            raise Illegal("Tokyo 1", "the monster may not reject terrain")
        elif isinstance(order, Panic | Abandon):
            raise Illegal("Tokyo 10", "the monster neither panics nor gives up its breath")

    def remarks(self, game: Game, seat: int) -> list[str]:
        stun = game.notes.of(MonsterState).stun
        return [f"The monster is stunned, and needs a Hero or {stun} in Rally cards."] if stun else []


@dataclass(frozen=True)
class FreeRetreat(Special):
    name = "free retreat"
    sets = {Value.RETREAT_LIMIT: 0}
    about = "may retreat from any range chit, with a Movement card of either colour."

    @modify(Value.RETREAT_NEEDS_RED)
    def allow_black_cards(self, game: Game, number: Number) -> None:
        number.value = number.value and game.active != self.seat  # the value is asked for all sides at once


@dataclass(frozen=True)
class Rampage(Objective):
    name = "rampage"
    holds = "side"
    decides = True
    about = """wins by breaking the enemy, or at once by reaching range chit {{ it.chit }}. The enemy wins by killing
        it. Otherwise the game is a draw: points do not count."""
    aim_words = {
        "rampage": """To win: break the enemy, or reach chit {{ aim["exit"] }}. If time runs out, it is a draw.""",
        "stop the rampage": "To win: kill the monster. If time runs out, it is a draw.",
    }
    endings = {"rampage": "the monster reached the city"}
    chit: int

    def met(self, game: Game, side: Side) -> bool:
        return any(group.chit >= self.chit for group in side.groups)

    @modify(VictoryPoints)
    def count_nothing(self, game: Game, score: VictoryPoints) -> None:
        score.tally.clear()

    def aim(self, game: Game, seat: int) -> Aim:
        if seat == self.seat:
            return {"kind": self.name, "exit": self.chit}
        return {"kind": "stop the rampage", "kill": " ".join(group.letter for group in self.side(game).groups)}
