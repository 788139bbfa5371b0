"""A tournament on the tests' post office."""

from referee.desk.tournaments import stored_tournament
from tests.club.clubhouse import NAMES, Club

GAME = "scenario A german vs american"
REPORTS = ("your-move", "waiting", "finished")


class Cup(Club):
    """Its first member organises the tournament called Cup."""

    def open(self, terms, count, names=(*NAMES, "hal")):
        self.players = self.seed(names[:count])
        self.named = {each.name: each for each in self.players}
        assert self.players[0].ask(f"tournament create Cup: {terms}").status == "info", self.players[0].last
        for each in self.players:
            assert "You are entered in Cup" in each.ask("tournament join Cup")
        return self.players

    def start(self, terms, count):
        """Seeded in order of entry."""
        self.open(f"{terms}, seeded by ladder", count)
        assert "Cup has started" in self.players[0].ask("tournament start Cup")
        self.catch_up()
        return self.players

    def catch_up(self, **time):
        """As the scheduler does, which goes on at once while a tournament is due."""
        self.wait(seconds=1, **time)
        for _ in range(50):
            with self.database.reading() as session:
                if not self.desk.due(session, self.now):
                    return
            self.wait()
        raise AssertionError("something stays due")

    def look(self, at):
        with self.database.transaction() as tx, self.desk.on_behalf(tx, "look", self.now) as context:
            return at(context)

    @property
    def sheets(self):
        return list(self.look(stored_tournament.all_sheets).values())

    @property
    def division(self):
        return self.sheets[0].divisions[0]

    @property
    def games(self):
        """Those that are being played."""
        matches = (match for each in self.sheets[0].divisions for match in each.rounds[-1].matches)
        return [game for match in matches for game in match.games if not game.outcome]

    def report(self, name, game):
        return next(mail for mail in self.named[name].box[::-1] if mail.game == game.id and mail.status in REPORTS)

    def write(self, name, game, text):
        return self.named[name].reply(text, self.report(name, game), quote=False)

    def mover(self, game):
        return next((name for name in game.names if self.report(name, game).status == "your-move"), None)

    def play(self, game, until_turn=1):
        while (name := self.mover(game)) and int(self.report(name, game)["X-Referee-Turn"]) < until_turn:
            assert self.write(name, game, "auto").status in REPORTS, self.named[name].last

    def resign_round(self, loser=max):
        """By default the later name loses, which is the lower seed."""
        for game in self.games:
            assert self.write(loser(game.names), game, "resign").status == "finished"
        self.catch_up()
