import email
import re
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

import pytest
from selectolax.lexbor import LexborHTMLParser

from referee.audit.log.heads import find_heads
from referee.mail.compose import compose
from referee.mail.message import OutgoingMail
from referee.play.outcome import Chance, Odds, Outcome, Receipt, Refusal
from referee.play.standing_orders.model import NEVER, Standing
from referee.reports import Reports, Templates
from referee.rules.model.questions import Question
from referee.rules.model.state import Spot
from referee.rules.view import Asked, view
from tests.reports.parts import flat, links, section, seen
from tests.reports.playing import HEAD, REPORTS, briefing_of, random_game, report_of, terms_of

NASTY = '<script>x</script><img src=x> & "{{ 7*7 }}" {% raw %}|\n@alert Forged\r\n== THE SCORE ==\x1ealert Forged\x1f'


def table_at_first_turn(*nations, hand=()):
    table = next(table for table, _ in random_game(terms_of("A", *nations), 1) if table.game.turn)
    table.game.sides[table.game.active].hand[:] = hand
    return table


def first_turn(*nations, hand=(), **more):
    table = table_at_first_turn(*nations or ("german", "american"), hand=hand)
    return report_of(briefing_of(table, table.game.active), **more)


def both(report):
    body = REPORTS.report(report)
    return flat(body.text), flat(seen(body.html))


def test_it_opens_with_what_to_do_and_ends_with_the_head():
    body = REPORTS.report(first_turn(hand=[25]))
    assert body.text.startswith("Your move: play your turn.\n")
    assert body.text.endswith(HEAD + "\n")
    assert find_heads(seen(body.html)) == find_heads(HEAD) != []


def test_the_other_seat_waits_and_is_offered_nothing():
    text = REPORTS.report(report_of(briefing_of(table_at_first_turn("german", "american"), 1))).text
    assert text.startswith("Waiting for Ann.")
    assert "WHAT YOU CAN DO" not in text


def test_a_refusal_comes_first_and_then_the_report():
    refusal = Refusal("illegal", "A: retreat", "that needs a red card", "5.51", ["A: advance"])
    for part in both(first_turn(outcome=Outcome(refusal))):
        assert part.startswith('Nothing was done: an order is not allowed. "A: retreat" Why: that needs a red card')
        assert part.index("[rule 5.51]") < part.index("A: advance") < part.index("Your move")


def test_a_check_gives_the_odds():
    odds = Odds("B: fire 3 at A", Spot(1, "A"), 3, [Chance("Fox", 35, 6)])
    for part in both(first_turn(outcome=Outcome(checked=True, odds=[odds]))):
        assert part.startswith("Checked")
        assert "Strength 3 on their A" in part
        assert "Fox: pinned 35%, removed 6%" in part


def test_the_receipt_accounts_for_every_line():
    lapsed, stopped = Refusal("illegal", "hero Beck", "it never came"), Refusal("illegal", "B: smoke", "gone", "13.2")
    receipt = Receipt(["A: advance"], ["conceal -2"], [lapsed], stopped, ["discard wire"])
    for part in both(first_turn(receipt=receipt, outcome=Outcome(ignored=["Hello Bob"], settings=["ask hero"]))):
        for said in (
            "Played: A: advance", "standing orders: conceal -2", '"hero Beck": it never came',
            '"B: smoke": gone [13.2]', "want them: discard wire", 'no orders: "Hello Bob"', "now: ask hero",
        ):  # fmt: skip
            assert said in part


def test_the_hand_says_what_each_card_needs_and_why_one_is_cower():
    # Fire 3 #76 is printed with firepower 6, and the British need one less (44.3). Scenario A removes Buildings.
    table = table_at_first_turn("british", "russian")
    table.game.sides[0].hand[:] = [24, 33, 76]
    for part in both(report_of(briefing_of(table, 0))):
        assert "needs FP 5 (printed 6)" in part
        assert "no use (a Cower card): the scenario leaves out the next 5 of its kind" in part
        assert "red, so may retreat below chit 0" in part
        assert "2 if no group acts, none if any does" in part


