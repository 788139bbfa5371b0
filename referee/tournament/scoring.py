"""Tournament points for one game."""

from referee.tournament.formats import PointsRow, Score, TournamentFormat
from referee.tournament.state import GameResult, SeatResult, TournamentGame

_UNSETTLED = SeatResult(nation="")


def score_of(result: GameResult | None, player: int) -> Score | None:
    """None for a game that has no result."""
    if not result or result.outcome == "void":
        return None
    if result.outcome == "drawn":
        return "draw"
    return "win" if result.winner == player else "loss"


def points_for(rules: TournamentFormat, game: TournamentGame, player: int) -> float:
    """A forfeit is worth a plain win or loss, whatever the format's tables say."""
    result = game.result
    if not (result and (score := score_of(result, player))):
        return 0
    plain = {"win": rules.win, "draw": rules.draw, "loss": rules.loss}[score]
    if result.outcome == "forfeit":
        return plain
    seat = result.seats[game.players.index(player)] if result.seats else _UNSETTLED
    facts = {"result": score, "by": result.by, "scenario": result.scenario, "game": 1 + (game.kind == "second")}
    facts |= {"nation": seat.nation, "troops": seat.troops, "role": seat.role}

    def worth(rows: tuple[PointsRow, ...]) -> list[float]:
        fitting = (row for row in rows if all(getattr(row, name) in (None, "", fact) for name, fact in facts.items()))
        return [row.points + row.casualties * seat.casualty_points for row in fitting]

    return [*worth(rules.points), plain][0] + sum(worth(rules.bonus))
