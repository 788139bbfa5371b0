"""One man against a squad (Audie at Holtzwihr 2, 3)."""

from dataclasses import dataclass

from referee.rules.model.doctrine import Doctrine
from referee.rules.model.hook_objects import HandSize
from referee.rules.model.hooks import Aim, Special, modify
from referee.rules.model.state import Game, Side
from referee.rules.movement.ranges import infiltrators
from referee.rules.variants.common.victory_goals import Objective


@dataclass(frozen=True)
class OneManArmy(Special):
    name = "one-man army"
    about = "may play its Rally 1 cards as Hero cards. The enemy draws no extra card for facing one group."
    aim_words = "Must stay alive, and may play Rally 1 as a Hero."

    def modify_doctrine(self, doctrine: Doctrine) -> Doctrine:
        return doctrine.but(heroic_rallies=(1,))

    @modify(HandSize)
    def deny_extra_card(self, game: Game, size: HandSize) -> None:
        if size.side.seat != self.seat:
            size.tally[:] = [term for term in size.tally if term[2] != "15.6"]

    def aim(self, game: Game, seat: int) -> Aim | None:
        letters = " ".join(group.letter for group in self.side(game).groups)
        return {"kind": self.name, "hold": letters} if seat == self.seat else None


@dataclass(frozen=True)
class GetThrough(Objective):
    name = "get through"
    holds = "either"
    about = """wins at once with {{ it.men }} cards at range chit {{ it.chit }}, in halted groups that are not
        infiltrated. They may be pinned, and in any terrain."""
    aim_words = """To win at once: {{ aim["men"] }} cards halted at chit {{ aim["reach"] }}, in any terrain, and not
        infiltrated.{% if view.turn %} There now: {{ aim["there"] }}.{% endif %}"""
    endings = {"get through": "the attack got through"}
    men: int
    chit: int

    def _there(self, game: Game, side: Side) -> int:
        halted = [group for group in side.groups if group.chit == self.chit and not group.moves]  # 16.422
        return sum(len(group.men) for group in halted if not infiltrators(game, group))

    def met(self, game: Game, side: Side) -> bool:
        return self._there(game, side) >= self.men

    def progress(self, game: Game, side: Side) -> Aim:
        return {"men": self.men, "there": self._there(game, side), "reach": self.chit, "cover": 0}
