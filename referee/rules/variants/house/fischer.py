"""Andrew S. Fischer's modifications, from "Improving Perfection". His tenth is in fischer_last_turn.py."""

from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import terrain_kind
from referee.rules.combat.attack import Attack, VolleyCheck, exposure
from referee.rules.combat.casualties import only_wounds, rout, wound
from referee.rules.men.rally import offer_hero
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import Harm
from referee.rules.model.hooks import Special, at, check_action, check_order, modify
from referee.rules.model.questions import Asking, Choose, Illegal, Procedure, Question
from referee.rules.model.state import Game, Group, Number, Side
from referee.rules.movement.moves import Move, Swap
from referee.rules.sequence.action import Action
from referee.rules.sequence.setup import Place
from referee.rules.variants.house.events import DrawnForFirstEvent, LetRunEvent, PinPreventedEvent


@dataclass(frozen=True)
class DrawnForFirst(Special):
    name = "drawn for first"
    holds = "all"
    picks_first = True
    about = "A position draw decides who sets up and plays first, if nobody is the attacker."
    news = {
        DrawnForFirstEvent: "@item {{ who(e.seat) }} will set up and play first: "
        '#{{ e.drawn["card"] }} shows {{ e.position }} of {{ e.column }} [{{ rule }}].'
    }
    asks = {"first side": "have a card drawn, to see who sets up and plays first."}
    answers = ("toss",)
    personal = ("first side",)

    @at(Stage.BEFORE_LINE_UPS)
    def draw_for_first(self, game: Game) -> Procedure:
        if any(part.role for part in game.terms.scenario.sides):
            return
        game.active = 0
        yield Question("first side", "Fischer 1", game.sides[0], (Choose,), choices=("toss",))
        card, column = deck.turn_up(game), len(game.order)
        deck.gather(game, "Fischer 1")
        at = card.position(column) - 1
        game.order = game.order[at:] + game.order[:at]
        game.active = game.order[0]
        game.tell(DrawnForFirstEvent("Fischer 1", seat=game.active, drawn=card, position=at + 1, column=column))


@dataclass(frozen=True)
class NoMarshPlaced(Special):
    name = "no marsh placed"
    holds = "either"
    about = "may not place a Marsh before play begins, except in the jungle."

    @check_order(Place)
    def refuse_marsh(self, game: Game, side: Side, order: Place) -> None:
        if self.binds(side.seat) and order.card in side.hand:
            marsh = terrain_kind(game, side, game.cards[order.card].faces[0].kind) == "marsh"
            if marsh and "jungle" not in game.terms.conditions:
                raise Illegal("Fischer 2", "a Marsh may not be placed before play begins")


def _at_best(game: Game, attack: Attack) -> int:
    """Its strength against the man who has least cover."""
    return attack.strength.total + max(
        (exposure(game, attack, man).total for man in game.exposed(attack.target)), default=0
    )


@dataclass(frozen=True)
class NoNuisanceFire(Special):
    name = "no nuisance fire"
    holds = "either"
    about = "must call off fire whose strength is -1 or less before Concealed."

    @modify(VolleyCheck)
    def call_off_weak_fire(self, game: Game, volley: VolleyCheck) -> None:
        if self.binds(volley.attacks[0].firer.seat) and all(_at_best(game, each) <= -1 for each in volley.attacks):
            volley.called_off = "Fischer 3"


@dataclass(frozen=True)
class StackedConcealment(Special):
    name = "stacked concealment"
    holds = "either"
    sets = {Value.CONCEALED_TOGETHER: 3}  # Fischer 4
    about = "may add Concealed cards together, up to -3."

    def remarks(self, game: Game, seat: int) -> list[str]:
        return [] if game.result else ["Your standing orders stack Concealed cards as needed, up to -3 [Fischer 4]."]


@dataclass(frozen=True)
class WoundsFirst(Special):
    name = "wounds first"
    holds = "either"
    about = "checks for a wound first, on any KIA or panic result."

    def replace_harm(self, game: Game, harm: Harm) -> Asking[bool]:
        deadly = harm.kind in ("kill", "panic") or bool(harm.kind == "pin" and harm.group.charge)  # 45.45
        if not (deadly and self.binds(harm.group.seat) and harm.card and only_wounds(harm.man, harm.card)):
            return False
        yield from wound(game, harm.group, harm.man, harm.by, "Fischer 5")
        return True


@dataclass(frozen=True)
class SafePanic(Special):
    name = "safe panic"
    holds = "either"
    about = "draws no card for a man that it gives up: he always routs."
    news = {LetRunEvent: "@item {{ e.man }} of {{ g(e.group) }} was left to panic, and ran [{{ rule }}]."}

    def replace_harm(self, game: Game, harm: Harm) -> Asking[bool]:
        if harm.kind != "given up" or not self.binds(harm.group.seat):
            return False
        game.tell(LetRunEvent("Fischer 6", group=harm.group, man=harm.man))
        yield from rout(game, harm.group, harm.man, None, "Fischer 6")
        return True


@dataclass(frozen=True)
class ColourlessCombat(Special):
    name = "colourless combat"
    holds = "either"
    about = "adds its Random Number in close combat, red or black."

    @modify(Value.CLOSE_COMBAT_NUMBER)
    def ignore_colour(self, game: Game, number: Number) -> None:
        number.value = abs(number.value)  # Fischer 7


@dataclass(frozen=True)
class NoLoneTransfer(Special):
    name = "no lone transfer"
    holds = "either"
    about = "may not change the letter of a group of one man, unless he is its SL or ASL."

    @check_action(Action)
    def refuse_lone_transfer(self, game: Game, side: Side, group: Group, action: Action) -> None:
        lateral = isinstance(action, Swap) or (isinstance(action, Move) and action.to)
        if lateral and self.binds(side.seat) and len(group.men) == 1:
            man = group.men[0]
            if not man.machine and man.leads not in ("SL", "ASL"):
                raise Illegal("Fischer 8", f"{man.name} is alone: he can only transfer to another group")


@dataclass(frozen=True)
class HeroPreventsPin(Special):
    """By the answer at 10.4 a Hero already undoes a pin and its effects. That leaves the pin that kills (45.45)."""

    name = "hero prevents pin"
    holds = "either"
    about = "may play a Hero to prevent a pin result, even the one that would kill a man in a Banzai attack."
    news = {PinPreventedEvent: "@detail The pin is prevented, and {{ e.man }} charges on [{{ rule }}]"}

    def replace_harm(self, game: Game, harm: Harm) -> Asking[bool]:
        group, side = harm.group, game.sides[harm.group.seat]
        if harm.kind != "pin" or not group.charge or harm.man.machine or not self.binds(side.seat):
            return False
        if saved := (yield from offer_hero(game, side, [harm.man], "pinned", group=group, at_stake="life")):
            game.tell(PinPreventedEvent("Fischer 9", group=group, man=harm.man))
        return saved
