"""Hit the Beaches and the Devil's Brigade: by mail, in a player's own words, and for the automatic player."""

import pytest

from referee import audit
from referee.audit.campaign.verifier import verify_campaign
from referee.orders.reading import read
from referee.orders.terms import read_terms
from referee.orders.writing import write
from referee.players.player_list import PLAYERS
from referee.rules.dyo.limits import check_card
from referee.rules.dyo.prices import Shop
from referee.rules.loading.scenario_file import BadScenario, read_scenario
from referee.rules.model.questions import Illegal
from referee.rules.movement.moves import ADVANCE, Move
from referee.rules.variants.nations.banzai import Storm
from tests.desk.campaigning import settle, start
from tests.desk.post import begin, play
from tests.desk.test_promises import peek
from tests.games import NEWSLETTER, match_at, table_at
from tests.players.positions import choice
from tests.redealing import check_game
from tests.rules.written import FORD

ALL_OPTIONS = "scenario Bloody Omaha american vs german with cliffs, radio, scarce aircraft and late break"
BEACH = """scenario omaha american vs german
    american A: Allen, Myers (with radio 7)
    german A: Beck, Schultz, Wollak | wall
    german B: Streich | pillbox
    american hand: woods"""
RIDGE = """scenario saddle american vs german
    american A: Allen (pinned), Myers (pinned), Coggins (pinned), Hull (pinned) | chit 5, brush
    german A: Schultz, Wollak
    american hand: movement"""


def spelt(table):
    return write(choice(table), table)


@pytest.mark.parametrize(
    ("position", "words", "kind"),
    [
        (BEACH, "A calls in an air attack", "air_attack"),
        (BEACH, "Group A: air strike using my woods card", "air_attack"),
        (RIDGE, "A declares a charge against A", "charge"),
    ],
    ids=["calls", "strike", "charge"],
)
def test_the_orders_in_a_players_own_words(position, words, kind):
    match = match_at(position)
    assert not match.submit(0, [words], mail="<words>", luck=b"luck").refusal
    assert kind in [event.kind for event in match.take_events()]


def test_the_automatic_player_calls_aircraft_and_charges():
    assert spelt(table_at(BEACH)).startswith("A: air attack")
    assert spelt(table_at(RIDGE)).startswith("A: declare charge at A")


def test_it_brings_its_tank_ashore():
    table = table_at("""scenario omaha american vs german
        american A: Sherman (buttoned) | chit -2
        german B: Streich | pillbox
        american hand: movement""")
    assert spelt(table).startswith("A: advance")


@pytest.mark.parametrize(("man", "answer"), [("Wollak (pinned)", "feign surrender"), ("Bernhoff", "fight")])
def test_it_feigns_surrender_only_when_the_fight_is_hopeless(man, answer):
    table = table_at(f"""scenario difensa american vs german
        american A: Myers (infiltrating A), Fox | chit 5, observing A
        german A: {man}
        german B: Wolff | hill
        american hand: movement""")
    table.answer(read("A: close combat Myers with movement", table))
    while table.asked.kind != "feign":
        table.answer(next(table.options()))
    assert spelt(table) == answer


def test_a_refusal_calls_a_charge_by_its_name():
    table = table_at("""scenario saddle american vs german
        american A: Allen
        german A: Wolff""")
    with pytest.raises(Illegal, match="the target of a Charge"):
        table.check(Storm("A"))


def test_the_climb_is_listed_with_the_black_card_alone():
    table = table_at("""scenario difensa american vs german
        american A: Myers
        german A: Wolff
        american hand: #14, #12""")
    assert [order.card for order in table.options(Move) if order.way == ADVANCE] == [12]


def test_a_rebuy_offers_the_other_two_cards_and_no_vehicle():
    terms = read_terms("scenario saddle american vs german rebuy")
    shops = [Shop("43.2", terms, seat) for seat in (0, 1)]
    cards = [shop.roster[number] for shop in shops for number in (3, 51)]
    assert [(card.weapon, card.morale, card.points) for card in cards] == [
        ("american/johnson", 4, 50), ("american/johnson", 3, 43), ("german/fg 42", 3, 50), ("german/fg 42", 4, 58),
    ]  # fmt: skip
    with pytest.raises(Illegal, match="without vehicles"):
        check_card(shops[1], 33, "line")


def test_a_blank_card_with_an_unknown_weapon_is_refused():
    blanks = 'men = "1-9", blanks = [{ number = 3, like = 3, weapon = "fg 42" }]'
    with pytest.raises(BadScenario, match=r'no weapon "fg 42": choose from .*german/fg 42'):
        read_scenario(FORD.replace('men = "1-9"', blanks), {})


def test_a_german_group_starts_in_an_escarpment_unless_he_says_not(alice, bob):
    begin(alice, bob, "scenario difensa german vs american")
    alice.reply("group A: 3, 4, 5, 23\ngroup B: 8, 9, 10\ngroup C: 12, 22, 24 with radio")
    bob.reply("deploy")
    alice.reply("hilltop B\nstart C in the open")
    groups = peek(alice)[0].play.match.table.game.sides[0].groups
    assert [group.terrain and group.terrain.kind for group in groups] == ["escarpment", "hill", None]


def test_the_campaign_is_its_two_battles_with_the_new_weapons(post):
    players = start(post, "Devil's Brigade american vs german")
    for name in "Monte la Difensa", "The Saddle":
        settle(*players)
        assert name in players[0].battle and "Johnson LMG" in players[0].battle and "FG 42" in players[1].battle
        players[1].order("resign")
    settle(*players)
    found = verify_campaign(players[0].page.log)
    assert [battle.scenario for battle in found.campaign.state.fought] == ["difensa", "saddle"]
    assert found.findings.remarks == []


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize("name", ["juno", "omaha", "sealion", "sandyhook", "difensa", "saddle"])
def test_a_game_by_mail_verifies(alice, bob, name):
    nations = " vs ".join(NEWSLETTER[name].pairings()[0])
    begin(alice, bob, ALL_OPTIONS if name == "omaha" else f"scenario {name} {nations}")
    if play(alice, bob, until_turn=12):
        alice.reply("resign")
    assert audit.check_rulings(audit.verify(alice.report.log)).remarks == []


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize("seed", range(4))
def test_omaha_with_all_its_options_leaks_nothing(seed):
    check_game(read_terms(ALL_OPTIONS), PLAYERS["random"], seed)
