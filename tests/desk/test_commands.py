import re
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import audit
from referee.desk.registry import COMMANDS, SERVICES
from referee.desk.request import Request
from referee.orders.reading import clauses, readable
from referee.play.parsing import conditionals
from referee.play.standing_orders.model import Standing
from referee.play.standing_orders.settings import change, is_setting
from referee.reports.templates import SHIPPED
from tests.desk.post import play

LOBBY = Request(Mock(services=SERVICES), letter=Mock(), reply=None)
TOPICS = ["start", "orders", "setup", "ordnance", "vehicles", "standing", "conditions", "clocks", "audit", "commands"]


def test_help_and_rules(alice):
    assert "HOW TO PLAY" in alice.ask("help")
    for topic in TOPICS:
        assert (SHIPPED / f"help/{topic}.txt").read_text().split("\n")[0] in alice.reply(f"Help {topic}")
    assert "no help on" in alice.reply("help kittens")
    one, section = alice.reply("rule 20.2"), alice.write("rule 20")
    assert "\n20.21 " in one.text and "\n20.1 " not in one.text and "\n20.1 " in section.text
    assert alice.reply("rule 20.999").status == "refused"


@pytest.mark.parametrize("topic", ["orders", "setup", "ordnance", "vehicles", "standing", "conditions"])
def test_every_example_in_the_help_can_be_read(topic):
    examples = re.findall(r"(?m)^  (\S.*)", (SHIPPED / f"help/{topic}.txt").read_text())
    assert examples
    for line in examples:
        if is_setting(line):
            change(Standing(), line, {7: "Beck"})
        else:
            orders = conditionals.split(line).then if conditionals.is_conditional(line) else clauses(line)
            assert all(map(readable, orders)), line


def test_every_command_is_in_the_help_and_the_manual():
    help_ = "".join(page.read_text() for page in (SHIPPED / "help").iterdir())
    manual = "".join(page.read_text() for page in (SHIPPED.parent / "docs").rglob("*.md"))
    for command in COMMANDS:
        words = " ".join(word for word in command.example.split()[:2] if word.islower())
        assert words in help_ and words in manual


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("stauts", "status"), ("resgin", "resign"), ("I resign!", "resign"), ("acept", "accept"), ("hlep", "help"),
        ("offer drwa", "offer draw"), ("sya hello", "say hello"), ("vacation", "vacation 7 days"),
        ("Stuart", ""), ("James", ""), ("same here", ""), ("accept marsh", ""), ("cancel banzai", ""), ("Hello", ""),
    ],
)  # fmt: skip
def test_near_misses(line, meant):
    assert not LOBBY.recognise(line) and LOBBY.near_miss(line) == meant


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(" ".join(each.example for each in COMMANDS).split()) | st.text(max_size=6), max_size=5))
def test_no_line_is_both_a_command_and_its_own_near_miss(words):
    line = " ".join(words)
    assert LOBBY.recognise(line) or LOBBY.near_miss(line) != line or not line


def test_games_and_history(game):
    first, second = game
    player = play(first, second, until_turn=4)
    assert f"Game {player.report.game}" in player.write("games") and "Turn 4: the game waits for you" in player.last
    recent, whole = player.reply("history 2").text, player.reply("history 30").text
    assert "Turn 3" in recent and "Turn 2" not in recent and "Turn 1" in whole


def test_resigning(game):
    first, second = game
    assert second.reply("resign\nsay I must go").status == first.last.status == "finished"
    assert "I must go" in first.box[-2] and "You won" in first.last
    assert audit.verify(first.last.log).head.over


def test_a_draw_needs_a_standing_offer(game):
    first, second = game
    assert second.reply("accept draw").status == "refused"
    first.reply("offer draw")
    assert "offers a draw" in second.last and first.reply("accept draw").status == "refused"
    second.reply("decline draw")
    assert "declined" in first.last and second.reply("accept draw").status == "refused"
    first.reply("pass\noffer draw")
    second.reply("auto")
    assert second.reply("accept draw").status == "refused"
    first.reply("offer draw")
    assert second.reply("accept draw").status == first.last.status == "finished" and "Nobody won" in first.last


def test_text_only(game):
    first, _ = game
    assert first.report.html and not first.reply("text only\npass").html and first.reply("html").html


def test_a_change_of_address_is_confirmed_from_both(post, game):
    first, second = game
    moved = post.player("moved")
    assert first.reply(f"change address {second.address}").status == "refused"
    confirmation = first.reply(f"change address {moved.address}")
    assert confirmation.status == "confirm" and not moved.box
    first.reply("yes", confirmation)
    assert [mail.status for mail in moved.box] == ["confirm"] and first.reply("status").game
    moved.reply("yes")
    report = next(mail for mail in moved.box if mail.game)
    assert first.reply("pass").status == "refused"
    assert moved.reply("pass", report).status == "waiting"
