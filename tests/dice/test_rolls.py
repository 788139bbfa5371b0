import re
import textwrap
from collections import Counter

import pytest

from referee.audit.dice import rolls
from referee.desk.intake import rate_limits
from tests.desk.post import TERMS, begin
from tests.dice.counter import ALICE, BOB, CAROL, entries, heading, known, numbers, slip


def test_a_first_roll_waits_for_its_confirmation_and_then_reaches_all(post):
    alice, bob, carol = map(post.player, ("alice", "bob", "carol"))
    asked = alice.write(f'roll 2d6+1 to {BOB}, {CAROL} for the "attack" <b>!')
    assert asked.status == "confirm" and not bob.box and not asked.files
    (roll,) = entries(alice.reply("yes"))
    assert roll["total"] == sum(roll["faces"]) + 1 and roll["purpose"] == 'the "attack" <b>!'
    for other in bob, carol:
        assert entries(other.last) == [roll] and other.last.status == "info" and 'reply "stop"' in other.last
        assert "2d6+1: [{}] [{}] + 1 = ".format(*roll["faces"]) in other.last and "<b>!" not in other.last.html
    alice.reply("yes", asked)
    assert len(bob.box) == 1


@pytest.mark.slow
def test_the_same_people_share_one_numbering_however_they_are_named(alice, bob):
    assert numbers(alice.reply(f"roll d6 to {BOB} and {CAROL}")) == [1]
    assert numbers(bob.reply(f'Roll 1D6 to "Carol, C." <{CAROL.upper()}>; {ALICE} <mailto:{ALICE}>, {BOB}.')) == [2]
    assert numbers(alice.ask(f"please roll d6 to {CAROL} {BOB}")) == [3]
    before = len(bob.box)
    assert numbers(alice.reply(f"roll d6 to {BOB},{CAROL}\nroll d8 to {BOB},{CAROL}")) == [4, 5]
    assert len(bob.box) == before + 1 and "3. alice@players.test, 1d6" in bob.last


@pytest.mark.slow
def test_a_roll_in_the_subject(alice, bob):
    assert entries(alice.reply("yes", alice.write("", subject=f"roll 3d6 to {BOB} for luck")))[0]["purpose"] == "luck"


def test_a_roll_with_other_company_points_to_the_one_before(alice, bob):
    first = heading(alice.reply(f"roll 2d6 to {BOB} for the attack"))["id"]
    alice.reply(f"roll 2d6 to {CAROL} for practice")
    alice.reply(f"roll 2d6 to {BOB}, {CAROL} for the attack")
    assert slip(bob.last)["follows"] == {"kind": "dice", "id": first, "number": 1}
    assert f"roll 1 of dice {first}" in bob.last


def test_asking_for_the_commitment_neither_rolls_nor_begins_again(alice, bob):
    first = heading(alice.reply(f"dice with {BOB}"))
    assert first["commitment"] in bob.last.text.replace("\n", "") and not entries(bob.last)
    assert numbers(alice.reply(f"roll d6 to {BOB}")) == [1]
    assert heading(alice.reply(f"dice with {BOB}")) == first
    assert numbers(alice.reply(f"roll d6 to {BOB}")) == [2]


@pytest.mark.slow
def test_a_sequence_that_is_used_up_is_followed_by_another(alice, bob, monkeypatch):
    monkeypatch.setattr(rolls, "LENGTH", 2)
    monkeypatch.setattr("referee.desk.dice.rolls.LENGTH", 2)
    mails = [alice.reply(f"roll d6 to {BOB}") for _ in range(3)]
    assert [*map(numbers, mails)] == [[1], [2], [1]]
    assert slip(mails[2])["follows"]["id"] == heading(mails[0])["id"] != heading(mails[2])["id"]


