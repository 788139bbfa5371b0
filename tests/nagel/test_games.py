"""Whole games against the system."""

import json
from collections import Counter
from random import Random

import pytest
from typer.testing import CliRunner

from referee.cli import app
from referee.orders.house import with_house
from referee.players.player_list import PLAYERS
from referee.players.simulation import play, seated
from referee.rules.engine import Table
from referee.rules.loading.house_rules import HOUSE_RULES
from referee.rules.model.questions import Decline
from referee.rules.model.terms import BadTerms
from tests.games import sized, varied_terms

PAIR = PLAYERS["random"], PLAYERS["nagel"]


def simulate(options):
    return CliRunner().invoke(app, f"simulate --json {options}".split())


@pytest.mark.parametrize("players", ["random,nagel", "nagel,random"])
def test_simulate_seats_him_on_either_side_of_a_meeting(players):
    found = json.loads(simulate(f"--scenario A --sides german,american --players {players}").stdout)
    assert (found["finished"], found["errors"], found["rules"]["Nagel 49.22"]) == (1, 0, 1)
    assert found["rules"]["Nagel 49.51"] and found["rules"]["Nagel 49.61"]


@pytest.mark.parametrize("options", ["--scenario C --players nagel,auto", "--scenario A --players nagel"])
def test_simulate_refuses_to_let_him_attack(options):
    result = simulate(options)
    assert result.exit_code == 2 and "only defends" in result.stderr


def test_his_choice_does_not_hang_on_the_attackers_hand():
    compared = []

    def choice(table, swap):
        copy = Table.resume(table.save(), table.game.shuffler)
        hand, discards = copy.game.sides[0].hand, copy.game.deck.discard
        for at in range(min(len(hand), len(discards)) if swap else 0):
            hand[at], discards[at] = discards[at], hand[at]
        copy.answer(Decline())
        return [event.facts for event in copy.take_events() if event.kind in ("nagel_step", "nagel_discard", "fire")]

    def watch(table, order, events):
        asked = table.asked
        if asked and (asked.side.seat, asked.kind) == (1, "turn") and table.game.turn < 30:
            compared.append(choice(table, swap=False))
            assert choice(table, swap=True) == compared[-1]

    play(varied_terms(0, ("A",)), PAIR, 0, watch, recorded=True)
    assert sum(map(bool, compared)) > 20


@pytest.mark.slow
@pytest.mark.rotated(quarter=0)
def test_every_scenario_setting_and_house_rule_that_he_takes_is_played_out():
    steps, discards = Counter(), Counter()

    def watch(table, order, events):
        steps.update(event.facts["step"] for event in events if event.kind == "nagel_step")
        discards.update(event.facts["step"] for event in events if event.kind == "nagel_discard")

    for seed in range(sized(100, 1000)):
        try:
            terms = seated(with_house(varied_terms(seed), Random(seed).choice(["none", *HOUSE_RULES])), PAIR)
        except BadTerms:
            continue
        assert play(terms, PAIR, seed, watch).game.result, seed
    assert {0, 1, 2, 6, 7, 8, 9, 10, 11, 12, 13, 15} <= set(steps)
    assert set(range(1, 15)) - {4} <= set(discards)
