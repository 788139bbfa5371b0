"""The squads that The General and Relative Range price for 501, and Matt's second squads for the Biergarten."""

from math import ceil
from random import Random

import pytest

from referee.orders.errors import Unreadable
from referee.orders.squads import read_one_squad
from referee.orders.terms import read_terms
from referee.players.simulation import shuffler
from referee.rules.dyo.advice import suggest
from referee.rules.dyo.orders import Buy
from referee.rules.dyo.prices import Lot, Purchase, Shop, bill
from referee.rules.engine import Table
from referee.rules.model.questions import Illegal
from referee.rules.model.terms import BadTerms

TERMS = read_terms("scenario 501 german vs american")
# Watney's two Italian squads with the 47mm gun are left out: he prices it at 142, and the card here at 163.
# Each with its printed total. "after deck 1" is the articles' "Deck 2".
SQUADS = [
    # Watney
    ("german, 16, 5, 19, 15, 3, 2, 6, 26, 12, 1, panzerfaust; after deck 3: 35", 500.2),
    ("british, 42, 23, 21, 9, 10, 12, 7", 500),
    ("german, 1, 4, 8, 9, 10, 24, 39", 501),
    ("american, 3, 5, 6, 7, 11, 17, 18, 21, 28; after deck 1: 35", 500.6),
    ("russian, 1, 8, 10, 11, 13, 14, 15, 19, 38", 501),
    ("german, sniper, 1, 4, 5, 7-10, 12, 19, 24; after deck 1: 6, 15, 20, 26; after deck 2: 30", 500.2),
    ("british, 26, 21, 2, 5, 13; after deck 2: 39", 499.5),
    ("british, 17, 15, 3, 1, demo charge, 4, 9, 25, 7, 2, 13, 6, 20; after deck 2: sniper", 499.5),
    ("british, 22, 14, 26, 4, 13, 17, 11, 15, 1; after deck 3: 42", 499.8),
    ("german, 18, 21, 4, 9, 24, 12, 8, 7, 17, 26, 15, 1, panzerfaust; after deck 2: 39", 500.5),
    (
        "japanese, sniper, 10, 24, 15, 8, 13, 11, 28, 9, 12, 26, 20, 1, demo charge;"
        " after deck 1: 18, 7, 6, 4, 2, atmm, radio; after deck 2: 35",
        500.3,
    ),
    ("american, 24, 6, 4, 11, 15, 20, 8; after deck 1: 9, 25, 14, 18, radio 7; after deck 2: 26, 28", 500.6),
    ("russian, 41, 23, 22, 7, 5, 19, 17, 21", 501),
    ("russian, 25, 27, 5, 18, 14, 9, 10, 16, 19; after deck 1: 12, 3, 8, 17, 26, demo charge; after deck 2: 41", 500.9),
    (
        "russian, partisan, sniper, 10, 27, 26, radio 7, 13, 15, 6, 7, 5, 14, 18, 4, 16, 8, 3, 20, 23, 22, 17, 12,"
        " atmm, demo charge",
        527 * 0.95,
    ),
    ("italian, double sniper, 34, 8, 18, 4, 12, 6, 28, 27, 2, 21, radio 7; after deck 3: 7, 11, 16, 13, 25", 500.4),
    ("french, double sniper, 19, 5, 22, 26, 20, 17, 7, 8, 14, 21, 25, 23; after deck 2: 30", 500.5),
    # Courter
    ("american, 1, 4, 5, 10, 17, 19-21, 24, sniper; after deck 1: 7, 11, 15; after deck 2: 33", 501),
    ("russian, 2-6, 8, 9, 12-14, 16, 26, 27, sniper; after deck 1: 32", 500.6),
    ("german, 1, 3, 8-10, 13, 18, 21, 22, 24, sniper; after deck 2: 4, 5, 15, 28", 501),
    ("german, 1, 4, 6, 7, 10, 12, 21, 26; after deck 1: 2, 16, 20; after deck 2: 39", 498.1),
    ("japanese, 1, 7, 8, 10, 11, 14-16, 24, 28; after deck 1: 2-4, 6, 18, 20, atmm, atmm; after deck 2: 35", 500.5),
    ("russian, 4, 6, 15, 16, 18, 21, 22, 27; after deck 1: 3, 8, 12, 13, 26, demo charge; after deck 2: 38", 499.2),
    ("german, 1, 2, 4, 6, 8-10, 12, 15, 17, 19, 25, 26, panzerfaust, panzerfaust, panzerfaust, panzerfaust", 501),
    ("american, 3-5, 7, 9, 11, 13, 18-21, 25, 28; after deck 3: 36", 500.6),
    ("elite russian, 3-5, 8, 11-13, 16, 17, 19, 20, 22-24, 26, 27, radio 7", 500.7),
    ("american, 3-5, 8, 9, 11, 15, 17-21, 23, 25, 28", 499),
    ("british, 1-8, 12, 13, 15, 16, 23, 24", 498),
    ("german, 1, 2, 4, 6, 10, 12, 13, 15, 19, 25-27", 500),
    ("american, 1, 4-8, 10, 20, 40, sniper; after deck 2: 21, 22, 24, 26, 27; after deck 3: 38", 499.4),
    ("russian, 1-7, 9-11, 13-16, 32, sniper", 500),
    (
        "japanese, 1, 5, 7-9, 11-13, 15, 22, 23, 26, 27, sniper; after deck 1: 4, 6, 10, 14, 17-20, 25;"
        " after deck 3: 35",
        499.8,
    ),
]


