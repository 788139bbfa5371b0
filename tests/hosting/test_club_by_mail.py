"""A club kept by mail, through Postfix and Dovecot, by the real `referee serve`."""

import re
import secrets
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

import pytest
from sqlmodel import select

import verify_audit
from referee import audit
from referee.desk import Desk, HostConfig
from referee.desk.games.stored_game import StoredGame
from referee.store import club, outbox, people, sent_mail
from referee.store.community import acts, guests, other_games
from referee.store.database import Database
from referee.store.journal import changes
from tests.daemon.tiny import until
from tests.desk.post import TERMS
from tests.hosting.club import Member
from tests.pages.browsing import data_in

pytestmark = pytest.mark.slow
NAMES = "ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal"


class Correspondent(Member):
    def __init__(self, site, name):
        self.name = f"{name}{secrets.token_hex(3)}"
        super().__init__(site.server, f"{self.name}@game.test", site.address)
        self.answered, self.answer = set(), None

    def letters(self, fits):
        list(self.news())
        return [letter for letter in self.box.values() if fits(letter)]

    def gets(self, fits):
        """The latest mail that fits, or that holds these words, once one has come."""
        test = fits if callable(fits) else lambda letter: fits in letter
        until(lambda: self.letters(test))
        return self.letters(test)[-1]

    def ask(self, text, letter=None):
        """Reply to that mail, or else to his last answer outside a game. Returns the answer, after any confirmation."""
        letter = letter or self.answer
        sent = self.reply(letter, text) if letter else self.send(text)["Message-ID"]
        answer = self.gets(lambda each: each["In-Reply-To"] == sent)
        assert answer.status != "refused", answer
        self.answer = self.answer if answer.game else answer
        return self.ask("yes", answer) if answer.status == "confirm" else answer

    def write(self, game, text):
        return self.ask(text, self.gets(lambda letter: letter.game == game))


def paired(players, number, count):
    """The two players of each game of that round, by its id."""

    def games():
        found = {}
        for player in players:
            for game in {each.game for each in player.letters(lambda letter: f"round {number}: you play" in letter)}:
                found.setdefault(game, []).append(player)
        return found

    until(lambda: sum(map(len, games().values())) == 2 * count)
    return games()


def play(game, players, until_turn):
    """Returns the player who is then to move, and the other."""

    def asked(player):
        wanted = player.letters(lambda letter: letter.game == game and letter.status == "your-move")
        return [letter for letter in wanted if letter["Message-ID"] not in player.answered]

    while True:
        until(lambda: any(map(asked, players)))
        mover, other = players if asked(players[0]) else players[::-1]
        (report,) = asked(mover)
        if int(report["X-Referee-Turn"]) >= until_turn:
            return mover, other
        mover.answered.add(report["Message-ID"])
        mover.ask("auto", report)


def open_club(site, names):
    """Returns the recovery key, the host, and the members whom he has admitted."""
    host, members = Correspondent(site, "host"), [Correspondent(site, name) for name in names]
    site.environment |= {"REFEREE_HOST_ADDRESS": host.address, "REFEREE_ACCESS": "members"}
    key = site.run("init").split()[-1]
    site.serve()
    until(site.has_started)
    host.ask("host admit " + ",\n".join(each.address for each in members))
    for each in members:
        each.answer = each.gets("made you a member")
    return key, host, members


@contextmanager
def stored(site):
    url = site.environment.get("REFEREE_DATABASE_URL")
    with closing(Database.open(site.state, url)) as database, database.transaction() as tx:
        yield tx


def let_ten_days_pass(site, name):
    """The shortest clock has eight days, and the referee counts a jump of its date as its own downtime. So this one
    game's clock is dated back. It is all that is not done by mail."""
    now = datetime.now(UTC)
    with stored(site) as tx, Desk(HostConfig(site.address), tx.keys).on_behalf(tx, "time", now) as context:
        game = StoredGame.find(context, name)
        game.state.clock.started = game.row.due = now - timedelta(days=10)


