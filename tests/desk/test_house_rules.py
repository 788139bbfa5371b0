import re

import pytest

from referee import audit
from tests.desk.post import TERMS, Post, begin, mover, play

EVERY = "house rules fischer, editor's reshuffle, hidden deployment, urrah"


@pytest.mark.slow
@pytest.mark.rotated(quarter=1)
def test_they_are_shown_in_the_invitation_and_fixed_in_the_log(alice, bob):
    alice.ask(f"challenge {bob.address} {TERMS}\n{EVERY}")
    assert "last turn: When a side has its men" in bob.last and "hidden deployment:" in bob.last
    bob.reply("accept", bob.last)
    assert play(alice, bob) is None
    verdict = audit.verify(alice.last.log)
    assert len(verdict.entries[0].event.facts["terms"]["house"]) == 13
    assert any(entry.event.kind == "drawn_for_first" for entry in verdict.entries)
    assert audit.check_rulings(verdict).remarks == []


def test_a_list_that_a_client_has_wrapped_is_read_whole(alice, bob):
    alice.ask(f"challenge {bob.address} {TERMS} house rules no marsh,\nstacked concealment, last\nturn")
    assert all(f"- {name}:" in bob.last for name in ("no marsh", "stacked concealment", "last turn"))


def test_an_unknown_one_opens_no_game(alice, bob):
    answer = alice.ask(f"challenge {bob.address} {TERMS}\nhouse rules dragons")
    assert answer.status == "refused" and "dragons" in answer and "no marsh" in answer and not bob.box


def test_they_cannot_be_changed_in_a_game(alice, bob):
    begin(alice, bob)
    assert "fixed by the challenge" in alice.reply("house rules urrah")


def test_the_clubs_defaults(tmp_path):
    post = Post(tmp_path / "club", house_rules="safe panic")
    alice, bob, carol = map(post.player, ("alice", "bob", "carol"))
    alice.ask(f"challenge {bob.address} {TERMS}")
    alice.ask(f"challenge {carol.address} {TERMS}, no house rules")
    assert "safe panic" in bob.last and carol.last.status == "invited" and "safe panic" not in carol.last
    post.close()


def told_to_the_second(state, line_up):
    post = Post(state)
    alice, bob = post.player("alice"), post.player("bob")
    begin(alice, bob, f"{TERMS} house rules hidden deployment")
    assert alice.reply(line_up, quote=False).status == "waiting" and mover(alice, bob) is bob
    assert "send your groups" not in alice.last
    mails = [bob.report, bob.reply("status", quote=False), bob.reply("history", quote=False)]
    post.close()
    return [re.sub(r"[0-9a-f]{16,}", "", mail.text) for mail in mails]


def test_a_hidden_line_up_changes_nothing_in_the_other_players_mail(tmp_path):
    two = told_to_the_second(tmp_path / "two", "group A: 4, 5, 6, 7, 1\ngroup B: 3, 8, 9, 10, 2")
    three = told_to_the_second(tmp_path / "three", "group A: 3, 4, 5\ngroup B: 6, 7, 1\ngroup C: 8, 9, 10, 2")
    assert two == three and "form your men" in two[0]
