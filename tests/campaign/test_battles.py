"""Real games of a campaign: what they hand on, what the players read, and whether the rosters add up."""

import json

import pytest
from typer.testing import CliRunner

from referee.campaign import Campaign, after_battle, debrief_of
from referee.campaign.cross_check import Unsound
from referee.campaign.simulation import play_campaign
from referee.cli import app
from referee.orders.reading import read
from referee.orders.writing import write
from referee.players.player_list import PLAYERS
from referee.players.simulation import play, shuffler
from referee.rules.engine import Table
from referee.rules.variants.campaign.withdrawal import Leave
from tests.campaign.rosters import PLANS, terms_of
from tests.games import match_at, sized, table_at
from tests.reports.playing import REPORTS, briefing_of, report_of
from tests.reports.test_games import check_parts

RULES = 'with { name = "campaign" }\nwith { name = "elan" }\nwith { name = "pursuit" }\n'
FIELD = f"""german vs american
{RULES}
german A: Wolff (wounded), Beck
german B: Schultz (pinned), Streich
german C: Puma
american A: Burnett, Fox | chit 1
german killed: Loth
german routed: Wollak
german hand: red movement, hero
draws: black 0
"""


def orders(table, *lines):
    for line in lines:
        table.answer(read(line, table))


def fates(squad):
    return {card.name: (card.fate, card.unpinned) for card in squad.cards}


def test_the_debrief_has_those_who_withdrew_and_those_who_stayed():
    table = table_at(FIELD)
    orders(table, "hero Wolff", "A: leave the field", "pursue", "end turn without drawing", "pass without drawing")
    table.stop([], "by agreement")
    debrief = debrief_of(table.take_events())
    assert debrief.winners == (1,)  # 42.74
    assert fates(debrief.squads[0]) == {
        "Wolff": ("", True), "Beck": ("", True), "Schultz": ("", False), "Streich": ("", True), "Puma": ("", True),
        "Loth": ("killed", False), "Wollak": ("routed", False),
    }  # fmt: skip
    cards = {card.name: card for card in debrief.squads[0].cards}
    assert (cards["Wolff"].wounded, cards["Wolff"].elan, cards["Puma"].cost) == (True, (("Hero", 3, "42.43"),), 5 + 3)


def test_a_player_who_resigns_has_routed_and_his_opponent_has_not():
    table = table_at(FIELD)
    table.stop([1], "resignation")
    german, american = debrief_of(table.take_events()).squads
    assert {card.fate for card in german.cards if card.name != "Loth"} == {"routed"}
    assert fates(american) == {"Burnett": ("", True), "Fox": ("", True)}


def test_a_vehicle_that_has_lost_its_gun_is_still_worth_its_boxed_effect():
    table = table_at(FIELD)
    orders(table, "pass without drawing")
    next(man for _, man in table.game.sides[0].men() if man.machine).weapon = None
    table.stop([1], "resignation")
    assert [card.cost for card in debrief_of(table.take_events()).squads[0].cards if card.cost] == [5 + 3]


@pytest.mark.parametrize(
    ("battle", "dead", "choices", "rifle"),
    [
        (0, (42, 43), [], "bolt-action rifle"),  # M lists the early leaders
        (4, (1, 2), ["SL Taylor"], "semi-automatic rifle"),  # the attacker of U does not
    ],
)
def test_the_marines_rifles_go_by_the_leaders_listed_and_not_by_those_who_stand_in(battle, dead, choices, rifle):
    campaign = Campaign.prepare(terms_of("jungle american vs japanese"), shuffler(0))
    campaign.state.at, campaign.state.rosters[0].points = battle, 1
    for number in dead:
        campaign.state.rosters[0].men[number].gone = "killed"
    campaign.go_on()
    campaign.answer(0, choices)
    side = Table.start(campaign.game, shuffler(0)).game.sides[0]
    assert [man.weapon.type for man in side.muster.men if man.name == "Myers"] == [f"american/{rifle}"]  # 46.5


