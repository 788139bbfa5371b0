"""Secret rolls, compared plots and envelopes in parts."""

import json
from contextlib import closing, suppress

import pytest

from referee.audit.dice import rolls, slips
from referee.desk.dice import labels
from referee.desk.reply import MailRefused
from tests.desk.post import Post
from tests.dice.counter import ALICE, BOB, CAROL, entries, heading, known, opened, save, seal, verify
from tests.dice.test_dice_fuzz import SPLINTERS, cases
from tests.mail.test_reading_fuzz import mutate

DEFENCE = "if Kursk: fall back\nIf Orel or Minsk 1 to 2:\nhold the bridge\nsend tanks\notherwise: sit tight"


def plot(player, first_line, places):
    return player.reply(f"plot {first_line}:\n{places}\nend plot")


def everything(mails):
    return "".join(mail.text + mail.html + mail["Subject"] + str(entries_of(mail)) for mail in mails)


def entries_of(mail):
    return [json.loads(data) for name, data in mail.files.items() if name.endswith(slips.SUFFIX)]


def test_a_secret_roll_is_proved_later_and_gives_away_no_other(alice, bob, tmp_path):
    mine = entries(alice.reply(f"secret roll d1000 to {BOB} for one\nRoll d1000 secretly to {BOB}"), "secret roll")
    assert mine[0]["proof"]["total"] == int(rolls.digest("die", mine[0]["proof"]["link"], 0), 16) % 1000 + 1
    assert "gives away your secret rolls" in alice.last and "1d1000, in secret" in bob.last
    assert "no roll that is still secret" in bob.reply("reveal roll 1")
    assert "more than one roll" in alice.reply("reveal my roll") and "not yours" in alice.reply("reveal rolls 2-3")
    alice.reply(f"roll d6 to {BOB}")
    alice.reply("Reveal roll 2 please")
    assert [roll["proof"] for roll in entries(bob.last, "secret roll")] == [mine[1]["proof"]]
    assert [bool(roll["proof"]) for roll in entries(bob.reply("rolls"), "secret roll")] == [False, True]
    assert mine[0]["proof"]["link"] not in everything(bob.box)
    assert all(roll["proof"] for roll in entries(alice.reply("rolls"), "secret roll"))
    code, said = verify(save(tmp_path / "mail", bob.box))
    assert code == 0 and "secret roll that is shown (1)" in said


def test_the_ways_to_ask_for_a_secret_roll(alice, bob):
    secret = [
        f"Make a secret roll of 2d6 to {BOB}",
        f"secretly roll 2d6 to {BOB}",
        f"roll a secret d6 to {BOB}",
        f"roll 2d6 in secret to {BOB}",
        f"roll 2d6 to {BOB} secretly for the search",
        f"roll 2d6 to {BOB} for the search, in secret",
    ]
    alice.reply("\n\n".join([*secret, f"roll 2d6 to {BOB} for moving in secret"]))
    assert [roll["purpose"] for roll in entries(bob.box[-2], "secret roll")] == [*[""] * 4, *["the search"] * 2]
    assert [roll["purpose"] for roll in entries(bob.last)] == ["moving in secret"]


def test_plots_tell_only_where_they_meet(alice, bob, tmp_path):
    name = heading(plot(alice, f"to {BOB} for turn 3, up to 4 places", "c-4, Zanzibar\nD 6."))["id"]
    assert "| C4, ZANZIBAR, D6" in alice.last and f"plot in {name}:" in bob.last
    assert "already sealed" in plot(alice, f"in {name}", "A1")
    assert "To agree to that limit" in plot(bob, f"to {ALICE} for turn 3", "A1")
    assert "has 5 places, and needs 1 to 4" in plot(bob, f"in {name}", "A1, A2, A3, A4, C4")
    assert "one place or several" in plot(bob, f"in {name}", "C4 D6")
    bob.reply(f"Plot in {name}: d6, Timbuktu and C4")
    assert all("meet here, and nowhere else: | C4, D6 " in each.last for each in (alice, bob))
    assert "ZANZIBAR" not in everything(bob.box).upper() and "TIMBUKTU" not in everything(alice.box).upper()
    assert "take no more" in seal(bob, f"in {name}", "Zanzibar")
    assert "was left out" in verify(save(tmp_path / "before", bob.box))[1]
    alice.reply("reveal my plot")
    bob.reply(f"open {name}")
    assert "TIMBUKTU" in alice.last and "ZANZIBAR" in bob.reply(f"envelopes {name}")
    code, said = verify(save(tmp_path / "after", bob.box))
    assert code == 0 and "was left out" not in said


def test_only_the_part_that_applies_is_opened(alice, bob, tmp_path):
    name = heading(seal(alice, f"in parts to {BOB}, {CAROL} for my defence, up to 2 parts", DEFENCE))["id"]
    assert "if MINSK 2: | hold the bridge | send tanks" in alice.last
    assert "Nobody else has" in alice.reply("open part Kursk") and "of your own" in bob.reply(f"open {name}")
    assert bob.reply("open part Kursk\nroll 0d6 to nobody").status == "refused"
    assert "one place or event" in bob.reply("open part Kursk or Orel")
    assert "| hold the bridge" in bob.reply("Open the part for minsk 2") and "asked for the part" in alice.last
    assert "open already" in bob.reply("open part Minsk-2")
    assert "otherwise: | sit tight" in bob.reply(f"open part Paris in {name}")
    assert "allowed only 2" in bob.reply("open part Orel")
    bob.reply("envelopes")
    assert "fall back" not in everything(bob.box) and "OREL" not in everything(bob.box)
    alice.reply("open my part Kursk")
    assert "fall back" in bob.last and "OREL" not in everything(bob.box)
    alice.reply("open all parts")
    code, said = verify(save(tmp_path / "mail", bob.box))
    assert code == 0 and "| OREL: hold the bridge" in said and "was left out" not in said


