"""A save with a key that this release does not know, met by the daemon's worker and the real desk."""

import json
from contextlib import closing

import pytest
from sqlmodel import select

from referee.daemon.runtime import Runtime
from referee.daemon.settings import Settings
from referee.daemon.worker import Worker
from referee.mail.parse.read import read_envelope
from referee.store import club, dice, games, inbox, people
from tests.desk.campaigning import start
from tests.desk.post import REFEREE, TERMS, begin

HOST = "host@club.test"
SECRET = "Fire 6 (#73)"


def a_game(post, alice, bob):
    begin(alice, bob)
    return lambda: alice.reply("resign")


def an_invitation(post, alice, bob):
    alice.ask(f"challenge {bob.address} {TERMS}")
    return lambda: bob.reply("decline")


def a_campaign(post, alice, bob):
    first, _ = start(post, "moscow german vs russian")
    return lambda: first.player.reply("say hello", first.page)


def the_ladder(post, alice, bob):
    answer = alice.ask("ladder join")
    return lambda: alice.reply("ladder leave", answer)


def some_dice(post, alice, bob):
    answer = alice.ask(f"roll 2d6 to {bob.address}")
    return lambda: alice.reply(f"roll 1d6 to {bob.address}", answer)


def a_held_request(post, alice, bob):
    alice.write("ladder join")
    return lambda: alice.reply("yes")


# For each table: the column, and what its seal is bound to.
COLUMNS = {
    games.GameRow: ("state", lambda row: ("game", row.id, "table")),
    games.SeatRow: ("state", lambda row: ("game", row.game, row.number)),
    dice.RoundRow: ("state", lambda row: ("circle", row.id)),
    dice.RoundEntry: ("entry", lambda row: ("circle entry", row.circle, row.number)),
    people.Held: ("request", lambda row: ("held", row.address, row.ticket)),
    club.LadderRow: ("book", None),
}


def edit(post, table, path, change):
    column, label = COLUMNS[table]
    with post.database.transaction() as tx:
        for row in tx.session.exec(select(table)).all():
            saved = getattr(row, column)
            inner = whole = json.loads(tx.keys.open(saved, *label(row)) if label else saved)
            for step in path:
                inner = inner and inner[step]
            if inner:
                change(inner)
                text = json.dumps(whole)
                setattr(row, column, tx.keys.seal(text.encode(), *label(row)) if label else text)


def rows(post):
    with post.database.reading() as session:
        return [row.model_dump() for table in (*COLUMNS, games.LogPage) for row in session.exec(select(table))]


@pytest.mark.parametrize(
    ("prepare", "table", "path"),
    [
        (a_game, games.GameRow, []),
        (a_game, games.GameRow, ["match"]),
        (a_game, games.SeatRow, []),
        (an_invitation, games.GameRow, ["terms"]),
        (a_campaign, games.GameRow, ["series"]),
        (a_campaign, games.GameRow, ["series", "campaign"]),
        (the_ladder, club.LadderRow, []),
        (some_dice, dice.RoundRow, []),
        (some_dice, dice.RoundEntry, []),
        (a_held_request, people.Held, []),
    ],
)
async def test_it_is_refused_and_left_as_it_is_and_the_mail_is_kept(post, alice, bob, prepare, table, path, caplog):
    write = prepare(post, alice, bob)
    edit(post, table, path, lambda saved: saved.update(from_later=SECRET))
    before, mails = rows(post), []
    post.deliver = mails.append
    write()
    with post.database.transaction() as tx:
        lane = post.desk.lane(letter := read_envelope(mails[0]))
        inbox.add(tx, mails[0], lane=lane, sender=letter.sender, arrived=post.now, size=len(mails[0]))
    settings = Settings.load(post.state, address=REFEREE, host_address=HOST)
    with closing(Runtime(post.state, settings, post.database, post.desk)) as runtime:
        worker = Worker(runtime)
        assert [await worker._attempt() for _ in range(2)] == ["", "set aside"]  # the first counts the attempt
        post.send()
        (notice,) = post.boxes[HOST]
        assert "cannot be opened" in notice and "from_later" in notice and SECRET not in notice.text + caplog.text
        assert rows(post) == before

        edit(post, table, path, lambda saved: saved.pop("from_later"))  # as if a later release knew the key
        with post.database.transaction() as tx:
            assert inbox.release(tx, 1)
        assert await worker._attempt() == "handled"
