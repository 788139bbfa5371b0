"""Where terrain may lie: a beach, caves, the edge of a town and a ridge (Historical Campaign rules D, K, Q and S)."""

from dataclasses import dataclass
from typing import NamedTuple

from referee.rules.cardplay.discards import Discard
from referee.rules.cardplay.hand import terrain_kind
from referee.rules.combat.attack import printed_cover
from referee.rules.model.cards import NO_CARD, Kind
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import Casualty
from referee.rules.model.hooks import Aim, Special, at, check_action, check_order, modify
from referee.rules.model.questions import Illegal, Order, enemy_group
from referee.rules.model.state import Game, Group, Laid, Side, Spot
from referee.rules.model.terrain_types import GROUND
from referee.rules.movement.moves import RETREAT, Move
from referee.rules.movement.terrain_cards import TakeTerrain
from referee.rules.sequence.reinforcements import Enter
from referee.rules.sequence.setup import Place
from referee.rules.vehicles.actions import Overrun


def card_kind(game: Game, laid: Laid | None) -> str:
    """These rules go by the printed card, whatever jungle or desert makes of it."""
    if not laid or laid.kind == "open":
        return "open"
    if laid.card == NO_CARD:
        return laid.kind
    return "buildings" if laid.kind == "strongpoint" else game.cards[laid.card].faces[0].kind


class Laying(NamedTuple):
    """A terrain card on its way to a group."""

    group: Group
    laid: Laid
    kind: str


def _at(game: Game, spot: Spot | None) -> Group | None:
    return next((g for side in game.sides for g in (*side.groups, *side.forming) if g.spot == spot), None)


def laying(game: Game, side: Side, order: Order) -> Laying | None:
    """What an order would lay, however it does so. An order that is wrong anyway is left to its own check."""
    if isinstance(order, Place | Discard):
        group, card = _at(game, order.target), order.card
    elif isinstance(order, TakeTerrain) and not order.face_down:
        group, card = _at(game, Spot(side.seat, order.group)), order.card
    elif isinstance(order, Enter) and order.cover and (party := order.party(game, side)):
        group, card = Group(0, side.seat, "E", party.men, chit=order.chit), order.cover[1]
    else:
        return None
    if not group or card not in side.hand or (printed := game.cards[card].faces[0].kind) not in GROUND:
        return None
    laid = Laid(card, terrain_kind(game, side, printed))
    return None if GROUND[laid.kind].trap else Laying(group, laid, card_kind(game, laid))


@dataclass(frozen=True)
class BeachLanding(Special):
    name = "beach landing"
    about = (
        "lands on a beach. It cannot retreat below chit 0, where it takes only Open Ground and where a man who routs "
        "is killed. Further in, it takes no terrain whose least cover is more than the group's chit. "
        "The enemy may discard any terrain on it at any chit."
    )

    @check_action(Move)
    def refuse_retreat(self, game: Game, side: Side, group: Group, action: Move) -> None:
        if side.seat == self.seat and action.way == RETREAT and group.chit <= 0:
            raise Illegal("Historical D", "the sea is behind you: there is no retreat from chit 0")

    @check_order(Order)
    def limit_terrain(self, game: Game, side: Side, order: Order) -> None:
        if side.seat != self.seat or not (going := laying(game, side, order)) or going.group.seat != self.seat:
            return
        ground = GROUND[going.laid.kind]
        cover = 1 if ground.facing else -printed_cover(game, Group(0, side.seat, "A", terrain=going.laid))  # 8.9
        if going.group.chit < (least := max(cover, 1)):
            raise Illegal("Historical D", f"on this beach you take that {ground.name} only at chit {least} or beyond")

    @modify(Casualty)
    def kill_routed_men(self, game: Game, casualty: Casualty) -> None:
        if casualty.fate == "routed" and casualty.group.seat == self.seat and casualty.group.chit <= 0:
            casualty.fate, casualty.rule = "killed", "Historical D"


@dataclass(frozen=True)
class TerrainLimit(Special):
    """Bars some terrain from some groups, whether a player lays it or the scenario deals it."""

    name = "siting"
    holds = ""

    def check_site(self, group: Group, kind: str, by: int) -> None:
        """Raise Illegal if that seat may not put this kind of card on the group."""
        raise NotImplementedError

    @check_order(Order)
    def limit_terrain(self, game: Game, side: Side, order: Order) -> None:
        if going := laying(game, side, order):
            self.check_site(going.group, going.kind, side.seat)