def test_standing_orders_are_explained_only_for_cards_in_hand():
    assert "standing" not in REPORTS.report(first_turn(hand=[25])).text
    report = first_turn(hand=[55])
    report.briefing.standing = Standing(conceal={"": 4, "B": NEVER}, conceal_in_combat=False)
    assert "strength 4 or more; for B, never; never in close combat" in both(report)[0]


def test_every_state_of_a_group_and_a_man_is_shown():
    report = first_turn()
    group = report.briefing.view.own.groups[0]
    there = Spot(1, "B")
    group.moves, group.smoke, group.wire, group.flanks, group.banzai, group.heading = [1, -1], 2, 1, [there], there, "C"
    group.entrenched = group.encircled = group.surrendered = group.starshell = group.acted = True
    man = group.men[0]
    man.pinned = man.wounded = man.berserk = man.hero = man.weapon.broken = man.weapon.captured = True
    man.infiltrates, man.bound_for, man.prisoners = there, "B", 2
    for part in both(report):
        assert "MOVING forward then back; heading for C; entrenched; Smoke x2; Wire x1; ENCIRCLED" in part
        assert "BANZAI at their B; SURRENDERED; lit by a starshell; has acted flanks their B" in part
        assert "BROKEN captured machine pistol" in part
        assert "PINNED, WOUNDED, BERSERK, Hero, infiltrating their B, on his way to B, guards 2 prisoners" in part


@pytest.mark.parametrize(
    ("kind", "facts", "prompt"),
    [
        ("lead", {"group": [0, "A"]}, "which man of your A leads"),
        ("concealed from", {"group": [0, "A"]}, "which enemy in this close combat"),
        ("stay", {"man": "Beck"}, "Beck won by 3 or more"),
        ("portage", {"man": "Beck"}, "Which does he drop?"),
        ("terrain capture", {"target": [1, "A"], "name": "Woods"}, "their A is gone. Will you take its Woods?"),
        ("join", {"group": [0, "A"], "man": "Beck"}, "join your A?"),
        ("redirect", {"card": 120, "name": "Wire"}, "your Wire #120"),
        ("berserk", {"man": "Beck"}, "Beck is berserk"),
        ("hero", {"moment": "wound", "men": ["Beck"]}, "Beck has been wounded again"),
    ],
)
def test_rare_questions_have_prompts(kind, facts, prompt):
    report = first_turn()
    report.briefing.view.asked = Asked(0, kind, "20.8", facts)
    assert all(prompt in part for part in both(report))


def test_a_question_about_concealed_says_that_one_reply_covers_the_attack():
    table = table_at_first_turn("german", "american")
    facts = {"group": [0, "A"], "firer": [1, "B"], "against": "fire", "strength": 5}
    report = first_turn()
    report.briefing.view = view(table.game, 0, Question("conceal", "9.1", table.game.sides[0], (), facts))
    assert "their B attacks your A (fire) at strength 5" in both(report)[0]
    assert "One reply covers the whole attack" in both(report)[0]


@pytest.mark.parametrize("change", [{"number": 13}, {"sent": "Sat 4 May 09:00 UTC"}])
def test_hand_and_table_never_repeat(change):
    report = first_turn(hand=[25])
    one, other = REPORTS.report(report), REPORTS.report(replace(report, **change))
    for title in "THE TABLE", "YOUR HAND":
        assert section(one.text, title) != section(other.text, title)
    for title in "The table", "Your hand":
        before, after = (body.html.partition(f">{title}, ")[2].partition("<h2")[0] for body in (one, other))
        assert before != after


