"""Nagel 49.1, 49.4 and 49.5. A crewed German LMG has firepower 4 to 9 at ranges 0 to 5."""

import pytest

from referee.play.refusals import order_for
from referee.rules.cardplay.hand import faces
from referee.rules.combat.fire import Fire
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Spot
from referee.rules.shipped import CARDS
from tests.nagel.positions import Turn, laid_out

LMG = "german A: Schüssel + Beck | buildings -2"
RESERVE = "american D: 12"  # so that a side is not wiped out
MISSES = "draws: " + ", ".join(["red 3"] * 3)


def test_49_11_each_side_has_two_more_cower_cards():
    hand = "marsh, minefield, gully, concealed -1"
    game = laid_out(LMG, "american A: 4, 5", f"american hand: {hand}", f"german hand: {hand}").game
    usable = [[bool(faces(game, side, card)) for card in side.hand] for side in game.sides]
    assert usable == [[False, False, True, True], [True, True, False, False]]


@pytest.mark.parametrize(
    ("draw", "strength"),
    [
        ("column 3 black column 3 shows 2", 3 - 2),
        ("column 3 black column 3 shows 3", 3 - 3),
        ("column 3 red column 3 shows 2", 3),
    ],
)
def test_49_12_a_black_number_in_column_three_conceals(draw, strength):
    table = laid_out("german A: 4, 5 | chit 4", "american A: 3, 4, 5, 7", "american hand: fire 3", f"draws: {draw}")
    table.answer(Fire("A", tuple(table.game.sides[0].hand), Spot(1, "A")))
    assert (table.asked.kind, table.asked.facts["strength"]) == ("press", strength)


def test_49_12_gives_nothing_where_a_concealed_card_could_not_be_played():
    table = laid_out("german A: 4, 5 | chit 4, pillbox", "american A: 3, 4, 5, 7", "american hand: fire 3")
    table.answer(Fire("A", tuple(table.game.sides[0].hand), Spot(1, "A")))
    assert table.asked.kind == "press" and "draw" not in [event.kind for event in table.take_events()]


def test_49_31_his_hand_is_turned_up_and_nobody_may_play_it_for_him():
    table = laid_out(LMG, "american A: 4, 5", "german hand: fire 1, woods")
    hand = table.game.sides[1].hand
    table.answer(order_for("pass", table))
    assert [e.facts["cards"] for e in table.take_events() if e.kind == "nagel_hand"] == [sorted(hand)]
    with pytest.raises(Illegal):
        table.check(Fire("A", (hand[0],), Spot(0, "A")))


@pytest.mark.parametrize(
    ("a", "b", "draws"),
    [
        ("Schüssel + Beck", "5, 8 | chit 1", ""),  # closer, though weaker
        ("6, 10", "Schüssel + Beck", ""),  # firepower before morale
        ("Schüssel (broken) + Beck", "6, 10", ""),  # a broken weapon has none; morale 4 against 9
        ("5, 8", "4, 9", ""),  # morale 4 against 6
        ("6 (pinned), 10 (pinned), 7", "5, 8", ""),  # 1 against 4
        ("Hessel, Schultz", "Diettinger, Beck", ""),  # 6 each, and the SL
        ("Wolff, Schultz", "Hessel, Wollak", ""),  # the ASL
        ("Schumacher, Schultz", "Streich, Wollak", "column 2 shows 2"),
    ],
)
def test_49_42_b_has_the_initiative(a, b, draws):
    turn = Turn(f"german A: {a}", f"german B: {b}", *[f"draws: {draws}"] * bool(draws))
    assert [letter for letter, _ in turn.steps] == ["B", "A"]
    assert len(turn.all("nagel_lot")) == bool(draws)


@pytest.mark.parametrize(
    ("hand", "taken"),
    [
        ("brush, wall, woods, buildings -3, hill", "Hill"),
        ("brush, wall, woods, buildings -2, buildings -3", "Buildings -3"),
        ("brush, wall, woods, buildings -2", "Buildings -2"),
        ("brush, wall, woods, fire 1", "Woods"),
        ("brush, wall", "Wall"),
        ("brush, gully, stream", "Brush"),
    ],
)
def test_step_1_a_moving_group_takes_terrain(hand, taken):
    turn = Turn("german A: Schüssel + Beck | sideways", f"german hand: {hand}")
    assert (turn.steps, turn.one("terrain")["name"]) == ([("A", 1)], taken)


@pytest.mark.parametrize(
    ("hand", "laid"),
    [
        ("hero, rally 1, fire 8, flank, sniper", "Fire 8"),
        ("hero, rally 1, flank, ford, sniper", "Flank"),
        ("rally 1, gully, sniper", "Gully"),
    ],
)
def test_step_1_open_ground_comes_from_the_bottom_of_the_discards(hand, laid):
    turn = Turn("german A: 4, 5 | sideways", f"german hand: {hand}")
    terrain = turn.side.groups[0].terrain
    assert (terrain.kind, turn.name(terrain.card)) == ("open", laid)