def suits(game: Game, group: Group, kind: str) -> bool:
    """Whether a scenario may deal it this kind of card before play."""
    try:
        for special in game.specials.of(TerrainLimit):
            special.check_site(group, kind, group.seat)
    except Illegal:
        return False
    return True


@dataclass(frozen=True)
class Caves(TerrainLimit):
    name = "caves"
    holds = "all"
    about = "Buildings are caves, which no vehicle enters or overruns. Brush and Woods are Cower cards."
    terrain = {"buildings": "buildings"}  # in jungle and desert too

    @at(Stage.BEFORE_SET_UP)
    def set_cower_cards(self, game: Game) -> None:
        for side in game.sides:
            side.cower = sorted({*side.cower, "brush", "woods"} - {"buildings"})

    @check_order(Overrun)
    def refuse_overrun(self, game: Game, side: Side, order: Overrun) -> None:
        if card_kind(game, enemy_group(game, side, order.target).laid) == "buildings":
            raise Illegal("Historical K", "a vehicle cannot overrun a cave")

    def check_site(self, group: Group, kind: str, by: int) -> None:
        if kind == "buildings" and group.afv:
            raise Illegal("Historical K", "Buildings are caves here, and a vehicle cannot enter one")


@dataclass(frozen=True)
class OutsideTheCaves(TerrainLimit):
    name = "outside the caves"
    holds = "side"
    about = "never plays Buildings on its own groups, though it may take them from a group that it has beaten (20.8)."

    def check_site(self, group: Group, kind: str, by: int) -> None:
        if kind == "buildings" and group.seat == by == self.seat:
            raise Illegal("Historical K", "Buildings are caves here, and you get one only by taking it from the enemy")


@dataclass(frozen=True)
class TerrainByChit(TerrainLimit):
    """Which terrain goes on its seat's groups, or on anyone's, depends on their chit."""

    name = "zoning"
    holds = ""

    def check_chit(self, kind: str, chit: int) -> None:
        raise NotImplementedError

    def check_site(self, group: Group, kind: str, by: int) -> None:
        if self.binds(group.seat):
            self.check_chit(kind, group.chit)

    @check_order(Order)
    def limit_terrain(self, game: Game, side: Side, order: Order) -> None:
        target = order.target if isinstance(order, Discard) else None
        if not (target and any(each.seat == target.seat for each in game.specials.of(BeachLanding))):
            super().limit_terrain(game, side, order)


@dataclass(frozen=True)
class OnlyAt(TerrainLimit):
    name = "only at"
    holds = "either"
    about = """gets a {{ it.kind|title }} card, from either hand, only at range chit {{ it.chits|join(" or ") }}."""
    aim_words = """A {{ aim["card"]|title }} goes on {{ whose(side.seat) }} groups only at chit
        {{ aim["only " ~ aim["card"]].split()|join(" or ") }}."""
    kind: Kind
    chits: list[int]
    rule: str = "2.4"

    def check_site(self, group: Group, kind: str, by: int) -> None:
        if self.binds(group.seat) and kind == self.kind and group.chit not in self.chits:
            chits = " or ".join(map(str, self.chits))
            raise Illegal(self.rule, f"here a {kind.title()} card goes on that side's groups only at chit {chits}")

    def aim(self, game: Game, seat: int) -> Aim | None:
        limit = {f"only {self.kind}": " ".join(map(str, self.chits))}
        return {"kind": self.name, "card": self.kind, **limit} if self.binds(seat) else None


@dataclass(frozen=True)
class EdgeOfTown(TerrainByChit):
    name = "edge of town"
    holds = "either"
    about = "is put in Buildings only at chit 3 or beyond, in Woods only up to chit 2, and on a Hill only up to chit 3."

    def check_chit(self, kind: str, chit: int) -> None:
        if kind == "buildings" and chit < 3:
            raise Illegal("Historical Q", "here Buildings go only on a group at chit 3 or beyond")
        if chit > (most := {"woods": 2, "hill": 3}.get(kind, chit)):
            raise Illegal("Historical Q", f"here a {kind.title()} card goes only on a group at chit {most} or lower")


@dataclass(frozen=True)
class BareHeights(TerrainByChit):
    name = "bare heights"
    holds = "either"
    about = "is put in no terrain at chits 4 and 5 but a Hill, a Wall, a Gully or Open Ground."

    def check_chit(self, kind: str, chit: int) -> None:
        if chit in (4, 5) and kind not in ("hill", "wall", "gully"):
            raise Illegal("Historical S", "here chits 4 and 5 have only Hills, Walls, Gullies and Open Ground")