def test_what_people_wrote_stays_text():
    refusal = Refusal("unreadable", NASTY, NASTY, "", [NASTY])
    plain = first_turn(hand=[25])
    report = replace(
        plain, names=[NASTY, NASTY], notices=[NASTY], footer=[NASTY], clock=NASTY, subject='"><b>&body=resign\r\n',
        outcome=Outcome(refusal, ignored=[NASTY]), receipt=Receipt([NASTY], stopped=refusal),
    )  # fmt: skip
    body = REPORTS.report(report)
    assert not LexborHTMLParser(body.html).css("script, img")
    assert '<script>x</script><img src=x> & "{{ 7*7 }}" {% raw %}|' in seen(body.html)
    assert body.html.count("font-size:17px;font-weight:600") == 2  # the refusal and "Your move"
    assert body.text.count("\n== THE SCORE ==\n") == 1
    assert "\nForged" not in body.text
    assert [lines for *_, lines in links(body.html)] == [lines for *_, lines in links(REPORTS.report(plain).html)]


def test_a_notice_flows_but_keeps_its_indented_lines():
    text = REPORTS.report(first_turn(notices=['Bob\nsays:\n  "Hello"\n  "Again"'])).text
    assert text.startswith('Bob says:\n    "Hello"\n    "Again"\n\nYour move')


def test_plain_text_gets_an_html_twin():
    body = REPORTS.plain("Hello <b>Ann</b>\n\n  accept {{ x }}\n")
    assert body.text == "Hello <b>Ann</b>\n\n  accept {{ x }}\n"
    assert flat(seen(body.html)) == "Hello <b>Ann</b> accept {{ x }}"


def test_nothing_is_fetched_from_elsewhere():
    html = REPORTS.report(first_turn(hand=[25, 55, 76])).html
    assert not any(mark in html for mark in ("http", "src=", "url(", "@import", "<link", "<script"))


def test_a_whole_game_of_events_for_the_largest_squads_stays_under_gmails_clip():
    events, report = [], None
    for table, new in random_game(terms_of("B", "italian", "russian"), 5):
        events += new
        if not report and table.game.turn:
            report = report_of(deepcopy(briefing_of(table, table.game.active)))
    long = "ü" * 600
    report = replace(report, events=events * 3, subject="ü" * 60, outcome=Outcome(ignored=[long] * 200))
    body = REPORTS.report(report)
    draft = OutgoingMail(to="ann@club.test", subject="x", message_id="<1@club.test>", text=body.text, html=body.html)
    mail = email.message_from_bytes(compose(draft, "referee@club.test", "Referee", datetime(2030, 1, 1, tzinfo=UTC)))
    assert len(mail.get_payload(1).as_bytes()) < 102_000
    assert "left out. For all of it, write: history" in flat(body.text)
    assert "The game ended" in body.text
    assert "and 192 more" in body.text


def test_the_list_of_orders_stays_short():
    for table, _ in islice(random_game(terms_of("B", "american", "italian"), 2), 4, 200, 7):
        text = REPORTS.report(report_of(briefing_of(table, table.asked.side.seat))).text
        assert section(text, "WHAT YOU CAN DO").count("\n  ") <= 45


def test_a_host_rewords_both_parts_with_one_file(tmp_path):
    (tmp_path / "report").mkdir()
    (tmp_path / "report/score.txt").write_text("@title Stand\n@p Noch {{ view.pile > 0 }}\n  Karten.\n")
    body = Reports(Templates(tmp_path)).report(first_turn())
    assert "== STAND ==\n\nNoch True Karten.\n" in body.text
    assert "Noch True Karten." in body.html


@pytest.mark.parametrize("full", [True, False])
def test_classic_outlook_gets_the_hand_in_rows_and_keeps_runs_of_spaces(full):
    html = REPORTS.report(first_turn(hand=[25, 26, 27, 28, 29, 30], full=full)).html
    cards = [cell for cell in LexborHTMLParser(html).css("td > small") if cell.text().startswith("#")]
    assert len({card.parent.parent.mem_id for card in cards}) == 6
    assert not re.search("display:(?!none)|white-space|float:|position:|<details|<svg", html)
    assert '<span style="mso-spacerun:yes">1   Ann</span>' in REPORTS.plain("1   Ann").html
