"""Scenarios by mail: reading about them, three seats, and the host's own files."""

import json

import pytest

from referee import audit
from referee.rules.model.terms import SCENARIOS
from tests.desk.post import begin, mover, play
from tests.rules.written import FORD

THREE = "scenario J german vs american vs russian"
HOST = "host@club.test"


def verified(*players):
    """The log that all of them got at the end, checked against the rules."""
    assert [player.report.status for player in players] == ["finished"] * len(players)
    assert len({player.report.log for player in players}) == 1
    verdict = audit.verify(players[0].report.log)
    assert not any("another game" in each for each in audit.check_rulings(verdict).unchecked)
    return verdict


def result(verdict):
    return next(event.facts["result"] for event in verdict.events if event.kind == "end")


@pytest.fixture
def three(post, alice, bob):
    carol = post.player("carol")
    alice.ask(f"challenge {bob.address} {carol.address} {THREE}")
    assert "waits for carol to accept" in bob.reply("accept", bob.last)
    assert not mover(alice, bob, carol)
    carol.reply("accept", carol.last)
    return alice, bob, carol


def test_every_scenario_is_listed_and_described(alice):
    listed = alice.ask("scenarios")
    for scenario in SCENARIOS.values():
        assert f"{scenario.id}: {scenario.name}" in listed
        told = alice.reply(f"scenario {scenario.id}", listed, quote=False)
        assert scenario.about
        assert scenario.about in told
        assert "has the rule" not in told
    told = alice.reply("scenario h", listed)
    assert "The attacker wins at once with 5 unpinned men in protective terrain at range chit 5" in told
    assert "German: 6 men, LMG, 37mm PAK 36; after deck 1, 4 men, panzerfaust (464 points)" in told
    assert "choose from A, B, C" in alice.reply("scenario 99", listed)


def test_the_challenger_may_defend(alice, bob):
    begin(alice, bob, "scenario H german defender vs american")
    assert "American attacker: you" in bob.box[0]
    assert "Gun37: 37mm PAK 36" in alice.box[1]
    assert mover(alice, bob) is bob
    bob.reply("resign")
    assert audit.check_rulings(verified(alice, bob)).remarks == []


@pytest.mark.slow
def test_scenario_h_is_played_through(alice, bob):
    begin(alice, bob, "scenario H german vs american")
    play(alice, bob)
    assert result(verified(alice, bob))["why"] in ("goal", "broken", "time")


@pytest.mark.slow
@pytest.mark.rotated(quarter=1)
def test_three_play_to_the_end(three):
    play(*three)
    verdict = verified(*three)
    assert {event.facts["seat"] for event in verdict.events if event.kind == "turn"} == {0, 1, 2}


@pytest.mark.slow
@pytest.mark.rotated(quarter=0)
def test_two_play_on_when_the_third_resigns(three):
    carol = three[2]
    play(*three, until_turn=4)
    assert "You are out of the game" in carol.reply("resign")
    had = len(carol.box)
    play(*three)
    assert [mail.status for mail in carol.box[had:]] == ["finished"]
    assert 2 not in result(verified(*three))["winners"]


@pytest.mark.slow
def test_talk_reaches_both_and_a_draw_needs_all(three):
    alice, bob, carol = three
    play(*three, until_turn=1)
    alice.reply("say Truce?\noffer draw")
    assert all(any("Truce?" in mail for mail in player.box) for player in (bob, carol))
    assert bob.reply("accept draw").status == "info"
    carol.reply("accept draw")
    assert result(verified(*three))["winners"] == []


@pytest.mark.slow
def test_a_claim_puts_one_out_and_the_rest_may_draw(post, three):
    late = play(*three, until_turn=2)
    one, other = (player for player in three if player is not late)
    post.wait(days=10)
    one.reply("claim")
    assert "You are out of the game" in late.report
    assert any(f"{late.name} is out of the game" in mail for mail in other.box)
    assert mover(*three) in (one, other)
    assert [late.reply(line).status for line in ("resign", "offer draw", "auto")] == ["refused"] * 3
    one.reply("offer draw")
    other.reply("accept draw")
    assert result(verified(*three))["winners"] == []


@pytest.mark.slow
def test_the_last_of_three_wins(three):
    _, bob, carol = three
    play(*three, until_turn=1)
    carol.reply("resign")
    bob.reply("resign")
    assert result(verified(*three))["winners"] == [0]


def test_a_broken_seat_is_told_at_once(three, monkeypatch):
    alice, bob, carol = three
    assert play(*three, until_turn=1) is alice
    monkeypatch.setattr("referee.rules.sequence.victory.broken", lambda side: side.nation == "american")
    alice.reply("auto")
    assert bob.last.status == "waiting"
    assert "Your squad is broken" in bob.last
    assert mover(*three) is carol


def test_one_refusal_calls_it_off(post, alice, bob):
    carol = post.player("carol")
    assert "Name 2 opponents" in alice.ask(f"challenge {bob.address} {THREE}")
    alice.ask(f"challenge {bob.address} {carol.address} {THREE}")
    bob.reply("accept", bob.last)
    carol.reply("decline", carol.last)
    assert all("carol has declined" in player.last for player in (alice, bob))


def test_solo_fills_both_other_seats(alice):
    alice.ask(f"challenge solo {THREE}")
    assert play(alice, until_turn=3) is alice
    alice.reply("resign")
    assert [seat.holder for seat in verified(alice).seats] == ["player", "auto", "auto"]


@pytest.fixture
def club(new_post, tmp_path):
    (folder := tmp_path / "scenarios").mkdir()
    (folder / "ford.toml").write_text(FORD)
    return new_post(scenarios=folder, host=HOST), folder


@pytest.mark.slow
def test_a_game_keeps_the_hosts_scenario_as_it_was(club):
    post, folder = club
    alice, bob = post.player("alice"), post.player("bob")
    alice.ask(f"challenge {bob.address} scenario ford german vs russian")
    (folder / "ford.toml").write_text(FORD.replace("decks = 2", "decks = 5"))
    bob.reply("accept", bob.last)
    play(alice, bob, until_turn=2)
    assert "When deck 5 runs out" in alice.write("scenario ford")
    assert "When deck 2 runs out" in alice.reply("scenario ford")
    (folder / "ford.toml").write_text("id = ")
    play(alice, bob)
    verified(alice, bob)
    begun = next(entry for entry in json.loads(alice.report.log)["entries"] if entry["kind"] == "begin")
    assert begun["facts"]["terms"]["scenario"]["decks"] == 2


def test_the_host_is_told_once_of_a_bad_file_and_the_rest_load(club):
    post, folder = club
    (folder / "bad.toml").write_text(FORD.replace('"ford"', '"bad"').replace("decks", "deks"))
    (folder / "noise.toml").write_bytes(b"\n\xff")
    (folder / "folder.toml").mkdir()
    alice = post.player("alice")
    assert "ford: The Ford" in alice.ask("scenarios")
    assert "there is no scenario bad" in alice.ask("challenge solo scenario bad german vs russian")
    (told,) = post.boxes[HOST]
    assert 'bad.toml:4: there is no key "deks"' in told
    assert "noise.toml:2: this is not TOML" in told
    assert "folder.toml:1" in told