def test_step_1_never_lays_a_rally_or_a_hero():
    assert Turn("german A: 4, 5 | sideways", "german hand: hero, rally 1, rally 2, rally 3").steps == [("A", 0)]


@pytest.mark.parametrize(
    ("hand", "used"), [("flank, movement, ford", "Ford"), ("flank, movement", "Movement"), ("flank, fire 1", "Flank")]
)
def test_step_2_fords(hand, used):
    turn = Turn("german A: Schüssel + Beck | stream", f"german hand: {hand}", "draws: black 1")
    assert (turn.steps, turn.name(turn.one("ford")["card"]), turn.one("moves")["way"]) == ([("A", 2)], used, 0)


def test_step_3_calls_artillery_before_it_fires():
    own = "german A: Diettinger, Wolff (with radio), Schüssel + Beck"
    turn = Turn(own, "american A: 4, 5", "american B: 7, 8, 9", "german hand: #36, fire 1", "draws: red 1")
    assert (turn.steps, turn.one("radio")["target"]) == ([("A", 3)], [0, "B"])


def banzai(own="1, 4, 5", hand="movement", draws="red 1", enemy="4, 5, 6"):
    lines = f"japanese A: {own} | chit 2, buildings -2", f"american A: {enemy} | chit 3", f"japanese hand: {hand}"
    return Turn(*lines, RESERVE, "japanese D: 9 | wall", f"draws: {draws}", nation="japanese")


def test_step_4_a_red_card_is_close_combat_at_once():
    turn = banzai()
    assert (turn.steps[0], len(turn.one("storm")["men"]), len(turn.all("paired"))) == (("A", 4), 3, 3)
    assert turn.one("banzai")["card"] in turn.game.deck.discard
    assert not any(group.charge or group.moves for group in turn.side.groups)


def test_step_4_a_hero_is_spent_in_place_of_the_draw():
    turn = banzai(hand="movement, #30", draws="black 1")
    assert (turn.steps[0], turn.all("nagel_dare"), 30 in turn.game.deck.discard) == (("A", 4), [], True)


@pytest.mark.parametrize(
    "change", [{"draws": "black 1"}, {"own": "1, 4"}, {"own": "4, 5, 6"}, {"hand": "#30"}, {"enemy": "Sherman"}]
)
def test_step_4_needs_red_and_numbers_and_a_leader_and_movement_and_infantry(change):
    assert banzai(**change).steps[0] == ("A", 0)


@pytest.mark.parametrize(
    ("chit", "hand", "draws", "step"),
    [(3, "fire 8", "red 1", 5), (3, "fire 8", "black 1", 0), (3, "hero", "black 1", 5), (2, "hero", "red 1", 0)],
)
def test_step_5_attacks_a_vehicle_at_range_five(chit, hand, draws, step):
    own = "german A: Wolff (with demo charge), Beck | chit 2, buildings -2"
    turn = Turn(
        own, f"american A: Sherman (buttoned) | chit {chit}", RESERVE, f"german hand: {hand}", f"draws: {draws}"
    )
    assert turn.steps == [("A", step)]
    assert [each["man"] for each in turn.all("assault")] == ["Wolff"] * bool(step)
    assert len(turn.all("hero")) == (hand == "hero" and step == 5)


def test_step_6_crews_with_a_leader_before_it_fires():
    turn = Turn("german A: Schüssel, Bernhoff, Hessel", "german hand: fire 1")
    assert (turn.steps, turn.one("crewed")["man"]) == ([("A", 6)], "Hessel")


def test_step_6_takes_up_a_fallen_machine_gun():
    turn = Turn("german A: Beck, Wolff | loose lmg", "draws: black 1")
    assert (turn.steps, turn.one("pick_up")["man"]) == ([("A", 6)], "Wolff")


def played(turn):
    return sorted(CARDS[card].faces[0].value for card in turn.one("fire")["cards"])


def test_step_7_makes_the_largest_attack():
    """Firepower 6 pays for 2 + 3 at 1 + 4, which beats the Fire 3 that needs all 6."""
    hand = "german hand: fire 3 fp 6, fire 2 fp 1, fire 3 fp 4, fire 4 fp 7"
    turn = Turn(LMG, "american A: 4, 5, 6 | chit 2", hand, MISSES)
    assert (turn.steps, played(turn)) == ([("A", 7)], [2, 3])


@pytest.mark.parametrize(("fire", "heroes"), [("fire 2 fp 3", 0), ("fire 3 fp 5", 1)])
def test_step_7_uses_a_hero_only_if_necessary(fire, heroes):
    turn = Turn("german A: Schüssel | chit 1, buildings -2", f"german hand: {fire}, hero", MISSES)
    assert (turn.steps, len(turn.all("hero"))) == ([("A", 7)], heroes)


