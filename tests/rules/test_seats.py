"""Games of many seats and of allies: their terms, their orders in a player's words, and the redealing property."""

import pytest

from referee.orders.terms import read_terms
from referee.players.player_list import PLAYERS
from referee.rules.loading.scenario_file import BadScenario, read_scenario
from referee.rules.model.terms import SCENARIOS, BadTerms
from tests.games import SWEEP, match_at
from tests.redealing import check_game

FIVE = "scenario derby german vs american vs russian vs british vs italian"
CHIPS = "scenario chips gurkha vs british vs german"
PINCERS = """
id = "pincers"
name = "Pincers"
decks = 2
first = "attacker"
at_time = "defender"
specials = [{ name = "allies" }]
sides = [
    { role = "attacker", specials = [{ name = "formation", most = 2 }], forces.american = { men = "1-6" } },
    { role = "attacker", specials = [{ name = "formation", most = 2, first = "C" }], forces.british = { men = "1-6" } },
    { role = "defender", forces.german = { men = "1-10" } },
]
"""


@pytest.mark.parametrize(
    ("words", "seats", "decks"),
    [
        ("scenario derby", 3, 3),
        ("scenario Demo Derby Paradrop for seven", 7, 7),
        ("scenario derby, 4 players, with marines", 4, 4),
        (FIVE, 5, 5),
        ("scenario J german vs american vs russian vs french", 4, 5),
    ],
)
def test_each_further_player_adds_a_deck(words, seats, decks):
    terms = read_terms(words)
    assert (len(terms.armies), len(terms.scenario.sides), terms.scenario.decks) == (seats, seats, decks)


def test_the_challenger_may_take_any_of_three_different_sides():
    terms = read_terms("scenario chips british vs german defender vs gurkha")
    assert [(army.troops, len(army.men)) for army in terms.armies] == [("line", 11), ("elite", 16), ("elite", 10)]
    with pytest.raises(BadTerms, match="3 different nations"):
        read_terms(f"{CHIPS} vs french")


def test_the_printed_totals_of_tread_to_tread_add_up():
    for nations in SCENARIOS["tread"].pairings():
        for army in read_terms("scenario tread " + " vs ".join(nations)).armies:
            total = {"american": 1203, "german": 1445, "russian": 1250}[army.nation]
            assert sum(card.points for card in army.men.values()) == total


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (', first = "C"', "", "allies need different letters"),
        ('at_time = "defender"', 'at_time = "points"', "share no"),
    ],
)
def test_a_hosts_file_may_have_allies(old, new, said):
    assert read_scenario(PINCERS, {}).pairings() == [("american", "british", "german")]
    with pytest.raises(BadScenario, match=said):
        read_scenario(PINCERS.replace(old, new), {})


AGAINST_TWO = f"""{CHIPS}
    german A: Schüssel + Schultz | buildings -3
    german B: Wolff | buildings -3
    german C: Loth | buildings -3
    gurkha Z: Hodge
    gurkha A: Vasey, Ross (with radio)
    british C: O'Niell, Bell (with radio)
    german hand: fire 1
    gurkha hand: #32, movement
"""
AMONG_FIVE = f"""{FIVE}
    german A: Schüssel + Beck
    american A: Myers
    russian A: Vakuta
    british A: Hodge
    italian B: 5
    german hand: fire 1
"""


@pytest.mark.parametrize(
    ("position", "typed", "read"),
    [
        (AMONG_FIVE, "A shoots at the Brits", "A: fire 1 at british A"),
        (AMONG_FIVE, "fire at Vakuta's group", "A: fire 1 at russian A"),
        (AMONG_FIVE, "A opens up on B", "A: fire 1 at italian B"),
        (AMONG_FIVE, "if their Hodge is not pinned: A: fire 1 at british A", "A: fire 1 at british A"),
        (AMONG_FIVE, "If the Russian A isn't pinned, A fires at the Italians", "A: fire 1 at italian B"),
        (AGAINST_TWO + "german to play", "A fires at the Ghurkas in Z", "A: fire 1 at gurkha Z"),
        (AGAINST_TWO + "german to play", "shoot at the Sussex with A", "A: fire 1 at british C"),
        (AGAINST_TWO, "A makes radio contact", "A: contact ally"),
        (AGAINST_TWO, "Have A contact my ally on the radio", "A: contact ally"),
        (AGAINST_TWO, "Zulu moves up", "Z: advance"),
    ],
    ids=lambda each: each[:24],
)
def test_orders_are_read_in_a_players_own_words(position, typed, read):
    match = match_at(position)
    seat = match.waiting_for
    outcome = match.submit(seat, [typed, "more"])
    assert not outcome.refusal
    assert match.take_receipt(seat).played[-1].startswith(read)


@pytest.mark.parametrize("typed", ["A: fire 1 at A", "A shoots at the French", "A fires at french A"])
def test_an_enemy_that_is_not_named_clearly_is_not_guessed(typed):
    match = match_at(AMONG_FIVE)
    assert match.submit(0, [typed]).refusal


@pytest.mark.parametrize(
    ("words", "player", "seed"),
    [
        (CHIPS, "random", 1),
        *(
            pytest.param(words, player, seed, marks=SWEEP)
            for words in (FIVE, FIVE.replace("derby", "derby-drop"), CHIPS, f"{CHIPS} with banzai with night action")
            for seed, player in enumerate(["random", "random", "auto"], 2)
        ),
    ],
)
def test_a_seat_is_shown_the_same_when_the_rest_is_redealt(words, player, seed):
    check_game(read_terms(words), PLAYERS[player], seed)
