"""A side that is surprised in its billets (scenario W)."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from referee.rules.cardplay import deck
from referee.rules.cardplay.discards import is_sniping
from referee.rules.cardplay.hand import terrain_kind
from referee.rules.combat.close_combat import CloseCombat
from referee.rules.men.rally import Rally
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import GroupAttacked, Win
from referee.rules.model.hooks import Aim, Special, at, before_action, check_order, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Order, Procedure, choose
from referee.rules.model.state import Game, Group, Laid, Side
from referee.rules.sequence.action import Action
from referee.rules.sequence.events import PlacedEvent
from referee.rules.variants.campaign.terrain_limits import card_kind, suits
from referee.rules.variants.common.starting_terrain import turn_up_terrain
from referee.rules.variants.nations.banzai import DeclareBanzai, Storm
from referee.scenarios.w_surprise.events import AlarmEvent, NappingEvent
from referee.stored import key


@dataclass(slots=True)
class Alarm(RuleState):
    turn: Annotated[int | None, key("alarm")] = None  # the first in which the defender may rally
    rallied: Annotated[bool, key("rallied")] = False  # he has rallied a man without a Hero


def _rallies(side: Side, order: Order) -> bool:
    if isinstance(order, DeclareBanzai) and (group := side.group(order.group)):
        return bool(group.pinned)  # 45.41
    return isinstance(order, Rally)


@dataclass(frozen=True)
class CaughtNapping(Special):
    """It starts pinned in Buildings, but for a sentry, and loses when the enemy holds as many Buildings."""

    name = "caught napping"
    sets = {Value.SURRENDER: 0}  # or every Italian would give up before a shot was fired
    states = (Alarm,)
    about = """starts in Buildings, all pinned but a sentry, cannot rally before the first attack, and loses when
        the enemy has as many groups in Buildings."""
    set_up_words = "{{ whom.title() }} groups start in Buildings, all pinned but a sentry."
    aim_words = {
        "take buildings": """To win at once: as many groups in Buildings as the defender has.{% if view.turn %} Now:
            {{ aim["held"] }}.{% endif %}""",
        "hold buildings": """Must keep more groups in Buildings than the attacker.{% if view.turn %} Now:
            {{ aim["held"] }}.{% endif %}
            {% if not aim["awake"] %}
            @item Cannot rally until attacked, or until the turn after attacking.
            {% endif %}""",
    }
    endings = {"buildings": "the attacker held as many Buildings as the defender"}
    news = {
        NappingEvent: "@item All {{ whose(e.seat) }} men began PINNED but the sentry, {{ e.man }} [{{ rule }}].",
        AlarmEvent: "@item.grave The first attack raised the alarm among {{ whose(e.seat) }} men [{{ rule }}].",
    }
    asks = {"sentry": "who is your sentry? Every other man starts pinned."}
    rule: ClassVar[str] = "2.4"
    sniper_rule: ClassVar[str] = "2.4"

    def arms_a_sentry(self, kind: str) -> bool:
        return kind.endswith("rifle")

    @at(Stage.BEFORE_DEAL)
    def draw_buildings(self, game: Game) -> None:
        """Its men get their Buildings whatever other rules say, for the game is won by them."""
        for group in [group for group in self.side(game).groups if not group.afv or suits(game, group, "buildings")]:
            card = turn_up_terrain(game, "buildings")
            group.terrain = Laid(card, terrain_kind(game, self.side(game), "buildings"), spent=True)
            game.tell(PlacedEvent("2.4", seat=group.seat, target=group, card=card, name=group.ground.name))
            deck.forgo_removal(game, card)
        deck.shuffle(game)

    @at(Stage.BEFORE_FIRST_TURN)
    def post_sentry(self, game: Game) -> Procedure:
        side = self.side(game)
        men = [man for group in side.groups for man in group.infantry]
        riflemen = [man for man in men if man.weapon and self.arms_a_sentry(man.weapon.spec.kind) and not man.leads]
        fit = [man for man in riflemen if man.morale == 3] or riflemen or men
        sentry = yield from choose("sentry", self.rule, side, {f"sentry {man.name}": man for man in fit})
        for man in men:
            man.pinned = man is not sentry
        game.tell(NappingEvent(self.rule, seat=side.seat, man=sentry))

    def awake(self, game: Game) -> bool:
        turn = game.notes.of(Alarm).turn
        return turn is not None and game.turn >= turn

    def wake(self, game: Game, turn: int) -> None:
        alarm = game.notes.of(Alarm)
        if alarm.turn is None:
            game.tell(AlarmEvent(self.rule, seat=self.side(game).seat))
        alarm.turn = turn if alarm.turn is None else min(turn, alarm.turn)

    @on(GroupAttacked)
    def wake_on_attack(self, game: Game, attacked: GroupAttacked) -> None:
        self.wake(game, game.turn + (attacked.group.seat != self.seat))

    @before_action(Action)
    def note_action(self, game: Game, group: Group, action: Action) -> bool:
        if group.seat == self.seat and _rallies(self.side(game), action):
            game.notes.of(Alarm).rallied = True
        if group.seat == self.seat and isinstance(action, CloseCombat | Storm):
            self.wake(game, game.turn + 1)
        return True

    @check_order(Order)
    def refuse_while_asleep(self, game: Game, side: Side, order: Order) -> None:
        if side.seat != self.seat:
            return
        if _rallies(side, order) and not self.awake(game):
            raise Illegal(self.rule, "you cannot rally until you are attacked, or until the turn after you attack")
        if is_sniping(game, side, order) and not game.notes.of(Alarm).rallied:
            raise Illegal(self.sniper_rule, "you have no sniper until you have rallied a man without a Hero")

    def _held(self, game: Game, side: Side) -> int:
        return sum(card_kind(game, group.laid) == "buildings" for group in side.groups)

    def winner(self, game: Game) -> Win | None:
        own = self.side(game)
        return next(
            (
                (o.seat, "buildings", "16.42")
                for o in game.rivals(own.seat)
                if self._held(game, o) >= self._held(game, own)
            ),
            None,
        )

    def aim(self, game: Game, seat: int) -> Aim | None:
        kind = "hold buildings" if seat == self.seat else "take buildings"
        return {"kind": kind, "held": self._held(game, game.sides[seat]), "awake": self.awake(game)}
