"""Which ignored lines the answer to a mail lists."""

from referee.desk.courtesies import without_courtesies


def test_greetings_and_sign_offs_are_not_listed():
    assert without_courtesies(["Hello there,", "Nice weather.", "Cheers, Sam", "Thanks,", "Sam"]) == ["Nice weather."]


def test_a_greeting_with_more_to_it_is_listed():
    lines = ["Hi, send the lads in", "Charge"]
    assert without_courtesies(lines) == lines