def test_step_7_not_from_a_stream():
    assert Turn("german A: Schüssel + Beck | stream", "german hand: fire 2 fp 1").steps == [("A", 0)]


@pytest.mark.parametrize(
    ("own", "a", "b"),
    [
        ("flanking B", "4, 5, 6 | sideways", "7, 8"),
        ("", "4, 5, 6", "7, 8 | sideways"),
        ("", "6, 10", "4, 5, 7"),
        ("chit 3", "4, 5, 6 | chit 2, gully", "7, 8 | chit 2"),
        ("hill", "4, 5", "6, 7, 8 | gully"),
        ("", "4, 5", "7, 8"),  # average morale 3 against 2.5
    ],
)
def test_step_7_fires_at_b(own, a, b):
    lines = f"german A: Schüssel + Beck | {own}", f"american A: {a}", f"american B: {b}", "german hand: fire 2 fp 1"
    turn = Turn(*lines, "german B: 5 (pinned) | chit -3", MISSES)
    assert (turn.one("fire")["target"], turn.all("nagel_lot")) == ([0, "B"], [])


def test_step_7_a_flanked_group_comes_first_only_for_the_largest_attack():
    """Doubled at range 0 the gun has 8; at range 5 it has 9."""
    enemy = "american A: 4, 5, 6 | chit 5", "american B: 7, 8"
    own = f"{LMG}, flanking B", "german B: 5 (pinned)"
    turn = Turn(*own, *enemy, "german hand: fire 4 fp 9, fire 2 fp 2", MISSES)
    assert turn.side.groups[0].flanks
    assert (turn.one("fire")["target"], played(turn)) == ([0, "A"], [4])


def test_step_7_draws_between_equal_targets():
    turn = Turn(LMG, "american A: 4, 5", "american B: 7, 11", "german hand: fire 2 fp 1", "draws: column 2 shows 2")
    assert turn.one("fire")["target"] == [0, "B"]


def test_step_7_ordnance_uses_the_hardest_and_weakest_card_on_a_halted_group():
    enemy = "american A: 4, 5, 6 | sideways", "american B: 7, 8"
    turn = Turn("german A: Bauer + Beck", *enemy, "german hand: fire 4 fp 9, fire 7 fp 15, fire 5 fp 15")
    shot = turn.one("ordnance")
    assert (turn.steps, turn.name(shot["card"]), shot["target"]) == ([("A", 7)], "Fire 5", [0, "B"])


def test_step_7_ordnance_keeps_to_what_it_has_acquired():
    turn = Turn("german A: Bauer (acquired B) + Beck", "american A: 4, 5, 6", "american B: 7, 8", "german hand: fire 8")
    assert turn.one("ordnance")["target"] == [0, "B"]


def test_step_7_ordnance_waits_while_he_holds_a_card_that_can_be_used():
    own = "german A: Bauer + Wolff | chit 1, wall", "german B: Schüssel + Beck"
    assert Turn(*own, "german hand: fire 8, fire 2 fp 4", MISSES).steps == [("A", 0), ("B", 7)]


@pytest.mark.parametrize(("chit", "step"), [(4, 0), (5, 7)])
def test_step_7_a_panzerfaust_fires_only_point_blank(chit, step):
    own = "german A: Wolff (with panzerfaust), Beck | wall"
    assert Turn(own, f"american A: Sherman | chit {chit}", "german hand: fire 8").steps == [("A", step)]


@pytest.mark.parametrize(
    ("pinned", "hand", "used"),
    [
        (2, "rally 3, rally 2, rally 1", "Rally 2"),  # his two examples
        (3, "rally 5, rally 2, rally 1", "Rally 5"),
        (3, "rally all, rally 4", "Rally 4"),
        (3, "rally all, rally 2", "Rally All"),
        (3, "rally 1, rally 2", "Rally 2"),
    ],
)
def test_step_8_rallies(pinned, hand, used):
    men = ", ".join(f"{number} (pinned)" for number in (4, 5, 6)[:pinned])
    turn = Turn(f"german A: {men}, 7", f"german hand: {hand}")
    assert (turn.steps, turn.name(turn.one("rally")["card"])) == ([("A", 8)], used)


def test_fire_comes_before_rallying():
    turn = Turn("german A: Schüssel + Beck, Wolff (pinned)", "german hand: rally 1, fire 2 fp 1", MISSES)
    assert turn.steps == [("A", 7)]


