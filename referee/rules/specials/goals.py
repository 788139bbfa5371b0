"""Victory conditions that end a game at once (16.42)."""

from dataclasses import dataclass

from referee.rules.special import Special
from referee.rules.state import Game, Side
from referee.rules.victory import sheltered


@dataclass(frozen=True)
class Goal(Special):
    """So many unpinned men in protective terrain at exactly this range chit."""

    name = "goal"
    men: int
    chit: int

    def _there(self, game: Game, side: Side) -> int:
        return sum(len(g.unpinned) for g in side.groups if g.chit == self.chit and sheltered(game, g))  # 16.42

    def winner(self, game: Game) -> tuple[int, str, str] | None:
        for side in sorted(game.sides, key=lambda each: each.seat != game.active):
            if self.seat in (None, side.seat) and self._there(game, side) >= self.men:
                return side.seat, "goal", "16.42"
        return None

    def aim(self, game: Game, seat: int) -> dict[str, int | str] | None:
        if self.seat not in (None, seat):
            return None
        return {
            "kind": "goal",
            "men": self.men,
            "chit": self.chit,
            "there": self._there(game, game.sides[seat]),
        }


@dataclass(frozen=True)
class HoldThePillbox(Special):
    """Its seat loses when the Pillbox is emptied or left."""

    name = "hold the pillbox"

    def _inside(self, game: Game) -> int:
        return sum(len(group.men) for group in game.groups() if group.seat == self.seat and group.ground.fort)

    def winner(self, game: Game) -> tuple[int, str, str] | None:
        if self.seat is None or self._inside(game):
            return None
        return game.rivals(self.seat)[0].seat, "pillbox", "16.42"

    def aim(self, game: Game, seat: int) -> dict[str, int | str] | None:
        return {"kind": "hold pillbox" if seat == self.seat else "take pillbox", "inside": self._inside(game)}
