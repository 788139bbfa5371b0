"""Snipers (14)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from referee.rules.cardplay import deck
from referee.rules.combat.casualties import apply_kill_result, apply_pin_result, fail_transfer
from referee.rules.combat.events import Effect, SnipedEvent, SniperCheckEvent, SniperEvent
from referee.rules.combat.fire import begin_attack
from referee.rules.corrections import SNIPED_GUN_TURNS_BACK
from referee.rules.men.values import armed
from referee.rules.model.questions import Illegal, Procedure
from referee.rules.model.state import Game, Group, Side
from referee.rules.sequence.action import Action
from referee.rules.vehicles.damage import suppress_crew


def can_snipe(target: Group) -> bool:
    return not target.afv or target.afv.crew_at_risk or bool(target.infantry)  # 14.2


def snipe(game: Game, side: Side, card: int, target: Group) -> Procedure:
    face = side.doctrine.faces[card]["sniper"]
    game.tell(SniperEvent("14.1", seat=side.seat, target=target, card=card, pins=face.pins, kills=face.kills))
    yield from begin_attack(game, target, "sniper")
    man = deck.pick(game, target, game.exposed(target), "sniper")  # 14.2
    drawn = deck.draw(game)
    target.sniped[side.seat] = min(drawn.rnc, target.sniped.get(side.seat, drawn.rnc))  # 14.4
    effect: Effect = (
        "kill" if drawn.rnc >= face.kills else "none" if drawn.rnc < face.pins else "panic" if man.pinned else "pin"
    )
    game.tell(SnipedEvent("14.3", group=target, man=man, drawn=drawn, effect=effect))
    if man.afv and not man.crew_at_risk:
        return
    if man.machine and effect in ("kill", "pin"):
        yield from suppress_crew(game, target, man, effect == "kill", side.seat)  # 14.31, 14.32
        if man.bound_for and man in game.exposed(target) and game.corrected(SNIPED_GUN_TURNS_BACK):
            fail_transfer(game, target, man)
    elif effect == "kill":
        yield from apply_kill_result(game, target, man, drawn, drawn.rnc == face.kills, side.seat)
    elif effect != "none":
        yield from apply_pin_result(game, target, man, drawn, side.seat)


@dataclass(frozen=True)
class SniperCheck(Action, key="SniperCheck"):
    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not any(game.sides[seat].snipers for seat in group.sniped):
            raise Illegal("14.4", f"no sniper that is still at large has just fired at group {group.letter}")
        if not any(armed(man) and man.crew_exposed for man in group.men):
            raise Illegal("14.4", "a Sniper check needs an armed, unpinned man")

    def act(self, game: Game, side: Side, group: Group) -> None:
        beat, seat = min((number, seat) for seat, number in group.sniped.items() if game.sides[seat].snipers)
        card = deck.draw(game)
        found = not card.red and card.rnc > beat
        game.sides[seat].snipers -= found
        left = game.sides[seat].snipers
        game.sides[seat].shots = max(game.sides[seat].shots - found, 1)  # 48.42
        game.tell(SniperCheckEvent("14.4", group=group, drawn=card, beat=beat, found=found, seat=seat, left=left))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if group.sniped:
            yield cls(group.letter)
