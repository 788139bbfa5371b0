"""A club on the tests' post office, with a host who runs the real commands."""

import re
from datetime import timedelta
from unittest.mock import Mock, patch

from typer.testing import CliRunner

from referee.cli import app
from referee.club.member_csv import MemberRow
from referee.desk.club import ladder_admin, ladder_store
from tests.desk.post import Post

NAMES = "ann", "bob", "cat", "dan", "eve", "fay", "gus"
HOST = "host@players.test"


class Club(Post):
    def __init__(self, state, **config):
        super().__init__(state, **{"host": HOST, **config})

    def seed(self, names=NAMES):
        """Players who have written before, on the rungs in this order."""
        players = [self.player(name) for name in names]
        with self.database.transaction() as tx, self.desk.on_behalf(tx, "seed", self.now) as context:
            ladder_admin.import_roll(
                context, [MemberRow(at, each.address, each.name, at) for at, each in enumerate(players, 1)]
            )
            for each in players:
                context.person(each.address).proved = True
        self.send()
        return players

    def host(self, *words):
        self.now += timedelta(seconds=10)
        clock = Mock(now=lambda zone: self.now)
        with (
            patch("referee.daemon.serve.real_desk", lambda *_: self.desk),
            patch("referee.cli.ladder.datetime", clock),
            patch("referee.cli.club.datetime", clock),
            patch("referee.cli.ruling.datetime", clock),
        ):
            result = CliRunner().invoke(app, [*map(str, words), "--state", str(self.state)])
        self.send()
        result.said = " ".join(re.sub(r"[│╭╮╰╯─]", " ", result.output).split())
        return result

    def sheet(self, look):
        with self.database.transaction() as tx, self.desk.on_behalf(tx, "look", self.now) as context:
            return look(ladder_store.LadderView(context, ladder_store.load(context)))

    @property
    def rungs(self):
        return self.sheet(lambda sheet: " ".join(row.name for row in sheet.rows()))

    @property
    def book(self):
        return self.sheet(lambda sheet: sheet.ladder.book)


def match(challenger, defender, terms=""):
    """Returns the id of the game, which has begun."""
    answer = challenger.ask(f"ladder challenge {defender.name} {terms}")
    assert answer.status == "waiting", answer
    return defender.reply("accept").game
