import ast
import re
from itertools import product
from pathlib import Path

import pytest

import referee.rules
from referee.reports.templates import SHIPPED
from referee.rules.cardplay.events import CardsMovedEvent, DealEvent, DrawEvent
from referee.rules.event_kinds import GAME_EVENTS, KINDS
from referee.rules.model.event_types import PUBLIC
from referee.rules.model.events import Event
from referee.rules.sequence.events import ENDINGS, OrderEvent, TurnEvent
from referee.rules.variants.registry import SPECIALS
from tests.reports.playing import REPORTS

NATIONS = ["german", "american"]
PACKAGE = Path(referee.rules.__file__).parents[1]
RULES = [ast.parse(path.read_text()) for name in ("rules", "scenarios") for path in (PACKAGE / name).rglob("*.py")]


def calls(*names):
    for node in (node for tree in RULES for node in ast.walk(tree) if isinstance(node, ast.Call)):
        if getattr(node.func, "attr", getattr(node.func, "id", "")) in names and node.args and kinds_of(node):
            yield node


def kinds_of(call):
    first = call.args[1 if getattr(call.func, "id", "") == "appoint" else 0]
    choices = [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]
    return {each.value for each in choices if isinstance(each, ast.Constant)}


def branches(name):
    return re.findall(r'kind == "([a-z_ ]+)"', (SHIPPED / "report" / name).read_text())


def own(part):
    return {kind for special in SPECIALS.values() for kind in getattr(special, part)}


def lines(events, seat=None, **more):
    return [line.text for chapter in REPORTS.story(events, NATIONS, seat, **more) for line in chapter.lines]


def test_every_kind_is_worded_once():
    assert sorted([*branches("events.txt"), *(each.kind for each in own("news"))]) == sorted(KINDS)


def test_every_way_of_ending_that_the_core_has_is_worded():
    for why in ENDINGS:
        facts = {"winners": [], "why": why, "points": [], "working": []}
        assert f"ended: {why} " not in lines([Event("result", "16.5", facts)])[0]


def test_every_kind_of_question_has_a_prompt():
    asked = {kind for call in calls("Question", "choose", "appoint") for kind in kinds_of(call)}
    assert {*branches("question.txt"), *own("asks")} == asked


TALLY = [["strength", 3, "6.4"], ["drawn", -2, "6.5"]]
SAMPLES = {
    "group": [0, "A"], "target": [1, "B"], "drawn": {"card": 20, "rnc": 2, "red": True}, "seat": 1,
    "men": ["Beck"], "rallied": ["Beck"], "shown": [20], "cards": [20], "winners": [0], "points": [1, 0],
    "effect": "pin", "fate": "killed", "what": "woods", "why": "time", "marksmanship": [0, ""],
    "firers": [["Beck", 1, []]], "working": [TALLY, []],
    **dict.fromkeys(("strength", "changes", "value", "shifts", "visibility", "size", "to_hit", "odds"), TALLY),
    "armour": [5, 6, 7], "toss": {"card": 1, "rnc": 6, "red": False}, "numbers": [["Beck", 2, True]],
    "ground": {"card": 20, "rnc": 2, "red": True}, "sky": {"card": 1, "rnc": 6, "red": False},
}  # fmt: skip


def name_of(event_type):
    return " ".join([event_type.kind, *event_type.fixed.values()])


STEP_SAMPLES = {
    "cuts": [20, 150], "order": [1, 0],
    "bought": {"lots": [{"after": 0, "items": ["Beck"]}], "troops": "", "snipers": 0, "random": []},
    "bids": [["german", 5]], "year": "1942a", "position": 1, "seat": 0, "points": 5, "value": "A", "what": "scenario",
    **dict.fromkeys(("nations", "roles", "alliances", "among", "conditions"), ("german",)),
    **dict.fromkeys(("nation", "attacker", "defender", "stands", "shown"), "german"),
}  # fmt: skip
# Every value of a fact that picks the wording.
CHOICES = {
    "launch": ("what", ["grenade", "gas", "phosphorus"]),
    "treated": ("outcome", ["saved", "not saved", "steadied", "healed", "no better", "dies"]),
    "sweep": ("task", ["detect", "leave", "lift", "flail"]),
    "escort": ("place", ["behind", "ahead", "riding", "dismounting"]),
}
CARD_MOVES = (DrawEvent, DealEvent, CardsMovedEvent, OrderEvent)  # worded only for their owner, or not at all


