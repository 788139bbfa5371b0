"""The questions that La Ponte, Il Fortino, Bir Hacheim, Baraque, Ortona and the Biergarten ask before play, by mail."""

import re
from dataclasses import replace

import pytest

from referee import audit
from referee.orders.buying import read_design
from referee.orders.terms import read_terms
from referee.players.simulation import shuffler
from referee.rules.dyo.limits import check_purchase
from referee.rules.dyo.orders import Pick
from referee.rules.dyo.prices import bill
from referee.rules.engine import Table
from referee.rules.loading.scenario_file import BadScenario, read_scenario
from referee.rules.model.hooks import Special
from referee.rules.model.questions import Illegal
from tests.desk.post import Post, begin, mover, play
from tests.games import NEWSLETTER
from tests.rules.written import FORD


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("La Ponte du Morte french vs german", "ponte"),
        ("La Ponte du Morte: 862, german vs french", "ponte"),
        ("Il Fortino american vs german", "fortino"),
        ("A Round Up at Il Fortino german vs american", "fortino"),
        ("Bir Hacheim french vs italian", "hacheim"),
        ("Baraque de Fraiture german vs american", "baraque"),
        ("Woody's Crossing american vs german", "baraque"),
        ("Ortona british vs german", "ortona"),
        ("King of the Biergarten american vs british", "biergarten"),
    ],
)
def test_a_challenge_may_use_any_of_its_names(written, meant):
    assert read_terms(f"scenario {written}").scenario.id == meant


def test_another_name_finds_its_description(alice):
    assert "wins only by holding 8 prisoners" in alice.ask("scenario Il Fortino")


def line_up(*players):
    """Each takes the suggested line-up, as it is asked for."""
    for _ in players:
        mover(*players).reply("deploy")


def no_terrain(*players):
    while "place terrain before play" in mover(*players).report:
        mover(*players).reply("no terrain")


def swear(alice, bob, name):
    begin(alice, bob, "scenario ponte french vs german")
    line_up(alice, bob)
    no_terrain(alice, bob)
    assert "which of your SLs is Lt. Bouakkaz?" in alice.report
    assert alice.reply(f"Bouakkaz is {name}").status == "your-move"
    assert f"Known to you alone: Lt. Bouakkaz is {name}." in alice.report
    alice.reply("pass")


def test_the_german_mail_is_the_same_whichever_sl_is_bouakkaz(tmp_path):
    seen = []
    for name in "Petrou", "Villeneuve":
        post = Post(tmp_path / name)
        alice, bob = post.player("alice"), post.player("bob")
        swear(alice, bob, name)
        seen.append([re.sub(r"\S{30,}", "", mail.text) for mail in bob.box])  # but for the stamps
        post.close()
    assert seen[0] == seen[1]
    assert not any("Bouakkaz is" in text for text in seen[0])


def test_the_germans_wake_their_men_in_one_mail(alice, bob):
    begin(alice, bob, "scenario fortino german vs american")
    line_up(alice, bob)
    no_terrain(alice, bob)
    assert "name the men who start unpinned" in alice.report
    assert "; you named " in alice.reply("wake Stahler")
    suggested = re.search(r"(?s)  (wake .+?)\n\n", alice.report.text)[1]
    alice.reply(" ".join(suggested.split()))
    assert "Surprised, and unable to act until attacked: German A, B and C." in bob.report


@pytest.mark.parametrize(
    ("terms", "asked", "answer", "told"),
    [
        ("hacheim french vs italian", "which groups start in weapon pits?", "Pits for A", "A began in Escarpment -2"),
        ("baraque american vs german", "which group starts on the crossroads?", "crossroads at C", "at letter C"),
    ],
)
def test_the_defender_sites_his_positions(alice, bob, terms, asked, answer, told):
    begin(alice, bob, f"scenario {terms}")
    line_up(alice, bob)
    assert asked in alice.report
    assert told in alice.reply(answer)


