"""An attack's strength: the position of each side, then Concealed (6.4, 7.2, 9)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Annotated, Literal, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, holding, need, unlike
from referee.rules.combat.events import Against, ConcealedEvent
from referee.rules.corrections import GUN_HULL_DOWN_AMONG_MEN, HULL_DOWN_TO_MORTARS
from referee.rules.model.hook_kinds import Pending, Value
from referee.rules.model.hook_objects import ConcealmentOffer
from referee.rules.model.questions import Asking, Decline, Illegal, Order, Question, plain
from referee.rules.model.state import Game, Group, Man, Side
from referee.rules.model.tally import Tally
from referee.rules.model.terrain_types import GROUND
from referee.rules.movement.ranges import facing, held_fire, level_with, sees_into_gully
from referee.stored import key


@dataclass(slots=True)
class Attack(Pending):
    kind: Literal["fire", "demo charge", "artillery", "ordnance", "overrun"]
    firer: Group
    target: Group
    strength: Tally = field(default_factory=Tally)
    flame: bool = False
    lobbed: bool = False  # from a mortar or artillery
    at_armour: bool = False
    past_shield: bool = False  # a gun defends with its boxed values (34.4)
    critical: str = ""  # the rule by which it may score a Critical Hit
    concealed: int = 0
    red_hit: bool = False  # ordnance that hit with a red number
    solid: bool = False  # shot that does not explode (30.5, 44.6)
    hull_down: bool = False  # the vehicle or guns that it falls on are
    cover_lost: int = 0  # what the men have from the terrain, and a hull down gun among them has not
    flank: str = ""  # a rule by which it meets the flank armour from any side
    armour_only: bool = False  # it can do nothing to men who are with the vehicle
    by_man: dict[int, Tally] = field(default_factory=dict)  # what is added against some of the men, by card number

    def falls_on(self, game: Game) -> list[Man]:
        return [man for man in game.exposed(self.target) if man.afv or not self.armour_only]

    @property
    def explosive(self) -> bool:
        return self.kind in ("demo charge", "artillery", "ordnance") and not (self.at_armour or self.solid)


@dataclass(slots=True)
class VolleyCheck(Pending):
    """Whether fire goes ahead, before Concealed. At a vehicle or gun it may be two attacks."""

    attacks: Sequence[Attack]
    called_off: str = ""  # the rule by which it does not


def add_modifiers(game: Game, attack: Attack) -> None:
    """Add to an attack's strength every modifier but Concealed."""
    target, strength = attack.target, attack.strength
    if attack.kind in ("fire", "ordnance", "overrun"):
        _firer(game, attack)  # 6.41
    if attack.kind == "ordnance" and (not attack.lobbed or game.corrected(HULL_DOWN_TO_MORTARS)):
        attack.hull_down = hull_down(game, attack.firer, target)
    if _has_cover(game, attack):
        add_terrain(game, attack)  # 6.42, 7.1
    strength.add("their Wire", len(target.wire), "13.31")
    if attack.kind not in ("artillery", "ordnance"):  # 25.7
        strength.add("their Smoke", -len(target.smoke), "13.21")  # 13.25
    add_movement(attack)  # 6.43
    if target.infantry and not target.afv and any(other.afv for other in level_with(game, target)):
        strength.add("beside a vehicle", -1, "28.72")
    game.modify(attack)


def _firer(game: Game, attack: Attack) -> None:
    firer, strength, shell = attack.firer, attack.strength, attack.kind == "ordnance"
    here, there = firer.ground, attack.target.ground
    mounted = firer.afv and firer.afv.number not in held_fire(game, firer, attack.target)
    counts = not (here.high and there.high)  # of the firer's own terrain
    if here.high and there.fort:
        counts = False  # 23.6
    if here.ford and (shell or mounted):
        counts = False  # 8.52
    if attack.kind == "overrun":
        counts = False  # 29.3
    if counts:
        strength.apply(f"from {here.name}", here.fire)
    if not shell:
        strength.add("own Wire", -len(firer.wire), "13.32")
        strength.add("own Smoke", -len(firer.smoke), "13.22")
    if not shell and mounted and firer.afv and firer.afv.hull:
        strength.add("crew killed", -firer.afv.hull.crew_lost, "28.431")


