from datetime import timedelta

import pytest

from referee.store.downtime import Outage
from tests.desk.post import TERMS, begin, play


def test_one_reminder_then_a_claim_that_is_his_to_make(post, game):
    late, other = game
    counts = len(late.box), len(other.box)
    post.wait(hours=47)
    assert len(late.box) == counts[0]
    post.wait(hours=2)
    assert "A reminder" in late.last and late.last.status == "info"
    post.wait(days=6)
    assert (len(late.box), len(other.box)) == (counts[0] + 1, counts[1])
    assert "still has 23 hours" in other.reply("claim")
    post.wait(days=1)
    assert "run out of time" in other.last
    post.wait(days=50)
    assert len(late.box) == counts[0] + 1 and late.reply("claim").status == "refused"
    assert other.reply("claim").status == late.last.status == "finished" and "You won" in other.last


def test_overtime_comes_out_of_the_bank_and_playing_ends_a_claim(post, game):
    first, second = game
    post.wait(days=5)
    first.reply("pass")
    second.reply("auto")
    assert "2 days for this turn, and 4 days in the bank" in first.last
    post.wait(days=7)
    first.reply("auto")
    assert second.reply("claim").status == "refused"


def test_a_clock_starts_when_the_report_is_sent(post, game):
    first, _ = game
    post.sending = False
    first.reply("pass")
    post.wait(days=20)
    post.sending = True
    post.send()
    post.wait(days=1)
    assert "still has 8 days" in first.reply("claim")


def test_downtime_is_charged_to_nobody(post, game):
    late, other = game
    with post.database.transaction() as tx:
        tx.session.add(Outage(began=post.now + timedelta(days=1), ended=post.now + timedelta(days=11)))
    post.wait(days=11)
    assert late.last.status == "your-move" and "still has 8 days" in other.reply("claim")
    post.wait(days=1, hours=1)
    assert "A reminder" in late.last


def test_vacation_stops_his_clock_and_is_rationed(post, game):
    away, other = game
    post.wait(days=1)
    assert "10 days of vacation left" in away.reply("vacation 20 days") and "on vacation" in other.last
    post.wait(days=15, seconds=-20)
    assert "15 days of vacation left" in away.reply("vacation off") and "is back" in other.last
    assert "still has 8 days" in other.reply("claim")
    assert away.reply("vacation 16 days").status == "refused"


def test_the_challenge_sets_the_clock(post, alice, bob):
    begin(alice, bob, f"{TERMS} clock 5 days")
    assert "5 days for this turn" in play(alice, bob, until_turn=1).report
    carl, dora = post.player("carl"), post.player("dora")
    begin(carl, dora, f"{TERMS}\nno clock")
    post.wait(days=60)
    assert carl.last.status == "your-move" and "no clock" in dora.reply("claim")


@pytest.mark.parametrize(("bounced", "left"), [(True, "9 days"), (False, "7 days")])  # 2 a turn, 7 banked
def test_his_clock_waits_while_our_account_cannot_reach_him(post, game, bounced, left):
    first, second = game
    lane, sent = first.report.game, post.now
    post.wait(days=2)
    with post.database.transaction(lane) as tx:
        assert not post.desk.delayed(tx, lane, second.address, post.now, None)
        tag = post.desk.delayed(tx, lane, first.address, post.now, sent if bounced else None)
    post.wait(days=40)
    with post.database.transaction(lane) as tx:
        post.desk.sent(tx, tag, post.now + timedelta(seconds=10))
    assert f"still has {left}" in second.reply("claim")
    assert not any("bouncing" in mail for mail in second.box)
    post.wait(days=10)
    assert second.reply("claim").status == "finished"
