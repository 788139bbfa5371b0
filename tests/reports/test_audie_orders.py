"""The orders of the Audie scenarios, Find der Führer, and Ham and Jam, in a player's own words."""

from random import Random

import pytest

from referee.orders.terms import read_terms
from referee.orders.writing import write
from referee.players.player import Decision
from referee.players.player_list import PLAYERS
from referee.rules.model.terms import SCENARIOS
from tests.games import match_at, table_at
from tests.reports.parts import flat
from tests.reports.playing import REPORTS, report_of
from tests.rules.test_newsletter import cost

TANK = """scenario prize german vs american
german B: Diettinger, Wolff, Beck | chit 2, brush
german E: PzIVH | chit 2
american B: Myers
german hand: movement"""
WRECK = """scenario colmar american vs german
american A: Burnett, Myers | woods
german A: Wolff
note wreck = ["B", 0]
note wreck's mg = { id = 900, type = "american/36 mg", owner = 0 }
american hand: movement"""
PAST = """scenario salerno american vs german
american A: Burnett, Myers | chit 3
american B: Moores, Fox
german A: PzIVH | chit 2"""
SCOUTS = """scenario bridgehead american vs german
american A: Ransom, Hull
german A: Wolff
american hand: brush"""
GUN = """scenario diehards american vs german
american A: Burnett, Nixon (pinned) + Myers (pinned)
german A: Wolff"""
CITY = """scenario fuhrer german vs russian
german A: Wolff, Beck | chit 3, woods
russian A: Rostov
draws: black 2"""
HIDDEN = """scenario jam german vs british
german B: Stahler, Beck | chit 2, buildings
british B: Vasey | chit 2, hidden
draws: black 0"""


@pytest.mark.parametrize(
    ("position", "typed", "told"),
    [
        (TANK, "B: board Wolff", "Wolff of your B set out to go aboard"),
        (TANK, "Wolff boards the tank", "Wolff of your B set out to go aboard"),
        (WRECK, "Have Myers board the wreck", "Myers of your A set out to go aboard"),
        (PAST, "A slips away", "Your A SLIPPED AWAY: Burnett, Myers"),
        (SCOUTS, "A scouts forward", "Your A scouted forward to chit 1"),
        (SCOUTS, "A: scout ahead", "Your A scouted forward to chit 1"),
        (GUN, "Burnett commandeers the machine gun", "Burnett of your A took over the machine gun"),
        (GUN, "A: take over the MG", "Burnett of your A took over the machine gun"),
        (CITY, "A searches the building", "Your A searched, needing red 3"),
        (CITY, "A: search for der Führer", "Your A searched, needing red 3"),
        (HIDDEN, "B tries to spot their B", "Their B was EXPOSED"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_it_is_played_and_reported(position, typed, told):
    match = match_at(position)
    assert not match.submit(0, [typed]).refusal
    assert told in flat(REPORTS.report(report_of(match.briefing(0), match.take_events())).text)


@pytest.mark.parametrize(
    ("position", "order"),
    [
        (TANK, "B: board Wolff"),
        (WRECK, "A: board Myers"),
        (PAST, "A: slip away"),
        (SCOUTS, "A: scout forward"),
        (GUN, "A: commandeer the machine gun with Burnett"),
        (CITY, "A: search"),
        (HIDDEN, "B: observe B"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_the_automatic_player_gives_it(position, order):
    table = table_at(position)
    assert write(PLAYERS["auto"](Decision(table), Random(0)), table) == order


@pytest.mark.parametrize(("name", "nation", "per_cent"), [("ham", "german", 85), ("jam", "british", 115)])
def test_the_printed_total_is_the_sum_at_the_troops_price(name, nation, per_cent):
    force = SCENARIOS[name].sides[1].forces[nation]
    assert round(cost(nation, force) * per_cent / 100) == force.points


@pytest.mark.parametrize(("nation", "seat"), [("russian", 0), ("german", 1)])
def test_each_reinforcement_in_berlin_costs_at_most_100_as_elite_troops(nation, seat):
    party = SCENARIOS["fuhrer"].sides[seat].forces[nation].later[0]
    assert 95 < sum(card.points for card in party.cards(nation).values()) * 1.15 <= 100


@pytest.mark.parametrize(
    ("name", "post"),
    [
        ("Furiano River", "ASL"),
        *((each, "SL") for each in ("salerno", "The Big Prize", "prisoner", "bridgehead", "Die Hards", "colmar")),
    ],
)
def test_audie_takes_the_place_of_one_leader(name, post):
    plain, with_him = (
        read_terms(f"scenario {name} american vs german{more}").armies[0].men for more in ("", " with Audie")
    )
    assert len(plain) == len(with_him)
    assert [(man.name, man.morale, man.panic) for n, man in with_him.items() if n not in plain] == [("Murphy", 7, 8)]
    assert [man.leads for n, man in plain.items() if n not in with_him] == [with_him[50].leads] == [post]
