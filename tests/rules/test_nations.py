"""The derived nations and winter: their printed forces and limits, and whole games."""

from random import Random

import pytest

from referee.campaign import Campaign, read_campaign_terms
from referee.campaign.pool import starting_pool
from referee.orders.reading import read
from referee.orders.terms import read_side, read_terms
from referee.players.player import Decision
from referee.players.player_list import PLAYERS
from referee.players.simulation import play
from referee.rules.data.derived import DERIVED
from referee.rules.dyo.limits import check_items
from referee.rules.dyo.prices import Lot, Purchase, Shop, bill, equip
from referee.rules.engine import Table
from referee.rules.model.doctrine import doctrine
from referee.rules.model.forces import troop_types
from referee.rules.model.questions import Illegal
from referee.rules.model.terms import SCENARIOS, BadTerms, agree
from referee.rules.movement.moves import SIDEWAYS, Move
from referee.rules.shipped import ROSTER, WEAPONS
from referee.rules.variants.campaign.battle_result import Came, Debrief, Squad
from tests.games import table_at
from tests.redealing import check_game


def army(words):
    return read_terms(f"scenario {words}").armies[0]


def mustered(words):
    return Table.prepare(read_terms(f"scenario {words}"), lambda _: ()).game.sides[0].muster


@pytest.mark.parametrize(
    ("side", "size"),
    [
        ("foreign legion nationalist", 10),
        ("moroccan nationalist", 8),
        ("nationalist", 10),
        ("nationalist militia", 10),
        ("nationalist police", 10),
        ("nationalist italians", 18),
        ("republican army", 12),
        ("international brigade republican", 12),
        ("republican militia", 10),
        ("nisei", 12),
    ],
)
def test_a_basic_squad_has_its_printed_size(side, size):
    assert len(army(f"A {side} vs british").force.men) == size


def test_the_chinese_squad_is_cards_one_to_ten_and_communists_add_the_commissar():
    assert army("A chinese vs japanese").force.men == tuple(range(1, 11))
    assert army("A communist chinese vs japanese").force.men == (*range(1, 11), 19)


def test_finns_use_both_halves_of_a_split_card_with_movement_or_concealed():
    faces = doctrine("", "finnish", "line", ()).faces
    assert [set(faces[card]) for card in (51, 130, 158, 161)] == [
        {"rally", "concealed"}, set(), {"movement", "smoke"}, {"concealed", "movement"},
    ]  # fmt: skip
    assert ["radio" in faces[card] for card in (42, 46)] == [True, False]  # the first has the Russian symbol


def test_vehicles_are_limited():
    assert [n for n, card in ROSTER["finnish"].items() if card.machine and not card.machine.towed] == [
        30,
        31,
        37,
        42,
        43,
    ]
    assert 31 in army("E polish vs german").men
    with pytest.raises(BadTerms, match="they have no T-60"):
        army("F polish vs german")


def test_the_spanish_tanks_are_derived_from_printed_ones():
    one, two = ROSTER["nationalist"][57], ROSTER["german"][37]
    assert [
        b - a
        for a, b in zip(one.machine.armour + one.machine.flank, two.machine.armour + two.machine.flank, strict=True)
    ] == [1] * 6
    assert WEAPONS[one.mg].firepower == tuple(each + 1 for each in WEAPONS[two.mg].firepower)
    five, seven = ROSTER["republican"][55].machine, ROSTER["russian"][37].machine
    assert (five.armour, five.flank) == (tuple(each - 1 for each in seven.armour), seven.flank)


def test_only_the_legion_and_the_police_keep_machine_pistols_and_only_two():
    def count(side):
        return sum(man.weapon.spec.kind == "machine pistol" for man in mustered(f"B {side} vs british").men)

    assert [count(f"{troops} nationalist") for troops in ("army", "foreign legion", "police")] == [0, 2, 2]


@pytest.mark.parametrize(("answer", "arms"), [("arm nobody", ["demo charge"]), ("arm 9 Streich", ["atr"])])
def test_nationalists_have_an_anti_tank_rifle_or_a_demo_charge_for_their_panzerfausts(answer, arms):
    table = table_at("scenario F british vs nationalist, from the start")
    table.answer(read(answer, table))
    side = table.game.sides[1]
    weapons = [*(man.weapon for man in side.muster.men), *side.muster.gear]
    assert [weapon.spec.kind for weapon in weapons if weapon.spec.kind in ("atr", "demo charge")] == arms


def test_the_roles_on_attu_are_those_that_survive_in_print():
    terms = read_campaign_terms("campaign attu japanese vs american")
    battles = [battle for battle in terms.plan.battles if not battle.only_with]

    def roles(nation):
        return "".join("A" if each.attacker == nation or each.scenario == "A" else "D" for each in battles)

    assert (roles("japanese"), roles("american")[2:]) == ("DAAADAD", "AAADA")


def test_a_quarter_of_the_japanese_in_malaya_are_indians():
    assert [(man.morale, man.panic) for n, man in army("A japanese indian vs dalforce").men.items() if n > 50] == [
        (3, 4)
    ] * 3