@pytest.mark.parametrize("rest", ["vacation 99 days", "roll 2d6 to nobody", "A: advance", "status"])
def test_a_refused_mail_shows_no_roll_and_uses_no_number(alice, bob, rest):
    before, answer = len(bob.box), alice.reply(f"roll 2d6 to {BOB}\n{rest}")
    assert answer.status == "refused" and not answer.files and not re.search(r"\[\d\]", answer.text)
    assert len(bob.box) == before
    assert numbers(alice.reply(f"roll 2d6 to {BOB}")) == [1]


def test_bad_input_is_refused_with_an_example(alice):
    many = " ".join(f"p{number}@players.test" for number in range(10))
    bad = ["", "2d6", "2d6 for luck", "2d6 to bob", f"2d6 to {ALICE}", f"2d6 to {BOB}, carol", f"2d6 to {many}"]
    bad += [
        f"{what} to {BOB}"
        for what in ("0d6", "101d6", "2d1", "2d1001", "7", "two dice", "2d6+", "2d6*3", "0-d6", "٢d6")
    ]
    for line in bad:
        answer = alice.reply(f"roll {line}")
        assert answer.status == "refused" and "roll 2d6 to bob@example.org" in answer, line
    assert "room for 200" in alice.reply(f"roll d6 to {BOB} for {'x' * 201}")
    assert "20 rolls" in alice.reply(f"roll d6 to {BOB}\n" * 21)
    assert "holds your mark" in alice.reply(f"roll d6 to {BOB} for {alice.last['Subject']}")
    assert f"roll d6 to {BOB}" in alice.reply(f"rlol d6 to {BOB}")
    assert not alice.post.boxes[BOB]


@pytest.mark.parametrize("width", [64, 72, 78])
@pytest.mark.slow
def test_a_wrapped_roll_loses_no_address_and_no_word_in_silence(alice, width):
    people = [f"a-player-{number}@players.test" for number in range(5)]
    purpose = "the third attack on the bridge at Arnhem, where the paratroops have to stop"
    (roll,) = entries(
        alice.reply(textwrap.fill(f"roll 2d6 to {' '.join(people)} for {purpose}", width, break_on_hyphens=False))
    )
    assert heading(alice.last)["people"] == [*people, ALICE]
    # A line that may be private is not sent, and the writer is shown it.
    assert roll["purpose"].startswith("the third attack") and purpose.startswith(roll["purpose"])
    assert purpose.removeprefix(roll["purpose"]).strip() in alice.last


@pytest.mark.slow
def test_a_signature_is_not_taken_for_a_recipient(alice):
    assert heading(alice.reply(f"roll 2d6 to {BOB}\nalice@work.test"))["people"] == [ALICE, BOB]


@pytest.mark.parametrize("words", ["stop", f"refuse dice from {ALICE}"])
def test_nobody_gets_a_roll_that_one_of_them_would_not(alice, bob, post, words):
    bob.reply(f"allow dice from {ALICE}")
    bob.reply(words)
    before, answer = len(bob.box), alice.reply(f"roll 2d6 to {BOB}, {CAROL}")
    assert answer.status == "refused" and len(bob.box) == before and not post.boxes[CAROL]
    bob.reply(f"start\nallow dice from {ALICE}")
    assert numbers(alice.reply(f"roll 2d6 to {BOB}, {CAROL}")) == [1]


def test_rolls_count_as_invitations_until_he_asks_for_them(new_post):
    post = new_post(limited=True)
    alice, bob, most = known(post, "alice"), post.player("bob"), rate_limits.INVITATIONS_TO.most
    answers = [alice.reply(f"roll d6 to {BOB}") for _ in range(most + 1)]
    assert [each.status for each in answers] == ["info"] * most + ["refused"] and len(bob.box) == most
    for line in f"dice with {BOB}", f"seal to {BOB}: hello":
        assert alice.reply(line).status == "refused"
    bob.reply(f"roll d6 to {ALICE}")
    assert numbers(alice.reply(f"roll d6 to {BOB}")) == [most + 2] and "allow dice" not in bob.last
    statuses = Counter(alice.reply(f"roll d6 to new{number}@players.test").status for number in range(8))
    assert statuses["info"] == rate_limits.INVITATIONS_FROM.most - most


