"""Whole games with the newsletter's equipment, and what a force pays for it."""

from dataclasses import replace
from random import Random

import pytest

from referee.orders.house import with_house
from referee.orders.reading import read
from referee.orders.writing import write
from referee.players.auto.evaluation.hand_value import Hand
from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scorer_list import SCORERS
from referee.players.auto.weights import TUNED
from referee.players.memory import Memory
from referee.players.player import Decision
from referee.players.player_list import PLAYERS
from referee.players.simulation import play, shuffler
from referee.rules.cardplay.card_count import all_there
from referee.rules.dyo.limits import check_purchase
from referee.rules.dyo.prices import Lot, Purchase, Shop, bill, equip
from referee.rules.engine import Table
from referee.rules.loading.scenario_file import check_clause
from referee.rules.model.game_data import model_of
from referee.rules.model.questions import Illegal
from referee.rules.model.terms import SCENARIOS, Clause, Force, agree
from referee.rules.sequence.setup import new_game
from referee.rules.shipped import ROSTER
from referee.rules.variants.equipment.base import Equipment
from referee.rules.variants.equipment.grenades import FireGas, FireGrenade
from referee.rules.variants.equipment.medics import TreatWound
from referee.rules.variants.equipment.mine_clearing import DUST, Flail, SwitchMode
from referee.rules.variants.equipment.tank_escorts import ChangePlace
from referee.rules.variants.equipment.vehicle_smoke import SMOKE, FirePhosphorus
from referee.rules.variants.registry import specials_for
from tests.games import SWEEP, cover, match_at, table_at, varied_terms
from tests.redealing import check_game
from tests.reports.playing import REPORTS

EACH = (
    "following tanks", "riding tanks", "rifle grenades", "medics", "gas", "mine sweepers", "mine-clearing tanks",
    "vehicle smoke", "white phosphorus", "several machine guns",
)  # fmt: skip
EVERY = ", ".join(EACH)
TANKS = {"american": "1-12, 28, 34", "british": "1-10, 12, 35, 38", "german": "1-10, 12, 33", "japanese": "1-12, 38"}
PAIRS = [("british", "german"), ("german", "american"), ("american", "japanese"), ("japanese", "british")]


def armoured(seed, house=EVERY):
    """Scenario A with tanks, two machine guns and live Minefields, so that every rule can come up."""
    forces = {nation: Force(men=men) for nation, men in TANKS.items()}
    scenario = SCENARIOS["A"].model_copy(update={"forces": forces, "cower": ("pillbox",), "jungle_for": ()})
    return with_house(agree(scenario, PAIRS[seed % len(PAIRS)]), house)


def rules_applied(terms, player, seed):
    """Every order of these rules must read back as itself, and the game must survive being stored."""
    applied = set()

    def choose(decision, random):
        order = PLAYERS[player](decision, random)
        if ".equipment." in type(order).__module__ or order.key.endswith("Smoke"):
            assert read(write(order, tables[0]), tables[0]).key == order.key
        return order

    def watch(table, order, events):
        tables[:] = [table]
        assert all_there(table.game)
        assert not any(man.afv for group in table.game.groups() for man in group.men[1:])
        if own := [event for event in events if event.rule and not event.rule[:1].isdigit()]:
            applied.update(event.rule for event in own)
            REPORTS.story(own, [side.nation for side in table.game.sides], 0)
            assert not table.asked or Table.resume(table.save(), table.game.shuffler).save() == table.save()

    tables = []
    assert play(terms, [choose], seed, watch, recorded=True).game.result
    return applied


def test_random_games_with_everything_finish():
    cover(
        {"Grist 1", "Grist 2", "Grist 4", "Iron Horses 1.1"},
        (rules_applied(armoured(n), "random", n) for n in range(9)),
    )


@pytest.mark.parametrize("seed", [pytest.param(seed, marks=SWEEP) for seed in range(4)])
@pytest.mark.parametrize("house", [*EACH, EVERY])
def test_each_rule_is_played_out(house, seed):
    rules_applied(armoured(seed, house), "random" if seed else "auto", seed)


@pytest.mark.parametrize("seed", [pytest.param(seed, marks=SWEEP) for seed in range(len(SCENARIOS))])
def test_every_scenario_finishes_with_them_all(seed):
    rules_applied(with_house(varied_terms(seed), EVERY), "random", seed)


@pytest.mark.parametrize("seed", [pytest.param(seed, marks=SWEEP) for seed in range(12)])
def test_redealing_what_a_seat_cannot_see_changes_nothing_that_it_is_shown(seed):
    check_game(armoured(seed), PLAYERS["random"], seed)


def test_the_tables_name_cards_that_exist():
    models = {model_of(card) for cards in ROSTER.values() for card in cards.values()}
    assert {*SMOKE, *DUST} <= models


def shop(nation, house=EVERY, rule="43.2"):
    return Shop(rule, with_house(agree(SCENARIOS["A"], (nation, "italian")), house), 0, year="1944b")


def equipment(terms, seat):
    return sorted(
        each.name for each in specials_for(new_game(terms)) if isinstance(each, Equipment) and each.seat == seat
    )


SQUAD = Purchase((Lot(0, (1, 2, 4, 5, 6, 7)),))