@pytest.mark.parametrize(("words", "printed"), SQUADS)
def test_a_printed_squad_is_legal_at_its_printed_price(words, printed):
    squad = read_one_squad(TERMS, words)
    assert squad.points == ceil(printed)
    assert read_one_squad(TERMS, f"{squad.nation}, {squad.purchase}") == squad


def test_a_fraction_over_the_budget_is_too_much():
    squad = "german, 1, 4, 6, 7, 10, 12, 21, 26; after deck 1: 2, 16, 20; after deck 2: 39"  # 498.1
    with pytest.raises(Illegal, match="502 points"):
        read_one_squad(TERMS, squad.replace("1, 4,", "1, 4, 8,").replace(" 7,", ""))  # an 8-point man for one of 5


@pytest.mark.parametrize("nation", TERMS.scenario.forces)
def test_the_referee_suggests_the_printed_squad(nation):
    terms = read_terms(f"scenario 501 {nation} vs {'german' if nation == 'russian' else 'russian'}")
    shop = Shop("43.2", terms, 0, 501)
    assert bill(shop, suggest(shop, 501)).total >= 500


def test_fuzz_a_squad_is_read_or_refused():
    chance, pieces = (
        Random(501),
        [
            "german",
            "elite",
            "buy",
            "after",
            "deck",
            "1",
            "2",
            "9",
            "4-10",
            "39",
            "٣",
            "sniper",
            "radio",
            ",",
            ";",
            ":",
            "-",
            "#",
            "godzilla",
        ],
    )
    for _ in range(300):
        words = " ".join(chance.choices(pieces, k=chance.randrange(12)))
        try:
            assert read_one_squad(TERMS, chance.choice(["", "german, "]) + words).points <= 501
        except (BadTerms, Illegal, Unreadable) as refusal:
            assert str(refusal)


@pytest.mark.parametrize(
    ("nation", "troops", "snipers"),
    [("american", 100, 0), ("british", 100, 0), ("german", 100, 35), ("japanese", 100, 0), ("russian", 115, 35)],
)
def test_a_second_squad_for_the_biergarten_costs_301(nation, troops, snipers):
    army = read_terms(f"scenario biergarten {nation} vs italian with second {nation} squad").armies[0]
    start, late = (sum(army.men[n].points for n in each.men) for each in (army.force, *army.force.later))
    assert (army.troops == "elite", bool(army.force.specials)) == (troops > 100, bool(snipers))
    assert 300 < (start + snipers + 0.9 * late) * troops / 100 <= 301


def test_both_sides_pay_for_a_sniper_out_of_the_points_that_they_hold_back():
    table = Table.start(TERMS, shuffler(0))
    for _ in TERMS.armies:
        table.answer(Buy(Purchase((Lot(0, tuple(range(1, 9))),), snipers=1)))
    terms = table.game.terms
    for army in terms.armies:
        spent = sum(card.points for card in army.men.values()) + 35  # 43.6
        assert [rule.held for rule in army.force.specials if rule.name == "secret force"] == [501 - spent]
    assert "sniper" not in terms.scenario.cower


def test_nobody_bids_for_a_force_that_has_yet_to_be_bought():
    with pytest.raises(BadTerms, match="each side buys its whole force"):
        read_terms("scenario 501 german vs american with bids")