@pytest.mark.slow
def test_even_welcome_rolls_have_a_cap(new_post, monkeypatch):
    monkeypatch.setattr(rate_limits, "SLIPS", rate_limits.Limit("slips", 2))
    post = new_post(limited=True)
    alice, bob = known(post, "alice"), known(post, "bob")
    bob.reply(f"allow dice from {ALICE}")
    assert [alice.reply(f"roll d6 to {BOB}").status for _ in range(3)] == ["info", "info", "refused"]
    post.wait(days=1)
    assert numbers(alice.reply(f"roll d6 to {BOB}")) == [3]


@pytest.mark.slow
def test_a_club_for_members_and_the_referee_itself_get_no_stray_rolls(new_post):
    post = new_post(members_only=True, host=ALICE)
    alice = known(post, "alice")
    assert "members only" in alice.reply(f"roll d6 to {BOB}") and not post.boxes[BOB]
    assert known(new_post("open"), "alice").reply("roll d6 to referee+x@club.test").status == "refused"


@pytest.mark.slow
def test_in_a_game_a_roll_is_refused_and_chatter_is_only_chatter(alice, bob):
    begin(alice, bob)
    assert "are for other games" in alice.reply(f"roll 2d6 to {BOB}")
    assert alice.reply("Roll the dice\nseal the deal\nrolls\nstatus").status == "info"


def test_the_record_is_his_own_and_whole(alice, bob, post):
    assert "No roll has named you" in bob.reply("rolls")
    name = heading(alice.reply(f"roll d6 to {BOB}\nroll d6 to {BOB}"))["id"]
    other = heading(alice.reply(f"roll d6 to {CAROL}"))["id"]
    assert numbers(bob.write("rolls")) == numbers(bob.reply(f"rolls {name}")) == [1, 2]
    assert bob.reply(f"rolls {other}").status == "refused"
    assert len(slip(alice.reply("rolls"))["pages"]) == 2


def test_the_dice_are_fair():
    """Chi-squared of 3,600 rolls of 2d6; with 10 degrees of freedom, 29.6 is passed once in a thousand."""
    throw, link, totals = rolls.read_throw("2d6"), "07" * 32, Counter()
    for _ in range(3600):
        link = rolls.hashed(link, 1)
        totals[throw.total(throw.faces(link))] += 1
    expected = {total: 100 * (6 - abs(7 - total)) for total in range(2, 13)}
    assert totals.keys() == expected.keys()
    assert sum((totals[total] - count) ** 2 / count for total, count in expected.items()) < 29.6


def test_a_tag_on_his_address_gets_past_neither_his_stop_nor_his_cap(new_post):
    post = new_post(limited=True)
    alice, bob, most = known(post, "alice"), known(post, "bob"), rate_limits.INVITATIONS_TO.most
    answers = [alice.reply(f"roll d6 to carol+{number}@players.test") for number in range(most + 1)]
    assert [each.status for each in answers] == ["info"] * most + ["refused"]
    bob.reply(f"refuse dice from {ALICE}")
    assert alice.reply("roll d6 to bob+1@players.test").status == "refused"
    known(post, "bob+games")
    bob.reply("stop")
    assert alice.reply(f"challenge bob+1@players.test {TERMS}").status == "refused"
    assert not post.boxes["bob+1@players.test"]
    assert alice.reply("roll d6 to bob+games@players.test").status == "info"


def test_whoever_copies_a_reply_to_another_is_told_what_its_code_can_do(alice, bob):
    assert "do not forward" in alice.reply(f"roll d6 to {BOB}") and "Take care" not in alice.last
    assert "could open your envelopes" in alice.reply(f"roll d6 to {BOB}", Cc=BOB)