@pytest.mark.parametrize("event_type", [each for each in GAME_EVENTS.types if each not in CARD_MOVES], ids=name_of)
def test_wording_uses_only_the_facts_that_each_ruling_declares(event_type):
    """Random play seldom reaches some rulings, so each is also made up from its declared keys."""
    keys = [fact.key for fact in event_type.declared.values() if fact.part == PUBLIC and not fact.optional]
    samples = SAMPLES | STEP_SAMPLES if event_type.fixed else SAMPLES
    chosen, values = CHOICES.get(event_type.kind, ("", []))
    for figure, fixed in product((0, 1), [{chosen: value} for value in values] or [event_type.fixed]):
        facts = {key: samples.get(key, figure or int(key == "card")) for key in keys} | fixed
        told = " ".join(lines([Event(event_type.kind, "9.99", facts)]))
        assert event_type is TurnEvent or "[9.99]" in told


def test_every_kind_that_a_brief_report_shortens_has_words_there():
    listed = re.search(r"(?s)set shortened = \((.*?)\)", (SHIPPED / "report/events.txt").read_text())[1]
    tests = re.findall(r"(?m)^\{% (?:el)?if kind (.*)", (SHIPPED / "report/events_brief.txt").read_text())
    assert sorted(re.findall(r'"(\w+)"', " ".join(tests))) == sorted(re.findall(r'"(\w+)"', listed))


def test_a_shot_is_one_line_with_its_draw_its_sum_and_its_rule():
    facts = {
        "group": [0, "A"], "man": "Beck", "strength": TALLY, "drawn": SAMPLES["drawn"], "result": 1,
        "pinned": False, "limit": 1, "changes": [], "kia": 8, "effect": "pin",
    }  # fmt: skip
    assert lines([Event("shot", "6.52", facts)]) == ["Beck: 3 - red 2 #20 = 1 v Morale 1: PINNED [6.52]"]


def test_hidden_cards_are_named_to_their_owner_alone():
    events = [
        Event("deal", "4.5", {"shuffle": 1, "position": 0, "count": 1, "to": "hand:0"}, 0, {"cards": [25]}),
        Event("cards", "4.4", {"from": "hand:0", "to": "discard", "count": 1}, 0, {"cards": [25]}),
        Event("shuffle", "16.2", {"number": 2, "size": 1}, None, {"pile": [25]}),
    ]
    assert lines(events, 0)[:2] == ["You drew Woods #25 [4.5].", "Woods #25, unseen"]
    assert lines(events, 0, conditions=["jungle"])[0] == "You drew Jungle #25 [4.5]."
    assert lines(events, 1) == lines(events) == ["Shuffle 2: 1 card [16.2]."]


def test_chapters_are_turns_and_notes_are_skipped():
    events = [
        Event("deployed", "3.2", {"group": [1, "A"], "men": ["Fox"]}),
        Event("turn", "4.2", {"number": 1, "seat": 0}),
        Event("note", "", {"secret": "x"}),
        Event("passes", "4.6", {"seat": 0}),
    ]
    before, first = REPORTS.story(events, NATIONS, names=["Ann", "Bob"])
    assert (before.turn, before.text) == (None, "- American A formed up: Fox [3.2].\n")
    assert (first.turn, first.text) == (1, "Turn 1: Ann (German)\n- Ann passed [4.6].\n")
    assert lines(events, 0) == ["Their A formed up: Fox [3.2].", "You passed [4.6]."]


def test_a_draw_has_no_line_of_its_own():
    events = [Event("draw", "2.2", {"shuffle": 1, "position": 17, "card": 20, "to": "discard"})]
    assert lines(events) == []
