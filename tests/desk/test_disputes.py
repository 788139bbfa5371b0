import re
from dataclasses import replace

import pytest

from referee import audit
from referee.desk.games.stored_game import StoredGame
from tests.audit.real import check
from tests.audit.test_commands import run
from tests.audit.toy import holds
from tests.desk.post import REFEREE, begin, play
from tests.desk.test_promises import peek

HOST = "host@club.test"


@pytest.fixture
def post(new_post):
    return new_post(host=HOST)


def ruling(post, player, *words):
    result = run("ruling", player.report.game, *words, "--state", post.state, env={"REFEREE_ADDRESS": REFEREE})
    post.send()
    return result


def notes(file):
    assert check(file).proved
    return [event.kind for event in holds(file).events if not event.rule and event.kind != "order"][4:]


@pytest.mark.slow
def test_a_turn_is_explained_alike_by_mail_and_offline(alice, bob, tmp_path):
    begin(alice, bob)
    play(alice, bob, until_turn=16)
    turn = next(each.turn for each in audit.verify(alice.reply("audit").log).entries if each.event.kind == "shot")
    answer = alice.reply(f"audit turn {turn}")
    draws = [each.event for each in audit.verify(answer.log).entries if (each.turn, each.event.kind) == (turn, "draw")]
    assert draws and all(f"position {each.facts['position']} of shuffle" in answer for each in draws)
    assert "check.html" in answer.files
    assert answer.status == "info" and "Strength" in answer and "[6.5" in answer and "'s order" in answer
    (tmp_path / "file").write_bytes(answer.log)
    code, text = run("verify", tmp_path / "file", "--turn", turn)
    assert code == 0 and text.partition(f"\nGame {answer.game}, NOT")[0].strip() in answer.text
    assert "only to turn 16" in alice.reply("audit turn 17")
    assert run("verify", tmp_path / "file", "--turn", 17)[0] == 1


def test_a_mail_may_ask_for_a_few_turns(game):
    first, _ = game
    answer = first.reply("audit\naudit turn 0\naudit turn 1")
    assert "SET-UP ==" in answer and "TURN 1 ==" in answer and answer.log
    assert "no more than 3" in first.reply("audit turn 1\n" * 4)


def test_the_log_that_is_put_into_words_is_the_one_that_verifies(post, game):
    with post.database.transaction() as tx, post.desk.on_behalf(tx, "look", post.now) as context:
        stored = StoredGame.find(context, game[0].report.game)
        for seat in 0, 1, None:
            verified = audit.verify(stored.audit_file(seat).content)
            bare = [replace(each, hash="", proof=[]) for each in verified.entries]
            assert audit.own_log(stored.entries(), stored.log.head(), seat) == replace(verified, entries=bare)


def test_each_gets_the_account_as_he_may_see_it(post, game):
    first, second = game
    first.reply("dispute turn 0: that <b>deal</b> stinks")
    table = peek(first)[0].play.match.table.game
    for reader, mail in [(peek(first)[1], first.last), (peek(second)[1], second.last), (None, post.boxes[HOST][0])]:
        assert '"that <b>deal</b> stinks"' in mail and "<b>deal" not in mail.html
        named = {int(number) for number in re.findall(r"#(\d+)", mail.text)}
        assert [named & set(side.hand) for side in table.sides] == [
            set(side.hand if side.seat == reader else ()) for side in table.sides
        ]


def test_play_and_clocks_stop_until_all_go_on(post, game):
    first, second = game
    post.wait(days=1)
    second.reply("dispute turn 1: why")
    post.wait(days=6)
    assert "disputes turn 1" in first.last and second.reply("claim").status == "refused"
    assert first.reply("pass").status == "refused" and 'reply "go on" or "void"' in first.last
    assert first.reply("dispute turn 0: me too").status == "refused"
    first.reply("void")
    second.reply("go on")
    assert first.reply("pass").status == "refused"
    assert "1 day for this turn, and 7 days in the bank" in first.reply("go on") and "dispute is over" in second.last
    assert "was settled" in second.reply("dispute turn 1: again")
    post.wait(days=9)
    assert notes(second.reply("claim").log) == [
        "dispute", "void offered", "go on offered", "go on offered", "go on", "claim", "result", "end",
    ]  # fmt: skip


def test_all_may_void_the_game(game):
    first, second = game
    assert "holds your mark" in first.reply(f"dispute turn 1: {first.report['Subject']}")
    first.reply("dispute turn 1: no")
    first.reply("void")
    assert second.reply("void").status == first.last.status == "finished" and "Nobody won" in first.last
    assert notes(first.last.log) == ["dispute", "void offered", "void offered", "result", "end"]


@pytest.mark.slow
@pytest.mark.parametrize("outcome", ["go-on", "void", "award"])
def test_the_host_rules(post, game, outcome):
    first, second = game
    assert ruling(post, first, "void")[0] != 0
    first.reply("dispute turn 1: no")
    assert ruling(post, first, "award", "--to", "nobody@players.test")[0] != 0
    assert ruling(post, first, outcome, "--why", "Zoë saw it", *["--to", second.address] * (outcome == "award"))[0] == 0
    assert all("The host has ruled" in player.last and "Zoë saw it" in player.last for player in game)
    if outcome == "go-on":
        assert first.reply("pass").status == "waiting"
        first.reply("resign")
    assert notes(second.last.log)[:2] == ["dispute", "ruling"]
    assert ("Nobody won" if outcome == "void" else "You won") in second.last


def test_the_last_mail_carries_the_replay(game):
    first, second = game
    first.reply("resign")
    for player in first, second:
        assert f"from {player.name.lower()}'s side" in player.last.files[f"{player.last.game}.replay.html"].lower()
