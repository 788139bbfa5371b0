"""Formats from a mail's words and from a host's files."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.desk.games import invitations
from referee.desk.reply import MailRefused
from referee.desk.upfront.notation import TERMS_BEGIN
from referee.desk.upfront.scenario_library import ScenarioLibrary
from referee.tournament.format_file import shipped_formats
from referee.tournament.format_words import BadFormat, read_words
from tests.rules.written import FORD
from tests.tournament.cup import GAME

FORMATS = {name: rules for name, (rules, _) in shipped_formats().items()}
FILE = f"""id = "winter"
name = "Winter League"
system = "round robin"
games = [
    "{GAME}",
    "scenario B german vs russian",
]
points = [
    {{ result = "win", nation = "russian", points = 3 }},
]
"""


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (f"Knock-out; {GAME}", {"system": "knockout", "games": (GAME,), "seeding": "rating"}),
        (f"double knockout {GAME}, seeded by lot", {"system": "double elimination", "seeding": "lot"}),
        (f"Swiss with a cut, {GAME}", {"system": "swiss", "cut": 4, "rounds": 0}),
        (f"swiss of 5 rounds with a cut to the top 8,{GAME}", {"cut": 8, "rounds": 5, "games": (GAME,)}),
        (f"round-robin, two games with sides swapped, {GAME}", {"second_game": "always", "games": (GAME,)}),
        (f"swiss, {GAME}, 20 days a round, 1 day a turn, then by Ano", {"round_days": 20, "turn_days": 1}),
        (f"swiss, {GAME} and then by Ano, top 2", {"games": (GAME, "by Ano"), "cut": 2}),
        (f"Avaloncon, cut to 8, {GAME}", {"rounds": 5, "cut": 8, "games": (GAME,), "cut_games": ()}),
    ],
)
def test_words_are_read(words, expected):
    found = read_words(words, FORMATS, TERMS_BEGIN)
    assert {name: getattr(found, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "names no format"),
        ("swiss knockout", "give only one"),
        ("knockout, 3 rounds", "only a Swiss"),
        ("knockout, cut to 4", "can have a cut"),
        ("swiss, 13 rounds", "1 to 12 rounds"),
        ("swiss, 00 rounds", "1 to 12 rounds"),
        ("swiss, cut to 1", "2 players or more"),
        ("swiss, no clock", "need a clock"),
        ("swiss, clock 31 days", "1 to 30 days"),
        ("knockout, optional second game", "cannot have an optional"),
    ],
)
def test_bad_words_name_their_cause(words, cause):
    with pytest.raises(BadFormat, match=cause):
        read_words(f"{words}, {GAME}", FORMATS, TERMS_BEGIN)


PIECES = "swiss knockout michicon cut to top 0 4 9999 ٣ rounds days a round clock seeded lot"
PIECES += " two games , ; then by Ano \u017fwiss ( \\"


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PIECES.split(), GAME]), max_size=9))
def test_fuzzed_words_give_a_format_or_a_cause(words):
    with suppress(BadFormat):
        found = read_words(" ".join(words), FORMATS, TERMS_BEGIN)
        assert found.games and not found.contradiction()


@pytest.mark.parametrize("name", FORMATS)
def test_a_copy_of_a_shipped_file_loads_under_a_new_id(name):
    library, text = ScenarioLibrary(), shipped_formats()[name][1]
    assert not library.add("copy.toml", text.encode()) and "is taken" in library.faults.pop()
    library.add("copy.toml", text.replace(f'id = "{name}"', 'id = "ours"').encode())
    assert library.faults == [] and library.formats["ours"][0] == FORMATS[name].model_copy(update={"id": "ours"})


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("system", "sistem", '3: there is no key "sistem" here: did you mean "system"?'),
        ("round robin", "league", '3: "system": Input should be'),
        ('"round robin"', '"round robin"\nrounds = 3', '4: "rounds": only a Swiss'),
        ("scenario B", "scenario ZZ", "6: there is no scenario zz"),
        ('"russian"', '"rusian"', '9: "nation" cannot be "rusian"'),
        ("points = 3", "points = nan", '9: "points"'),
        ("League", 'League"', "2: this is not TOML"),
    ],
)
def test_a_fault_in_a_file_has_its_cause_and_line(old, new, fault):
    library = ScenarioLibrary()
    library.add("winter.toml", FILE.replace(old, new).encode())
    assert library.faults[0].startswith(f"winter.toml:{fault}")


def test_the_manual_s_file_loads():
    text = (Path(__file__).parents[2] / "docs/tournaments.md").read_text().split("```toml\n")[1].split("```")[0]
    assert ScenarioLibrary().add("winter.toml", text.encode()).win == 3


def test_a_host_s_format_is_offered_and_a_tournament_keeps_its_own_copy(new_cup, tmp_path):
    (tmp_path / "scenarios").mkdir()
    (file := tmp_path / "scenarios" / "winter.toml").write_bytes(FILE.replace("\n", "\r\n").encode("utf-8-sig"))
    cup = new_cup(scenarios=file.parent)
    ann, _, _ = cup.start("winter", 3)
    assert "Winter League" in ann.write("tournament formats")
    assert 'id = "winter"' in ann.write("tournament format winter").files["winter.toml"]
    file.write_text(FILE.replace("points = 3", "points = many"))
    cup.resign_round()
    cup.resign_round(lambda names: names[0])
    assert 3 in [cell.points for row in cup.division.rows for cell in row.cells]
    ann.write("tournaments")
    assert "winter.toml:9: this is not TOML" in cup.player("host").last


@pytest.mark.slow
def test_a_round_waits_while_its_scenario_is_missing(new_cup, tmp_path):
    (tmp_path / "scenarios").mkdir()
    (file := tmp_path / "scenarios" / "ford.toml").write_text(FORD)
    cup = new_cup(scenarios=file.parent)
    ann, *_ = cup.start(f"knockout, {GAME}, then scenario ford german vs russian", 3)
    file.unlink()
    cup.resign_round()
    cup.catch_up(hours=1)
    assert sum("cannot begin: there is no scenario ford" in mail for mail in ann.box) == 1
    file.write_text(FORD)
    cup.catch_up(minutes=5)
    assert "round 2: you play Bob" in ann.last


def test_a_round_waits_for_any_refusal_and_does_not_spin(cup, monkeypatch):
    def refuse(*_):
        raise MailRefused("invitations.own_mailbox")

    monkeypatch.setattr(invitations, "open_game", refuse)
    ann, _ = cup.start(f"knockout, {GAME}", 2)
    cup.catch_up(minutes=5)
    assert sum("The next games of Cup cannot begin" in mail for mail in ann.box) == 1


def test_options_in_turkish_capitals():
    assert read_words(f"SW\u0130SS, SEEDED BY RAT\u0130NG, {GAME}", FORMATS, TERMS_BEGIN).seeding == "rating"
