"""What a brief report tells a player who has no cards at hand."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from selectolax.lexbor import LexborHTMLParser

from referee.audit.log.heads import find_heads
from referee.play.standing_orders import by_odds
from referee.play.standing_orders.model import usual
from referee.reports import Templates
from referee.reports.html_layout import abreast
from referee.reports.outline import Block
from referee.reports.short_story import fold
from referee.rules.model.terms import agree
from referee.rules.shipped import CARDS
from tests.games import NEWSLETTER, match_at, swept, varied_terms
from tests.reports.parts import copyable, flat, section, seen
from tests.reports.playing import HEAD, REPORTS, RICHEST_FIRST, briefing_of, random_game, report_of, terms_of
from tests.reports.test_report import NASTY

TEMPLATES = Templates()
# A German rifle has firepower 1 at Relative Range 2, and 2 at 3.
FIREFIGHT = """german vs american
german A: Wolff, Beck, Wollak | chit 1
german B: Schultz, Streich (pinned)
american A: Watson, Myers, Fox | chit 1, woods
"""


def brief(match, seat=0, **more):
    return REPORTS.report(report_of(match.briefing(seat), match.take_events(), full=False, new=True, **more))


def said(body):
    return flat(body.text), flat(seen(body.html))


def test_a_fire_card_says_who_can_fire_it_or_what_it_lacks():
    body = brief(match_at(FIREFIGHT + "german hand: fire 1 fp 1, #76, rally 1, movement"))
    for part in said(body):
        assert "needs FP 1; A or B can fire it" in part
        assert "needs FP 6; A has 3 at A, 6 if nearer" in part
        assert "B can rally" in part and "A can move" in part  # a pinned group cannot, 10.11
    assert "Your A at A: RR 2, FP 3, nearer 6, net -2" in body.text


def test_it_offers_the_smallest_rally_card_that_will_do():
    match = match_at("german vs american\ngerman A: Beck (pinned), Wolff\namerican A: Fox\ngerman hand: #39, #51, #160")
    assert "  A: rally 2\n" in brief(match).text


def test_a_move_in_a_stream_is_called_fording():
    match = match_at("german vs american\ngerman A: Beck, Wolff | stream\namerican A: Fox\ngerman hand: #12")
    assert "A: sideways (tries to ford" in flat(brief(match).text)


def test_nearer_is_the_next_range_even_when_that_takes_two_chits():
    """A and C are not adjacent, so at a sum of 0 or 1 they are at Relative Range 0 (5.61)."""
    far, near = (
        match_at(f"german vs american\ngerman A: Schüssel + Beck, Wolff | chit {chit}\namerican C: Fox").briefing(0)
        for chit in (0, 2)
    )
    [now], [then] = far.view.own.groups[0].aims, near.view.own.groups[0].aims
    assert (now.range, then.range) == (0, 1) and now.firepower < now.nearer == then.firepower


def test_the_groups_stand_in_their_columns_at_their_distance():
    body = brief(match_at(FIREFIGHT))
    theirs, between, own = LexborHTMLParser(body.html).css(".board > tbody > tr")
    cells = [[flat(cell.text(separator=" ")) for cell in row.iter()] for row in (theirs, between, own)]
    assert cells[0][0].startswith("Their A chit 1 Woods -2") and cells[0][1] == ""
    assert cells[1] == ["RR 2", ""]
    assert cells[2][0].startswith("Your A chit 1") and cells[2][1].endswith("Schultz 2 Streich 3 PINNED")
    assert [cell.attributes["style"] for cell in own.iter()] == ["padding-top:0px", "padding-top:12px"]
    assert "Fox 4 BAR ........ RR 2 ........ Your A, chit 1" in flat(body.text)


def test_close_combat_values_are_given_only_at_the_closest_range():
    assert "CCV" not in brief(match_at(FIREFIGHT)).text
    for part in said(brief(match_at(FIREFIGHT.replace("chit 1", "chit 4", 1)))):
        assert "Wolff 4 CCV" in part and "CCV: close combat value" in part
        assert "infiltrates on column 5, a 20% chance" in part  # three men, and 2 right from Open Ground: 20.3, 20.37
        assert "Column: a man gets in if" in part


@pytest.mark.parametrize("column", range(1, 11))
def test_an_infiltrators_chance_is_that_of_the_deck(column):
    aim = SimpleNamespace(infiltration=SimpleNamespace(total=column))
    red = sum(column in card.red_columns for card in CARDS.values())
    words = TEMPLATES.macro("report/words.txt", "infiltrates", aim=aim)
    assert words == f"infiltrates on column {column}, a {100 * red / len(CARDS):.0f}% chance"


@pytest.mark.parametrize(("value", "strength"), [(1, 2), (2, 3), (3, 5)])
def test_a_concealed_card_says_from_what_strength_it_is_played(value, strength):
    match = match_at(FIREFIGHT + f"german hand: concealed -{value}")
    game, match.held.seats[0].standing = match.table.game, usual()
    group = game.sides[0].groups[0]
    losses = [by_odds.expected_losses(game, group, at) for at in range(-3, 9)]
    assert next(at for at in range(9) if losses[at + 3] - losses[at + 3 - value] > by_odds.price(value, 3)) == strength
    assert f"-{value} from {'about strength ' * (value == 1)}{strength}" in flat(brief(match).text)
    game.turn = 9
    assert f"played for you from strength ~{strength}" in brief(match).text


@pytest.mark.parametrize(
    ("move", "rejecting", "chit"),
    [
        ("advancing", "back to chit 1, and still moving, sideways", 1),
        ("sideways", "loses its Movement card, and stays at chit 2 in Woods", 2),
    ],
)
def test_it_says_what_accepting_and_rejecting_terrain_cost(move, rejecting, chit):
    match = match_at(
        f"german vs american\ngerman A: Wolff, Beck | chit 2, woods, {move}, offered marsh\namerican A: Fox"
    )
    page = flat(seen(brief(match).html))
    assert "(halts at chit 2 in Marsh: cover -1, own fire -1, two Movement cards to leave" in page  # 8.4
    assert f"reject marsh on A ({rejecting})" in page
    match.submit(0, ["reject marsh on A", "more"])
    group = match.table.game.sides[0].groups[0]
    assert (group.chit, bool(group.moves)) == (chit, "still moving" in rejecting)  # 7.32


def test_an_attack_is_one_sentence_and_leads_the_subject():
    """At strength 3 - 2, red 3 does nothing, black 4 reaches Myers's Morale of 5, and black 3 Fox's of 4."""
    match = match_at(FIREFIGHT.replace("chit 1", "chit 2", 1) + "german hand: #76\ndraws: red 3, black 4, black 3")
    match.submit(0, ["A: fire 3 at A"])
    body = brief(match, 1, due=datetime(2026, 3, 4, 9, tzinfo=UTC))
    assert "- Their A fired at your A with Fire 3, strength 1: Myers PINNED, Fox PINNED. ==" in flat(body.text)
    assert body.headline == "Your move by Wed 4 Mar: 2 of your men pinned"
    assert body.text.startswith("Your move: play your turn.\nDue Wed 4 Mar, 09:00 UTC.")


def test_an_attack_that_a_hero_interrupts_is_not_said_to_have_no_effect():
    def told(*blocks):
        return [each.fields[0] for each in fold(Block(tag, "", [text]) for tag, text in blocks)]

    start = ("act", "A fired"), ("miss", "no effect")
    assert told(*start) == ["A fired: no effect."]
    assert told(*start, ("item", "Deck 1 ran out."), start[1]) == ["A fired: no effect.", "Deck 1 ran out."]
    assert told(*start, ("item", "A Hero [10.4]."), ("result", "Fox KILLED")) == ["A fired.", "A Hero.", "Fox KILLED."]


def test_a_jam_is_told_apart_from_the_victims():
    """A red 6 breaks one of the firers' weapons (19.1)."""
    match = match_at(FIREFIGHT.replace("chit 1", "chit 2", 1) + "german hand: #76\ndraws: black 4, red 6")
    match.submit(0, ["A: fire 3 at A"])
    story = flat(section(brief(match, 1).text, "WHAT HAPPENED"))
    assert re.search(
        r"strength 1: Watson PINNED[^.]*\. In their A, (Wolff|Beck|Wollak)'s rifle BROKE on a bad draw\.", story
    )