def test_the_guerillas_arms_go_by_the_year():
    early, late = (mustered(f"D dalforce vs japanese in {year}") for year in (1943, 1944))
    rifles = [man.weapon.type for man in early.men if man.weapon.spec.kind == "bolt-action rifle"]
    assert rifles.count("japanese/bolt-action rifle") == len(rifles) // 2
    assert [weapon.spec.kind for weapon in early.gear] == ["demo charge"]  # for the mortar
    arms = {man.weapon.spec.name for man in late.men}
    assert {"grenade launcher", "semi-auto rifle"} <= arms and "rifle" not in arms


@pytest.mark.parametrize(
    ("words", "leaders"),
    [
        ("A italian vs british house rules hope for the italians", ["Capone", "Antonio"]),
        ("A blackshirt italian vs british house rules hope for the italians", ["Ferraro", "Farrio"]),
        ("A french vs german house rules deadly french", ["Petrou", "Dubois"]),
        ("A reservist french vs german house rules deadly french", ["Villeneuve", "Goreux"]),
    ],
)
def test_hawthornes_leaders(words, leaders):
    assert [man.name for man in mustered(words).men if man.leads] == leaders


def test_the_deadly_french_have_the_american_halves():
    side = Table.prepare(read_terms("scenario A french vs german house rules deadly french"), lambda _: ()).game.sides[
        0
    ]
    assert set(side.doctrine.faces[158]) == {"smoke"}


def test_nisei_spend_95_or_80_per_cent_of_a_budget_and_may_buy_a_bazooka():
    shop = Shop("43.2", agree(SCENARIOS["A"], ("nisei", "german")), 0, 100)
    lot = Lot(0, (1, 5), ("bazooka",))  # 45, 10 and 35
    check_items(shop, Purchase((lot,)))
    assert bill(shop, Purchase((lot,), "elite")).total == 113  # 90 is 80% of 112.5
    with pytest.raises(Illegal, match="more than your 100"):
        check_items(shop, Purchase((Lot(0, (1, 5, 9), ("bazooka",)),)))  # 97
    assert equip(shop, Purchase((lot,))).armies[0].force.specials[0].weapon == "american/bazooka"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("M nisei vs german", "they play in A, B, C"),
        ("B dalforce vs japanese", "no town"),
        ("A second line nisei vs german", "not a kind of nisei troops"),
        ("A finnish vs russian in winter in the desert", "not both"),
        ("A finnish vs russian in 1066", "1936 to 1945"),
        ("A finnish vs russian on skis", "in winter"),
        ("A german vs russian with drawn troops", "nationalist vs republican"),
    ],
)
def test_terms_that_cannot_be_played_are_refused(words, said):
    with pytest.raises(BadTerms, match=said):
        army(words)


def test_each_nation_is_read_under_each_of_its_names():
    for nation, derived in DERIVED.items():
        assert {read_side(name)[0] for name in (nation, *derived.aliases)} == {nation}


def test_the_japanese_pool_on_attu_is_as_printed():
    assert starting_pool(read_campaign_terms("campaign attu japanese vs american with pool"), 0) == 1942


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("nation", [each for each in DERIVED if each != "godzilla"])  # it has one scenario
def test_a_nation_plays_to_the_end(nation, seed):
    chance = Random(f"{nation} {seed}")
    troops = chance.choice([each for each in troop_types(nation) if each != "partisan"])
    winter = () if DERIVED[nation].conditions else ("winter",) * (seed % 2)
    terms = agree(SCENARIOS[chance.choice("ACDKPVWX")], (nation, "german"), (troops,), winter)
    assert play(terms, [PLAYERS["auto" if seed == 2 else "random"]], seed).game.result


@pytest.mark.parametrize(
    ("sides", "state"),
    [("german vs british in winter", "stream as icy stream"), ("chinese vs british", "stream, sideways")],
)
def test_the_automatic_player_plays_the_sideways_card_that_a_stream_calls_for(sides, state):
    nation = sides.split()[0]
    men = ", ".join(ROSTER[nation][number].name for number in (1, 4, 5, 6))
    table = table_at(f"""
        scenario A {sides}
        {nation} A: {men} | chit 1, {state}
        british A: Hodge
        {nation} hand: movement, woods
    """)
    order = PLAYERS["auto"](Decision(table, []), Random(0))
    assert isinstance(order, Move) and order.way == SIDEWAYS


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize(
    "words",
    ["A elite finnish vs chinese in winter", "F carlist nationalist vs basque republican", "V nisei vs dalforce"],
)
def test_a_seat_is_shown_nothing_hidden(words):
    check_game(read_terms(f"scenario {words}"), PLAYERS["random"], 0)


def test_a_pool_pays_for_a_force_and_gets_back_its_survivors_half_its_routed_and_100_for_a_win():
    terms = read_campaign_terms("campaign attu japanese vs american with pool")
    campaign = Campaign.start(terms, lambda number: range(1, 163))
    with pytest.raises(Illegal, match='"radio"'):
        campaign.check(1, ["buy 1-4, radio"])
    campaign.answer(0, ["buy 1, 2, 4, 5"])  # 45, 37, 17 and 10 points
    campaign.answer(1, [])
    men = [Came(number=2, name="Togo", fate="killed"), Came(number=5, name="Togami", fate="routed")]
    men.append(Came(number=4, name="Kobayashi", wounded=True))
    campaign.report(Debrief(winners=(0,), squads=(Squad(cards=men), Squad())))
    assert campaign.state.rosters[0].points == 1942 - 109 + 45 + 10 // 2 + 100
