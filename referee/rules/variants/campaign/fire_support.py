"""What a radio calls: bought barrages (Historical Campaign rule N) and aircraft (Holtrop's Ardennes, rule 6)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.combat.attack import Attack
from referee.rules.combat.explosives import CallArtillery
from referee.rules.combat.fire import resolve, under_fire
from referee.rules.dyo import prices  # as a module, since it imports this package
from referee.rules.dyo.tables import RADIOS, design_tables
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import TurnBegins, TurnEnds
from referee.rules.model.hooks import Special, at, check_action, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Order, Procedure, Question
from referee.rules.model.state import Game, Group, Side, Weapon
from referee.rules.sequence.action import may_act
from referee.rules.variants.campaign.events import (
    AirStrikeEvent,
    BarrageBoughtEvent,
    BarragePointsEvent,
    BreaksOffEvent,
    FriendlyFireEvent,
)
from referee.rules.variants.conditions.fog import foggy
from referee.stored import StoredData, key

RULE, AIR = "Historical N", "Ardennes 6"
STRENGTHS = (5, 6, 7)
POINTS = 25  # for each point of a black number


@dataclass(slots=True)
class Battery(StoredData):
    points: Annotated[int, key("points")] = 0
    due: Annotated[bool, key("due")] = False  # a turn has begun with those points
    bought: Annotated[list[int], key("bought")] = field(default_factory=list)  # the strength of each barrage in hand


@dataclass(slots=True)
class BarrageState(RuleState):
    per_nation = True
    battery: Annotated[Battery, key("barrages")] = field(default_factory=Battery)


def _has_own_radio(game: Game, side: Side) -> bool:
    force = game.terms.armies[side.seat].force
    return any(item in RADIOS for draft in (force, *force.later) for item in draft.gear)


def _issue_radio(game: Game, side: Side) -> None:
    muster = side.muster
    if sum(bool(man.weapon and man.weapon.spec.light) for man in muster.men) > len(muster.gear):  # 21.1
        muster.gear.append(game.new_weapon("any/radio", side.seat))


def _battery(game: Game, side: Side) -> Battery:
    return game.notes.of(BarrageState, side.nation).battery


def price(game: Game, side: Side, strength: int) -> int:
    return prices.gear_price(
        design_tables(game.data), RADIOS[STRENGTHS.index(strength)], side.nation, side.troops
    )  # 43.7


def _buy(game: Game, side: Side, strength: int, count: int) -> None:
    battery, cost = _battery(game, side), count * price(game, side, strength)
    battery.points -= cost
    battery.bought = sorted([*battery.bought, *[strength] * count])
    game.tell(BarrageBoughtEvent(RULE, seat=side.seat, count=count, heavy=strength, cost=cost))


@dataclass(frozen=True)
class BuyBarrage(Order, key="BuyBarrage"):
    """It is no action."""

    strength: Annotated[int, key("strength")]
    untimely = (RULE, "barrages are bought only where a scenario allows it, in your own turn")

    def check(self, game: Game, asked: Question) -> None:
        side = asked.side
        may_act(side)
        if self.strength not in STRENGTHS:
            raise Illegal(RULE, "a barrage has strength 5, 6 or 7")
        if (cost := price(game, side, self.strength)) > (points := _battery(game, side).points):
            raise Illegal(RULE, f"that barrage costs {cost} points, and you have {points}")

    def play(self, game: Game, side: Side) -> None:
        _buy(game, side, self.strength, 1)

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        return map(cls, STRENGTHS)


@dataclass(frozen=True)
class CallBarrage(CallArtillery, key="CallBarrage"):
    strength: Annotated[int, key("strength")]
    untimely = (RULE, 'that is for bought barrages, in your own turn; other artillery is called with "radio at"')

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        super().allowed(game, side, group)
        if self.strength not in (bought := _battery(game, side).bought):
            which = f" of strength {self.strength}" if bought else ""
            raise Illegal(RULE, f"you have no barrage{which} in hand")

    def weight(self, radio: Weapon) -> tuple[str, int, str]:
        return "barrage", self.strength, RULE

    def fall(self, game: Game, radio: Weapon, attack: Attack) -> Procedure:
        _battery(game, game.sides[attack.firer.seat]).bought.remove(self.strength)
        yield from super().fall(game, radio, attack)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for call in CallArtillery.propose(game, side, group):
            yield from (cls(call.group, call.card, call.target, strength) for strength in STRENGTHS[::-1])


@dataclass(frozen=True)
class Barrages(Special):
    name = "barrages"
    states = (BarrageState,)
    orders = (BuyBarrage, CallBarrage)
    about = (
        "has a radio, but must buy each barrage. It draws as each deck begins, for 25 points times a black number, "
        'and spends them in its next turn: "buy barrage 6". What is left then buys strength 5. '
        'A barrage is kept until a call for it succeeds: "B: barrage 6 at A".'
    )
    news = {
        BarragePointsEvent: "@item {{ who(e.seat) }} drew for barrages: {{ drawn(e.drawn) }}, "
        "{{ e.amount or 'no' }} points [{{ rule }}].",
        BarrageBoughtEvent: "@item {{ who(e.seat) }} bought {{ count(e.count, 'barrage') }} of strength {{ e.heavy }}, "
        "for {{ e.cost }} points [{{ rule }}].",
    }

    @at(Stage.BEFORE_SET_UP)
    def issue_radio(self, game: Game) -> None:
        if not _has_own_radio(game, self.side(game)):
            _issue_radio(game, self.side(game))

    def _spend_the_rest(self, game: Game) -> None:
        side = self.side(game)
        battery = _battery(game, side)
        if count := battery.points // price(game, side, STRENGTHS[0]):
            _buy(game, side, STRENGTHS[0], count)
        battery.points, battery.due = 0, False

    @at(Stage.NEW_DECK)
    def draw_for_points(self, game: Game) -> None:
        side = self.side(game)
        self._spend_the_rest(game)
        card = deck.draw(game, side.seat)
        _battery(game, side).points = amount = 0 if card.red else POINTS * card.rnc
        game.tell(BarragePointsEvent(RULE, seat=side.seat, drawn=card, amount=amount))

    @at(Stage.BEFORE_FIRST_TURN)
    def draw_for_first_deck(self, game: Game) -> None:
        if not game.turn:  # a second round begins no new deck
            self.draw_for_points(game)

    @on(TurnBegins)
    def start_buying(self, game: Game, turn: TurnBegins) -> None:
        _battery(game, turn.side).due = True

    @on(TurnEnds)
    def end_buying(self, game: Game, turn: TurnEnds) -> None:
        if _battery(game, turn.side).due:
            self._spend_the_rest(game)

    @check_action(CallArtillery)
    def refuse_plain_call(self, game: Game, side: Side, group: Group, action: CallArtillery) -> None:
        if side.seat == self.seat and type(action) is CallArtillery:
            instead = f"{group.letter}: barrage at {action.target.letter}"
            raise Illegal(RULE, f'your radio calls only the barrages that you have bought: write "{instead}"')

    def remarks(self, game: Game, seat: int) -> list[str]:
        side = self.side(game)
        battery = _battery(game, side)
        held = [f"{count} of strength {each}" for each in STRENGTHS if (count := battery.bought.count(each))]
        words = f"{side.nation.title()} barrages in hand: {', '.join(held) or 'none'}."
        if battery.points:
            costs = ", ".join(f"strength {each} costs {price(game, side, each)}" for each in STRENGTHS)
            words += f" Points to spend: {battery.points}; {costs}."
        return [words]


@dataclass(frozen=True)
class AirStrike(CallArtillery, key="AirStrike"):
    untimely = (AIR, "aircraft are called only where a scenario gives you air support, in your own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        super().allowed(game, side, group)
        if foggy(game):
            raise Illegal(AIR, "nothing flies in fog")

    def weight(self, radio: Weapon) -> tuple[str, int, str]:
        return "air strike", radio.spec.strength - 1, AIR

    def fall(self, game: Game, radio: Weapon, attack: Attack) -> Procedure:
        card, group = deck.draw(game), attack.firer
        astray = card.red and card.rnc == 6
        game.tell(AirStrikeEvent(AIR, group=group, target=attack.target, drawn=card, astray=astray))
        if not card.red:
            yield from super().fall(game, radio, attack)
        elif astray:
            yield from self._strike_friends(game, self.mission(game, radio, group, group))

    def _strike_friends(self, game: Game, attack: Attack) -> Procedure:
        game.tell(FriendlyFireEvent(AIR, group=attack.target, strength=attack.strength))
        for man in (yield from under_fire(game, attack)):
            card = deck.draw(game)
            if card.red and card.rnc >= 4:
                game.tell(BreaksOffEvent(AIR, drawn=card))
                return
            yield from resolve(game, attack, man, card)


@dataclass(frozen=True)
class AirSupport(Special):
    name = "air support"
    orders = (AirStrike,)
    about = (
        'has an extra radio, to call aircraft when there is no fog: "B: air strike at A". They are 1 weaker than '
        "artillery and need a second black number. A red 6 brings them down on the group that called."
    )
    news = {
        AirStrikeEvent: "@item The aircraft need black to find {{ g(e.target) }}: {{ drawn(e.drawn) }}, "
        "{{ 'they mistook their target' if e.astray else 'they missed it' if e.drawn['red'] else 'they attacked' }} "
        "[{{ rule }}].",
        FriendlyFireEvent: "@item.grave {{ G(e.group) }} was attacked by its own aircraft: {{ terms(e.strength) }}. "
        "A red 4 to 6 ends that [{{ rule }}].",
        BreaksOffEvent: "@item The pilots saw their mistake and broke off: {{ drawn(e.drawn) }} [{{ rule }}].",
    }

    @at(Stage.BEFORE_SET_UP)
    def issue_radio(self, game: Game) -> None:
        _issue_radio(game, self.side(game))

    @check_action(CallArtillery)
    def refuse_plain_call(self, game: Game, side: Side, group: Group, action: CallArtillery) -> None:
        if side.seat == self.seat and type(action) is CallArtillery and not _has_own_radio(game, side):
            instead = f"{group.letter}: air strike at {action.target.letter}"
            raise Illegal(AIR, f'your radio calls only aircraft: write "{instead}"')