def test_the_canadians_hold_men_back_and_form_b_and_c(alice, bob):
    begin(alice, bob, "scenario ortona british vs german")
    asked = alice.reply("hold back Hodge, Shannon, Tresham, Davis with demo charge")
    assert "Reply with groups B and C, each of 2 to 10 men" in asked
    assert "your groups are B and C" in alice.reply("A: O'Niell, Whitesell, Cottrell\nB: 2, 3, 20, 22")
    alice.reply("B: O'Niell, Whitesell, Cottrell\nC: 2, 3, 20, 22")
    assert "held back Tresham, Hodge, Davis, Shannon, with a demo charge" in bob.report


def test_the_biergarten_is_bought_with_no_year(alice, bob):
    begin(alice, bob, "scenario biergarten russian vs german rebuy")
    assert "from the cards of any year" in bob.box[0]
    bob.reply("choose german")
    assert "Reinforcements cost 90 per cent" in alice.report
    assert "cheapest moves first" not in alice.report
    assert "Total: 301 of 301" in alice.reply("buy elite, sniper, 7, 20-25\nbuy after deck 1: 31")
    assert alice.report.status == "waiting"


@pytest.mark.parametrize(
    ("nation", "squad"),
    [
        ("american", "buy 8, 9, 12, 17, 18, 21, 22, 28; buy after deck 1: 4, 5, 7, 11, 20, 27"),
        ("british", "buy 15-18, 22, 23; buy after deck 1: 33"),
        ("german", "buy sniper, 2, 4, 15-17, 25, 26; buy after deck 1: 6, 10, 19"),
        ("japanese", "buy 1, 5, 8, 10, 11, 13, 16, 19, 26; buy after deck 1: 2, 4, 6, 7, 14, 15, 18"),
        ("japanese", "buy 2, 5, 7, 8, 10-15, 18, 19, 26, 37"),
    ],
)
def test_the_authors_squads_can_be_bought_in_the_biergarten_alone(nation, squad):
    table = Table.start(read_terms(f"scenario biergarten {nation} vs italian rebuy"), shuffler(0))
    table.answer(Pick("italian"))
    shop, purchase = table.asked.shop, read_design([squad], table.asked).purchase
    check_purchase(shop, purchase)
    assert bill(shop, purchase).total == 301
    usual = shop.terms.model_copy(update={"scenario": shop.terms.scenario.model_copy(update={"market": None})})
    with pytest.raises(Illegal):
        check_purchase(replace(shop, terms=usual), purchase)


@pytest.mark.parametrize(
    ("blank", "said"),
    [
        ('like = 32, nation = "swiss"', 'no nation "swiss"'),
        ('like = 99, nation = "italian"', "no italian man 99"),
        ('like = 34, nation = "russian", morale = 1', "no russian man 34"),
        ("like = 4", 'needs a "name"'),
    ],
)
def test_a_badly_borrowed_card_is_refused(blank, said):
    with pytest.raises(BadScenario, match=said):
        read_scenario(FORD.replace('men = "1-9"', f'men = "1-9", blanks = [{{ number = 9, {blank} }}]'), {})


def test_a_figure_may_not_hide_a_hook():
    with pytest.raises(ValueError, match='"winner" would hide the method'):
        type("Careless", (Special,), {"name": "careless", "__annotations__": {"winner": bool}})


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize("name", ["ponte", "ortona"])
def test_a_game_is_played_through_and_verifies(alice, bob, name):
    begin(alice, bob, f"scenario {name} " + " vs ".join(NEWSLETTER[name].pairings()[0]))
    play(alice, bob)
    assert audit.check_rulings(audit.verify(alice.report.log)).remarks == []


def test_stalingrad_says_that_both_sides_are_elite_and_numbers_neither(alice):
    told = alice.ask("scenario stalingrad")
    assert "Forces (elite troops), or 899 points" in told
    assert "Each side keeps its Sniper cards until two" in told
    assert "Side 1" not in told


def test_il_fortino_does_not_say_that_breaking_the_germans_ends_it(alice):
    assert "when a side breaks" not in alice.ask("scenario fortino")