@pytest.mark.rotated(quarter=2)
def test_a_swiss_with_a_cut_through_a_drop_out_a_time_out_a_substitute_a_dispute_and_a_restart(site):
    _, host, players = open_club(site, NAMES)
    host.ask(f"tournament create Cup: swiss, 3 rounds, cut to 4, {TERMS}")
    for player in players:
        assert "You are entered" in player.ask("tournament join Cup")
    host.ask("tournament start Cup")
    first = paired(players, 1, 4)
    dropped, timed_out, taken_over, disputed = first
    (leaver, _), (slow, _), (tired, rival), (doubter, _) = (play(game, first[game], 1) for game in first)

    leaver.ask("tournament withdraw Cup")
    spare = Correspondent(site, "ivy")
    host.ask(f"host admit {spare.address}")
    tired.write(taken_over, f"substitute {spare.address}")
    rival.write(taken_over, "allow substitute")
    assert "The seat is yours" in spare.ask("yes", spare.gets("You are asked to take the place"))
    doubter.write(disputed, "dispute turn 0: That was not my line-up")
    host.gets("That was not my line-up")

    site.stop()
    let_ten_days_pass(site, timed_out)
    site.serve()
    host.ask(f"host ruling {disputed} go on: It is the one that you sent")
    slow.gets("time running out")
    play(taken_over, [spare, rival], 2)
    rival.write(taken_over, "resign")
    doubter.gets("has ruled that the game goes on")
    doubter.write(disputed, "resign")

    games, players = set(first), [spare, *(each for each in players if each not in (leaver, tired))]
    for number, count in (2, 3), (3, 3), (4, 2), (5, 1):
        for game, pair in paired(players, number, count).items():
            games.add(game)
            if count == 1:
                play(game, pair, 3)
            max(pair, key=players.index).write(game, "resign")

    standings = host.gets("Winner:")
    assert f"Winner: {spare.name}" in standings and re.search(rf"{leaver.name}: 0 \(0-1\), withdrawn", standings.text)
    assert tired.name not in standings and len(games) == 13
    notes = {}
    for game in games:
        player = next(each for each in players if any(letter.game == game for letter in each.box.values()))
        log = player.gets(lambda letter, game=game: letter.game == game and letter.status == "finished").log
        verdict = audit.verify(log)
        audit.check_rulings(verdict)
        assert verdict.head.over and verify_audit.check(log)[0]
        notes[game] = [event.kind for event in verdict.events if event.kind in ("substitute", "dispute", "ruling")]
    assert [notes[game] for game in (dropped, timed_out, taken_over, disputed)] == [
        ["ruling"],
        ["ruling"],
        ["substitute"],
        ["dispute", "ruling"],
    ]
    site.run("site", site.folder / "www")
    assert f"Won by {spare.name}" in (site.folder / "www/index.html").read_text(encoding="utf-8")
    site.stop()
    assert "set aside" not in site.log


CLUB_TABLES = (
    acts.HostAct,
    club.TournamentRow,
    guests.Guest,
    guests.ReplayNoteRow,
    other_games.OpponentWanted,
    other_games.OtherRating,
    other_games.ReportedResult,
    people.Person,
)


def club_rows(site):
    """A note's text is sealed anew by a restore, so it is read from the site instead."""
    with stored(site) as tx:
        rows = {table.__name__: tx.session.exec(select(table)).all() for table in CLUB_TABLES}
        waiting = [sent_mail.read(tx.keys, each) for each in sent_mail.to_resend(tx.session)]
    plain = {name: [sorted(row.model_dump(exclude={"text"}).items()) for row in found] for name, found in rows.items()}
    return {name: sorted(found) for name, found in plain.items()} | {"waiting": waiting}


def bounce(site, name, *, waits):
    """Keep a sent mail or have it wait for another try. Returns whether the mailbox's copy is to hear of that."""
    now, letter = datetime.now(UTC), outbox.Outgoing(recipient="far@game.test", lane="g", tag="", low=False)
    with stored(site) as tx:
        before = set(changes.pending(tx.session))
        if not sent_mail.sendings(tx.session, tx.keys, [name]):
            sent_mail.keep(tx.session, tx.keys, letter, name, name.encode(), now)
        sent_mail.sendings(tx.session, tx.keys, [name])[0].resend_at = now + timedelta(hours=1) if waits else None
        return any(table == "sent_mail" for _, table, _ in set(changes.pending(tx.session)) - before)


@pytest.mark.rotated(quarter=3)
def test_the_club_comes_back_from_the_mailbox_on_postgresql(site, postgres):
    site.environment["REFEREE_DATABASE_URL"] = postgres.new_database()
    key, host, (ann, bob, cat) = open_club(site, NAMES[:3])
    assert [bounce(site, name, waits=name != "arrived") for name in ("waits", "went", "arrived")] == [True, True, False]
    host.ask(f"host deputy {cat.address}\ntournament create Cup: knockout, {TERMS}")
    assert bounce(site, "went", waits=False)
    for player in ann, bob:
        player.ask("tournament join Cup")
    host.ask("tournament start Cup\nhost announce The Cup has begun")
    (game,) = paired([ann, bob], 1, 1)
    for player in ann, bob:
        player.write(game, f"allow watchers\nallow publishing\ncomment: {player.name} is ready")
    assert "allow you to watch" in cat.ask(f"watch {game}")
    ann.ask(f"result Squad Leader: I beat {bob.address}\nopponent wanted for Squad Leader")
    bob.ask("yes", bob.gets("Squad Leader"))
    ann.ask(f"result Chess: I beat {bob.address}")
    cat.gets("The Cup has begun")
    site.stop()
    before = club_rows(site)
    assert all(before.values()) and before["waiting"] == [b"waits"]

    site.state = site.folder / "restored"
    site.environment |= {"REFEREE_RECOVERY_KEY": key, "REFEREE_DATABASE_URL": postgres.new_database()}
    assert "pause" not in site.run("restore", "--from-mailbox")
    for name, rows in club_rows(site).items():
        assert rows == before[name], name
    site.serve()
    bob.write(game, "resign")
    cat.gets(f"Won by {ann.name}")
    host.gets(f"Winner: {ann.name}")
    assert "tournament start" in cat.ask("host log")
    site.run("site", site.folder / "www")
    assert f"{bob.name} is ready" in str(data_in((site.folder / f"www/game-{game}.html").read_text(encoding="utf-8")))
    site.stop()