def hull_down(game: Game, firer: Group, target: Group) -> bool:
    """Whether the target has a halted vehicle or gun behind a Wall or a crest (28.9)."""
    ground = target.ground
    if target.infantry and not game.corrected(GUN_HULL_DOWN_AMONG_MEN):
        return False
    if target.moves or not (target.afv or target.guns) or (target.afv and target.id in firer.flanks):  # 28.94
        return False
    sheltered = bool(ground.facing or (ground.high and not firer.ground.high))  # 8.33, 8.91
    return bool(game.value(Value.HULL_DOWN, sheltered or _gun_dug_in(game, target), target.seat, target))


def _gun_dug_in(game: Game, group: Group) -> bool:
    return bool(group.entrenched and group.guns and game.value(Value.GUN_DUG_IN, 0, group.seat, group))


def _has_cover(game: Game, attack: Attack) -> bool:
    target = attack.target
    shared = target.entrenched or not all(man.machine for man in game.exposed(target))  # see `cover_lost`
    if target.afv and not attack.at_armour:
        return False  # 28.32
    if attack.hull_down and not (shared and game.corrected(GUN_HULL_DOWN_AMONG_MEN)):  # noqa: SIM103
        return False  # 28.62, 28.92
    return True


def closed_to_fire(game: Game, target: Group) -> bool:
    """Whether it is a vehicle with nobody in it or by it whom unboxed fire can touch."""
    return bool(target.afv) and all(man.afv and not man.crew_at_risk for man in game.exposed(target))


def printed_cover(game: Game, group: Group) -> int:
    ground, laid = group.ground, group.laid
    return ground.cover[0] * (ground.times(game.cards[laid.card].faces[0].value) if laid and ground.printed else 1)


def add_terrain(game: Game, attack: Attack) -> None:
    if attack.flame:
        return  # 22.1
    firer, target = attack.firer, attack.target
    ground = target.ground
    cover, rule = printed_cover(game, target), ground.cover[1]
    if ground.shell_cover and (attack.lobbed or (attack.explosive and not cover)):
        cover, rule = ground.shell_cover
    elif ground.high and firer.ground.high and attack.kind not in ("artillery", "overrun"):
        cover = 0  # 8.32
    elif ground.facing and not facing(firer, target):
        cover = -1  # 8.9
    if ground.facing and target.encirclers:
        cover = 0  # 8.9
    attack.strength.add(ground.name, cover, rule)
    attack.cover_lost = -cover if attack.hull_down else 0
    attack.strength.add("entrenched", -target.entrenched, "36.2")


def add_movement(attack: Attack) -> None:
    target = attack.target
    if target.afv:
        return  # 28.6, 25.41
    leaving_gully = len(target.moves) == 2 and target.terrain and GROUND[target.terrain.kind].hidden
    if (
        leaving_gully
        and attack.kind in ("fire", "ordnance")
        and not attack.lobbed
        and not sees_into_gully(attack.firer, target)
    ):
        attack.strength.add("leaving a Gully", 1, "8.22")
    else:
        attack.strength.add("moving", min(len(target.moves), 2), "7.2")


