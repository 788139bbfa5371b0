"""Many seeded ways through the Ano method, the random scenario and sealed bids. Single rulings are in cases/."""

from collections import Counter
from random import Random

import pytest

from referee.orders.terms import read_terms
from referee.players.player_list import PLAYERS
from referee.players.simulation import play, shuffler
from referee.rules.dyo.orders import Bid, Ready
from referee.rules.dyo.sealed_bids import Forgo
from referee.rules.engine import Table
from referee.rules.model.terms import SCENARIOS, Clause
from referee.rules.shipped import CARDS
from referee.rules.variants.conditions.patrol_weather import WEATHERS
from tests.games import cover, rules_applied, sized, varied_terms

AXIS = {"german", "japanese", "italian"}
OFFICIAL = tuple("ABCDEFGHIKLMNOPQRSTUVWX")


def settled(terms, seed):
    table, chance = Table.start(terms, shuffler(seed), recorded=False), Random(seed)
    while table.asked.kind == "design":
        table.answer(chance.choice(list(table.options())))
    return table


def steps(events):
    return {event.facts["step"]: event.facts for event in events if event.kind == "design"}


def bargaining(name):
    """A simulated player, who answers the questions before the game as the desk's does: by chance."""
    return lambda decision, chance: PLAYERS["random" if decision.kind == "design" else name](decision, chance)


def test_each_scenario_has_seven_cards_and_eight_are_left_over():
    first = Counter()
    for card in CARDS:
        order = [card, *(other for other in CARDS if other != card)]
        table = Table.start(read_terms("random scenario"), lambda number, order=order: order, recorded=False)
        table.answer(Ready())
        first[next(event for event in table.take_events() if event.kind == "design").facts.get("id", "DYO")] += 1
    assert first == dict.fromkeys(set(OFFICIAL) - {"M"}, 7) | {"DYO": 8}


@pytest.mark.parametrize("seeds", [range(30), pytest.param(range(30, 500), marks=pytest.mark.slow)])
def test_every_draw_gives_a_game_that_could_have_been(seeds):
    for seed in seeds:
        game = settled(read_terms("random scenario"), seed).game
        nations, conditions = {army.nation for army in game.terms.armies}, game.terms.conditions
        assert len(nations & AXIS) == 1
        assert "jungle" not in conditions or ("japanese" in nations and "russian" not in nations)
        assert "desert" not in conditions or not nations & {"japanese", "russian"}
        assert len(game.deck.discard) == 162


@pytest.mark.parametrize("seed", range(10))
def test_the_ano_method_ends_in_what_was_chosen(seed):
    table = settled(read_terms("by Ano"), seed)
    terms, made = table.game.terms, [e.facts for e in table.take_events() if e.facts.get("step") == "selected"]
    assert 2 <= len(made) <= 4 and made[0]["seat"] == 0
    for each in made:
        seat = each["seat"]
        assert each["value"] in (terms.scenario.id, terms.armies[seat].nation, terms.scenario.sides[seat].role)


@pytest.mark.parametrize(
    "words",
    [
        "by Ano",
        "random scenario",
        "scenario DYO",
        *(f"scenario C german vs american {form}" for form in ("with bids", "with sealed bids", "rebuy")),
    ],
)
def test_added_rules_and_house_rules_reach_the_game(words):
    terms = read_terms(f"{words} house rules safe panic")
    armies = tuple(army.model_copy(update={"specials": (Clause(name="double sniper"),)}) for army in terms.armies)
    terms = terms.model_copy(update={"specials": (Clause(name="light precipitation"),), "armies": armies})
    for seed in range(3):
        game = settled(terms, seed).game
        assert game.terms.house == terms.house != ()
        assert game.terms.specials[0].name == "light precipitation"
        assert [side.snipers for side in game.sides] == [2, 2]


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize("name", [name for name, each in SCENARIOS.items() if not each.sides[2:]])
def test_the_highest_bid_can_be_paid_and_the_game_finished(name):
    for seed, nations in enumerate(Random(name).choices(SCENARIOS[name].pairings(), k=2)):
        terms = read_terms(f"scenario {name} {' vs '.join(nations)} with sealed bids")

        highest = []

        def bidder(decision, chance, wanted=nations[seed], highest=highest):
            if Bid in decision.kinds:
                most = next(points for points in range(2000) if not decision.allows(Bid(wanted, points + 1)))
                highest.append(most)
                return Bid(wanted, most * decision.view.seat)
            return PLAYERS["random"](decision, chance)

        game = play(terms, [bidder], seed).game
        assert game.result
        if max(highest):
            assert len(game.terms.armies[1].force.men) < len(terms.armies[seed].force.men)
        else:  # a force of one card, or whose set-up needs every man, has nobody to give up
            assert {army.force.men for army in game.terms.armies} == {army.force.men for army in terms.armies}


def test_the_suggested_cards_are_the_closest_fit():
    table = Table.start(read_terms("scenario A german vs american with sealed bids"), shuffler(1))
    table.answer(Bid("german", 41))
    table.answer(Bid("german", 0))
    # Hessel is 41, but leads. No three of the riflemen (5, 8, 10, 13, 15, 17, 25) make 41, and 17 + 25 is next.
    (order,) = table.options()
    assert isinstance(order, Forgo)
    assert sum(table.game.terms.armies[0].men[number].points for number in order.men) == 42


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize("seed", range(sized(80, 1000)))
def test_random_scenarios_are_played_to_the_end(seed):
    events, player = [], bargaining("random" if seed % 40 else "auto")
    assert play(read_terms("random scenario"), [player], seed, lambda table, order, new: events.extend(new)).game.result
    if "first play" in (drawn := steps(events)):
        assert next(event.facts["seat"] for event in events if event.kind == "turn") == drawn["first play"]["seat"]


@pytest.mark.slow
def test_random_scenarios_come_in_every_weather():
    drawn = (steps(settled(read_terms("random scenario"), seed).take_events()) for seed in range(80))
    assert {each["weather"]["weather"] for each in drawn} == {"dry", *WEATHERS}


def in_weather(weather, seed):
    terms = varied_terms(seed, OFFICIAL).model_copy(update={"specials": (Clause(name=weather),)})
    return rules_applied(terms, "random" if seed % 24 else "auto", seed)


@pytest.mark.slow
@pytest.mark.rotated(each="weather")
@pytest.mark.parametrize("seed", range(sized(1, 10) * len(OFFICIAL)))
@pytest.mark.parametrize("weather", WEATHERS)
def test_every_scenario_is_played_to_the_end_in_every_weather(weather, seed):
    assert in_weather(weather, seed)


@pytest.mark.slow
@pytest.mark.parametrize("weather", WEATHERS)
def test_each_weather_comes_into_play(weather):
    cover({"Patrols 6"}, (in_weather(weather, seed) for seed in range(len(OFFICIAL))))


def test_a_house_rule_for_first_play_takes_the_place_of_the_usual_way():
    for house, told in ("", True), ("house rules fischer 1", False):
        patrol = Table.start(read_terms(f"random scenario {house}"), lambda number: list(CARDS))  # card 1 is on top
        patrol.answer(Ready())
        assert ("first play" in steps(patrol.take_events())) == told
        rebuy = settled(read_terms(f"scenario A german vs american rebuy {house}"), 1)
        assert ("first" in steps(rebuy.take_events())) == told
