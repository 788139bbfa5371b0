"""Ordnance, vehicles and the aims of the later scenarios, in positions where the right play is plain."""

import pytest

from referee.players.simulation import shuffler
from referee.rules.combat.fire import Fire
from referee.rules.combat.infiltration import Infiltrate
from referee.rules.combat.ordnance import Round, Shell
from referee.rules.engine import Table
from referee.rules.men.rally import Hero, Rally
from referee.rules.model.questions import Choose
from referee.rules.model.state import Spot
from referee.rules.model.terms import SCENARIOS, agree
from referee.rules.movement.moves import ADVANCE, RETREAT, Move
from referee.rules.movement.terrain_cards import TakeTerrain
from referee.rules.variants.common.random_reinforcements import Summon
from referee.rules.vehicles.actions import FireSmoke, Overrun, Unbog
from tests.players.positions import ENEMY, OPEN, SQUAD, choice, table_for

THEIR_A = Spot(1, "A")

# What it should do; the sides and position; the order, given the first card in its hand.
PLAYS = {
    "drops mortar bombs into a Gully": (
        [OPEN, "german A: 25 + 7, 4 | chit 2, wall", f"{ENEMY} | gully", "german hand: fire 1"],
        lambda card: Shell("A", (Round(25, card),), THEIR_A),
    ),
    "fires a heavy gun at a tank's armour": (
        [OPEN, "german A: Panther | chit 3", "american A: Sherman", "german hand: fire 1"],
        lambda card: Shell("A", (Round(34, card),), THEIR_A),
    ),
    "fires a light gun at the crew of a tank that it cannot hurt": (
        ["american vs german", "american A: Gun37 | chit 2", "german A: KingTiger", "american hand: fire 6"],
        lambda card: Shell("A", (Round(29, card, at_crew=True),), THEIR_A),
    ),
    "uses a panzerfaust from close by": (
        [OPEN, "german A: 4 (with panzerfaust), 6 | chit 5, wall", "american A: Sherman", "german hand: fire 1"],
        lambda card: Shell("A", (Round(4, card, "secondary"),), THEIR_A),
    ),
    "fires its rifles at men in cover rather than at a buttoned tank": (
        [OPEN, f"{SQUAD} | chit 3, wall", "american A: Sherman (buttoned)", "american B: 4, 5, 6 | brush",
         "german hand: fire 2"],
        lambda card: Fire("A", (card,), Spot(1, "B")),
    ),
    "overruns men in the open": (
        [OPEN, "german A: PzIVH | chit 5", ENEMY, "german hand: movement"],
        lambda card: Overrun("A", card, THEIR_A),
    ),
    "gets out of a bog": (
        [OPEN, "german A: PzIVH (bogged)", ENEMY, "german hand: movement"], lambda card: Unbog("A", card),
    ),
    "rallies a stunned crew": (
        [OPEN, "german A: PzIVH (stunned)", ENEMY, "german hand: rally 3"], lambda card: Rally("A", card),
    ),
    "opens the hatches with a Hero": (
        [OPEN, "german A: PzIVH (buttoned)", ENEMY, "german hand: hero"], lambda card: Hero(card, 33),
    ),
    "goes hull down before a gun": (
        [OPEN, "german A: PzIVH | chit 3, advancing", "american A: Sherman", "german hand: wall, woods"],
        lambda card: TakeTerrain("A", card),
    ),
    "screens pinned men in the open with Smoke": (
        [OPEN, "german A: PzIVH", "german B: 4 (pinned), 6, 8, 9 | chit 4", "american B: 3, 4, 5, 6, 7, 8 | wall",
         "german hand: smoke"],
        lambda card: FireSmoke("A", card, Spot(0, "B")),
    ),
    "closes with a rear guard": (
        ["scenario D german vs american", "german A: 2, 4, 6, 8, 9 | chit 3, brush", f"{ENEMY} | wall",
         "german hand: movement, woods"],
        lambda card: Move("A", card, ADVANCE),
    ),
    "closes from behind by retreating": (
        ["scenario X german vs american", "german A: 1, 2 | wall", "german P: 4, 6, 8, 9 | chit 10, brush",
         f"{ENEMY} | chit 1, wall", "german hand: movement, woods"],
        lambda card: Move("P", card, RETREAT),
    ),
    "carries its wounded to the rear": (
        ["scenario P american vs german", f"{ENEMY} | wall", "german A: 4 (wounded), 6, 8, 9 | chit 2, brush",
         "german evacuees: 4", "german hand: movement, woods", "german to play"],
        lambda card: Move("A", card, RETREAT),
    ),
}  # fmt: skip


@pytest.mark.parametrize("play", PLAYS)
def test_the_plain_play(play):
    lines, right = PLAYS[play]
    table = table_for(lines)
    assert choice(table) == right(table.asked.side.hand[0])


def test_a_magnetic_mine_is_taken_to_a_tank_and_used():
    """Whole games seldom bring a mine this close, so section 31 is shown in use from here."""
    men, tank = "russian A: 4 (with atmm), 5, 6 (with atmm), 7 | chit 5, woods", "german A: PzIVH (buttoned, immobile)"
    table, rules = table_for(["russian vs german", men, tank, "russian hand: movement"]), set()
    assert isinstance(choice(table), Infiltrate)
    while table.asked and "31.21" not in rules:
        table.answer(choice(table))
        rules.update(rule for event in table.take_events() for rule in event.rules())
    assert "31.21" in rules


@pytest.mark.parametrize(("enemy", "issued"), [(ENEMY, "demo charge"), ("american A: Sherman", "panzerfaust")])
def test_a_recruit_is_equipped_for_the_enemy_that_he_will_meet(enemy, issued):
    lines = [enemy, SQUAD, "german has 1 try", "german to play", "draws: black 3"]
    table = table_for(["scenario V american vs german", *lines])
    assert choice(table) == Summon()
    table.answer(Summon())
    assert table.asked.kind == "recruit"
    table.answer(next(order for order in table.options() if order.answer.startswith("pick 5 ")))
    assert choice(table) == Choose(f"issue {issued}")


def deployed(name, *nations):
    table = Table.start(agree(SCENARIOS[name], nations), shuffler(0))
    while table.asked.kind == "deploy":
        table.answer(choice(table))
    return table


def test_a_squad_sets_up_with_the_firepower_for_the_strong_fire_cards():
    strong = deployed("A", "american", "german").game.sides[0].group("B")
    assert sum(man.weapon.spec.firepower[3] for man in strong.men) >= 18  # Fire 8 needs 17 or 18


def test_a_radio_sets_up_with_a_leader_and_a_mortar_with_its_crew():
    side = deployed("L", "german", "american").game.sides[0]
    assert [(group.led, man.serves) for group, man in side.men() if man.secondary and not man.machine] == [(True, None)]
    side = deployed("D", "german", "american").game.sides[0]
    assert [bool(group.assistant(man.weapon)) for group, man in side.men() if man.weapon.spec.lobs] == [True]


def test_the_defender_brings_paratroop_leaders_down_far_from_their_goal():
    table = deployed("R", "german", "american")
    groups = {f"land {group.letter}": group for group in table.game.sides[0].groups}
    for high, led in (0, True), (5, False):
        table.asked.facts["high"] = high
        assert groups[choice(table).answer].led == led
