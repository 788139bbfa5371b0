"""A corrected ruling, here one that exists only in this test: a game goes on, is told once, and verifies."""

from contextlib import closing

import pytest

from referee import audit
from referee.campaign import after_battle
from referee.rules import corrections
from referee.rules.corrections import Correction, newest_version
from referee.rules.sequence import turn
from tests.audit.real import Real, check, note, short_game
from tests.audit.test_real_games import KEYS, caught, find
from tests.audit.toy import signed_file
from tests.desk.campaigning import THREE, settle, start
from tests.desk.post import Post
from tests.games import swept
from tests.release.kept import bundle, open_save
from tests.release.test_release import Resumed, verified

SENTENCE = "Every hand holds one card more."


@pytest.fixture
def correct(monkeypatch):
    """Call it to install the release that has the correction."""

    def correct():
        correction, hand_size, score = (
            Correction(newest_version() + 1, ("4.5",), SENTENCE),
            turn.hand_size,
            after_battle.score,
        )

        def larger(game, side):
            size = hand_size(game, side)
            size.add("corrected", int(game.corrected(correction)), "4.5")
            return size

        def richer(book, debrief):
            score(book, debrief)
            book.score("corrected", int(book.corrected(correction)), "42.8")

        monkeypatch.setattr(corrections, "CORRECTIONS", [*corrections.CORRECTIONS, correction])
        monkeypatch.setattr(turn, "hand_size", larger)
        monkeypatch.setattr(after_battle, "score", richer)

    return correct


def times_told(player):
    return sum(SENTENCE in mail for mail in player.box)


def test_each_correction_is_listed_once():
    named = [each for each in vars(corrections).values() if isinstance(each, Correction)]
    assert sorted(named, key=repr) == sorted(set(corrections.CORRECTIONS), key=repr)


@pytest.mark.parametrize("name", swept(["official-a", "invitation-accepted"]))
def test_a_game_of_the_release_moves_to_the_new_version_and_verifies(name, correct, tmp_path):
    kept = next(iter(bundle(name)["saves"].values()))
    correct()
    with closing(open_save(kept, tmp_path / "state")) as post:
        resumed = Resumed(post, kept["mail"], kept["game"])
        for sender, text in kept["first"]:
            post.player(sender).reply(text, quote=False)
        resumed.play(6)
        resumed.resign()
        resumed.check()
    assert [times_told(player) for player in resumed.players] == [1, 1]
    events = audit.verify(resumed.players[0].report.log).events
    (at,) = (at for at, event in enumerate(events) if event.kind == "version")
    new = [n for n, event in enumerate(events) if event.kind == "refill" and "corrected" in str(event.facts["size"])]
    assert new and min(new) > at


@pytest.mark.parametrize(
    ("name", "told", "untold"),
    swept(
        [
            (
                "official-a",
                ["A group on Wire"],
                ["vehicle", " gun", "Soft Sand", "starshell", "mortar", "Leaving a Mine"],
            ),
            ("official-h", ["A stun also buttons"], ["Soft Sand", "starshell", "random reinforcement"]),
            ("campaign-moscow", ["A stun also buttons", "Berserk men"], ["Soft Sand", "Japanese", "British"]),
        ]
    ),
)
def test_players_are_told_once_of_only_the_rulings_that_can_touch_their_game(name, told, untold, tmp_path):
    kept = next(iter(bundle(name)["saves"].values()))
    with closing(open_save(kept, tmp_path / "state")) as post:
        resumed = Resumed(post, kept["mail"], kept["game"])
        for sender, text in kept["first"]:
            post.player(sender).reply(text, quote=False)
        resumed.play(6)
    for player in resumed.players:
        (mail,) = (mail for mail in player.box if "rulings have been corrected" in mail)
        words = " ".join(mail.text.split())
        rulings = " ".join(each.sentence for each in corrections.CORRECTIONS if each.sentence in words)
        assert all(each in rulings for each in told) and not any(each in rulings for each in untold)


def test_a_campaign_does_so_too(correct, tmp_path):
    (tmp_path / "three.toml").write_text(THREE)
    with closing(Post(tmp_path / "state", scenarios=tmp_path)) as post:
        alice, bob = start(post, "three german vs american")
        for battle in range(3):
            settle(alice, bob)
            if battle == 1:
                correct()
                alice.order("auto")
                bob.order("auto")
            bob.order("resign")
    verdicts, _ = verified(alice.page.log)
    points = [event for event in verdicts[alice.page.game].events if event.kind == "points"]
    assert sum("corrected" in str(event.facts) for event in points) == 2  # both seats, after the last battle
    assert [sum(SENTENCE in mail for mail in post.boxes[name]) for name in post.boxes] == [1, 1]


def test_a_finished_game_verifies_under_its_own_version_and_no_other(correct):
    old = short_game()
    correct()
    new = Real().resigned(4)
    assert not check(signed_file(KEYS, old)).remarks and not check(signed_file(KEYS, new)).remarks
    old[0].facts["rules"], new[0].facts["rules"] = new[0].facts["rules"], old[0].facts["rules"]
    for events in old, new:
        with pytest.raises(audit.AuditError, match="the rules give"):
            check(signed_file(KEYS, events))


def test_the_version_changes_only_between_steps(correct):
    events, old = short_game(), newest_version()
    correct()
    at = find(events, "shot")
    events.insert(at, corrections.version_event(old, old + 1))
    caught(events, at, 'the log has "version" where the rules give')


@pytest.mark.parametrize(("version", "reason"), [("1", "do not move forward"), ("0.9", "is unknown")])
def test_a_version_that_is_older_or_unknown(version, reason):
    events = short_game()
    events.insert(30, note("version", rules=version))
    caught(events, 30, reason)
