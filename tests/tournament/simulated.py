"""Tournaments without the desk, whose results the test gives."""

from datetime import UTC, datetime

from referee.tournament import flow
from referee.tournament.formats import TournamentFormat
from referee.tournament.lots import TournamentDice
from referee.tournament.state import Entrant, GameResult, SeatResult, Tournament

NOW = datetime(2026, 3, 2, tzinfo=UTC)


def sides_of(terms):
    """Terms are two nations here."""
    return [(nation, "") for nation in terms.split()[:2]]


def rules_of(system, **more):
    return TournamentFormat(**{"id": "test", "name": "Test", "system": system, "games": ["german american"], **more})


class Simulated:
    """Player 0 is the top seed."""

    def __init__(self, rules, players, secret=0, divisions=1):
        entrants = [Entrant(address=f"{at}@test", division=at % divisions) for at in range(players)]
        self.state = Tournament(name="Test", origin="", organiser="", rules=rules, created=NOW, entrants=entrants)
        self.dice = TournamentDice(self.state, secret.to_bytes(32), NOW)
        flow.start(self.state, [(-at,) for at in range(players)], self.dice, sides_of)

    @property
    def pairs(self):
        return [each.players for each in self.state.rounds[-1].pairings]

    def end(self, pairing, game, outcome, winner=None):
        seats = [SeatResult(nation=nation) for nation, _ in sides_of(pairing.terms)]
        game.id, game.result = game.id or str(id(game)), GameResult(outcome=outcome, winner=winner, seats=seats)

    def play_round(self, result):
        """`result` gets a game's players, and gives the winner, "drawn" or "void"."""
        while games := self.state.unfinished():
            for pairing, game in games:
                found = result(game.players)
                self.end(pairing, game, *((found,) if isinstance(found, str) else ("won", found)))
            flow.settle(self.state, self.dice)
        flow.next_round(self.state, self.dice, sides_of)

    def play(self, result):
        while self.state.phase == "playing":
            assert len(self.state.rounds) <= len(self.state.entrants) + 20, "it does not end"
            self.play_round(result)
        return self.state
