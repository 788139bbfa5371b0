"""Smoke, Wire and entrenchments (13, 36)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import need
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import SmokePlay
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Game, Group, Side, Smoke
from referee.rules.movement import flanking
from referee.rules.movement.events import EntrenchEvent, SmokeEvent, WireEvent, WireLapsesEvent
from referee.rules.movement.moves import unforded
from referee.rules.sequence.action import Action
from referee.rules.vehicles.actions import smoke_cards
from referee.rules.vehicles.damage import check_bog
from referee.stored import key


@dataclass(frozen=True)
class LaySmoke(Action, key="LaySmoke"):
    card: Annotated[int, key("card")]

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not game.modify(SmokePlay(group, group, self.card)).allowed:
            need(game, side, self.card, "smoke")
            if not group.led and not (group.afv and not group.afv.pinned and side.doctrine.vehicle_smoke):
                raise Illegal("13.2", f"group {group.letter} needs an unpinned leader to lay Smoke")
        if group.ground.no_smoke:
            raise Illegal(
                "13.4" if group.moves else group.ground.no_smoke,
                f"Smoke cannot be laid in {group.ground.name}",
            )
        if game.breeze:
            raise Illegal("13.2", "a Breeze has been drawn this turn")

    def act(self, game: Game, side: Side, group: Group) -> None:
        deck.lay(game, side, self.card)
        group.smoke.append(Smoke(self.card))  # 13.25
        game.tell(SmokeEvent("13.2", group=group, card=self.card, count=len(group.smoke)))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        return (cls(group.letter, card) for card in smoke_cards(game, side, group))


def bars_wire(group: Group) -> bool:
    return bool(group.ground.no_wire) or unforded(group)  # 13.3


def lay_wire(game: Game, side: Side, card: int, target: Group) -> None:
    """Wire cannot be rejected (13.1), but lapses if terrain discarded with it has left no place for it."""
    game.tell(WireEvent("13.3", seat=side.seat, target=target, card=card))
    if bars_wire(target):
        deck.spend(game, side, card)
        game.tell(WireLapsesEvent("13.3", group=target))
        return
    if target.afv and not target.infantry:
        deck.spend(game, side, card)
    else:
        deck.lay(game, side, card)
        target.wire.append(card)
        flanking.stop_flanking(game, target, "17.41")
    check_bog(game, target, "13.35", wire=True)


@dataclass(frozen=True)
class Entrench(Action, key="Entrench"):
    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if group.afv or not group.infantry:
            raise Illegal("36.4", "only infantry entrench")
        if group.entrenched:
            raise Illegal("36.1", f"group {group.letter} is already entrenched")
        if group.moves or group.wire or any(man.pinned or man.infiltrates is not None for man in group.men):
            raise Illegal("36.1", "to entrench, a group must be halted, with no pinned man, Wire or infiltrator")
        if not group.ground.digs:
            raise Illegal("36.3", f"there is no entrenching in {group.ground.name}")

    def act(self, game: Game, side: Side, group: Group) -> None:
        if side.doctrine.digs_freely:
            side.free_actions += 1  # 36.5
            side.digs += 1
        card, needs, black = (
            deck.draw(game),
            game.value(Value.ENTRENCH, 0, side.seat),
            bool(game.value(Value.ENTRENCH_BLACK, bool(group.ground.digs_black), side.seat)),
        )
        also = game.value(Value.ENTRENCH_ALSO, needs, side.seat)
        group.entrenched = card.rnc in (needs, also) and not (black and card.red)
        numbers = needs if also == needs else f"{needs} or {also}"
        game.tell(EntrenchEvent("36.1", group=group, drawn=card, needs=numbers, black=black, done=group.entrenched))
