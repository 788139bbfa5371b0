"""Games without leaders, and the win by the last tank that can move."""

from dataclasses import dataclass

from referee.rules.model.hook_objects import HandSize
from referee.rules.model.hooks import Aim, Special, modify
from referee.rules.model.state import Game, Side
from referee.rules.variants.common.victory_goals import Objective


@dataclass(frozen=True)
class NoCommandControl(Special):
    name = "no command control"
    holds = "either"
    about = "always draws its nation's full hand, no more and no less: rule 15 does not apply."

    @modify(HandSize)
    def ignore_leaders(self, game: Game, size: HandSize) -> None:
        if self.binds(size.side.seat):
            size.tally[:] = [term for term in size.tally if not term[2].startswith("15.")]


def _mobile(side: Side) -> list[int]:
    return [man.number for _, man in side.men() if man.afv and man.hull and not (man.hull.immobile or man.hull.bogged)]


@dataclass(frozen=True)
class LastTank(Objective):
    name = "last tank"
    holds = "all"
    about = "wins at once when it alone has a vehicle that is neither immobilised nor bogged."
    aim_words = """To win at once: be the only side with a vehicle that is neither immobilised nor bogged.
        {% if view.turn and not view.result %}
        Such vehicles now: {{ aim["mobile"] }}, against {{ aim["enemy"] }}.{% endif %}"""
    endings = {"last tank": "no enemy tank could move"}

    def progress(self, game: Game, side: Side) -> Aim:
        enemy = [number for other in game.rivals(side.seat) for number in _mobile(other)]
        return {"mobile": len(_mobile(side)), "enemy": len(enemy), "kill": " ".join(map(str, enemy))}

    def met(self, game: Game, side: Side) -> bool:
        return bool(_mobile(side)) and not any(map(_mobile, game.rivals(side.seat)))
