"""The newsletter's equipment by mail."""

import pytest

from referee import audit
from tests.desk.post import begin, mover, play
from tests.desk.test_promises import peek

EVERY = "house rules iron horses, grist, midnight oil, several machine guns"


def until(kind, player, other):
    """Give plain answers for both sides until this one is asked such a question."""
    while True:
        moving = mover(player, other)
        asked = peek(moving)[0].play.match.table.asked.kind
        if moving is player and asked == kind:
            return
        assert asked != "turn" or moving is other
        moving.reply("no terrain" if asked == "place" else "auto")


def flat(mail):
    return " ".join(mail.text.split())


@pytest.mark.slow
def test_a_squad_is_equipped_in_its_players_own_words(alice, bob):
    begin(alice, bob, f"scenario G german vs british {EVERY}")
    answers = {
        "deploy": "group A: Posner, Loth\ngroup B: Griess + Wollak, Diettinger, Steiner\n"
        "group C: Wolff, StuGIIIG, Streich",
        "escort": "they ride",
        "load": "load 3 gas",
        "medic": "Make Posner the medic",
        "sweeper": "Loth",
    }
    for kind, words in answers.items():
        until(kind, alice, bob)
        assert alice.reply(words).status in ("your-move", "waiting"), alice.last.text
    until("turn", alice, bob)
    for words in "Posner 2 medical kit", "Loth 2 pistol mine detector", "are riding on the StuGIIIG", "3 gas canisters":
        assert words in flat(alice.report)
    assert "as behind a Wall" in flat(alice.ask("rule Iron Horses 1.4"))


@pytest.mark.slow
def test_a_force_buys_what_the_house_rules_put_on_sale(alice, bob):
    begin(alice, bob, "scenario A german vs british rebuy house rules medics, rifle grenades")
    while (buyer := mover(alice, bob)) is not alice or "medic: 100" not in buyer.report:
        buyer.reply("auto")
    assert "among the house rules" in flat(alice.reply("buy 1, 2, 4-7, gas"))
    assert alice.reply("buy 1, 2, 7, 9, medical kit, grenades").status != "refused"
    play(alice, bob, until_turn=4)
    said = " ".join(flat(mail) for mail in alice.box if mail.status == "your-move")
    assert "medical kit" in said and "rifle grenades left" in said and "The German side has" not in said
    alice.reply("resign")
    assert audit.check_rulings(audit.verify(alice.report.log)).remarks == []


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize(
    "words", ["G german vs british", "G american vs japanese", "H british vs german", "C french vs german"]
)
def test_a_game_by_mail_verifies(alice, bob, words):
    begin(alice, bob, f"scenario {words} {EVERY}")
    if play(alice, bob, until_turn=16):
        alice.reply("resign")
    assert audit.check_rulings(audit.verify(alice.report.log)).remarks == []
