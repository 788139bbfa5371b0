"""Whose reply it is, which report it answers, and what in it counts."""

import email
import re
from dataclasses import replace

import pytest

from referee import audit
from referee.desk.intake import rate_limits
from referee.mail.message import OPENING
from tests.desk.post import REFEREE, TERMS, Player

SECRET_TALK = "say See you on the hill"


def head(player):
    return audit.find_heads(player.reply("status").text)[0]


@pytest.mark.parametrize("mark", ["address", "id", "subject"])
def test_any_one_mark_is_enough_and_each_gets_one_mail(game, mark):
    first, second = game
    counts = len(first.box), len(second.box)
    assert first.reply("pass", keep=[mark]).status == "waiting"
    assert (len(first.box), len(second.box)) == (counts[0] + 1, counts[1] + 1)
    assert second.last.status == "your-move" and second.last["X-Referee-Turn"] == "2"


def test_a_mark_survives_capitals_and_refolding(game):
    first, second = game
    subject = first.report["Subject"].upper()
    assert first.write("pass", f"AW: Re: {subject[:-9]} {subject[-9:]}").status == "waiting"
    assert second.write("auto", to=second.report["Reply-To"].upper()).status == "waiting"


def test_forgeries_change_nothing_and_fetch_no_hand(post, game):
    first, second = game
    before, count = head(first), len(second.box)
    for text in "pass", "status", "audit", "resign", SECRET_TALK:
        answer = first.write(text)
        assert answer.status == "refused" and not answer.game and not answer.files
    wrong = re.sub(r".(-\d+@)", lambda end: ("b" if end[0][0] == "a" else "a") + end[1], first.report["Reply-To"])
    assert first.write("pass", to=wrong).status == "refused"
    assert len(second.box) == count
    for thief in second, post.player("eve"):
        answer = thief.reply("pass\nstatus", first.report, quote=False)
        assert answer.status == "refused" and not answer.game and "#" not in answer.text
    assert sum("carried your mark" in mail for mail in first.box) == 1
    assert second.reply("pass").status == "refused"
    assert head(first) == before


def test_a_replay_counts_once_even_by_subject_alone(post, game):
    first, second = game
    first.reply("pass", keep=["subject"])
    raw = post.received[-1][0]
    second.reply("auto")
    before = head(first)
    altered = email.message_from_bytes(raw)
    altered.replace_header("Subject", "Fwd: " + altered["Subject"])
    for copy in raw, b"Received: again\r\n" + raw, altered.as_bytes():
        post.deliver(copy)
    assert head(first) == before


@pytest.mark.parametrize("mark", ["address", "id"])
def test_a_reply_to_an_old_report_is_refused_with_the_current_one(game, mark):
    first, second = game
    old = first.report
    first.reply("pass")
    second.reply("auto")
    refusal = first.reply("pass", old, keep=[mark])
    assert refusal.status == "refused" and "current report" in refusal and "YOUR HAND" in refusal
    assert first.reply("resign", old).status == "refused"
    assert first.reply(SECRET_TALK, old).status == "info"
    assert first.reply("auto", refusal).status == "waiting"


@pytest.mark.parametrize(
    "text", ["status", "standing conceal at 5", "check\npass", SECRET_TALK, "Hello there", "audit", "history", "help"]
)
def test_info_never_ends_a_turn_or_ages_a_report(game, text):
    first, second = game
    count = len(second.box)
    assert first.reply(text).status == "info"
    assert len(second.box) == count + (text == SECRET_TALK)
    assert first.reply("pass").status == "waiting"


def test_a_mail_with_no_order_says_so(game):
    answer = game[0].reply("Lovely weather here.")
    assert "held no order" in answer and '"Lovely weather here."' in answer


@pytest.mark.parametrize("bad", ["A: fire 9 at Q", "stauts", "vacation 999 days", "check\npass"])
def test_nothing_in_a_refused_or_checked_mail_is_done(game, bad):
    first, second = game
    before, count = head(first), len(second.box)
    answer = first.reply(f"{SECRET_TALK}\nname Zed\noffer draw\nstanding conceal at 9\n{bad}")
    assert answer.status == ("info" if "check" in bad else "refused")
    assert head(first) == before and len(second.box) == count
    assert "Zed" not in first.last and "conceal at 9" not in first.last


def test_talk_goes_ahead_of_the_report(game):
    first, second = game
    count = len(first.box)
    first.reply(f"Hi!\npass\n{SECRET_TALK}")
    assert [mail.status for mail in second.box[-2:]] == ["info", "your-move"] and len(first.box) == count + 1
    assert "See you on the hill" in second.box[-2] and not any("Hi!" in mail for mail in second.box)


def test_talk_that_holds_his_hand_or_mark_is_refused(game):
    first, second = game
    count, hand = len(second.box), re.findall(r"(?m)^- (.* #\d+.*)", first.report.text)
    long = "say " + "well " * 13 + "now"
    for text in f"say {hand[0]} {hand[1]}", f"{long} to\n{first.report['Reply-To']}", f"say {first.report['Subject']}":
        assert first.reply(text).status == "refused"
    assert len(second.box) == count
    first.reply(f"{long}\n" + "".join(f"> {line}\n" for line in hand), quote=False)
    assert "well now" in second.last and "#" not in second.last.text


def test_he_may_say_what_his_report_repeated_of_his_own_words(game):
    first, second = game
    words = "What a very long winter this has been"
    assert words in first.reply(f"pass\n{words}")
    first.reply(f"say {words}")
    assert words in second.last


