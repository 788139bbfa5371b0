"""What the landing force's radio calls: the ships' guns, and aircraft."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, need
from referee.rules.combat.casualties import apply_pin_result
from referee.rules.combat.explosives import carried
from referee.rules.model.doctrine import Doctrine
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import FireMission
from referee.rules.model.hooks import Special, at, check_order, modify
from referee.rules.model.questions import Illegal, Order, Procedure
from referee.rules.model.state import Game, Group, Side
from referee.rules.sequence.action import Action
from referee.rules.variants.campaign.terrain_limits import laying
from referee.rules.variants.equipment.tank_escorts import ON_BOARD, place_of
from referee.rules.vehicles.damage import suppress_crew
from referee.scenarios.beaches.defence import failed_checks
from referee.scenarios.beaches.events import AirAttackEvent, NavalFireEvent
from referee.stored import key

WOODS, NAVAL, AIR, SCARCE = "Beaches 1", "Beaches 7", "Beaches 10", "Omaha 3"


@dataclass(frozen=True)
class NavalFire(Special):
    name = "naval fire"
    sets = {Value.ARTILLERY_AIMED: 0}
    about = """calls naval guns with its radio. When a call succeeds, a position number picks the enemy group, whichever
        was named, and the shells fall only if that number is black. Any enemy group may play the Concealed card."""
    news = {
        NavalFireEvent: """@item The ships aimed at {{ g(e.target) }}: #{{ e.drawn["card"] }} shows
            {{ "black" if e.falls else "red" }} {{ e.position }} in column {{ e.column }}, so the shells
            {{ "fell on it" if e.falls else "fell wide" }} [{{ rule }}]."""
    }

    @modify(FireMission)
    def draw_for_target(self, game: Game, mission: FireMission) -> None:
        if mission.group.seat == self.seat:
            groups, card = game.sides[mission.target.seat].groups, deck.draw(game, number=False)
            column = len(groups)
            position, falls = card.position(column), column not in card.red_columns
            mission.target, mission.wasted = groups[position - 1], not falls
            game.tell(
                NavalFireEvent(NAVAL, target=mission.target, drawn=card, column=column, position=position, falls=falls)
            )

    def remarks(self, game: Game, seat: int) -> list[str]:
        side = self.side(game)
        ready = seat == self.seat and not game.setting_up and held(game, side, "radio")
        return [f"Naval fire falls on a group drawn at random, and may fall wide [{NAVAL}]."] if ready else []


@dataclass(frozen=True)
class AirAttack(Action, key="AirAttack"):
    card: Annotated[int, key("card")]
    untimely = ("2.4", "a Woods card calls aircraft only where a scenario says so, in your own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        need(game, side, self.card, "woods")
        if not any((radio := carried(man, "radio")) and not radio.broken for man in group.unpinned):
            raise Illegal(AIR, f"no unpinned man in group {group.letter} has a working radio")
        if place_of(game, group) in ON_BOARD:
            raise Illegal("Iron Horses 2.2", "riders cannot use a radio")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        scarce = any(each.scarce and each.binds(side.seat) for each in game.specials.of(AirAttacks))
        deck.throw_away(game, side, self.card, shown=True)
        drawn = deck.draw(game) if scarce else None
        comes = not (drawn and drawn.red)
        game.tell(AirAttackEvent(SCARCE if scarce else AIR, group=group, card=self.card, drawn=drawn, comes=comes))
        for enemy in game.rivals(side.seat) if comes else ():
            for home, man, card in failed_checks(game, enemy, AIR):
                if man.machine:
                    yield from suppress_crew(game, home, man, False, side.seat)
                else:
                    yield from apply_pin_result(game, home, man, card, side.seat)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if any(carried(man, "radio") for man in group.men):
            yield from (cls(group.letter, card) for card in held(game, side, "woods")[:1])


@dataclass(frozen=True)
class AirAttacks(Special):
    name = "air attacks"
    orders = (AirAttack,)
    about = """plays Woods cards only to call aircraft, from a group with a working radio: "B: air attack". Every
        unpinned enemy card then checks morale.{% if it.scarce %} The aircraft come only on a black number, and a Woods
        card leaves the game when it is played, discarded or drawn.{% endif %}"""
    news = {
        AirAttackEvent: "@item.grave {{ G(e.group) }} called an AIR ATTACK with #{{ e.card }}"
        "{% if e.drawn %}, needing black: {{ drawn(e.drawn) }}, {{ 'it came' if e.comes else 'none came' }}{% endif %}"
        " [{{ rule }}]."
    }
    scarce: bool = False

    def modify_doctrine(self, doctrine: Doctrine) -> Doctrine:
        return doctrine.but(for_aircraft=("woods",))

    @at(Stage.BEFORE_SET_UP)
    def list_woods_for_removal(self, game: Game) -> None:
        if self.scarce:
            game.deck.to_remove["woods"] = sum(card.faces[0].kind == "woods" for card in game.cards.values())

    @check_order(Order)
    def refuse_woods_as_terrain(self, game: Game, side: Side, order: Order) -> None:
        if side.seat == self.seat and (going := laying(game, side, order)) and going.kind == "woods":
            raise Illegal(WOODS, 'here a Woods card is no terrain: a group with a radio plays it as "air attack"')
