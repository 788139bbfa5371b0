"""What goes with a force that was bought: its snipers, and its secrecy."""

from dataclasses import dataclass

from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hooks import Special, at, on
from referee.rules.model.state import Game
from referee.rules.sequence.events import DeployedEvent
from referee.rules.variants.common.events import ForceDeclaredEvent, SniperArrivesEvent


@dataclass(frozen=True)
class Snipers(Special):
    name = "snipers"
    about = """has {{ ("no sniper", "a sniper", "a double sniper")[it.count] }}
        {{- " after deck %d" % it.after if it.after }}."""
    news = {SniperArrivesEvent: "@item {{ who(e.seat) }} gained a sniper, as a reinforcement [{{ rule }}]."}
    count: int
    after: int = 0  # decks

    def check_figures(self) -> None:
        if not 0 <= self.count <= 2 or self.after < 0:
            raise ValueError('a side has a "count" of 0 to 2 snipers, "after" 0 or more decks')

    def _allow(self, game: Game, allowed: bool) -> None:
        side = self.side(game)
        side.cower = [kind for kind in side.cower if kind != "sniper"] + ["sniper"] * (not allowed)
        side.snipers = max(side.snipers, self.count)  # 14.41

    @at(Stage.BEFORE_SET_UP)
    def set_snipers(self, game: Game) -> None:
        self._allow(game, bool(self.count) and not self.after)

    @at(Stage.NEW_DECK)
    def bring_snipers(self, game: Game) -> None:
        if self.count and game.deck.number == self.after + 1:
            self._allow(game, allowed=True)
            game.tell(SniperArrivesEvent("43.4", seat=self.side(game).seat))


@dataclass(frozen=True)
class SecretForce(Special):
    name = "secret force"
    holds = ""
    sets = {Value.SECRET_FORCE: 1}
    about = "shows its type of troops as it sets up, and its reinforcements as they enter."
    news = {
        ForceDeclaredEvent: "@item {{ who(e.seat) }} declared {{ e.troops }} troops,"
        " {{ ('no sniper', 'a sniper', 'a double sniper')[e.snipers] }}, and {{ e.held }} points not yet in play"
        " [{{ rule }}]."
    }
    held: int  # points that are not in play at the start

    @on(DeployedEvent)
    def declare(self, game: Game, event: DeployedEvent) -> None:
        side = self.side(game)
        if event.group.seat == side.seat and len(side.groups) == 1:
            snipers = 0 if "sniper" in side.cower else side.snipers
            game.tell(ForceDeclaredEvent("3.1", seat=side.seat, troops=side.troops, snipers=snipers, held=self.held))

    def remarks(self, game: Game, seat: int) -> list[str]:
        side = self.side(game)
        told = side.groups and seat != side.seat and not game.result
        return [f"The {side.nation.title()} side began with {self.held} points not in play."] if told else []

    def hide_secrets(self, game: Game, seat: int) -> None:
        if seat != self.seat:
            self.side(game).reserves = []
