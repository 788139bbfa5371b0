import os
import time
from random import Random

import pytest

from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.grammar.topics import FORMS
from referee.orders.names import find_men
from referee.orders.reading import clauses, read, shape
from referee.orders.terms import read_terms
from referee.orders.writing import write
from referee.players.player_list import PLAYERS
from referee.players.simulation import play
from referee.rules.model.questions import Illegal
from referee.rules.model.terms import BadTerms
from referee.rules.shipped import WEAPONS
from tests.games import match_at, seeds, table_at, varied_terms

POSITION = """
german vs american
german A: Diettinger, Wolff, Bernhoff
german B: Schüssel + Schumacher, Hessel, Streich | chit 3
german C: Beck (pinned), Schultz (pinned), Wollak (pinned)
american A: Myers, Smith | chit 1
american B: Fox, Burnett | advancing
german hand: #23, #12, #5, #86, #70, #116, #35, wire, hero
"""


@pytest.mark.parametrize("seed", seeds(2, 12))
def test_every_legal_order_reads_back_as_itself(seed):
    chance = Random(seed)

    def round_trip(table, played, events):
        options = list(table.options())
        for order in chance.sample(options, min(2, len(options))):
            text = write(order, table)
            assert (clauses(text), read(text, table)) == ([text], order)

    play(varied_terms(seed), [PLAYERS["random"]] * 2, seed, round_trip)


def test_every_weapon_that_a_man_carries_can_be_named():
    for word in {spec.word for spec in WEAPONS.values() if spec.kind not in ("gun", "vehicle mg")}:
        assert shape(f"A: pick up {word} no 13 with Wolff") == "A: pick up LMG with Beck", word
        assert {shape(f"{verb} {word}") for verb in ("take", "destroy", "drop")} == {"call off"}, word


def test_a_weapon_with_a_number_in_its_name_is_picked_up():
    table = table_at("german vs american\ngerman A: Wolff | loose fg 42\namerican A: Myers")
    (order,) = (each for each in table.options() if each.key == "PickUp")
    assert write(order, table) == "A: pick up FG42 with Wolff"
    assert read("A: pick up FG42 with Wolff", table) == read("A: pick up the FG 42", table) == order


def test_each_example_has_its_own_form():
    assert [shape(form.example) for form in FORMS] == [form.example for form in FORMS]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("a:advance.", "A: advance"),
        ("A advance with #23", "A: advance with flank"),
        ("B: Fire 3 (FP 3) #86 + Fire 1 #70 at their A (strength 4)", "B: fire 1 #70 + fire 3 #86 at A"),
        ("B: fire3 at a with hero hessel", "B: fire 3 at A with hero Hessel"),
        ("B: order Hessel Schussel 4 9", "B: order Hessel, Schüssel, Schumacher, Streich"),
        ("C: rally 2 PVT Beck and 5", "C: rally 2 Beck, Schultz"),
        ("Discard Wire on American B", "discard wire on B"),
        ("B: order Hessel Schuessel 4 9", "B: order Hessel, Schüssel, Schumacher, Streich"),
        ("A: advance to chit 1", "A: advance"),
        ("I pass", "pass"),
    ],
)
def test_players_spellings(written, meant):
    table = table_at(POSITION)
    assert write(read(written, table), table) == meant


@pytest.mark.parametrize("words", ["I'll pass", "I will come back", "then draw", "ok, stay"])
def test_a_remark_is_never_taken_for_a_pass_or_an_answer(words):
    assert not shape(words)


def test_a_move_with_no_direction_is_ambiguous():
    with pytest.raises(Ambiguous) as refusal:
        read("B: move", table_at(POSITION))
    assert {order.way for order in refusal.value.choices} == {1, 0, -1}


def test_an_unnamed_card_is_the_lowest_plain_one():
    assert read("A: advance", table_at(POSITION)).card == 5


def test_a_choice_that_matters_is_ambiguous():
    with pytest.raises(Ambiguous) as refusal:
        read("B: fire 1 at A", table_at(POSITION))
    assert [order.cards for order in refusal.value.choices] == [(70,), (116,)]


@pytest.mark.parametrize(
    ("written", "rule"),
    [
        ("A: advance to chit 2", "5.4"),
        ("C: advance", "10.12"),
        ("A: fire 8 at A", "3.5"),
        ("D: advance", "3.2"),
        ("A: flank A", "17.2"),
    ],
)
def test_an_illegal_order_names_its_rule(written, rule):
    with pytest.raises(Illegal) as refusal:
        read(written, table_at(POSITION))
    assert refusal.value.rule == rule