def outlook(player, top, typed=""):
    quote = player.report.text.replace("== THE SCORE ==", f"{typed}\n\n== THE SCORE ==")
    assert OPENING in quote and typed in quote
    header = f"From: {REFEREE}\nSent: Monday, March 2, 2026 9:00 AM\nTo: {player.address}\nSubject: Up Front"
    return player.reply(f"{top}\n\n{header}\n\n{quote}", quote=False)


def test_an_unmarked_quote_is_no_order_unless_he_typed_in_it(game):
    first, _ = game
    for typed in "pass", "auto", "A: entrench", "say hello":
        answer = outlook(first, "Hi", typed)
        assert answer.status == "refused" and "move it to the top" in answer
    assert "held no order" in outlook(first, "Hi")
    assert outlook(first, "pass").status == "waiting"


def test_an_order_below_the_signature_is_refused_and_a_signature_is_not(game):
    first, second = game
    assert "move it to the top" in first.reply("say hi\n-- \nAl\npass")
    answer = first.reply("pass\n-- \nStuart James\nE: al@players.test\nT: 555 0100\nSecret agent")
    assert answer.status == "waiting" and "Secret agent" not in second.last


def test_a_scrap_of_the_report_outside_the_quote_is_no_order(game):
    first, _ = game
    assert "move it to the top" in first.reply("pass\n-- \nA: advnace")
    assert "Fire cards" in first.report
    assert first.reply("pass\n-- \nFire cards").status == "waiting"


def test_a_full_line_of_talk_swallows_no_command_and_resigns_no_game(game):
    first, second = game
    talk = "say One more draw like that one, my friend, and I might just as well"
    assert "THE TABLE" in first.reply(f"{talk}\nstatus") and "status" not in second.last
    assert "may be the end of that sentence" in first.reply(f"{talk}\nresign.")


def test_a_reply_to_all_offers_a_new_mark(game):
    first, second = game
    old = first.report
    assert '"new mark"' in first.reply("status", Cc=second.address)
    fresh = first.reply("new mark")
    assert fresh["Subject"] != old["Subject"] and "YOUR HAND" in fresh
    assert "has been replaced" in first.reply("pass", old)
    assert first.reply("pass", fresh).status == "waiting"


def test_names_and_talk_stay_text(post, alice):
    nasty = "<b>{{7*7}}</b> =?utf-8?q?=0ABcc:x?="
    bob = Player(post, "Bob", "bob@players.test")
    alice.ask(f"name {nasty}\nchallenge {bob.address} scenario A german vs american\nsay <script>{{% raw %}}")
    bob.reply("accept")
    alice.reply(f"say <img src=x> {OPENING}\nauto")
    assert nasty in bob.box[0]["Subject"] and "<script>{% raw %}" in bob.box[0] and nasty in bob.last
    for mail in bob.box:
        assert "Bcc" not in mail.message and mail.text.count(OPENING) <= 1
        assert not re.search(r"<script|<img|<b>\{\{", mail.html)


def test_an_unreadable_mail_is_refused_with_the_cause(game):
    answer = game[0].reply("pass\n" + "word " * 30_000)
    assert answer.status == "refused" and "characters" in answer


def test_wrapped_chatter_ends_no_turn_and_no_game(game):
    for word in "pass.", "resign.":
        answer = game[0].reply(f"One more draw like that one, my friend, and I think I might as well\n{word}")
        assert answer.status == "refused" and "may be the end of that sentence" in answer
    assert (
        game[0].reply("challenge carol@players.test scenario A german vs american no clock\npass").status == "waiting"
    )


def test_a_standing_order_below_talk_stays_his_own(game):
    first, second = game
    first.reply("say:One more draw like that one, my friend, and I might just weep\nask capture always")
    assert "just weep" in second.last and "capture" not in second.last
    assert "ask capture" in first.last


def test_a_setting_beside_an_audit_is_confirmed(game):
    assert "standing conceal at 7" in game[0].reply("standing conceal at 7\naudit")


def test_a_wrapped_dispute_keeps_its_whole_reason(game):
    first, second = game
    first.reply("dispute turn 1: the wall should have counted for my riflemen, since they\nnever left it.")
    assert "since they never left it." in second.last


@pytest.fixture
def short_streak(monkeypatch):
    monkeypatch.setattr(rate_limits, "FRUITLESS_ALIKE", replace(rate_limits.FRUITLESS_ALIKE, most=2))


@pytest.mark.usefixtures("short_streak")
def test_the_same_words_for_many_games_are_no_loop(alice):
    confirms = [alice.write(f"challenge solo {TERMS}") for _ in range(3)]
    reports = [alice.reply("yes", each) for each in confirms]
    assert [alice.reply("status", each).game for each in reports] == [each.game for each in reports]


@pytest.mark.usefixtures("short_streak")
def test_orders_that_end_a_streak_get_one_answer(game):
    first, second = game
    assert second.reply("auto").status == "refused"
    first.reply("pass")
    count = len(second.box)
    second.reply("auto")
    assert [mail.status for mail in second.box[count:]] == ["waiting"]


def test_weapons_go_by_their_names(game):
    for mail in next(mail for mail in game[0].box if mail.game), game[0].reply("prices american"):
        assert re.search(r", (LMG|BAR)\b", mail.text) and not re.search(r", (lmg|bar)\b", mail.text)


def test_a_line_beside_an_audit_is_listed(game):
    assert '"What a day"' in game[0].reply("audit\nWhat a day")