@pytest.mark.parametrize(
    ("hand", "used"), [("flank, ford, movement", "Movement"), ("flank, ford", "Ford"), ("flank", "Flank")]
)
def test_step_9_removes_wire(hand, used):
    turn = Turn("german A: 4, 5 | wire", f"german hand: {hand}")
    assert (turn.steps, turn.name(turn.one("wire_removed")["card"])) == ([("A", 9)], used)


@pytest.mark.parametrize(
    ("men", "state", "step", "event"),
    [
        ("Diettinger, Wolff (broken)", "woods, loose demo charge", 10, "entrench"),
        ("Diettinger, Wolff (broken)", "wall, loose demo charge", 11, "repair"),
        ("Diettinger, Wolff", "wall, loose demo charge", 12, "smoke"),
        ("Beck, Wolff", "wall, loose demo charge", 14, "pick_up"),
        ("Beck, Wolff", "wall", 15, "flanks"),
    ],
)
def test_steps_10_to_15_in_their_order(men, state, step, event):
    others = "german B: 4, 5 | chit -1, wall", "american B: 7, 8"
    turn = Turn(f"german A: {men} | {state}", *others, "german hand: #130, flank")
    assert (turn.steps[0], len(turn.all(event))) == (("A", step), 1)


def test_step_13_looks_for_a_sniper_before_recovering_a_weapon():
    table = laid_out("german to play", "german A: Beck, Wolff | wall, loose demo charge", "american A: 4, 5")
    table.game.sides[1].groups[0].sniped = {0: 2}
    table.answer(next(table.options()))
    told = [(event.kind, event.facts.get("step")) for event in table.take_events()]
    assert ("nagel_step", 13) in told and ("sniper_check", None) in told


@pytest.mark.parametrize(
    ("a", "c"),
    [
        ("4, 5, 7 | sideways", "8, 11"),
        ("4, 5, 7", "8, 11 | chit 4"),  # only that one is in range of rifles
        ("Fox, 4, 5", "8, 11"),
        ("4, 5, 7 | chit 3", "8, 11, 12 | chit 5"),
        ("4, 5", "8, 11, 12"),
        ("Moores, 5", "Burnett, 8"),
        ("21, 5", "Moores, 8"),
    ],
)
def test_step_15_flanks_c(a, c):
    own = "german A: 7 (pinned) | chit -1", "german B: 4, 5 | wall", "german C: 8 (pinned) | chit -1"
    turn = Turn(*own, f"american A: {a}", f"american C: {c}", "german hand: flank")
    assert turn.one("flanks")["target"] == [0, "C"]
    assert not [each for each in turn.all("nagel_lot") if "flank" in each["why"]]


@pytest.mark.parametrize("group", ["PzIVH", "Gun37 | wall", "4, 5 | pillbox", "4, 5 | wall, flanking B"])
def test_step_15_is_not_for_vehicles_guns_the_pillbox_or_a_group_that_flanks(group):
    turn = Turn(f"german A: {group}", "german B: 7 (pinned)", "american B: 7, 8", "german hand: flank")
    assert ("A", 0) in turn.steps and not turn.all("moves")


@pytest.mark.parametrize(("card", "ground"), [("woods", "Woods"), ("gully", "Wall")])
def test_terrain_discarded_on_him_is_accepted_if_step_1_lists_it(card, ground):
    table = laid_out("german A: 4, 5 | wall, sideways", "american A: 4, 5", f"american hand: {card}")
    table.answer(next(order for order in table.options() if getattr(order, "target", None)))
    while table.game.phase != "act" or table.game.active == 0:
        table.answer(next(order for order in table.options() if not hasattr(order, "group")))
    assert table.game.sides[1].groups[0].ground.name == ground


def test_reinforcements_enter_with_a_movement_card():
    turn = Turn(LMG, "german reinforcements after deck 1: 5, 6", "deck 2 with 90 cards left", "german hand: movement")
    assert [len(group.men) for group in turn.side.groups] == [2, 2]


def test_a_draw_that_ends_the_last_deck_ends_the_game():
    turn = Turn("german A: 4, 5", "german B: 9, 8", "deck 3 with 1 cards left")
    assert (turn.game.result.why, turn.steps) == ("time", [])


def test_step_7_gives_the_hero_to_a_man_whom_it_helps_at_that_range():
    """At range 1 the machine pistols have no firepower to double, and the rifle has 1."""
    own = "german A: Stahler, Steiner, Wolff | chit 1, buildings -2"
    turn = Turn(own, "german hand: fire 1 fp 2, hero", MISSES)
    assert (turn.steps, turn.one("hero")["man"]) == ([("A", 7)], "Wolff")


def test_step_7_a_card_that_could_only_spray_closed_armour_is_one_for_ordnance():
    turn = Turn("german A: PzIVH | chit 2", "american A: Sherman (buttoned)", "german hand: fire 2 fp 1")
    assert turn.steps == [("A", 7)] and turn.all("ordnance")
