"""Russians who go berserk (20.9)."""

from dataclasses import dataclass

from referee.rules.combat.casualties import drop
from referee.rules.combat.close_combat import melee
from referee.rules.corrections import BERSERK_TOGETHER
from referee.rules.men.rally import unpin
from referee.rules.model.hook_objects import Harm, TurnBegins
from referee.rules.model.hooks import Special, on
from referee.rules.model.questions import Procedure, called, choose
from referee.rules.model.state import Game, Group, Man, Side
from referee.rules.movement.ranges import closest
from referee.rules.sequence.cleanup import clean_up
from referee.rules.variants.nations.banzai import cross_mines
from referee.rules.variants.nations.events import BerserkChargeEvent, BerserkEvent, CalmsEvent


@dataclass(frozen=True)
class Berserk(Special):
    name = "berserk"
    holds = ""
    asks = {"berserk": "{{ q.man }} is berserk. Which group does he attack?"}

    def replace_harm(self, game: Game, harm: Harm) -> bool:
        group, man = harm.group, harm.man
        if harm.kind != "fatal panic" or group.seat != self.seat or not closest(game, group):
            return False
        man.berserk = True
        game.tell(BerserkEvent("20.9", group=group, man=man))
        return True

    @on(TurnBegins)
    def send_berserk_men(self, game: Game, turn: TurnBegins) -> Procedure:
        for group in list(turn.side.groups):
            berserk = [man for man in group.men if man.berserk]
            for men in [berserk] if game.corrected(BERSERK_TOGETHER) else [[man] for man in berserk]:
                if men:
                    yield from _charge(game, turn.side, group, men)
                    yield from clean_up(game)


def _charge(game: Game, side: Side, group: Group, men: list[Man]) -> Procedure:
    """All pick their targets first, so that those who draw one defender fight him together (20.72)."""
    choices = {f"attack {called(game, other)}": other for other in closest(game, group)}
    going: dict[Group, list[Man]] = {}
    for man in men if choices else ():
        target = yield from choose("berserk", "20.91", side, choices, group=group, man=man)
        game.tell(BerserkChargeEvent("20.91", group=group, man=man, target=target))
        man.serves = None
        if man.weapon and man.weapon.spec.bracketed:
            drop(game, group, man, man.weapon, "20.91")
        if (yield from cross_mines(game, group, man)):
            going.setdefault(target, []).append(man)
    for target, attackers in going.items():
        if game.exposed(target):
            yield from melee(game, group, attackers, target)
    for man in men:
        if man in group.men:
            unpin(man)
            game.tell(CalmsEvent("20.91" if choices else "20.92", group=group, man=man))