def exposure(game: Game, attack: Attack, man: Man) -> Tally:
    """What makes an attack stronger against one man than against his group."""
    tally = Tally(attack.by_man.get(man.number, ()))
    if man.bound_for:
        tally.add("transferring", 2, "17.83")
    if man.bound_for and not attack.flame and (rule := attack.target.ground.underground):
        tally.add("above ground", -printed_cover(game, attack.target), rule)
    outside = man.bound_for or man.infiltrates is not None or (man.gun and not _gun_dug_in(game, attack.target))
    if attack.target.entrenched and not attack.flame and outside:
        tally.add("out of the trench", 1, "36.4" if man.gun else "36.2")
    if man.gun and not man.bound_for:
        tally.add("hull down", attack.cover_lost, "28.92")
    if man.hull and man.hull.revealed:
        tally.add("not concealed", attack.concealed, "34.5")
    if man.gun and any(rule == "28.72" for *_, rule in attack.strength):
        tally.add("not infantry", 1, "28.72")
    if attack.kind == "overrun" and man.heroes:
        tally.add("Hero", -1, "10.44")
    return tally


@dataclass(frozen=True)
class Conceal(Order, key="Conceal"):
    card: Annotated[int, key("card")]
    others: Annotated[tuple[int, ...], key("others")] = ()  # where a house rule lets cards be added up
    untimely = ("9.1", "a Concealed card is played against an attack, when the referee asks for it")

    def check(self, game: Game, asked: Question) -> None:
        side, most = asked.side, _most(game, asked.side)
        values = [need(game, side, card, "concealed").value for card in self.cards]
        if self.others:
            holding(side, *self.cards)
            if not most:
                raise Illegal("9.1", "only one Concealed card may be played against an attack")
            if sum(values) - min(values) >= most:
                raise Illegal("9.1", f"Concealed cards add up to -{most} at most, and one of those would add nothing")

    @property
    def cards(self) -> tuple[int, ...]:
        return (self.card, *self.others)

    def worth(self, game: Game, side: Side) -> int:
        total = sum(concealed_value(side, card) for card in self.cards)
        return min(total, _most(game, side)) if self.others else total

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterable[Self]:
        cards = held(game, asked.side, "concealed")
        yield from map(cls, unlike(game, cards))
        for size in range(2, _most(game, asked.side) + 1):
            yield from (cls(each[0], each[1:]) for each in combinations(cards, size))


def _most(game: Game, side: Side) -> int:
    return game.value(Value.CONCEALED_TOGETHER, 0, side.seat)


def may_conceal(group: Group) -> tuple[str, str] | None:
    """The rule and the reason, if it may not."""
    if group.ground.fort:
        return "9.5", "a Pillbox cannot use a Concealed card"
    if group.ground.underground:
        return group.ground.underground, f"a group in a {group.ground.name} cannot use a Concealed card"
    if group.afv:
        return "28.61", "a vehicle cannot use a Concealed card"
    if group.men and all(man.hull and man.hull.revealed for man in group.men):
        return "34.5", "a gun that has moved or fired cannot use a Concealed card"
    if group.charge:
        return "45.44", f"a {group.charge.name} group cannot use a Concealed card"
    return None


def offer_concealment(game: Game, group: Group, against: Against, rule: str, **facts: object) -> Asking[int]:
    """Ask for one Concealed card, and return what it is worth."""
    if may_conceal(group):
        return 0
    if (instead := game.modify(ConcealmentOffer(group, against)).value) is not None:
        return instead
    side = game.sides[group.seat]
    order = yield Question(
        "conceal", rule, side, (Decline, Conceal), plain({"group": group, "against": against, **facts})
    )
    if not isinstance(order, Conceal):
        return 0
    value = concealment(game, group, order.worth(game, side))
    deck.spend(game, side, *order.cards)  # 9.2
    others = list(order.others) or None
    game.tell(ConcealedEvent(rule, group=group, card=order.card, value=value, against=against, others=others))
    return value


def concealment(game: Game, group: Group, value: int) -> int:
    """What a Concealed card of this value is worth to a group."""
    return game.value(Value.CONCEALMENT, value, group.seat, group)


def concealed_value(side: Side, card: int) -> int:
    return side.doctrine.faces[card]["concealed"].value
