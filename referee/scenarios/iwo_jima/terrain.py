"""The ground of Iwo Jima, and the caves under it (Iwo Jima terrain 1 to 7; Iwo Jima 1, 3)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, need
from referee.rules.combat.casualties import wound
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import CardDrawn, FireCards, Reach
from referee.rules.model.hooks import Special, after_action, at, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Procedure, enemy_group
from referee.rules.model.state import Game, Group, Laid, Number, Side, Spot
from referee.rules.movement import flanking
from referee.rules.movement.fieldworks import Entrench
from referee.rules.movement.man_transfer import MOST_UNDERGROUND
from referee.rules.movement.ranges import relative_range
from referee.rules.sequence.action import Action
from referee.rules.variants.common.events import StartsInEvent
from referee.rules.variants.common.starting_terrain import unhoused
from referee.scenarios.iwo_jima.events import SteamVentEvent
from referee.stored import key

RULE = "Iwo Jima terrain 1"
CAVE = "cave"  # a kind of ground


@dataclass(slots=True)
class LastNumber(RuleState):
    signed: Annotated[int, key("last drawn")] = 0  # the last Random Number drawn, negative if red


@dataclass(slots=True)
class FlankChit(RuleState):
    # The ids of the group that has it, and of its target.
    groups: Annotated[tuple[int, int] | None, key("flank chit")] = None


@dataclass(frozen=True)
class VolcanicAsh(Special):
    name = "volcanic ash"
    holds = "all"
    sets = {Value.ENTRENCH: 1}
    states = (LastNumber,)
    terrain = {"buildings": "escarpment"}
    about = """Buildings cards are Escarpment (52.14). Weapons malfunction on a number 1 lower.

        Groups at Relative Range 0 or 1 have no firepower against each other, unless either is on a Hill.

        Entrenching needs a 1. A red 6 opens a steam vent, which wounds one man."""
    news = {SteamVentEvent: "@item.grave {{ G(e.group) }} dug into a STEAM VENT [{{ rule }}]."}

    @modify(Value.MALFUNCTION)
    def jam_sooner(self, game: Game, number: Number) -> None:
        number.value -= 1

    @modify(Reach)
    def block_distant_fire(self, game: Game, reach: Reach) -> None:
        group, target = reach.group, reach.target
        if not (reach.ordnance or relative_range(group, target) > 1 or group.ground.high or target.ground.high):
            why = "at Relative Range 0 or 1 there is no fire unless one of the groups is on a Hill"
            reach.refusal = "Iwo Jima terrain 6", why

    @on(CardDrawn)
    def note_number(self, game: Game, drawn: CardDrawn) -> None:
        if drawn.for_number:
            game.notes.of(LastNumber).signed = drawn.card.signed

    @after_action(Entrench)
    def open_steam_vent(self, game: Game, group: Group, action: Entrench) -> Procedure:
        if game.notes.of(LastNumber).signed == -6:
            game.tell(SteamVentEvent("Iwo Jima terrain 5", group=group))
            man = deck.pick(game, group, group.infantry, "the steam")
            yield from wound(game, group, man, None, "Iwo Jima terrain 5")


@dataclass(frozen=True)
class TunnelFlank(Action, key="TunnelFlank"):
    """Flanking Fire without moving. The side has one chit for it."""

    card: Annotated[int, key("card")]
    target: Annotated[Spot, key("target")]
    untimely = ("2.4", "that is done only by a side that has caves, in its own turn")

    def movement_cards(self) -> tuple[int, ...]:
        return (self.card,)

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not need(game, side, self.card, "movement").flank:
            raise Illegal("17.1", "flanking needs a Flank card")
        if not group.unpinned:
            raise Illegal("10.1", f"every man in group {group.letter} is pinned")
        target = enemy_group(game, side, self.target)
        if target.id in group.flanks:
            raise Illegal("Iwo Jima 1", f"group {group.letter} already flanks their {target.letter}")
        flanking.check_flank(game, group, target)

    def act(self, game: Game, side: Side, group: Group) -> None:
        deck.spend(game, side, self.card)
        holder, flanked = map(game.find, game.notes.of(FlankChit).groups or (None, None))
        if holder and flanked:
            flanking.stop_flanking(game, holder, "Iwo Jima 1", flanked)
        target = enemy_group(game, side, self.target)
        flanking.flank(game, group, target, "Iwo Jima 1")
        game.notes.of(FlankChit).groups = group.id, target.id

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        cards = [card for card in held(game, side, "movement") if side.doctrine.faces[card]["movement"].flank]
        return (cls(group.letter, card, other.spot) for card in cards[:1] for other in game.enemies(side.seat))


@dataclass(frozen=True)
class Tunnels(Special):
    name = "tunnels"
    sets = {Value.LARGEST_GROUP: MOST_UNDERGROUND}
    states = (FlankChit,)
    orders = (TunnelFlank,)
    about = """starts each group in a Cave, made of a -3 Buildings card. A Cave holds five men and one machine gun. They
        play no Concealed card, and a man who transfers has no cover from it. Caves that are unused or left go out of
        the game.

        One group of that side at a time may flank without moving, by spending a Flank card: "A: tunnel flank B".

        Fire cards are halved against a group of that side until it has fired."""

    @at(Stage.AFTER_LINE_UPS)
    def start_in_caves(self, game: Game) -> None:
        groups = [group for group in unhoused(game, self.side(game)) if not group.guns]
        caves = [n for n, card in game.cards.items() if (card.faces[0].kind, card.faces[0].value) == ("buildings", 3)]
        for group, card in zip(groups, caves, strict=False):
            deck.set_out(game, card)
            deck.forgo_removal(game, card)
            group.terrain = Laid(card, CAVE, spent=True)
            game.tell(StartsInEvent(RULE, group=group, card=card, name=group.ground.name))
        deck.take_out(game, *caves[len(groups) :])

    @modify(FireCards)
    def halve_area_fire(self, game: Game, cards: FireCards) -> None:
        if cards.target.seat == self.seat and not cards.target.fired_on:
            cards.halvings.append(("halved, area fire", "Iwo Jima 3"))

    @at(Stage.CLEANUP)
    def free_flank_chit(self, game: Game) -> None:
        holder, flanked = game.notes.of(FlankChit).groups or (None, None)
        if not (group := game.find(holder)) or flanked not in group.flanks:
            game.notes.of(FlankChit).groups = None
