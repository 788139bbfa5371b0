"""Names, seeks and records."""

import pytest

from tests.desk.post import TERMS, begin


def test_a_picked_name_finds_its_owner_and_keeps_his_address(club):
    ann, bob = club.player("ann"), club.player("bob")
    bob.ask("name Han Sólo")
    assert "is taken" in ann.ask("name han solo.") and "is taken" in ann.reply("name Solo")
    assert "Did you mean Han Sólo?" in ann.reply(f"challenge Han {TERMS}")
    assert ann.reply(f"challenge han solo {TERMS}").status == "waiting" and bob.last.status == "invited"
    bob.reply("stop")
    assert "does not write to Han Sólo" in ann.reply("say Hello?")
    assert not any(bob.address in mail for mail in ann.box)


def test_a_name_that_only_looks_like_anothers_is_taken(club):
    eve, bill, other = map(club.player, ["eve", "bill", "other"])
    eve.ask("name Eve")
    bill.ask("name Bill Hunt")
    other.ask("games")
    cyrillic, greek = "\N{CYRILLIC CAPITAL LETTER IE}ve", "E\N{GREEK SMALL LETTER NU}e"
    for name in cyrillic, greek, "Eve\N{HANGUL FILLER}", "BiIl Hunt", "bill \N{CYRILLIC CAPITAL LETTER EN}unt", "S0lo":
        assert "is taken" in other.reply(f"name {name}"), ascii(name)
    assert "You now go by" in other.reply("name Eva") and "You now go by" in other.reply("name Иван")
    assert "is taken" in eve.reply("name ИВАН") and "You now go by" in eve.reply(f"name {cyrillic}")


@pytest.mark.slow
def test_without_a_picked_name_only_opponents_find_him(club):
    ann, bob, cat = map(club.player, ["ann", "bob", "cat"])
    begin(ann, bob)
    bob.reply("resign")
    assert "No player goes by" in cat.ask(f"challenge Bob {TERMS}") and "Nobody is listed" in cat.reply("ratings")
    assert ann.ask(f"challenge Bob {TERMS}").status == "waiting"
    cat.reply("name Cat")
    three = "scenario J german vs american vs russian"
    # An address does not show whose it is.
    assert "American: Cat Russian: bob" in ann.ask(f"challenge Cat and {bob.address} {three}")
    assert "American: Cat Russian: Automatic" in ann.ask(f"challenge Cat, solo {three}")


def test_namesakes_are_numbered_and_an_address_is_no_name(club):
    for number, name in enumerate(["Ann", "ann", '"ann@home.test"']):
        player = club.player(f"p{number}")
        player.name = name
        player.ask("ladder join")
    assert club.rungs == "Ann ann 2 ann 3"


def test_an_address_is_no_picked_name(club):
    ann, bob = club.player("ann"), club.player("bob")
    assert 'go by "bob"' in bob.ask(f"name {bob.address}")
    answer = ann.ask(f"challenge Bob {TERMS}")
    assert answer.status == "waiting" and bob.address not in answer and bob.address not in answer["Subject"]


def test_a_record_does_not_say_whose_an_address_is(club):
    ann, bob = club.player("ann"), club.player("bob")
    bob.ask("name Han Solo")
    assert "RECORD: Han Solo" in ann.ask("record of han solo")
    assert "Han Solo" not in ann.reply(f"record of {bob.address}") and ann.last.status == "refused"


def test_a_seek_is_posted_taken_and_posted_again_if_the_taker_backs_out(club):
    ann, bob, cat = map(club.player, ["ann", "bob", "cat"])
    assert "seek scenario A" in ann.ask("seek scenario A german") and ann.last.status == "refused"
    ann.reply("seek scenario B german vs russian\nclock 3 days")
    assert "yourself" in ann.reply("seek take Ann")
    assert "Ann: scenario B, German vs Russian, 3 days a turn seek take Ann" in bob.ask("seeks")
    assert bob.reply("seek take Ann\nno clock").status == "refused"
    invitation = bob.reply("seek take ann")
    assert invitation.status == "invited" and "Russian: you Clock: 3 days" in invitation
    assert ann.address not in invitation and "Bob has taken" in ann.last
    assert "No challenge is open" in cat.ask("seek take Ann")
    bob.reply("decline")
    assert "posted again" in ann.last
    cat.reply("accept", cat.reply("take seek Ann"))
    assert ann.last.status == "your-move"
    ann.reply("resign")
    assert "There are none" in bob.write("seeks")


@pytest.mark.parametrize("ending", ["seek cancel", "stop", ""])
def test_a_seek_ends(club, ending):
    ann, bob = club.player("ann"), club.player("bob")
    assert "by Ano" in ann.ask("seek")
    ann.reply(ending) if ending else club.wait(days=30)
    assert bob.ask("seek take Ann").status == "refused"


@pytest.mark.slow
def test_a_record_by_nation_and_scenario_counts_only_games_between_people(club):
    ann, bob = club.player("ann"), club.player("bob")
    for terms, loser in (TERMS, bob), ("scenario B german vs russian", ann), ("scenario B british vs german", bob):
        begin(ann, bob, terms)
        loser.reply("resign")
    ann.reply("resign", ann.ask(f"challenge solo {TERMS}"))
    ann.reply("cancel", ann.ask(f"challenge {bob.address} {TERMS}"))
    record = ann.write("record")
    assert "won 2, lost 1 By nation: - British: won 1, lost 0 - German: won 1, lost 1" in record
    assert "By scenario: - A: won 1, lost 0 - B: won 1, lost 1" in record


def test_chatter_is_no_command(club):
    ann, bob = club.player("ann"), club.player("bob")
    begin(ann, bob)
    chatter = "Record heat here today\nSeek cover, they told me\nJoin the ladder some time\nauto"
    assert ann.reply(chatter).status in ("waiting", "your-move")


@pytest.mark.parametrize("display_name", ['"bob@players.test"', ""])
def test_taking_a_seek_does_not_show_the_takers_address(club, display_name):
    ann, bob = club.player("ann"), club.player("bob")
    bob.name = display_name
    ann.ask("seek")
    bob.reply("stop", bob.ask("seek take Ann"))
    assert "does not write to bob." in ann.reply("say Hello?")
    assert not any(bob.address in mail or bob.address in mail["Subject"] for mail in ann.box)
