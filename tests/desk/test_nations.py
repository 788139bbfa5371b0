"""Winter and the derived nations by mail."""

import pytest

from referee import audit
from tests.desk.post import begin, play


def test_finns_in_winter_read_their_rules_and_pick_who_stays_behind(alice, bob):
    begin(alice, bob, "scenario A Finns vs Russians in the winter of 1939")
    for mail in bob.box[0], alice.report:
        assert "break at 60% losses" in " ".join(mail.text.split())
        assert "It is winter" in mail and "The year is 1939" in mail
    assert alice.reply("leave out 1 Diettinger").status == "refused"
    alice.reply("Leave out Schultz")
    assert "left out Beck, Schultz" in alice.report


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize(
    "words",
    [
        "A communist chinese vs red chinese",
        "F german vs nisei in winter 1944",
        "F carlist nationalist vs basque republican",
        "G nationalist vs republican 1938 with drawn troops",
        "D dalforce vs japanese indian house rules chinese asl",
        "A nisei vs finnish rebuy",
        "finnsickle russian vs finnish in winter with sealed bids",
        "A french vs italian house rules deadly french, hope for the italians",
    ],
)
def test_a_game_by_mail_verifies(alice, bob, words):
    begin(alice, bob, f"scenario {words}")
    if play(alice, bob, until_turn=3):
        alice.reply("resign")
    assert audit.check_rulings(audit.verify(alice.report.log)).remarks == []
