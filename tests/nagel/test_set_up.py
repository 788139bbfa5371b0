"""Nagel 49.2, 49.3 and 49.8."""

import pytest

from referee.judge.stack_deck import find
from referee.orders.terms import read_terms
from referee.players.simulation import shuffler
from referee.rules.cardplay import deck
from referee.rules.cardplay.card_count import all_there
from referee.rules.engine import Table
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.questions import Decline, Illegal
from referee.rules.model.state import Spot, Weapon
from referee.rules.model.terms import SCENARIOS, BadTerms
from referee.rules.sequence.setup import Place
from referee.rules.shipped import CARDS
from referee.rules.variants.nagel import first_terrain, forming, with_nagel
from tests.nagel.positions import laid_out


def stack(game, draws):
    top = []
    for words in filter(None, draws.split(", ")):
        top.append(find(words, [card for card in (*game.deck.pile, *game.deck.discard) if card not in top]))
    game.deck.pile = [card for card in (*game.deck.pile, *game.deck.discard) if card not in top] + top[::-1]
    game.deck.discard = []


def mustered(draws="", nation="german", scenario="A"):
    terms = with_nagel(read_terms(f"scenario {scenario} french vs {nation}"), 1)
    game = Table.prepare(terms, shuffler(0)).game
    stack(game, draws)
    return game, {man.number: man for man in game.sides[1].muster.men}


def numbers(groups):
    return [[man.number for man in men] for men in groups]


def started(text, seed=0):
    """At the first placing of terrain."""
    table = Table.start(with_nagel(read_terms(text), 1), shuffler(seed))
    while table.asked.kind == "deploy":
        table.answer(next(table.options()))
    return table


@pytest.mark.parametrize("scenario", ["A", "G", "W"])
def test_49_21_the_attacker_sets_up_and_moves_first_whoever_would(scenario):
    table = started(f"scenario {scenario} american vs german")
    assert next(e.facts["group"][0] for e in table.take_events() if e.kind == "deployed") == 0
    while table.game.setting_up:
        table.answer(Decline())
    assert table.asked.side.seat == 0


@pytest.mark.parametrize(
    ("nation", "pillbox", "counts"),
    [
        ("american", False, "2233344"),
        ("japanese", False, "2233344"),
        ("german", False, "2223334"),
        ("british", False, "2223334"),
        ("russian", False, "2333444"),
        ("italian", False, "2333444"),
        ("american", True, "2222333"),
        ("german", True, "2222233"),
    ],
)
def test_49_22_the_number_of_groups(nation, pillbox, counts):
    game, _ = mustered(", ".join(f"{'red' if n % 2 else 'black'} {n}" for n in range(7)), nation)
    assert "".join(str(forming.group_count(game, game.sides[1], pillbox)) for _ in range(7)) == counts


def test_49_23_the_pillbox_has_the_leader_as_crewman_the_best_gun_and_the_weakest_man():
    game, men = mustered()
    line = forming.in_line(forming.garrison(game, list(men.values())))
    assert (line.men, line.crews) == ((7, 1, 3), ((3, 1),))


def test_49_24_and_49_25_each_man_draws_and_an_empty_group_is_not_used():
    game, men = mustered(", ".join(f"column 3 shows {n}" for n in (1, 3, 3, 1)))
    assert numbers(forming.deal_out(game, [men[n] for n in (4, 5, 6, 7)], 3)) == [[4, 7], [5, 6]]


@pytest.mark.parametrize(
    ("nation", "before", "draws", "after"),
    [
        ("german", [[1, 2, 3, 4, 6]], "", [[2, 3, 4], [1, 6]]),  # 49.241
        ("german", [[1, 2, 4, 5]], "", [[2, 5], [1, 4]]),  # not the ASL, though he is the steadiest
        ("russian", [[*range(2, 13)], [1, 13], [14, 15]], "column 2 shows 2", [[*range(2, 12)], [1, 13], [14, 15, 12]]),
        ("german", [[1, 5, 10, 7], [8, 6], [4]], "", [[1, 5, 7], [8, 6], [4, 10]]),  # 49.243
        ("german", [[3, 4, 7], [8]], "", [[3, 7], [8, 4]]),  # the one with a rifle, like him
        ("german", [[4, 9, 7], [8]], "column 2 shows 2", [[4, 7], [8, 9]]),
        ("german", [[1, 2, 4], [5, 6]], "red", [[2, 4], [5, 6, 1]]),  # 49.244
        ("german", [[1, 2, 4], [5, 6], [7, 8]], "black, column 2 shows 2", [[1, 4], [5, 6], [7, 8, 2]]),
    ],
)
def test_49_241_to_49_244_mend_the_groups(nation, before, draws, after):
    game, men = mustered(draws, nation)
    groups = [[men[n] for n in each] for each in before]
    forming.correct_groups(game, groups)
    assert numbers(groups) == after