@pytest.mark.parametrize(
    ("nation", "more", "item", "price"),
    [
        ("german", (), "rifle grenades", 30),
        ("german", (), "gas", 30),
        ("german", (), "medic", 100),
        ("british", (38,), "mine flail", 200),
        ("american", (34, 39), "white phosphorus", 13 + 9),  # 3% of 418 and of 296, each rounded up
    ],
)
def test_a_force_that_is_bought_has_only_what_it_pays_for(nation, more, item, price):
    seller, plain = shop(nation), Purchase((Lot(0, (*SQUAD.men, *more)),))
    purchase = replace(plain, equipment=(item,))
    check_purchase(seller, purchase)
    assert bill(seller, purchase).total - bill(seller, plain).total == price
    free = ["following tanks", "riding tanks", "several machine guns", "vehicle smoke"]
    assert equipment(equip(seller, plain), 0) == free
    assert equipment(equip(seller, purchase), 0) == sorted([*free, item])


@pytest.mark.parametrize(
    ("seller", "item", "why"),
    [
        (shop("german", "medics"), "gas", "among the house rules"),
        (shop("american"), "rifle grenades", "could use"),
        (shop("german"), "mine flail", "could use"),
        (shop("japanese"), "gas", "needs Smoke cards"),
    ],
)
def test_what_cannot_be_bought(seller, item, why):
    with pytest.raises(Illegal, match=why):
        check_purchase(seller, replace(SQUAD, equipment=(item,)))


def test_a_scenario_file_can_give_a_rule_to_one_side_and_a_house_rule_does_not_double_it():
    scenario, clause = SCENARIOS["C"], Clause(name="riding tanks")
    check_clause((), clause)
    sides = (scenario.sides[0].model_copy(update={"specials": (clause,)}), scenario.sides[1])
    terms = agree(scenario.model_copy(update={"sides": sides}), ("german", "american"))
    assert (equipment(terms, 0), equipment(terms, 1)) == (["following tanks", "riding tanks"], [])
    assert equipment(with_house(terms, "iron horses"), 0) == ["following tanks", "riding tanks"]


GERMANS = """german vs american house rules riding tanks, grist
german A: Diettinger, Wolff (with medical kit), Beck (wounded) | chit 4
german B: Halftrack, Schultz
german C: Tiger, Wollak | chit 3
american A: Myers, Smith, Watson, Burke, Edwards
note german grenades = 2
note german gas canisters = 2
note german medic = 10
note german escorts = { 36 = "riding" }
german hand: fire 1, #130, movement
"""
AMERICANS = """american vs german house rules grist, midnight oil
american A: Sherman | chit 4
american B: Myers | chit 4, minefield
german A: Wolff, Beck, Schultz, Wollak
american hand: #128, movement
"""
SWEEPING = AMERICANS + "note american sweeping = [34]\n"


@pytest.mark.parametrize(
    ("position", "words", "exact"),
    [
        (GERMANS, "A lobs a grenade at A", "A: rifle grenade at A"),
        (GERMANS, "A uses gas on their A with the smoke and fire 1", "A: gas at A"),
        (GERMANS, "have the medic patch up Beck", "A: treat Beck"),
        (GERMANS, "the riders in C get off the tank", "C: dismount"),
        (GERMANS, "the men in B move in front of the halftrack", "B: men ahead of the vehicle"),
        (GERMANS, "B moves ahead", "B: advance"),
        (AMERICANS, "A fires white phosphorus at their A", "A: phosphorus at A"),
        (AMERICANS, "the Sherman starts sweeping", "A: start sweeping"),
        (SWEEPING, "A sweeps the minefield on B", "A: flail mines under B"),
        (
            "japanese vs american\njapanese A: Ichiki\namerican A: Myers\njapanese hand: fire 1",
            "A: grenade at A",
            "A: shell A",
        ),
    ],
)
def test_own_words(position, words, exact):
    match = match_at(position)
    assert not match.submit(0, [words, "more"]).refusal
    assert match.take_receipt(0).played[0].startswith(exact)


@pytest.mark.parametrize(
    ("position", "kind"),
    [
        (GERMANS, FireGrenade),
        (GERMANS, FireGas),
        (GERMANS, TreatWound),
        (GERMANS, ChangePlace),
        (AMERICANS, FirePhosphorus),
        (AMERICANS, SwitchMode),
        (SWEEPING, Flail),
    ],
)
def test_the_automatic_player_sees_a_gain_in_each_order(position, kind):
    decision = Decision(table_at(position), Memory(0).gone)
    now = Situation(decision, TUNED, Hand)
    assert max(SCORERS.score(now, order) for order in decision.options(kind)) > 0


def test_the_automatic_player_masses_its_machine_guns_and_follows_its_tank():
    terms = armoured(0)
    sides = tuple(
        part.model_copy(update={"role": role})
        for part, role in zip(terms.scenario.sides, ("attacker", "defender"), strict=True)
    )
    terms = terms.model_copy(
        update={"scenario": terms.scenario.model_copy(update={"sides": sides, "first": "attacker"})}
    )
    order = PLAYERS["auto"](Decision(Table.start(terms, shuffler(0)), Memory(0).gone), Random(0))
    assert order.groups[0].men[0] == 38 and order.groups[0].men[1:]
    assert {3, 12} <= {*order.groups[1].men}
