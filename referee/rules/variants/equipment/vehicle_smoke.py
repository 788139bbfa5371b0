"""Greg Courter and Andrew Maly's "Burning the Midnight Oil": each vehicle's own Smoke, and white phosphorus."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import denied, holding, unlike
from referee.rules.combat.casualties import lose_acquisition
from referee.rules.combat.fire import lose_other_acquisitions
from referee.rules.combat.ordnance import check_piece, sight
from referee.rules.data import Figures
from referee.rules.model.game_data import EQUIPMENT
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import SmokePlay
from referee.rules.model.hooks import after_action, at, modify
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Procedure, enemy_group
from referee.rules.model.state import Game, Group, Man, Number, Side, Smoke, Spot
from referee.rules.movement.fieldworks import LaySmoke
from referee.rules.movement.ranges import level_with, relative_range
from referee.rules.variants.conditions.year import year_of
from referee.rules.variants.equipment.base import Equipment, check_morale, model_in_play
from referee.rules.variants.equipment.events import LaunchEvent
from referee.rules.variants.equipment.grenades import LAUNCH, draw_to_hit
from referee.rules.vehicles.actions import FireSmoke, check_smoke_round
from referee.rules.vehicles.damage import parts
from referee.stored import key

TABLE, CARDS, DISPENSERS, PHOSPHORUS = "Midnight Oil 1", "Midnight Oil 2", "Midnight Oil 3", "Midnight Oil 4"
Use = Literal["", "german", "american", "all"]


class SmokeRow(Figures):
    """One row of the table in data/equipment.toml."""

    dispenser: Use = ""
    pot: Use = ""
    mortar: Use = ""
    close_defence: Use = ""
    rounds: Use = ""
    phosphorus: Use = ""
    since: int = 0
    rounds_since: int = 0
    once: bool = False  # in a game
    mortar_covers_itself: bool = True
    fire_cards: bool = False  # any of them serves as a round
    closest: int = 5  # the highest Relative Range of its rounds


SMOKE = {model: SmokeRow.model_validate(row) for model, row in EQUIPMENT["smoke"].items()}
_NO_SMOKE = SmokeRow()


@dataclass(slots=True)
class SpentSmoke(RuleState):
    per_nation = True
    vehicles: Annotated[list[int], key("smoke spent")] = field(default_factory=list)  # that had it for one use


def _row(game: Game, seat: int, man: Man) -> SmokeRow:
    """Its row, without what has yet to be issued or is used up. A game with no year has everything."""
    row, year = SMOKE.get(model_in_play(game, seat, man), _NO_SMOKE), year_of(game, 1945)
    if year < row.since or (row.once and man.number in game.notes.of(SpentSmoke, game.sides[seat].nation).vehicles):
        row = row.model_copy(update={"dispenser": "", "close_defence": ""})
    return row.model_copy(update={"rounds": ""}) if year < row.rounds_since else row


def _serves(game: Game, card: int, *uses: Use) -> bool:
    for face in game.cards[card].faces:
        if face.kind == "smoke":
            return "all" in uses or ("german" if "german" in face.marks else "american") in uses
    return False


def _as_round(game: Game, row: SmokeRow, card: int) -> bool:
    """Phosphorus can always be fired as plain Smoke."""
    any_fire = row.fire_cards and game.cards[card].faces[0].kind == "fire"
    return any_fire or _serves(game, card, row.rounds, row.phosphorus)


def _on_itself(row: SmokeRow, tank: Man) -> list[Use]:
    """The cards of the dispensers that it can use as it stands."""
    pot, close_defence = row.pot if tank.crew_exposed else "", row.close_defence if tank.closed_up else ""
    return [row.dispenser, row.mortar if row.mortar_covers_itself else "", pot, close_defence]


def _check_card(game: Game, side: Side, card: int) -> None:
    holding(side, card)
    if refusal := denied(game, side, card, "smoke"):
        raise Illegal(refusal[0], f"Smoke {refusal[1]}")


def _check_gun(game: Game, group: Group, man: Man, target: Group) -> None:
    gun = man.weapon
    if not gun or gun.broken or man.pinned or (man.hull and man.hull.stunned):
        raise Illegal(TABLE, f"{man.name} is pinned or stunned, or has no working gun")
    check_smoke_round(game, group, gun, target)
    if not man.afv and group.moves:
        raise Illegal(gun.spec.halted or "34.33", f"the {gun.spec.name} cannot fire on the move")
    if not man.afv and target.seat != group.seat:
        check_piece(game, group, man, gun, target)
        if relative_range(group, target) > (closest := _row(game, group.seat, man).closest):
            raise Illegal(TABLE, f"the {gun.spec.name} fires Smoke at Relative Range 0 to {closest}")


def _cards_for(game: Game, *uses: Use) -> str:
    if "all" in uses or {"german", "american"} <= {*uses}:
        return "any Smoke card"
    return "Smoke " + " or ".join(f"#{card}" for card in game.cards if _serves(game, card, *uses))


@dataclass(frozen=True)
class VehicleSmoke(Equipment):
    name = "vehicle smoke"
    holds = "either"
    states = (SpentSmoke,)
    about = """lays and fires Smoke from a vehicle only as its type could, with the Smoke cards that the reports name.
        A few mortars and guns fire Smoke too."""

    @at(Stage.BEFORE_FIRST_TURN)
    def refill(self, game: Game) -> None:
        game.notes.of(SpentSmoke, self.side(game).nation).vehicles = []

    @modify(SmokePlay)
    def rule_on_smoke(self, game: Game, play: SmokePlay) -> None:
        group, side = play.group, self.side(game)
        if group.seat != self.seat:
            return
        _check_card(game, side, play.card)
        if play.target is not group:
            self._check_round(game, play)
            play.allowed = True
        elif (tank := group.afv) and not (group.led and "smoke" in side.doctrine.faces[play.card]):
            if not any(uses := _on_itself(_row(game, group.seat, tank), tank)):
                raise Illegal(DISPENSERS, f"the {tank.name} has no Smoke dispenser that it can use now")
            if not _serves(game, play.card, *uses):
                raise Illegal(CARDS, f"the {tank.name} lays Smoke only with {_cards_for(game, *uses)}")
            play.allowed = True

    def _check_round(self, game: Game, play: SmokePlay) -> None:
        group, tank = play.group, play.group.afv
        near = tank and not parts(tank)[1].stunned and play.target in level_with(game, group)
        if tank and near and _serves(game, play.card, _row(game, group.seat, tank).mortar):
            return None
        refusal = Illegal(TABLE, f"nothing in group {group.letter} can put that card on that group as Smoke")
        for man in group.men:
            if _as_round(game, _row(game, group.seat, man), play.card):
                try:
                    return _check_gun(game, group, man, play.target)
                except Illegal as why:
                    refusal = why
        raise refusal

    @after_action(LaySmoke)
    def use_dispenser(self, game: Game, group: Group, order: LaySmoke) -> None:
        side, tank = self.side(game), group.afv
        if tank and group.seat == self.seat and not (group.led and "smoke" in side.doctrine.faces[order.card]):
            row = _row(game, side.seat, tank)
            if row.mortar and row.mortar_covers_itself:
                lose_acquisition(tank)
            if row.once:
                game.notes.of(SpentSmoke, side.nation).vehicles.append(tank.number)

    @after_action(FireSmoke)
    def reveal_guns(self, game: Game, group: Group, order: FireSmoke) -> None:
        for gun in group.guns if group.seat == self.seat else ():
            parts(gun)[1].revealed |= bool(_row(game, group.seat, gun).rounds)  # 34.5

    @modify(Value.CLOSE_DEFENCE)
    def defend_closely(self, game: Game, number: Number) -> None:
        if number.group and (tank := number.group.afv) and tank.closed_up:
            number.value += bool(_row(game, number.group.seat, tank).close_defence)

    def remarks(self, game: Game, seat: int) -> list[str]:
        men = [man for _, man in self.side(game).men() if seat == self.seat and "smoke" not in self.side(game).cower]
        return [_describe(game, man, row) for man in men if (row := _row(game, seat, man)) != _NO_SMOKE or man.afv]


def _describe(game: Game, man: Man, row: SmokeRow) -> str:
    ways: dict[str, tuple[Use, ...]] = {
        "on itself" + ", once," * row.once: (row.dispenser,),
        "on itself, while its crew is exposed,": (row.pot,),
        "on itself, while buttoned up,": (row.close_defence,),
        f"on {'itself or ' * row.mortar_covers_itself}a neighbour at its chit": (row.mortar,),
        "on a group in sight": (row.rounds, row.phosphorus),
    }
    said = "; ".join(f"{where} with {_cards_for(game, *uses)}" for where, uses in ways.items() if any(uses))
    if not said:
        return f"{man.name} has no Smoke."
    return f"{man.name} can put Smoke {said}{' or any Fire card' * row.fire_cards}."


@dataclass(frozen=True)
class FirePhosphorus(FireSmoke, key="FirePhosphorus"):
    untimely = (PHOSPHORUS, "white phosphorus is fired only by a side that has it, in its own turn")

    def targets(self) -> tuple[Spot, ...]:
        return (self.target,)

    def _gunner(self, game: Game, group: Group, target: Group) -> Man:
        refusal = Illegal(PHOSPHORUS, f"nothing in group {group.letter} fires white phosphorus with that card")
        for man in group.men:
            if man.weapon and _serves(game, self.card, _row(game, group.seat, man).phosphorus):
                try:
                    _check_gun(game, group, man, target)
                    check_piece(game, group, man, man.weapon, target)
                    return man
                except Illegal as why:
                    refusal = why
        raise refusal

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        holding(side, self.card)
        self._gunner(game, group, enemy_group(game, side, self.target))
        super().allowed(game, side, group)

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        target = enemy_group(game, side, self.target)
        man = self._gunner(game, group, target)
        assert man.weapon
        seen = sight(game, group, man, man.weapon, target)  # before its own Smoke is there
        lose_other_acquisitions(man, target)
        deck.lay(game, side, self.card)
        target.smoke.append(Smoke(self.card))
        game.tell(LaunchEvent(PHOSPHORUS, group=group, man=man, target=target, what="phosphorus", cards=[self.card]))
        if draw_to_hit(game, group, man, man.weapon, target, seen).struck:
            for each in game.exposed(target):
                yield from check_morale(game, target, each, PHOSPHORUS, bonus=1, red_six_pins=True)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for card in unlike(game, [card for card in sorted(side.hand) if _serves(game, card, "all")]):
            yield from (cls(group.letter, card, target.spot) for target in game.enemies(side.seat))


@dataclass(frozen=True)
class WhitePhosphorus(Equipment):
    name = "white phosphorus"
    holds = "either"
    needs: ClassVar[tuple[type[Equipment], ...]] = (VehicleSmoke,)
    orders = (FirePhosphorus,)
    about = """fires white phosphorus from the guns and mortars that had it. It is Smoke, and on a hit each man checks
        morale at +1. Its vehicles lay and fire other Smoke only as their types could."""
    news = {LaunchEvent: LAUNCH}

    def remarks(self, game: Game, seat: int) -> list[str]:
        men = [man for _, man in self.side(game).men() if seat == self.seat and "smoke" not in self.side(game).cower]
        uses = [(man, use) for man in men if (use := _row(game, seat, man).phosphorus)]
        return [f"{man.name} can fire white phosphorus with {_cards_for(game, use)}." for man, use in uses]
