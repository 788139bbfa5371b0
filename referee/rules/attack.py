"""An attack's strength: the position of each side, then Concealed (6.4, 7.2, 9)."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, Self

from referee.rules import deck
from referee.rules.asking import Asking, Decline, Order, Question
from referee.rules.cards import CARDS
from referee.rules.ground import GROUND
from referee.rules.hand import held, need, unlike
from referee.rules.ranges import sees_into_gully
from referee.rules.state import Game, Group, Man, Side, Tally, plain


@dataclass(slots=True)
class Attack:
    kind: Literal["fire", "demo charge", "artillery"]
    firer: Group
    target: Group
    strength: Tally = field(default_factory=Tally)
    flame: bool = False


def weigh(game: Game, attack: Attack) -> None:
    """Add everything but the cards and Concealed."""
    if attack.kind == "fire":
        _firer(attack)
    _terrain(attack)
    target, strength = attack.target, attack.strength
    strength.add("their Wire", len(target.wire), "13.31")
    if attack.kind != "artillery":  # 40.21
        strength.add("their Smoke", -len(target.smoke), "13.21")
    _movement(attack)
    for special in game.specials:
        special.modify_attack(game, attack)


def _firer(attack: Attack) -> None:
    firer, strength = attack.firer, attack.strength
    here, there = firer.ground, attack.target.ground
    level = there.high or there.fort  # 23.6
    if not (here.high and level):  # 8.31
        strength.apply(f"from {here.name}", here.fire)
    strength.add("own Wire", -len(firer.wire), "13.32")
    strength.add("own Smoke", -len(firer.smoke), "13.22")


def printed_cover(group: Group) -> int:
    ground, laid = group.ground, group.laid
    return ground.cover[0] * (CARDS[laid.card].faces[0].value if laid and ground.printed else 1)


def _terrain(attack: Attack) -> None:
    if attack.flame:
        return  # 22.1
    firer, target = attack.firer, attack.target
    ground = target.ground
    cover, rule = printed_cover(target), ground.cover[1]
    if attack.kind == "artillery":
        cover, rule = ground.shell_cover or (cover, rule)
    elif ground.high and firer.ground.high:
        cover = 0  # 8.32
    elif ground.facing and firer.letter != target.letter:
        cover = -1  # 8.9
    if ground.facing and target.encirclers:
        cover = 0  # 8.9
    attack.strength.add(ground.name, cover, rule)
    attack.strength.add("entrenched", -target.entrenched, "36.2")


def _movement(attack: Attack) -> None:
    target = attack.target
    leaving_gully = len(target.moves) == 2 and target.terrain and GROUND[target.terrain.kind].hidden
    if leaving_gully and attack.kind == "fire" and not sees_into_gully(attack.firer, target):
        attack.strength.add("leaving a Gully", 1, "8.22")
    else:
        attack.strength.add("moving", min(len(target.moves), 2), "7.2")


def exposure(attack: Attack, man: Man) -> Tally:
    """What makes an attack stronger against one man than against his group."""
    tally = Tally()
    if man.bound_for:
        tally.add("transferring", 2, "17.83")
    if attack.target.entrenched and not attack.flame and (man.bound_for or man.infiltrates is not None):
        tally.add("out of the trench", 1, "36.2")
    return tally


@dataclass(frozen=True)
class Conceal(Order):
    card: int
    untimely = ("9.1", "a Concealed card is played against an attack, when the referee asks for it")

    def check(self, game: Game, asked: Question) -> None:
        need(game, asked.side, self.card, "concealed")

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterable[Self]:
        return map(cls, unlike(held(game, asked.side, "concealed")))


def may_conceal(group: Group) -> tuple[str, str] | None:
    """The rule and the reason, if it may not."""
    if group.ground.fort:
        return "9.5", "a Pillbox cannot use a Concealed card"
    if group.charge:
        return "45.44", "a Banzai group cannot use a Concealed card"
    return None


def offer_concealment(game: Game, group: Group, against: str, rule: str, **facts: object) -> Asking[int]:
    """Ask for one Concealed card, and return what it is worth."""
    if may_conceal(group):
        return 0
    side = game.sides[group.seat]
    order = yield Question(
        "conceal", rule, side, (Decline, Conceal), plain({"group": group, "against": against, **facts})
    )
    if not isinstance(order, Conceal):
        return 0
    value = game.figure("concealment", concealed_value(side, order.card), side.seat)
    deck.spend(game, side, order.card)  # 9.2
    game.tell("concealed", rule, group=group, card=order.card, value=value, against=against)
    return value


def concealed_value(side: Side, card: int) -> int:
    return side.doctrine.faces[card]["concealed"].value
