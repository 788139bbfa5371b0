"""Each game carries the figures that it began with, whatever becomes of the host's file or the shipped ones."""

import asyncio
import hashlib
import tomllib
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import audit
from referee.audit.campaign.verifier import verify_campaign
from referee.daemon.doctor import OK, WRONG, Doctor
from referee.desk.upfront.stored_match import match_of
from referee.orders.buying import write_design
from referee.orders.terms import read_terms
from referee.rules.loading.corrections_file import corrections_in_words, read_corrections
from referee.rules.loading.scenario_file import BadScenario
from referee.rules.model.game_data import FIRST, SHIPPED, figures_for, game_data, merged
from referee.rules.model.terms import SCENARIOS, agree
from tests.audit.real import Real, check
from tests.audit.test_commands import run
from tests.audit.test_real_games import KEYS, caught
from tests.audit.toy import signed_file
from tests.desk.campaigning import settle, start
from tests.desk.post import REFEREE, Post, begin, play
from tests.desk.test_choosing import RANDOM
from tests.desk.test_design import DRAWN, REBUY
from tests.games import swept
from tests.release.kept import bundle, open_save, stored

HOST = "host@club.test"
# Every Random Number is a black 6, and every German rifle and his 7 are better than printed.
EVERY_CARD = "".join(f'{number} = {{ rnc = "B6" }}\n' for number in SHIPPED.cards)
MEN_AND_WEAPONS = """
[men.german]
7 = { morale = 6, panic = 7, points = 30 }
[weapons.german]
"bolt-action rifle" = { firepower = [3, 3, 3, 3, 3, 3] }
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "corrections.toml"


@pytest.fixture
def post(tmp_path, file):
    with closing(Post(tmp_path / "state", corrections=file, host=HOST)) as post:
        yield post


def pair(post, number):
    return post.player(f"one{number}"), post.player(f"other{number}")


def game_of(post, player):
    return match_of(stored(post, player.report.game)).table.game


def beck(post, player):
    side = game_of(post, player).sides[0]
    (man,) = (man for man in (*side.muster.men, *(man for _, man in side.men())) if man.number == 7)
    return man.morale, man.weapon.spec.firepower[0]


def drawn(file):
    return {(e.facts["drawn"]["rnc"], e.facts["drawn"]["red"]) for e in audit.verify(file).events if "drawn" in e.facts}


def test_a_correction_holds_for_new_games_only_and_both_verify_without_it(post, file):
    before, after = pair(post, 1), pair(post, 2)
    begin(*before)
    file.write_text(f"[cards]\n{EVERY_CARD}{MEN_AND_WEAPONS}")
    begin(*after)
    invitation = " ".join(after[1].box[0].text.split())
    assert "german 7 (Beck): morale is 6, not 1" in invitation and "Beck 6/7" not in before[0].box[1]
    assert 'card 2: rnc is "B6", not "B5"' in invitation and "has corrected" not in before[1].box[0]
    assert (beck(post, before[0]), beck(post, after[0])) == ((1, 0), (6, 3))
    play(*before, until_turn=14)
    file.unlink()
    play(*after, until_turn=14)
    for players in before, after:
        players[0].reply("resign")
    old, new = before[0].report.log, after[0].report.log
    assert len(drawn(old)) > 1 and drawn(new) == {(6, False)}
    assert not check(old).remarks
    (remark,) = check(new).remarks
    assert 'card 2: rnc is "B6", not "B5"' in remark


@pytest.mark.parametrize("terms", swept(["by Ano", RANDOM, DRAWN, REBUY]))
def test_a_game_that_is_settled_later_keeps_its_figures(terms, post, file):
    rows = "".join(f"{number} = {{ rout = 0 }}\n" for number in range(1, 14))
    file.write_text("".join(f"[men.{nation}]\n{rows}" for nation in SHIPPED.roster))
    players = pair(post, 1)
    begin(*players, terms)
    file.unlink()
    play(*players, until_turn=2)
    armies = game_of(post, players[0]).terms.armies
    assert {card.rout for army in armies for number, card in army.men.items() if number < 14} == {0}
    assert check(players[0].reply("resign").log).remarks


def test_a_campaign_keeps_its_figures(post, file):
    file.write_text(MEN_AND_WEAPONS)
    alice, bob = start(post, "standard german vs american")
    assert any("(Beck): morale is 6, not 1" in mail for mail in bob.box)
    file.unlink()
    settle(alice, bob)
    game = match_of(stored(post, alice.battle.game)).table.game
    assert game.terms.armies[0].men[7].morale == 6 and game.data.weapons["german/bolt-action rifle"].firepower[0] == 3
    alice.choose("resign campaign")
    (remark,) = verify_campaign(alice.page.log).findings.remarks
    assert "(Beck): morale is 6, not 1" in remark


def test_a_solo_player_is_told_of_corrections(post, file):
    file.write_text(MEN_AND_WEAPONS)
    assert "has corrected these figures" in post.player("one").ask("challenge solo scenario A german vs american")


def test_a_faulty_file_is_left_out_and_the_host_is_told_once(post, file):
    file.write_bytes("[men.german]\r\n7 = { moral = 6 }\r\n".encode("utf-16"))
    for number in 1, 2:
        begin(*(players := pair(post, number)))
        assert beck(post, players[0]) == (1, 0)
    (mail,) = post.boxes[HOST]
    assert 'corrections.toml:2: there is no "moral" to correct here: did you mean "morale"?' in " ".join(
        mail.text.split()
    )


def test_doctor_checks_the_file_and_a_backup_holds_it(post, tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_ADDRESS", REFEREE)
    monkeypatch.setenv("REFEREE_IMAP_URL", "imaps://referee:secret@127.0.0.1")
    monkeypatch.setenv("REFEREE_SMTP_URL", "smtps://referee:secret@127.0.0.1")
    said = []
    for text in "[men.german]\n7 = { morale = 9 }", MEN_AND_WEAPONS:
        (post.state / "corrections.toml").write_text(text)
        asyncio.run(Doctor(post.state, lambda *line: said.append(line), 0)._corrections())  # connects to nothing
    assert [verdict for verdict, _ in said] == [WRONG, OK] and "corrections.toml:2: " in said[0][1]
    assert run("backup", tmp_path / "all.zip", "--state", post.state)[0] == 0
    assert run("restore", tmp_path / "all.zip", "--state", tmp_path / "new")[0] == 0
    assert (tmp_path / "new/corrections.toml").read_text() == MEN_AND_WEAPONS


def test_a_game_of_the_release_has_the_releases_figures(tmp_path):
    kept = next(iter(bundle("official-a")["saves"].values()))
    with closing(open_save(kept, tmp_path / "state")) as post:
        game = match_of(stored(post, kept["game"])).table.game
    assert (game.cards[7].position(9), game.new_weapon("any/radio", 0).spec.repair) == (7, 1)


def test_the_first_releases_figures_never_change():
    content = files("referee.rules.data").joinpath("first_release.json").read_bytes()
    assert (
        hashlib.sha256(content.replace(b"\r", b"")).hexdigest()
        == "65cda491fcffc123b98afe9de774a9883b983ef1a4025b5555ddf6e27eb5d793"
    )


def choose(match):
    order = next(match.table.options())
    (line,) = write_design(order)
    match.bargain(order, {"by": "mail", "line": line, "mails": [{"id": "", "lines": [line]}]})


def test_a_game_from_edited_data_files_verifies_here():
    """The scenarios to choose from, a price and a nation's hand are not this machine's."""
    edits = {
        "scenarios": {name: {"decks": 9} for name in FIRST.raw["scenarios"]},
        "design": {"sniper": 1},
        "nations": {nation: {"hand": [9, "3.5"]} for nation in FIRST.roster},
    }
    edited = game_data(figures_for(merged(SHIPPED.raw, edits)))
    game = Real(terms=read_terms("by Ano").with_data(edited), automatic=(1,))
    game.mail = lambda match, seat: choose(match) if match.table.asked.kind == "design" else match.submit(0, ["auto"])
    events = game.resigned(3)
    assert game.match.table.game.terms.scenario.decks == 9 and game.match.table.game.sides[0].doctrine.hand[0] == 9
    assert check(signed_file(KEYS, events)).proved


@pytest.mark.parametrize(
    ("figures", "reason"), [("", "not those of the invitation"), ('{"cards":7}', "cannot be read")]
)
def test_figures_that_are_not_the_invitations(figures, reason):
    events = Real(terms=agree(SCENARIOS["A"], ("german", "american"), data=read_corrections(MEN_AND_WEAPONS))).resigned(
        1
    )
    events[3].facts["terms"]["figures"] = figures
    caught(events, 3, reason)


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("[card]\n7 = {}", 1, 'did you mean "cards"?'),
        ("[cards]\n\n163 = {}", 3, "from 1 to 162"),
        ('[cards]\n7 = { rnc = "G3" }', 2, "starts with B or R"),
        ("[cards]\n7 = { rnc = 3 }", 2, 'like "B6"'),
        ('[cards]\n7 = { positions = "1 1 1 1 1 9 1 1 1 1" }', 2, "between 1 and its column's number"),
        ('[cards]\n7 = { positions = "1 1" }', 2, "at least 10"),
        ('[cards.7]\nrnc = "B1"\nfaces = [{ kind = "hero" }]', 3, 'is a "movement" card'),
        ("[men.germany]\n7 = {}", 1, 'did you mean "german"?'),
        ("[men.german]\n7 = { morale = 9 }", 2, "less than or equal to 7"),
        ('[men.german]\n7 = { weapon = "pike" }', 2, "choose from machine pistol"),
        ('[weapons.any]\npanzerfaust = { to_hit = "high" }', 2, "To Hit numbers of ranges 0 to 5"),
        ("[vehicles.german.28]\npoints = 200\nmg = { fails = 5 }", 3, 'has no "mg"'),
        ("[vehicles.german.28]\nmain = { efect = 5 }", 2, 'did you mean "effect"?'),
        ("cards = 7", 1, "write a table"),
        ('[vehicles.german.28]\nmachine = { available = "late in the war" }', 2, "write the dates like"),
        ('[vehicles.german.28]\nmachine = { available = "July 1943" }', 2, "write the dates like"),
        ('[men.german]\n7 = { name = "" }', 2, "do not leave it empty"),
        ("[men.german]\n7 = { points = 9_007_199_254_740_992 }", 2, "999,999 at most"),
        pytest.param(f"cards = {'[' * 5000}", 1, "nested too deep", id="deep lists"),
        pytest.param(f'[cards]\n7 = {{ assumed = ["{"é" * 20_000}"] }}', 1, "too long for a game", id="long note"),
        ("[cards]\n7 = { rnc = B3 }", 2, "not TOML"),
    ],
)
def test_a_fault_is_named_with_its_line(text, line, said):
    with pytest.raises(BadScenario) as found:
        read_corrections(text)
    assert found.value.line == line and said in found.value.fault, found.value


ROWS = ["cards.7", "men.german.7", "weapons.any.radio", "vehicles.german.30", "vehicles.german.30.machine", "men"]
KEYS_ = [
    "rnc",
    "positions",
    "faces",
    "weapon",
    "name",
    "panic",
    "to_hit",
    "firepower",
    "mg",
    "machine",
    "bog",
    "assumed",
]
VALUES = ["1", "-1", "1.5", "inf", "true", '""', '"B3"', "[]", "[1]", "[{}]", "{}", "{ kind = 1 }", "1944-06-06"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(ROWS), st.sampled_from(KEYS_), st.sampled_from(VALUES))
def test_fuzz_any_file_is_read_or_refused(row, key, value):
    try:
        data = read_corrections(f"[{row}]\n{key} = {value}")
    except BadScenario:
        return
    assert data.cards and data.weapons and data.roster and "".join(corrections_in_words(data)).isprintable()


def test_the_example_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/scenarios.md").read_text(encoding="utf-8")
    text = manual.partition("## Correcting a figure")[2].split("```")[1].removeprefix("toml")
    assert len(corrections_in_words(read_corrections(text))) == len(tomllib.loads(text)) == 4