def test_it_says_in_words_why_a_group_cannot_fire():
    for part in said(brief(match_at(FIREFIGHT.replace("woods", "gully")))):
        assert "cannot fire: a Gully blocks the view" in part


def test_men_share_a_row_only_if_both_are_short():
    men = [Block("soldier", "", [name, "3"]) for name in ("Fox", "Beck", "Burke", "Schumacher", "Wolff")]
    assert [len(row) for row in abreast(men, 8)] == [2, 1, 1, 1]


@pytest.mark.parametrize("seed", swept(range(2)))
def test_no_loss_pin_or_move_is_left_out(seed):
    events = []
    for table, new in random_game(varied_terms(seed, RICHEST_FIRST), seed):  # noqa: B007
        events += new
    checked = 0
    for start in range(0, len(events), 300):
        some = events[start : start + 300]
        story = flat(section(REPORTS.report(report_of(briefing_of(table, 0), some, full=False)).text, "WHAT HAPPENED"))
        for event in some:
            facts = event.facts
            if event.kind in ("lost", "wounded", "stunned") or (event.kind == "shot" and facts["effect"] == "pin"):
                assert any(f"{facts['man']} {word}" in story for word in FATES)
                checked += 1
            elif event.kind == "moves":
                assert f"chit {facts['chit']}" in story
    assert checked


