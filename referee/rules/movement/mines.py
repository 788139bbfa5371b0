"""Minefields (24)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.combat.casualties import shoot
from referee.rules.combat.explosives import carried
from referee.rules.combat.fire import begin_attack
from referee.rules.model.hook_objects import MineCrossing
from referee.rules.model.questions import Asking, Illegal, Procedure, able
from referee.rules.model.state import Game, Group, Laid, Man, Side
from referee.rules.model.tally import Tally
from referee.rules.movement.events import MinedEvent, MinesClearedEvent, MinesCrossedEvent, MinesRushedEvent
from referee.rules.sequence.action import Action
from referee.rules.vehicles.damage import immobilise
from referee.stored import key


def mine_attack(
    game: Game, group: Group, mines: Laid, man: Man | None = None, by: int | None = None
) -> Asking[Man | None]:
    """Attack one man, drawn for unless he is given, and return him. The number's colour is ignored (24.31)."""
    if game.exposed(group):
        yield from begin_attack(game, group, "mines")
        man = man or deck.pick(game, group, game.exposed(group), "mines")
        yield from _attack(game, group, mines, man, by, signed=False)
    return man


def mine_attack_on_all(game: Game, group: Group, mines: Laid) -> Procedure:
    if game.modify(MineCrossing(group)).safe:
        return
    game.tell(MinesRushedEvent("24.4", group=group))
    yield from begin_attack(game, group, "mines")
    for man in game.exposed(group):
        yield from _attack(game, group, mines, man, None, signed=True)


def _attack(game: Game, group: Group, mines: Laid, man: Man, by: int | None, signed: bool) -> Procedure:
    card = deck.draw(game)
    if man.afv and man.machine:
        result, flank = 1 + card.signed, man.machine.flank[0]
        game.tell(
            MinedEvent("24.33", group=group, man=man, drawn=card, result=result, flank=flank, hit=result >= flank)
        )
        if result >= flank:
            yield from immobilise(game, group, man, by, "24.33")
        return
    strength = Tally([("mines", game.cards[mines.card].faces[0].value, "24.31")])
    strength.add("Wire", len(group.wire), "24.32")
    strength.append(("drawn", card.signed if signed else card.rnc, "24.4" if signed else "24.31"))
    yield from shoot(game, group, man, strength, card, by)


def check_minefield(game: Game, group: Group, mines: Laid) -> Procedure:
    """Any Movement card played in a Minefield may set it off again (24.4)."""
    if game.modify(MineCrossing(group)).safe:
        return
    card, safe = deck.draw(game), game.cards[mines.card].faces[0].trips
    tripped = card.red and card.rnc > safe
    game.tell(MinesCrossedEvent("24.4", group=group, drawn=card, safe=safe, tripped=tripped))
    if tripped:
        yield from mine_attack(game, group, mines)


@dataclass(frozen=True)
class ClearMines(Action, key="ClearMines"):
    man: Annotated[int, key("man")]

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not group.ground.mined:
            raise Illegal("24.5", f"group {group.letter} is not in a Minefield")
        if able(side, group, self.man, "24.5").machine:
            raise Illegal("24.5", "only a man can clear mines")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        man, mines, card = able(side, group, self.man), group.terrain, deck.draw(game)
        assert mines
        strength = game.cards[mines.card].faces[0].value
        cleared, tripped = not card.red and card.rnc > strength, card.red and card.rnc >= 5
        game.tell(
            MinesClearedEvent(
                "24.5", group=group, man=man, drawn=card, strength=strength, cleared=cleared, tripped=tripped
            )
        )
        if cleared:
            mines.kind = "open"
        elif tripped:
            yield from mine_attack(game, group, mines, man)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if group.ground.mined:
            men = sorted(
                group.unpinned, key=lambda man: (bool(man.machine), not carried(man, "mine detector"), -man.morale)
            )
            yield from (cls(group.letter, man.number) for man in men[:1])