def test_a_rank_without_a_name_is_not_passed_over():
    with pytest.raises(Unreadable, match="needs a name"):
        read("C: rally 2 Sgt, Beck, Schultz", table_at(POSITION))


def test_several_orders_on_a_line():
    line = "A: advance, B: fire 3 + fire 1 at A; discard wire on B, hero and #5"
    assert clauses(line) == ["A: advance", "B: fire 3 + fire 1 at A", "discard wire on b", "discard hero", "discard #5"]


@pytest.mark.parametrize(
    "parts",
    [
        ("A: advance", " and ", "discard wire on B"),
        ("C: rally 2 Beck", " and then ", "B: fire 3 at A"),
        ("A: advance", " ", "B: fire 3 at A"),
        ("A advance", ", and ", "B fire at A"),
        ("Group A: advance", "; ", "group B: fire 3 at A"),
    ],
)
def test_orders_run_together(parts):
    assert clauses("".join(parts)) == list(parts[::2])


def test_the_terms_of_a_game():
    terms = read_terms("Scenario c SS Germans vs second-line US, at night in the jungle")
    assert [(army.nation, army.troops) for army in terms.armies] == [("german", "elite"), ("american", "second line")]
    assert (terms.scenario.id, terms.conditions) == ("C", ("night", "jungle"))


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("scenario ZZ german vs american", "choose from A, B"),
        ("scenario A german", "2 different nations"),
        ("scenario A martian vs american", "not one nation"),
        ("scenario A partisan german vs american", "choose from line"),
        ("scenario A german vs american jungle desert", "not both"),
    ],
)
def test_bad_terms_list_the_choices(written, said):
    with pytest.raises(BadTerms, match=said):
        read_terms(written)


SEEDS = [
    *(form.example for form in FORMS),
    *(
        "if their A has 2 pinned: A: advance, else B: fire 3 at A",
        "if Beck is not pinned: more",
        "check",
        "more",
        "auto",
    ),
    *("I'll move group A forward and B fires at A with F3", "B: hold", "A: play #5 as open ground", "wire on B"),
    *("standing conceal at 2 for B", "standing hero Beck, Wolff", "ask conceal at 5", "standing guard 7", "ask all"),
]
SCRAPS = [
    *(word for form in FORMS for word in form.example.split()),
    *"ABCDEZ+,:;#()/-=0123456789",
    "#23",
    "#999",
    "Beck",
    "Schüssel",
    "\u0663",
    "\ud7ff",
    "{{x}}",
    " " * 3,
    "",
]


def mangled(chance):
    words = chance.choice(SEEDS).split()
    for _ in range(chance.choice([0, 1, 1, 2, 5])):
        at = chance.randrange(len(words) + 1)
        other = chance.choice(SEEDS).split()
        words[at : at + chance.randrange(2)] = chance.choice([[chance.choice(SCRAPS)], other[-2:], words[-2:] * 20])
    return chance.choice([" ", " ", " ", ""]).join(words)


@pytest.mark.parametrize("mails", [30, pytest.param(200, marks=pytest.mark.slow)])
def test_fuzzed_mail_is_played_or_refused_whole(mails):
    """FUZZ_SECONDS makes it run for that long."""
    chance, until = Random(0), time.monotonic() + float(os.environ.get("FUZZ_SECONDS", 0))
    match, played, tried = match_at(POSITION), 0, 0
    while tried < mails * (1 if played else 10) or time.monotonic() < until:  # few mangled mails can be played
        lines, before = [mangled(chance) for _ in range(chance.choice([1, 1, 2, 3]))], match.save()
        outcome = match.submit(match.waiting_for, lines)
        assert not outcome.refusal or match.save() == before, lines
        tried, played = tried + 1, played + outcome.ordered
        if match.waiting_for is None or chance.random() < 0.02:
            match = match_at(POSITION)
    assert 0 < played < tried


def test_a_name_of_three_words_is_one_man():
    assert find_men("Mac Gowan II, Mac Gowan Fox", {3: "Fox", 19: "Mac Gowan", 91: "Mac Gowan II"}) == (91, 19, 3)


def test_a_rally_card_that_serves_as_a_hero_is_written_as_one():
    table = table_at(
        'german vs american\ngerman with { name = "uncommon valour" }\ngerman A: Wolff, Beck (pinned)\n'
        "american A: Fox\ngerman hand: #39, fire 1"
    )
    orders = list(table.options())
    assert any(write(order, table).startswith("hero") for order in orders)
    assert all(read(write(order, table), table) == order for order in orders)
