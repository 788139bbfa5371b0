"""Design-your-own by mail. What may be bought is in cases/43-design-your-own.case."""

import re

import pytest

from referee import audit
from referee.rules.dyo.orders import Bid
from tests.desk.post import begin, mover, play
from tests.desk.test_scenarios import result, verified
from tests.games import swept

BIDS, REBUY, DRAWN = "scenario C german vs american with bids", "scenario A german vs russian rebuy", "scenario DYO"


def suggested(player):
    return re.search(r"(?m)^  ((?:buy|bid|choose) .*|draw|agree)$", player.report.text.partition("Your move")[2])[1]


def finish(alice, bob):
    play(alice, bob)
    verdict = verified(alice, bob)
    assert audit.check_rulings(verdict).remarks == []
    return verdict


@pytest.mark.slow
@pytest.mark.rotated(quarter=2)
def test_the_lower_bidder_spends_the_higher_bid(alice, bob):
    begin(alice, bob, BIDS)
    assert alice.reply("OK, I'd like to bid 20 for the Americans, please.").status == "waiting"
    assert bob.reply("Bid 31 for the Americans.").status == "waiting"
    assert "Bob bid 31 for the American side" in alice.report
    assert "You: German attacker. Bob: American defender" in alice.report
    refused = alice.reply("buy Volke, 7")
    assert refused.status == "refused"
    assert "Total: 33 of 31 points" in refused
    assert "looks like part of your purchase" in alice.reply("buy Posner\nLoth")
    alice.reply("buy Volke")
    assert "Volke" in alice.report.text.partition("group A")[2]
    finish(alice, bob)


@pytest.mark.slow
def test_both_forces_are_bought_anew(alice, bob):
    begin(alice, bob, REBUY)
    bob.reply("choose german")
    assert "Russian prices in the" in alice.reply("draw")
    order = "buy 1, 21, 3-8, 28\nbuy after deck 1: 20, 22\nbuy double sniper"
    # 40 + 32 + 70 + 30, with 26 at 80 per cent, and 15.
    assert "Total: 208 of 241 points" in alice.reply(f"{order}\ncheck")
    assert mover(alice, bob) is alice
    assert 'passed on: "Thanks"' in alice.reply(f"{order}\nThanks")
    opened = bob.reply(suggested(bob))
    assert "Alice bought for 208 points (Russian)" in opened
    assert "Alice will move first" in opened
    verdict = finish(alice, bob)
    assert next(event.facts["seat"] for event in verdict.events if event.kind == "turn") == 0


@pytest.mark.slow
def test_a_situation_is_drawn_and_the_attack_is_bid_for(alice, bob):
    begin(alice, bob, f"{DRAWN} without vehicles")
    assert "in column 8: the situation is" in alice.reply("draw")
    assert "Halftrack" not in alice.report
    alice.reply(suggested(alice))
    bob.reply("buy 3, 4, 5, 9" if "4 Schumacher" in bob.report else "buy 4, 5, 7, 11")
    assert "Bob proposed a defence" in alice.report
    alice.reply("agree")
    alice.reply(suggested(alice))
    assert "Alice bid an attack" in bob.reply("auto")
    verdict = finish(alice, bob)
    assert sum(event.kind == "draw" for event in verdict.events[:40]) >= 6


@pytest.mark.parametrize(
    ("terms", "before", "sealed"),
    [
        (BIDS, [], ["bid 5 for german", "bid 77 for american"]),
        (REBUY, ["choose russian", "draw"], ["buy 1-10", "buy 23, 24, 4, 5, 13"]),
        (DRAWN, ["draw", "auto", "agree"], ["buy 4, 5, 9, 8", "auto"]),
    ],
)
def test_nothing_sealed_reaches_the_opponent(new_post, terms, before, sealed):
    seen = []
    for number, line in enumerate(sealed):
        post = new_post(f"state{number}")
        alice, bob = post.player("alice"), post.player("bob")
        begin(alice, bob, terms)
        alice.reply("seed the same words")
        for each in before:
            mover(alice, bob).reply(each)
        answer = alice.reply(line)
        assert answer.status == "waiting" or alice.reply("buy 4, 5, 6, 7").status == "waiting"
        for asking in "status", "history", "audit turn 0":
            bob.reply(asking)
        events = audit.verify(bob.last.log).events
        texts = [re.sub(r"[0-9a-f]{8,}|\d\d:\d\d", "", mail.text) for mail in bob.box]
        seen.append((texts, [(event.kind, event.facts, event.private) for event in events]))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("terms", swept([BIDS, REBUY, DRAWN, "scenario J german vs american vs russian rebuy"]))
def test_solo_and_auto_can_buy(alice, terms):
    alice.ask(f"challenge solo {terms}")
    assert play(alice, until_turn=2) is alice
    alice.reply("resign")
    assert 0 not in result(verified(alice))["winners"]


def test_what_comes_out_of_turn_is_refused(alice, bob):
    alice.ask(f"challenge {bob.address} {BIDS}")
    assert "comes too early" in bob.reply("accept\nbid 5 for german", bob.last)
    bob.reply("accept", bob.box[0])
    assert "It is not your move" in bob.reply("bid 5 for german")
    assert "must wait until" in alice.reply("deploy")
    assert "(rule 43.1)" in alice.reply("bid 5 for russian")
    assert "not an answer" in alice.reply("bid five")
    assert alice.reply("Hello").status == "info"
    alice.reply("resign")
    assert result(verified(alice, bob))["winners"] == [1]


def test_a_bid_that_is_not_the_one_written_does_not_verify(alice, bob, monkeypatch):
    begin(alice, bob, BIDS)
    with monkeypatch.context() as cheat:
        cheat.setattr("referee.desk.upfront.dyo_orders.read_design", lambda lines, asked: Bid("german", 5))
        alice.reply("bid 50 for german")
    bob.reply("resign")
    with pytest.raises(audit.AuditError, match="does not follow from his line"):
        verified(alice, bob)


def test_prices_are_sent_on_request(alice):
    prices = alice.ask("prices italian")
    assert "1 Ferraro (SL, 3/3, machine pistol): 36" in prices
    assert "radio 7: 33" in prices
    assert "Name a nation" in alice.reply("prices", prices)