def test_no_standing_order_decides_on_pursuit():
    match = match_at(FIELD)
    match.submit(0, ["A: leave the field"])
    assert (match.waiting_for, match.table.asked.kind) == (1, "pursue")
    match.submit(1, ["Pursue!"])
    assert "pursuit" in [event.kind for event in match.take_events()]


def test_the_reports_of_a_withdrawal_say_what_is_going_on():
    table, said = table_at(FIELD), []
    assert write(next(table.options(Leave)), table) == "A: leave the field"
    for line in "hero Wolff", "A: leave the field", "pursue", "end turn without drawing", "pass without drawing":
        orders(table, line)
        report = report_of(briefing_of(table, table.asked.side.seat), table.take_events())
        check_parts(report)
        said.append(" ".join(REPORTS.report(report).text.split()))
    assert "Wolff earned 3 elan" in said[0]
    assert "Burnett must draw under his Morale of 4" in said[1]
    assert "The battle is lost" in said[2]
    assert "Your A left the field: Wolff, Beck" in said[4]


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize(("words", "seed"), [("ardennes", 1), ("moscow with personal", 2), ("thaw", 3)])
def test_a_battle_can_be_put_away_at_any_question_and_every_report_renders(words, seed):
    campaign, unseen, steps = Campaign.start(terms_of(words), shuffler(seed)), [], []
    while campaign.waiting:
        campaign.answer(campaign.waiting[0], [])

    def watch(table, order, events):
        unseen.extend(events)
        steps.append(order)
        if len(steps) % 7 == 0 or not table.asked or table.asked.kind == "pursue":
            assert Table.resume(json.loads(json.dumps(table.save())), shuffler(seed)).game.notes == table.game.notes
            check_parts(report_of(briefing_of(table, 1), unseen))
            unseen.clear()

    assert play(campaign.game, [PLAYERS["auto"]], seed, watch, recorded=True).game.result


@pytest.mark.parametrize(
    ("figure", "wrong"),
    [
        ("WIN", 11),
        *(pytest.param(*each, marks=pytest.mark.slow) for each in [("FOR_LASTING", 1), ("PRICE", 4), ("SLASHES", 2)]),
    ],
)
def test_the_second_reckoning_notices_a_wrong_figure(monkeypatch, figure, wrong):
    monkeypatch.setattr(after_battle, figure, wrong)
    with pytest.raises(Unsound):
        play_campaign(terms_of("berlin"), [PLAYERS["random"]], 0, lambda events, ordered: None)


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize("players", ["random", "auto"])
@pytest.mark.parametrize(
    "words",
    [
        "standard german vs american",
        "jungle japanese vs american",
        "ardennes",
        "berlin with extended",
        "moscow",
        "thaw",
    ],
)
def test_each_campaign_finishes_with_rosters_that_add_up(tmp_path, words, players):
    games = sized(1, 10)
    command = ["campaigns", "--state", str(tmp_path), "--simulate", words, "--players", players, "--games", str(games)]
    result = CliRunner().invoke(app, [*command, "--json"])
    assert result.exit_code == 0, result.output
    results = json.loads(result.output)
    assert (results["finished"], results["errors"]) == (games, 0)
    assert results["rules"]["42.45"] > 20


@pytest.mark.parametrize(
    ("more", "said"),
    [(["--simulate", "kursk"], "choose from ardennes"), (["--simulate", "moscow", "--players", "me"], "auto, random")],
)
def test_the_command_refuses_what_it_cannot_play(tmp_path, more, said):
    result = CliRunner().invoke(app, ["campaigns", "--state", str(tmp_path), *more])
    assert (result.exit_code, said in result.output) == (2, True)


def test_the_command_lists_them(tmp_path):
    listed = json.loads(CliRunner().invoke(app, ["campaigns", "--state", str(tmp_path), "--json"]).output)
    assert [each["id"] for each in listed] == [name for name in PLANS if name not in ("hard", "long")]