def test_the_other_players_mail_is_the_same_whatever_stays_sealed(tmp_path):
    def seen(folder, places, parts):
        with closing(Post(tmp_path / folder)) as post:
            alice, bob = known(post, "alice"), known(post, "bob")
            plot(bob, f"in {heading(plot(alice, f'with {BOB}', places))['id']}", "C4, Z9")
            alice.reply(f"seal to {BOB}, in parts:\n{parts}\nend seal")
            bob.reply("open part Kursk")
        deposits = [each["commitments"] for mail in bob.box[-3:] for each in entries(mail, "slots")]
        assert all(each == sorted(set(each)) for each in deposits)
        return [(len(mail.text), len(str(entries_of(mail)))) for mail in bob.box[-4:]]

    assert seen("few", "C4", "Kursk: fall back") == seen("many", "A1, Zanzibar, C4, D5", DEFENCE)


def test_nothing_sealed_is_stored_in_the_clear_and_forget_erases_it(alice, bob, post):
    plot(alice, f"to {BOB}", "ZANZIBAR")
    seal(alice, f"parts to {BOB}", "ZANZIBAR: hold")
    alice.reply(f"secret dice with {BOB}")
    assert b"ZANZIBAR" not in b"".join(path.read_bytes() for path in post.state.iterdir())
    with post.database.transaction() as tx:
        post.desk.forget(tx, ALICE, post.now)
    post.send()
    assert len(entries_of(bob.last)[0]["pages"]) == 3 and "ZANZIBAR" not in everything(bob.box)
    assert "No envelope has named you" in bob.reply("envelopes")


def test_after_lost_mail_nobody_gets_a_second_look(alice, bob, post):
    name = heading(plot(alice, f"to {BOB}", "C4"))["id"]
    seal(alice, f"in parts to {BOB}", DEFENCE)
    with post.database.transaction() as tx:
        post.desk.mail_lost(tx, post.now, post.now, [], None)
    post.send()
    assert "take no more" in plot(bob, f"in {name}", "C4") and "lost mail" in bob.reply("open part Kursk")
    assert "fall back" in alice.reply("open my part Kursk")


def test_a_first_mail_is_held_whole_and_end_plot_is_text_in_an_envelope(post):
    alice = post.player("alice")
    assert "| C4, STOP" in alice.ask(f"Hi,\n\nCompare my plot with {BOB}:\nC4\nstop\nEnd of plot\n\nAlice")
    seal(alice, f"to {BOB}", "plot to win:\nend plot\nmore")
    assert opened(alice.reply("open envelope")) == {ALICE: "plot to win:\nend plot\nmore"}
    assert "one other player" in plot(alice, f"to {BOB}, {CAROL}", "C4")
    assert "from 1 to 100" in plot(alice, f"to {BOB}, up to 500 places", "C4")
    assert "when to open it" in plot(alice, f"to {BOB} for turn 2, open in 3 days", "C4")
    assert heading(plot(alice, f"to {BOB} for up to 3 ships, at most five", "C4"))["most"] == 5
    assert heading(seal(alice, f"to {BOB} for spare parts to bring"))["kind"] == "envelopes"


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("- c4\n* C-5;c 6 -> C4", ["C4", "C5", "C6"]),
        ("(3,4), (-3, 4), 1-12, 11-2", ["3 4", "-3 4", "1 12", "11 2"]),
        ("turn1 a4\nTurn 2: A4\n(T3 A4)", ["TURN 1 A4", "TURN 2 A4", "T3 A4"]),
        ("Ko\u0308ln,\u00a0K\u00f6ln, north  sea", ["K\u00d6LN", "NORTH SEA"]),
    ],
)
def test_a_place_has_one_spelling(text, places):
    assert labels.read_plot(text) == places


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("hold", "bad_part"),
        ("Kursk: go\nMinsk - hold", "bad_part"),
        ("Kursk:\ngo\nif Minsk, hold", "bad_part"),
        ("if Kursk: go. If Minsk: hold", "bad_part"),
        ("Kursk: go\nif attacked at kursk: stay", "part_twice"),
        ("Kursk:\nMinsk: hold", "empty_part"),
        ("1 to 999: hold", "too_many_parts"),
    ],
)
def test_a_line_is_never_guessed_into_another_part(text, why):
    with pytest.raises(MailRefused, match=why):
        labels.read_parts(text)


def test_fuzz_a_label_that_is_shown_can_be_asked_for():
    for chance in cases(500):
        with suppress(MailRefused):
            for label in labels.read_parts(mutate(chance, DEFENCE, SPLINTERS)).keys() - {slips.OTHERWISE}:
                assert label and labels.spelled(label) == label
        with suppress(MailRefused):
            assert all(labels.read_plot(mutate(chance, "C4, (3,-4); North Sea", SPLINTERS)))
