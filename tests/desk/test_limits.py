"""One mail cannot hurt the others. `bench/costly_mail.py` measures the time that such mails take."""

import cProfile
import pstats

import pytest

from bench import costly_mail
from referee import limits
from referee.desk.games.stored_game import StoredGame
from referee.desk.registry import COMMANDS
from tests.audit.real import check
from tests.audit.test_commands import run
from tests.desk.post import TERMS, begin, play


def log_size(player):
    return len(player.reply("audit").log)


def test_an_overlong_mail_is_refused_whole(game):
    first, _ = game
    chatter = "".join(f"Nice weather here on day {day}.\n" for day in range(limits.MAX_OWN_LINES))
    assert "at most 200 lines" in first.reply(f"pass\n{chatter}") and first.last.status == "refused"
    assert "20,000 characters" in first.reply("pass\n" + ("la " * 3000 + "\n") * 3)
    assert first.reply("pass" + "\n" * 500 + "Nice weather here.").status == "waiting"


def test_an_order_at_either_end_of_a_long_footer_is_still_noticed(game):
    first, _ = game
    footer = "".join(f"Registered as number {number}.\n" for number in range(2000))
    for text in f"discard fire 2\n{footer}", f"{footer}discard fire 2":
        assert "below your signature" in first.reply(f"status\n\n-- \nAnn\n{text}", quote=False)


@pytest.mark.parametrize("words", ["scenario a ", "fire at the woods "])
def test_a_long_line_takes_work_in_proportion_to_its_words(game, words):
    """Work is counted in calls of functions."""

    def calls(count):
        profile = cProfile.Profile()
        profile.runcall(game[0].reply, words * (count // len(words.split())), quote=False)
        return pstats.Stats(profile).total_calls

    _, few, more, most = map(calls, (200, 200, 600, 1000))
    assert most - more < 1.6 * (more - few)  # 2, if it grew with the square


def test_a_line_past_the_limit_is_not_tried_as_a_challenge():
    line = "challenge " + "a@b.test, " * 90 + TERMS
    assert COMMANDS.fitting(line) and not COMMANDS.fitting(line.replace("a@b.test, ", "a@b.test, " * 9))


@pytest.mark.parametrize("past", [(10.1, 100), (5, 301)])
def test_the_benchmark_fails_past_a_target(monkeypatch, past):
    monkeypatch.setattr(costly_mail, "measure", lambda *_, **__: (10, 300))
    costly_mail.main("")
    monkeypatch.setattr(costly_mail, "measure", lambda *_, **__: past)
    with pytest.raises(SystemExit, match="FAILED"):
        costly_mail.main("")


def test_a_confirmation_says_how_many_commands_it_does_not_show(alice):
    assert "and 2 more" in alice.write("".join(f"rule {number}\n" for number in range(2, 12)))


def test_commands_and_new_games_are_counted(alice):
    assert "Nothing in your mail was done" not in alice.ask("rule 3.1\n" * limits.MAX_COMMANDS)
    assert "can hold 30 commands" in alice.ask("rule 3.1\n" * (limits.MAX_COMMANDS + 1))
    challenge = f"challenge solo {TERMS}\n"
    assert "can start 3 games" in alice.ask(challenge * (limits.MAX_NEW_GAMES + 1))
    assert not any(mail.game for mail in alice.box)
    alice.ask(challenge * limits.MAX_NEW_GAMES)
    assert len({mail.game for mail in alice.box if mail.game}) == limits.MAX_NEW_GAMES


def test_the_mails_that_rolls_bring_are_counted(post, alice):
    rolls = [f"roll d6 to p{number}@players.test" for number in range(limits.MAX_SLIPS // 2 + 1)]
    assert "can bring 20 mails" in alice.ask("\n".join(rolls)) and list(post.boxes) == [alice.address]
    alice.ask("\n".join(rolls[1:]))
    assert len(post.boxes) == len(rolls)


def test_a_long_answer_is_refused_or_cut(alice, monkeypatch):
    assert "Ask for fewer things" in alice.ask("rule 20\n" * 20) and len(alice.last.raw) < 10_000
    whole = alice.ask("rule 20")
    monkeypatch.setattr(limits, "MAX_NOTICES", 2000)
    assert "The rest is left out" in alice.ask("rule 20") and alice.last.text[:1500] == whole.text[:1500]
    monkeypatch.setattr(limits, "MAX_ANSWER", 3000)
    assert alice.last.html and not alice.ask("rule 20").html


def test_talk_runs_out_for_him_alone_and_the_game_goes_on(game):
    first, second = game
    before = log_size(first)
    for number in range(10):
        if first.reply(f"say {number} {'ü' * 1990}\n" * 9, quote=False).status == "refused":
            break
    assert "no room for more of your talk" in first.last and number > 1
    assert log_size(first) - before <= limits.MAX_TALK
    assert "Passed on" in second.reply("say enough") and first.reply("pass").status == "waiting"


@pytest.mark.parametrize("flood", ["draws", "standing orders"])
def test_past_his_share_he_adds_nothing_but_can_finish_the_game(game, monkeypatch, flood):
    monkeypatch.setattr(limits, "MAX_ADDED", 1500)
    other, flooder = game
    for _ in range(20):
        if (
            flooder.reply("offer draw" if flood == "draws" else "standing conceal at 2", quote=False).status
            == "refused"
        ):
            break
        if flood == "draws" and other.reply("decline draw", quote=False).status == "refused":
            other, flooder = flooder, other
            break
    assert "filled your share" in flooder.last
    assert "filled your share" in flooder.reply("pass\n" + "tralala " * (limits.MAX_SHORT_MAIL // 4))
    play(other, flooder, until_turn=5)
    assert flooder.reply("resign").status == "finished" and check(flooder.last.log).proved


def test_a_full_log_ends_the_game_even_if_its_size_was_never_kept(post, alice, bob, monkeypatch):
    begin(alice, bob)
    mover = play(alice, bob, until_turn=2)
    with post.database.transaction() as tx, post.desk.on_behalf(tx, "as 0.1.0 stored it", post.now) as context:
        StoredGame.find(context, mover.last.game).state.log_size = 0
    monkeypatch.setattr(limits, "MAX_LOG", 10_000)
    mover.reply("status")
    last = next(mail for mail in alice.box if mail.status == "finished")
    assert "its log is full" in last and check(last.log).proved


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# a remark\n" * 100_000, "at most 1,000,000 bytes"),
        ("case: long\n" + "german: pass\n" * 1001, "line 1002: a case has at most 1,000 lines"),
        ("case: wide\ngerman: " + "pass " * 500, "line 2: a line has at most 2,000 characters"),
    ],
    ids=["file", "case", "line"],
)
def test_a_case_file_has_limits(tmp_path, text, cause):
    (tmp_path / "big.case").write_text(text)
    code, said = run("judge", tmp_path / "big.case")
    assert code == 1 and cause in said