FATES = "PINNED", "KILLED", "ROUTED", "CAPTURED", "WOUNDED", "STUNNED", "DESTROYED", "ABANDONED"


def test_it_offers_the_best_of_each_kind_and_no_cover_for_the_enemy():
    match = match_at("""german vs american
        german A: Wolff, Beck | advancing
        american A: Fox | advancing
        german hand: brush, woods, marsh, #76""")
    offered = [lines[0].split(" (")[0].strip() for lines in copyable(brief(match).text)]
    assert offered == ["A: woods", "discard marsh on A", "discard fire 3", "pass"]


def test_it_says_who_is_ahead():
    """Three men at chit 1 are 3 points (16.4), and the Americans' three are 3 or 6."""
    assert "Points are level." in brief(match_at(FIREFIGHT)).text
    match = match_at(FIREFIGHT.replace("chit 1, woods", "chit 2, woods"))
    assert "Bob is ahead." in brief(match).text and "You are ahead." in brief(match, 1).text


def test_a_defender_is_not_called_ahead_where_points_do_not_count():
    table = next(table for table, _ in random_game(terms_of("H", "german", "american"), 1) if table.game.turn)
    score = flat(section(REPORTS.report(report_of(briefing_of(table, 0), full=False)).text, "THE SCORE"))
    assert "Bob wins if time runs out, whatever the points." in score and "So far you have 0." in score


@pytest.mark.parametrize("full", [True, False])
def test_men_who_never_break_have_no_count_to_breaking(full):
    table = next(
        table for table, _ in random_game(agree(NEWSLETTER["fortino"], ("american", "german")), 1) if table.game.turn
    )
    score = flat(section(REPORTS.report(report_of(briefing_of(table, 0), full=full)).text, "THE SCORE"))
    assert (score.count("never breaks"), score.count("beaten at")) == (1, 1)


def test_the_head_can_be_read_from_either_part():
    body = brief(match_at(FIREFIGHT))
    assert find_heads(body.text) == find_heads(seen(body.html)) == find_heads(HEAD) != []


def test_notes_are_shown_and_stay_text():
    body = brief(match_at(FIREFIGHT), notes=["Keep the Woods for B", NASTY], names=[NASTY, NASTY])
    assert "== YOUR NOTES ==\n- Keep the Woods for B\n" in body.text
    assert not LexborHTMLParser(body.html).css("script, img") and "\nForged" not in body.text


def test_no_part_of_the_page_repeats_when_it_is_sent_again():
    report = report_of(match_at(FIREFIGHT).briefing(0), full=False)
    one, other = (REPORTS.report(each).html.split("<h2")[1:] for each in (report, replace(report, sent="later")))
    assert len(one) >= 4 and set(one).isdisjoint(other)


def test_each_enemy_group_is_shown_firing_at_every_group_of_his():
    """Watson, Myers and Fox are at Relative Range 2 to A and 1 to B."""
    text = brief(match_at(FIREFIGHT)).text
    assert "Their A at A: RR 2, FP " in text and "Their A at B: RR 1, FP " in text


def test_it_gives_the_reason_for_each_figure_that_is_not_the_usual_one():
    match = match_at("""german vs american
        german A: Diettinger (pinned), Wolff (broken) | chit 1, wall, advancing
        american A: Watson, Myers | chit 2
        american B: Fox
        german hand: movement, #52""")
    for part in said(brief(match)):
        assert "You refill to 4, not 5: squad leader pinned." in part  # 15.2
        assert "Wolff -1 (no working weapon)" in part  # 19.4
        assert "no group can move: pinned men" in part  # 10.12
        assert "cover still -1" in part  # 8.9, 7.2
        assert "no radio for artillery" in part
        assert "Bob (American): 4 points (for chits)" in part  # 16.4


def test_the_other_terrain_in_hand_is_named_beside_the_best():
    match = match_at(FIREFIGHT.replace("chit 1", "advancing", 1) + "german hand: brush, woods, marsh")
    assert "A: woods (or brush, marsh)" in brief(match).text


def test_an_attack_gives_its_strength_before_and_after_a_concealed_card():
    match = match_at(FIREFIGHT.replace("chit 1", "chit 2", 1) + "german hand: #76\namerican hand: concealed -1")
    match.submit(1, ["standing conceal always"])
    match.submit(0, ["A: fire 3 at A"])
    assert "with Fire 3, strength 1; your Concealed -1 cut that to 0" in flat(brief(match, 1).text)
