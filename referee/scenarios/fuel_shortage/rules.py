"""An immobile tank, and defenders who never panic (Fuel Shortage 1 to 4)."""

from dataclasses import dataclass

from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import ProposedLineUp, ToHit, Win
from referee.rules.model.hooks import Aim, Special, at, check, modify
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Game, Man
from referee.rules.movement.ranges import relative_range
from referee.rules.sequence.setup import waiting_men
from referee.rules.variants.nations.troop_types import NeverPanics


@dataclass(frozen=True)
class OutOfFuel(Special):
    name = "out of fuel"
    about = """has a tank that starts immobilised{{ "" if it.machine_gun else ", with no machine gun" }}, and loses when
        it is destroyed. Its turret is cranked by hand: the Relative Range and the number of the deck come off the gun's
        To Hit number."""
    aim_words = """{{ "Must keep the tank alive" if "guard" in aim else "To win at once: destroy the tank" }}."""
    endings = {"out of fuel": "the tank was destroyed"}
    machine_gun: bool = True

    @at(Stage.BEFORE_SET_UP)
    def immobilise_tank(self, game: Game) -> None:
        for man in waiting_men(self.side(game)):
            if man.afv and man.hull:
                man.hull.immobile = True
                if man.secondary and not self.machine_gun:
                    man.secondary, man.hull.weapons = None, man.hull.weapons - 1

    @check(ProposedLineUp)
    def require_vehicle(self, game: Game, line_up: ProposedLineUp) -> None:
        if line_up.side.seat == self.seat and not any(man.afv for men in line_up.groups.values() for man in men):
            raise Illegal("Fuel Shortage 1", "the force must start with a vehicle")

    @modify(ToHit)
    def lower_to_hit(self, game: Game, to_hit: ToHit) -> None:
        if to_hit.group.seat == self.seat and to_hit.group.afv:
            to_hit.tally.add("turret cranked by hand", -relative_range(to_hit.group, to_hit.target), "Fuel Shortage 2")
            to_hit.tally.add("tired crew", -game.deck.number, "Fuel Shortage 2")

    def _tanks(self, game: Game) -> list[Man]:
        return [man for _, man in self.side(game).men() if man.afv]

    def winner(self, game: Game) -> Win | None:
        rivals = game.rivals(self.side(game).seat)
        return None if self._tanks(game) else (rivals[0].seat, self.name, "Fuel Shortage 4")

    def aim(self, game: Game, seat: int) -> Aim | None:
        tanks = " ".join(str(man.number) for man in self._tanks(game))
        if seat == self.seat:
            return {"kind": self.name, "guard": tanks}
        return {"kind": self.name, "kill": tanks, "spread": 1}


@dataclass(frozen=True)
class NoPanic(NeverPanics):
    name = "no panic"
    sets = {Value.TAKEN_ALIVE: 0}
    about = "has men who can only be killed: they never panic, and none is given up or taken prisoner."
    rule: str = "Fuel Shortage 4"
