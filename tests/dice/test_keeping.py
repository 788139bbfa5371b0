"""Backups, new keys, lost mail and `forget`."""

from contextlib import closing

import pytest
from sqlalchemy import text

from referee.store.backup import back_up, restore
from referee.store.rotation import rotate
from tests.desk.post import Post
from tests.dice.counter import ALICE, BOB, CAROL, entries, heading, known, numbers, opened, save, seal, slip, verify
from tests.servers import postgres  # noqa: F401


@pytest.fixture
def restored(post, alice, bob, tmp_path):
    """A second referee, from a backup taken after one roll and one deposit; and the mail that it has not seen."""
    alice.reply(f"roll d1000 to {BOB}")
    seal(alice, f"to {BOB}, open when all or in 1 hour")
    back_up(post.database, post.state, [], tmp_path / "backup.zip")
    restore(tmp_path / "backup.zip", tmp_path / "restored", None)
    seen = len(post.received)
    with closing(Post(tmp_path / "restored")) as second:
        yield second, lambda: post.received[seen:]


def carry_on(post, second, player):
    second.now, second.received, player.post = post.now, [*post.received], second
    second.boxes[player.address][:0] = post.boxes[player.address]


def test_mail_that_is_handled_again_gets_the_same_slips(post, alice, bob, restored):
    second, later = restored
    before = len(bob.box)
    bob.ask(f"roll d1000 to {ALICE}")
    alice.reply(f"roll d1000 to {BOB}, {CAROL}")
    post.wait(hours=2)
    seal(bob, f"to {ALICE}")
    bob.reply("envelopes")
    for raw, arrived in later():
        second.deliver(raw, arrived)
    first, again = ([mail.files for mail in box if mail.files] for box in (bob.box[before:], second.boxes[BOB]))
    assert len(first) == 5 and first == again


@pytest.mark.slow
def test_after_lost_mail_no_roll_that_was_seen_comes_again(post, alice, bob, restored, tmp_path):
    second, later = restored
    name = heading(bob.last)["id"]
    seen = [entries(alice.reply(f"roll d1000 to {whom}"))[0]["link"] for whom in (BOB, CAROL)]
    with second.database.transaction() as tx:
        second.desk.mail_lost(tx, post.now, post.now, [], None)
    second.send()
    assert "take no more rolls or deposits" in second.boxes[BOB][-1]
    for raw, arrived in later():  # she sends the very same mails again
        second.deliver(raw, arrived)
    rolls = [entries(mail)[0] for mail in second.boxes[ALICE][-2:]]
    assert [roll["number"] for roll in rolls] == [1, 1] and not {roll["link"] for roll in rolls} & set(seen)
    carry_on(post, second, bob)
    assert "no more deposits" in seal(bob, f"in {name}")
    second.wait(hours=1)
    assert opened(bob.last) == {ALICE: "north"}
    code, said = verify(save(tmp_path / "mail", bob.box))
    assert code == 0 and "2 sequences of dice" in said


@pytest.mark.slow
def test_a_new_key_keeps_dice_and_envelopes(post, alice, bob):
    first = heading(alice.reply(f"roll d6 to {BOB}"))
    seal(alice, f"to {BOB}")
    rotate(post.database, post.state)
    assert heading(alice.reply(f"roll d6 to {BOB}")) == first and numbers(alice.reply("rolls")) == [1, 2]
    assert opened(alice.reply("open envelope")) == {ALICE: "north"}


def test_forget_erases_all_that_names_him_and_opens_nothing(post, alice, bob):
    bob.reply(f"roll d6 to {ALICE}")
    seal(alice, f"to {BOB}, open in 1 day", "Timbuktu")
    bob.reply(f"roll d6 to {CAROL}")
    with post.database.transaction() as tx:
        post.desk.forget(tx, ALICE, post.now)
    post.wait(days=2)
    assert "never be opened" in bob.last and len(slip(bob.last)["pages"]) == 2 and not opened(bob.last)
    with post.database.reading() as session:
        tables = ("circle", "circle_member", "circle_entry", "consent")
        rows = [session.execute(text(f"SELECT * FROM {table}")).all() for table in tables]
    assert [*map(len, rows)] == [1, 2, 1, 1] and ALICE not in str(rows)
    assert numbers(bob.reply(f"roll d6 to {CAROL}")) == [2]


@pytest.mark.slow
def test_it_all_moves_to_postgresql(post, alice, tmp_path, postgres):  # noqa: F811
    alice.reply(f"roll d6 to {BOB}")
    seal(alice, f"to {BOB}, open in 1 hour", "nul \0 and all")
    back_up(post.database, post.state, [], tmp_path / "backup.zip")
    restore(tmp_path / "backup.zip", tmp_path / "moved", url := postgres.new_database())
    with closing(Post(tmp_path / "moved", url)) as second:
        carry_on(post, second, alice)
        bob = known(second, "bob")
        assert numbers(alice.reply(f"roll d6 to {BOB}")) == [2]
        second.wait(hours=2)
        assert opened(bob.last) == {ALICE: "nul \0 and all"}
        with second.database.transaction() as tx:
            second.desk.forget(tx, ALICE, second.now)
        assert "No roll has named you" in bob.reply("rolls")
