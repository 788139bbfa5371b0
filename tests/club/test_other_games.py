"""Ratings and calls for opponents, in games that are played elsewhere."""

import pytest

from tests.club.test_guests import move_house


@pytest.mark.slow
def test_a_result_counts_only_once_the_opponent_has_confirmed_it(club):
    ann, bob = club.seed(["ann", "bob"])
    reported = ann.ask("result Chess: I beat Bob").text.split("cancel result ")[1][:6]
    assert ann.reply(f"confirm result {reported}", ann.last).status == "refused"
    bob.reply("No, I won", bob.last)
    assert "does not count" in ann.last and ann.reply("ratings for chess", ann.last).status == "refused"
    ann.reply("result Chess: I beat Bob", ann.last)
    assert "Both have confirmed" in bob.ask("result CHESS: I lost to Ann")
    table = ann.reply("ratings for chess", ann.last)
    assert "1. Ann" in table and "won 1, lost 0" in table and "RATINGS: Chess" in table
    assert "No rated game" in ann.reply("record", ann.last)
    assert "I lost to NAME" in ann.reply("result Chess: 1-0", ann.last)


@pytest.mark.slow
def test_ratings_and_calls_follow_an_address_and_go_with_a_forgotten_person(club):
    ann, bob = club.seed(["ann", "bob"])
    ann.ask("result Go: I drew with Bob\nopponent wanted for Go: evenings")
    bob.reply("yes", bob.last)
    ann = move_house(ann, "ann@moved.test")
    lists = bob.reply("opponents wanted\nratings for Go", bob.last)
    assert 'Go: Ann, 1500?, "evenings"' in lists and "Ann, 1500?: won 0, lost 0, drawn 1" in lists
    assert "ann@" not in bob.reply("answer Ann about go: Tuesday?", bob.last).text
    assert bob.address in ann.last and "Tuesday?" in ann.last
    club.host("forget", ann.address, "--yes")
    assert "Ann" not in bob.reply("opponents wanted\nratings for Go", bob.last)