def test_49_241_the_assistant_goes_if_the_leader_has_the_machine_gun():
    game, men = mustered()
    men[1].weapon = men[3].weapon
    groups = [[men[n] for n in (1, 2, 4, 6)]]
    forming.correct_groups(game, groups)
    assert numbers(groups) == [[1, 4], [2, 6]]


def test_49_26_letters():
    game, men = mustered("column 2 shows 2", "russian")
    each = iter(men.values())
    three, two, five, four = ([next(each) for _ in range(size)] for size in (3, 2, 5, 4))
    assert forming.lettered(game, [three, two, five, four], []) == [two, five, four, three]
    assert forming.lettered(game, [two, five, four], three) == [five, three, four, two]
    assert forming.lettered(game, [two, four[:2]], []) == [four[:2], two]


@pytest.mark.parametrize(
    ("group", "line", "crews"),
    [
        ((7, 1, 6, 4), (6, 4, 7, 1), ()),
        ((3, 7, 2, 6, 4), (6, 4, 7, 2, 3), ((3, 2),)),
        ((3, 7, 6, 4), (4, 7, 6, 3), ((3, 6),)),
    ],
)
def test_49_27_the_order_of_the_men(group, line, crews):
    _, men = mustered()
    found = forming.in_line([men[n] for n in group])
    assert (found.men, found.crews) == (line, crews)


def test_49_28_secondary_weapons_go_to_the_steadiest():
    game, men = mustered("column 2 shows 2, column 2 shows 1")
    game.sides[1].muster.gear = [Weapon(90, "any/demo charge", 1), Weapon(91, "any/panzerfaust", 1)]
    group = [men[n] for n in (4, 6, 7, 9)]
    (line,) = forming.issue(game, game.sides[1], dict.fromkeys(group, group), [forming.in_line(group)])
    assert line.gear == ((6, "panzerfaust"), (4, "demo charge"))


def test_49_29_terrain_and_trenches():
    groups = [f"german {letter}: {number}" for letter, number in zip("ABCD", (4, 5, 6, 7), strict=True)]
    game = laid_out(*groups, "american A: 4").game
    unused = "gully, marsh, minefield, wire, smoke, pillbox, fire 1"
    stack(game, f"{unused}, woods, wall, hill, brush, black 1, red 0, red 2")
    list(first_terrain.draw_first_terrain(game, game.sides[1]))
    found = [(group.ground.name, group.entrenched, group.chit) for group in game.sides[1].groups]
    assert found == [("Woods", True, 0), ("Wall", False, 0), ("Hill", True, 1), ("Brush", False, 0)]
    assert all_there(game) and not game.deck.discard  # 49.31


@pytest.mark.parametrize(("due", "removed", "left"), [(5, True, {"buildings": 4}), (0, False, {})])
def test_49_29_he_may_start_in_a_card_that_is_to_be_removed(due, removed, left):
    game = laid_out("german A: 4", "american A: 4", "still to remove: 5 buildings").game
    stack(game, "buildings")
    list(first_terrain.draw_first_terrain(game, game.sides[1]))
    (group,) = game.sides[1].groups
    card, game.deck.to_remove = group.terrain.card, {"buildings": due} if due else {}
    game.reach(Stage.CLEANUP)
    deck.clear_group(game, group)
    game.reach(Stage.CLEANUP)
    assert (card in game.deck.removed, game.deck.to_remove) == (removed, left)


def test_49_32_the_attacker_places_no_terrain_on_him():
    table = started("scenario B american vs german")
    hill = next(number for number, card in CARDS.items() if card.faces[0].kind == "hill")
    table.game.sides[0].hand.append(hill)
    table.check(Place(hill, Spot(0, "A")))
    with pytest.raises(Illegal, match=r"Nagel 49\.32"):
        table.check(Place(hill, Spot(1, "A")))


@pytest.mark.parametrize("scenario", "AMTUCHLOSVW")
def test_49_81_he_sets_up_in_each_scenario_of_his_list(scenario):
    for seed, nations in enumerate(SCENARIOS[scenario].pairings()[::7]):
        table = started(f"scenario {scenario} {' vs '.join(nations)}", seed)
        assert all(group.terrain for group in table.game.sides[1].groups) and all_there(table.game)
        assert "suggested" not in [event.facts.get("what") for event in table.take_events()]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("scenario C german defender vs american", "only defends"),
        ("scenario J german vs british vs russian", "three sides"),
        ("scenario K german vs american", "sets up twice"),
        ("scenario P german vs american", "must fall back"),
        ("scenario flock " + " vs ".join(SCENARIOS["flock"].pairings()[0]), "must fall back"),
        ("scenario A german vs american with bids", "neither bids"),
        ("scenario A german vs american house rules random first side", "you go first"),
    ],
)
def test_what_he_cannot_play_is_refused(text, why):
    with pytest.raises(BadTerms, match=why):
        with_nagel(read_terms(text), 1)
