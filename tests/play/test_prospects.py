"""The odds of `check` and the figures beside each order, held against what the rules then do."""

from collections import Counter
from itertools import islice, product
from random import Random

import pytest

from referee.orders.reading import read
from referee.play.dry_run import blind_copy
from referee.play.odds import odds, option
from referee.rules.combat.fire import Fire
from referee.rules.combat.ordnance import Shell
from referee.rules.shipped import CARDS
from referee.rules.vehicles.actions import Overrun
from tests.games import table_at
from tests.reports.playing import random_game, terms_of

EFFECTS = {
    "shot": {"pin": "pinned", "panic": "removed", "kill": "removed"},
    "crew_hit": {"pin": "pinned", "panic": "removed", "kill": "crewman"},
    "armour_hit": {"stun": "disabled", "immobilise": "disabled", "kill": "removed"},
}
GAMES = [
    ("H", "german", "american"), ("U", "british", "italian"), ("E", "american", "german"), ("F", "russian", "german"),
    ("T", "british", "japanese"), ("A", "german", "russian"),
]  # fmt: skip


def attacks(seeds):
    for seed, (scenario, *nations) in product(seeds, GAMES):
        for table, _ in islice(random_game(terms_of(scenario, *nations), seed, recorded=True), 300):
            if table.asked and table.asked.kind == "turn" and len(table.game.deck.pile) > 30:
                yield from ((table, order) for order in list(table.options(Fire, Shell, Overrun)))


def played(table, order, first, rest):
    """The events of an attack that draws one card and then only another, with no card played against it."""
    copy = blind_copy(table, table.asked.side.seat, rest)
    copy.game.deck.pile[-1] = first
    copy.answer(order)
    while copy.asked and copy.asked.kind != "turn":
        answers = list(copy.options())
        copy.answer(next((each for each in answers if getattr(each, "answer", "") == "press"), answers[0]))
    return copy.take_events()


def first_effect(events):
    for event in events:
        if event.kind == "critical":
            return "removed" if event.facts["destroyed"] else "disabled"
        if event.kind in EFFECTS:
            return EFFECTS[event.kind].get(event.facts["effect"], "")
    return ""


def compare(table, order, cards):
    """With two cards unseen there are four ways to draw. Returns what was compared."""
    [told, *_] = odds(table.game, table.asked.side, order, "", cards)
    ways = [played(table, order, first, rest) for first, rest in product(cards, repeat=2)]
    target = table.game.sides[order.target.seat].group(order.target.letter)
    if not told.men or target.charge or any(event.kind == "bog" for way in ways for event in way):
        return []
    results, man = Counter(map(first_effect, ways)), told.men[0]
    for effect in "pinned", "removed", "crewman", "disabled":
        assert getattr(man, effect) == 25 * results[effect], (order, cards, told)
    assert told.hits == 25 * sum(any(event.kind == "hit" for event in way) for way in ways)
    return [(told.kind, man.vehicle, effect) for effect in results]


@pytest.mark.parametrize("games", [1, pytest.param(6, marks=pytest.mark.slow)])
def test_the_odds_are_what_the_rules_do_with_those_cards(games):
    chance, tried, seen = Random(0), Counter(), set()
    high = [number for number, card in CARDS.items() if card.signed > 1]
    for table, order in attacks(range(games)):
        target = table.game.sides[order.target.seat].group(order.target.letter)
        lot = type(order), bool(target.afv), bool(target.guns)
        if (
            tried[lot] < (6 if games == 1 else 14 * games)
            and len(getattr(order, "rounds", ())) < 2
            and chance.random() < 0.5
        ):
            tried[lot] += 1
            seen.update(compare(table, order, [chance.choice(list(CARDS)), chance.choice(high)]))
    assert {("fire", False, "pinned"), ("ordnance", False, "pinned"), ("fire", True, "pinned")} <= seen
    assert (
        games == 1
        or {("ordnance", True, "removed"), ("ordnance", True, "disabled"), ("overrun", False, "removed")} <= seen
    )


@pytest.mark.parametrize("second", range(4))
def test_the_odds_know_that_fog_weakens_a_red_hit(second):
    table = table_at(
        'german vs american\nwith { name = "fog", level = 1 }\n'
        "german A: Bauer + Beck | chit 2\namerican A: Myers\ngerman hand: fire 1"
    )
    cards = [next(n for n, card in CARDS.items() if card.signed == signed) for signed in (-1, second)]
    assert compare(table, read("A: shell A with fire 1", table), cards)


@pytest.mark.slow
def test_the_figures_beside_an_order_are_those_of_its_events():
    zero, kinds = 12, set()  # a black 0
    for table, order in islice(attacks([2]), 0, None, 9):
        listed, facts = option(order, table), {}
        for event in played(table, order, zero, zero):
            facts.setdefault(event.kind, event.facts)
        totals = {
            kind: sum(term[1] for term in facts[kind]["strength"])
            for kind in facts.keys() & {"fire", "hit", "overrun", "boxed_attack"}
        }
        kinds |= totals.keys()
        if listed.shots:
            assert listed.shots[0].numbers == facts["ordnance"]["numbers"]
            assert listed.shots[1:] or listed.shots[0].least == totals.get("hit", listed.shots[0].least)
        elif listed.strength is not None:
            assert listed.strength == totals.get("fire", totals.get("overrun", listed.strength))
        assert listed.boxed == totals.get("boxed_attack")
    assert {"fire", "hit"} <= kinds


@pytest.mark.parametrize(("troops", "idle"), [("line", 0), ("partisan", 1)])
def test_partisans_have_room_for_one_action_fewer_than_their_groups(troops, idle):
    terms = terms_of("A", "russian", "german", troops=(troops,))
    table = next(table for table, _ in random_game(terms, 1) if table.game.turn and table.game.active == 0)
    order = next(order for order in table.options() if hasattr(order, "group"))
    assert option(order, table).room + 1 == len(table.asked.side.groups) - idle  # 37.1


def test_terrain_for_a_group_that_is_still_forming_is_listed():
    table = table_at(
        "german vs american\ngerman A: Hessel, Wolff, Beck\namerican A: Fox\ngerman hand: movement, movement, woods"
    )
    for line in "A: transfer Wolff Beck to B", "end turn without drawing", "pass":
        table.answer(read(line, table))
    assert [group.letter for group in table.asked.side.forming] == ["B"]
    assert "B: woods" in [option(order, table).text for order in table.options()]
