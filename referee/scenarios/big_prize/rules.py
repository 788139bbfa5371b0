"""An empty tank that one side must drive home, and the other cripple (The Big Prize)."""

from dataclasses import dataclass

from referee.rules.model.hook_objects import Win
from referee.rules.model.hooks import Aim, Special
from referee.rules.model.state import Game
from referee.rules.movement.ranges import CLOSEST
from referee.rules.variants.battlefield.boarding import EmptyVehicle
from referee.rules.vehicles.damage import parts


@dataclass(frozen=True)
class Salvage(Special):
    """It goes with the rule "empty vehicle"."""

    name = "salvage"
    about = "wins at once by driving that vehicle back to chit 0, and loses if it is immobilised or destroyed."
    aim_words = {
        "salvage": """To win at once: {% if aim["board"] %}get a man into the tank ("B: board NAME",
            from a group with a leader at chit {{ aim["reach"] }}), and {% endif %}drive the tank
            back to chit 0.""",
        "cripple": "To win at once: immobilise or destroy the tank.",
    }
    endings = {"salvaged": "the tank was driven home", "crippled": "the tank was crippled"}

    def _rule(self, game: Game) -> EmptyVehicle | None:
        return next((each for each in game.specials.of(EmptyVehicle) if each.seat == self.seat), None)

    def winner(self, game: Game) -> Win | None:
        seat = self.side(game).seat
        if not (rule := self._rule(game)):
            return None
        group = rule.vehicle(game)
        if not group or parts(group.men[0])[1].immobile:
            return game.rivals(seat)[0].seat, "crippled", "16.42"
        return (seat, "salvaged", "16.42") if rule.aboard(game) and group.chit <= 0 else None

    def aim(self, game: Game, seat: int) -> Aim | None:
        if not (rule := self._rule(game)):
            return None
        group = rule.vehicle(game)
        if seat != self.seat:
            return {"kind": "cripple", "kill": str(rule.card), "reach": CLOSEST - (group.chit if group else rule.chit)}
        if group and rule.aboard(game):
            return {"kind": self.name, "board": 0, "exit": 0, "who": group.letter}
        leaders = " ".join(map(str, self.side(game).command))  # a transfer needs one (17.8)
        return {"kind": self.name, "board": 1, "reach": rule.chit, "cover": 0, "who": leaders}
