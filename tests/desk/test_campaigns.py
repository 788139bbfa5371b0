"""Campaigns by mail. A battle resigned in its set-up routs the loser's men, which gives him choices to make."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import audit
from referee.audit.campaign.verifier import verify_campaign
from referee.campaign import CAMPAIGNS, Campaign, agree_campaign, read_campaign_terms
from referee.campaign.setting import setting
from referee.campaign.terms import attackers
from referee.daemon import handling_order
from referee.desk.reply import MailRefused
from referee.desk.upfront.campaigns import read_choices
from referee.rules.engine import Table
from referee.rules.variants.campaign.battle_result import Came, Debrief, Squad
from referee.store import games, inbox, rotation
from referee.store.job_queue import QueuedJob
from tests.desk.campaigning import THREE, Campaigner, settle, start
from tests.desk.post import REFEREE

PERSONAL = "three german vs american with personal"  # both seats are asked at once, before any battle


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenarios")
    (folder / "three.toml").write_text(THREE)
    return folder


@pytest.fixture
def post(new_post, folder):
    return new_post(scenarios=folder)


def rule(post, game, outcome, winner=""):
    with post.database.transaction(game) as tx:
        assert not post.desk.rule(tx, game, outcome, winner, "", post.now)
    post.send()


def test_campaigns_are_listed_and_described(alice):
    listed = alice.ask("campaigns")
    assert "moscow: Moscow. 8 battles, German vs Russian" in listed and "three: Three Patrols. 3 battles" in listed
    for name in CAMPAIGNS:
        described = alice.reply(f"campaign {name}", listed)
        assert f"campaign {name} " in described and "has the rule" not in described
    assert "choose from" in (unknown := alice.reply("campaign kursk", listed)) and "three" in unknown
    assert "no campaign under way" in alice.reply("roster", listed)


def test_the_invitation_shows_battles_rules_options_and_the_clubs_house_rules(new_post):
    post = new_post(house_rules="no marsh")
    alice, bob = post.player("alice"), post.player("bob")
    bob.ask("name Robert Ash")
    alice.ask("challenge Robert Ash to the Moscow campaign russian vs german with\npersonal\nclock 5 days\nsay Brr")
    for words in (
        "8. Outpost Line (L)", "Blowing snow", "- personal: a man of your own name", "Not chosen: random substitutes",
        "- no marsh:", "5 days a turn", "German: you", "Brr", "Holtrop", "[commitment:",
    ):  # fmt: skip
        assert words in bob.last
    assert "declined" in bob.reply("decline") and "declined" in alice.last


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ("kursk german vs russian", 'no campaign "kursk": choose from ardennes'),
        ("moscow german vs british", "between german and russian"),
        ("moscow german vs russian\nwith tanks", 'no option "tanks": choose from personal'),
        ("moscow house rules no tanks", "choose from chinese asl, colourless combat"),
        ("moscow clock 99 days", "1 to 30 days"),
        ("", "like this: campaign standard"),
    ],
)
def test_a_bad_challenge_is_refused_with_the_choices(alice, bob, terms, why):
    answer = alice.ask(f"challenge {bob.address} campaign {terms}")
    assert answer.status == "refused" and why in answer and not bob.box


def test_a_misnamed_or_misplaced_campaign_is_refused(alice, bob):
    assert 'no campaign "kursk"' in alice.ask(f"challenge {bob.address} to the Kursk campaign german vs russian")
    assert "needs a plain challenge" in alice.reply("challenge nagel campaign moscow")
    assert "rulebook's campaign" in alice.reply(f"challenge {bob.address} to a campaign german vs russian")


def test_it_begins_only_when_both_seeds_are_in(alice, bob):
    alice.ask(f"challenge {bob.address} campaign three german vs american")
    assert "too early" in bob.reply("accept\ngroup A: Burnett, Fox")
    assert "waits for Alice" in bob.reply("accept") and alice.last.status == "your-move"
    alice.reply("seed snow and mud")
    one, other = Campaigner(alice), Campaigner(bob)
    assert (one.battle.status, other.battle.status) == ("your-move", "waiting")
    assert "[commitment:" in one.battle and "[commitment:" in other.battle
    assert 'is "snow and mud"' in one.page and f"fought as game {one.battle.game}" in other.page


def test_the_roster_lasts_and_the_next_battle_opens_by_itself(post):
    alice, bob = start(post)
    first = alice.battle.game
    assert alice.order("resign battle").status == "finished"
    assert "Bob won battle 1" in alice.page and "Gained 12 points" in bob.page  # 42.8
    assert (alice.page.status, bob.page.status) == ("your-move", "waiting")
    refusal = alice.choose("improve Hessel morale")
    assert refusal.status == "refused" and "lower Hessel panic; lower Hessel morale" in refusal
    assert "not a choice" in alice.choose("lwoer Hessel morale")
    assert "asks nothing of you" in bob.choose("lower Fox morale")
    assert "nothing was done" in alice.choose("lower Hessel morale\ncheck") and alice.battle.game == first
    page = alice.choose("Hello again,\n- Lower Hessel's morale.\n\nAlice")
    assert "Hessel (Morale 4 to 3)" in page and "Diettinger (Panic 6 to 5)" in page  # 42.42
    assert alice.battle.game != first and "Hessel (ASL), machine pistol, 3/5" in alice.battle
    assert "CPL Hessel 3/5" in alice.order("roster") and "CPL Hessel 3/5" in bob.choose("their roster")
    listed = alice.choose("games")
    assert "Three Patrols campaign, German vs American. Battle 2" in listed and "battle 2 of Three Patrols" in listed
    for line, way in ("resign", "resign campaign"), ("claim", "battle's report"), ("offer draw", "battle's report"):
        assert way in (answer := alice.choose(line)) and answer.status == "refused"


def test_choices_are_private_until_both_are_in_and_can_be_replaced(post):
    alice, bob = start(post, PERSONAL)
    asked, mails = alice.page, len(bob.box)
    assert alice.choose("namesake Zimmer with rifle").status == "waiting" and len(bob.box) == mails
    assert "current report" in alice.player.reply("namesake Zeller with rifle", asked)
    alice.choose("namesake Zander with machine pistol")
    assert alice.choose("ok").status == "info"
    seen = bob.choose("audit").log
    assert "choices of yours" in bob.box[-1] and "your hand" not in bob.box[-1]
    assert b"Zander" not in seen and "Zander" not in bob.choose("status\ntheir roster")
    assert verify_campaign(seen).campaign.waiting == [1]
    with post.database.reading() as session:
        assert b"Zander" not in session.get(games.GameRow, asked.game).state
    assert "Zander" in bob.choose("ok") and "Zander" in alice.battle and "Zimmer" not in alice.battle
    assert "as they stand on its roster" not in bob.battle
    assert "Zander" in str(verify_campaign(bob.choose("audit").log).campaign.game)


@pytest.mark.slow
def test_a_choice_below_an_unmarked_quote_is_not_lost_and_the_quote_is_no_choice(post):
    alice, _ = start(post, PERSONAL)
    quote = f"-----Original Message-----\nFrom: {REFEREE}\nSubject: campaign\n\n{alice.page.text}"
    assert alice.choose(f"ok\n\n{quote}\nnamesake Zander with rifle", quote=False).status == "refused"
    assert "namesake Zimmer" in alice.choose(f"namesake Zimmer with rifle\n\n{quote}", quote=False)


def test_the_usual_choices_are_made_when_time_runs_out(post):
    alice, bob = start(post, PERSONAL)
    bob.choose("vacation 12 days")
    post.wait(days=2, minutes=1)
    assert "A reminder: the campaign waits" in alice.box[-1]
    post.wait(days=7)
    assert "time ran out" in alice.page and alice.page.status == "waiting"
    post.wait(days=11)
    assert bob.page.status == "your-move"
    post.wait(days=1)
    assert "time ran out" in bob.page and alice.battle.status == "your-move"
    assert verify_campaign(alice.choose("audit").log).campaign.game


@pytest.mark.slow
def test_two_battles_in_a_row_lost_on_time_lose_the_campaign(post):
    alice, bob = start(post)
    post.wait(days=10)
    bob.order("claim")
    assert "Bob won battle 1" in alice.page
    post.wait(days=10)
    post.wait(days=10)
    bob.order("claim")
    assert bob.page.status == "finished" and "lost on time). You have won it" in bob.page
    assert len(verify_campaign(bob.page.log).games) == 2


@pytest.mark.slow
def test_a_void_battle_is_fought_again_and_a_drawn_or_awarded_one_counts(post):
    alice, bob = start(post)
    first = alice.battle.game
    alice.order("dispute turn 0")
    alice.order("void")
    bob.order("void")
    assert f"Game {first} is void" in alice.page and "0 of 3 battles" in alice.page and alice.battle.game != first
    alice.order("offer draw")
    bob.order("accept draw")
    assert "Nobody won battle 1" in bob.page
    settle(alice, bob)
    alice.order("dispute turn 0")
    rule(post, alice.battle.game, "award", alice.address)
    assert "You won battle 2" in alice.page
    alice.choose("offer draw")
    assert "(agreement). Nobody has won it" in bob.choose("accept draw")
    found = verify_campaign(alice.page.log)
    assert len(found.games) == 3 and f"Game {first} was made void, and counts for nothing." in found.findings.remarks


@pytest.mark.parametrize("where", ["order", "choose"])
def test_resigning_the_campaign_ends_its_battle(post, where):
    alice, bob = start(post)
    getattr(bob, where)("resign campaign")
    assert {each.status for each in (alice.page, alice.battle, bob.page, bob.battle)} == {"finished"}
    assert "You have won it" in alice.page and "rating" not in alice.page and "no games" in bob.choose("games")
    assert len(verify_campaign(bob.page.log).games) == 1
    findings = audit.check_rulings(audit.verify(alice.battle.log))
    assert not findings.remarks and not any("as shipped" in line for line in findings.proved)


@pytest.mark.slow
def test_against_the_automatic_player(alice):
    alice.ask("challenge solo campaign three american vs german with personal")
    player = Campaigner(alice)
    for _ in range(3):
        settle(player)
        player.order("resign")
    assert "Automatic player has won it" in player.page and "Clock: none" in alice.box[1]
    assert len(verify_campaign(player.page.log).games) == 3


@pytest.mark.parametrize("root", [1, 2, 3])  # the campaign's id may sort before its battle's, or after
@pytest.mark.slow
def test_forgetting_a_player_ends_and_erases_his_campaign(new_post, root):
    post = new_post(root=root)
    alice, bob = start(post, "german vs american")
    with post.database.transaction() as tx:
        assert post.desk.forget(tx, alice.address, post.now) == 2
        assert not games.count_by_phase(tx.session)
    post.send()
    assert "a player has left" in bob.page and len(verify_campaign(bob.page.log).games) == 1


@pytest.mark.slow
def test_it_goes_on_after_stop_a_change_of_address_and_a_new_key(post, folder):
    alice, bob = start(post)
    alice.choose("stop")
    moved = Campaigner(post.player("robert"))
    bob.player.reply("yes", bob.player.reply(f"change address {moved.address}", bob.page))
    moved.player.reply("yes")
    rotation.rotate(post.database, post.state)
    alice.order("resign")
    alice.choose("ok")
    assert "You won battle 1" in next(mail for mail in moved.box if mail.status == "waiting")
    assert "battle 2 of 3" in moved.battle and "battle 2 of 3" in alice.battle
    assert not any("battle 2" in mail for mail in bob.box)


def test_the_campaigns_mail_waits_for_a_job_of_its_battle(post):
    alice, _ = start(post)
    with post.database.transaction() as tx:
        for lane, sender in (alice.page.game, alice.address), ("lobby", "carl@players.test"):
            inbox.add(tx, b"", lane=lane, sender=sender, arrived=post.now, size=0)
        jobs = [QueuedJob(alice.battle.game, blocks_all=False)]
        assert list(handling_order.ready(tx.session, inbox.waiting(tx.session), jobs)) == [(2, "lobby")]


@pytest.mark.slow
def test_a_campaign_in_doubt_waits_for_the_host(post):
    alice, bob = start(post)
    with post.database.transaction() as tx:
        paused, lost = post.desk.mail_lost(tx, post.now, post.now, [], [alice.battle.game])
    assert (set(paused), lost) == ({alice.battle.game, alice.page.game}, [])
    alice.order("resign")
    assert "paused" in alice.choose("usual") and "won battle 1" not in bob.page
    with post.database.transaction() as tx:
        assert post.desk.resume(tx, bob.page.game, post.now)
    post.send()
    assert "You won battle 1" in bob.page and bob.battle.status == "waiting"
    assert verify_campaign(bob.choose("audit").log).campaign.state.at == 1


@pytest.mark.parametrize("name", CAMPAIGNS)
@pytest.mark.slow
def test_no_battle_shuffles_before_both_seats_have_replied(name):
    """A battle needs no acceptance, so each seed comes with a line-up."""
    plan = CAMPAIGNS[name]
    terms = agree_campaign(plan, plan.nations or ("american", "japanese" if name == "jungle" else "german"))
    for battle in terms.plan.battles:
        for attacker in attackers(battle, terms.scenarios[battle.scenario], terms.nations):
            game = setting(terms, battle, attacker, lambda seat, swaps: swaps[0])
            if all(army.force.men for army in game.armies):
                table = Table.start(game, lambda number: pytest.fail("shuffled"), recorded=False)
                first = table.asked.side.seat
                while table.asked.side.seat == first:
                    table.answer(next(table.options()))


@pytest.fixture(scope="module")
def routed():
    campaign = Campaign.start(read_campaign_terms("campaign german vs american"), lambda number: range(1, 163))
    men = [Came(number=n, name=campaign.state.rosters[0].men[n].name, fate="routed") for n in range(1, 11)]
    campaign.report(Debrief(winners=(1,), squads=(Squad(cards=men), Squad())))
    return campaign


def test_a_line_of_choices_that_a_client_broke_is_mended(routed):
    lines = ["lower Diettinger morale; lower Hessel morale; lower Schumacher", "morale; lower Schultz morale", "Thanks"]
    answer = read_choices.read(lines, routed, 0)
    assert answer.ignored == ["Thanks"] and "lower Schumacher morale" in routed.check(0, answer.lines)


WORDS = ["lower", "Hessel", "morale", ",", ";", "-", "1.", "ok", "usual", "check", "keep", "buy", "1-8", "no ASL"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=14).map(" ".join), max_size=4))
def test_fuzz_choices(routed, lines):
    with suppress(MailRefused):
        answer = read_choices.read(lines, routed, 0)
        assert len(answer.lines) + len(answer.ignored) <= len(lines)
