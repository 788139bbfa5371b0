"""Every command gets an answer from every seat in every state, so no template fails on a state that it did not expect.

`tools/template_coverage.py` lists what the tests never render.
"""

import ast
import re
from pathlib import Path

import pytest
from jinja2 import nodes

import referee.desk
from referee.desk.registry import COMMANDS
from referee.mail.parse.read import read_letter
from referee.reports import Templates
from referee.rules.model.terrain_types import GROUND
from referee.rules.shipped import CARDS
from tests.desk.post import TERMS, begin, play
from tests.games import SWEEP

CAMPAIGN = "campaign moscow german vs russian"
FILLERS = {"ADDRESS": "carl@players.test", "NAME": "Bob", "TEXT": "hello", "TOPIC": "clocks", "ID": "abcdef"}
EXAMPLES = {re.sub("|".join(FILLERS), lambda found: FILLERS[found[0]], each.example): each for each in COMMANDS}
IN_GAME = [line.replace("turn 12", "turn 0") for line, each in EXAMPLES.items() if each.in_game]
LINES = [*IN_GAME, "games", "roster", "vacation 7 days", "new mark", "pass", "A: fire at B", "ok", "check", "hello"]

# Each is a challenge's terms, and then who replies what.
STATES = {
    "invited": (TERMS, []),
    "declined": (TERMS, ["bob decline"]),
    "setting up": (TERMS, ["bob accept"]),
    "disputed": (TERMS, ["bob accept", "alice dispute turn 0: no", "bob void"]),
    "offered a draw": (TERMS, ["bob accept", "alice offer draw"]),
    "over": (TERMS, ["bob accept", "alice resign"]),
    "choosing": ("by Ano", ["bob accept"]),
    "buying": ("scenario DYO", ["bob accept"]),
    "campaign offered": (CAMPAIGN, []),
    "campaign accepted": (CAMPAIGN, ["bob accept"]),
    "campaign cancelled": (CAMPAIGN, ["alice cancel"]),
    "campaign begun": (CAMPAIGN, ["alice ok", "bob accept"]),
    "campaign over": (CAMPAIGN, ["alice ok", "bob accept", "bob resign campaign"]),
}


def answers(player, mail, line):
    """Whether the desk writes to anyone. Nothing of the mail is kept."""
    post, raw = player.post, player.draft(line, to=mail["Reply-To"]).as_bytes()
    letter = read_letter(raw)
    with post.database.transaction(post.desk.lane(letter)) as tx:
        post.desk.handle(tx, letter, raw, post.now)
        tx.session.rollback()
        return tx.queued


def assert_all_answered(*players):
    for player in players:
        for mail in {each.game: each for each in player.box if each.game}.values():
            assert [line for line in LINES if not answers(player, mail, line)] == []


@pytest.mark.parametrize(
    "state", [each if each == "campaign accepted" else pytest.param(each, marks=SWEEP) for each in STATES]
)
def test_every_command_is_answered(post, alice, bob, state):
    terms, steps = STATES[state]
    assert alice.ask(f"challenge {bob.address} {terms}").status == "waiting"
    for step in steps:
        name, line = step.split(" ", 1)
        assert post.player(name).reply(line).status != "refused"
    assert_all_answered(alice, bob)


@pytest.mark.slow
def test_and_in_a_game_that_a_restore_has_paused(post, alice, bob):
    begin(alice, bob)
    play(alice, bob, until_turn=2)
    alice.ask(f"challenge {bob.address} {CAMPAIGN}")
    alice.reply("ok")
    bob.reply("accept")
    with post.database.transaction() as tx:
        post.desk.mail_lost(tx, post.now, post.now, [], None)
    post.send()
    assert_all_answered(alice, bob)


def test_every_call_in_the_desk_fits_its_macro():
    templates, macros, calls = Templates(), {}, 0
    for name in templates.names("desk"):
        source = templates.shipped.loader.get_source(templates.shipped, name)[0]
        macros |= {f"{Path(name).stem}.{m.name}": m for m in templates.shipped.parse(source).find_all(nodes.Macro)}
    for file in Path(referee.desk.__file__).parent.rglob("*.py"):
        for call in (node for node in ast.walk(ast.parse(file.read_text())) if isinstance(node, ast.Call)):
            function, key = ast.unparse(call.func).rpartition(".")[2], call.args[:1]
            if function in ("words", "notice", "MailRefused") and key and isinstance(key[0], ast.Constant):
                macro, given = macros[key[0].value], {each.arg for each in call.keywords} - {"show_report"}
                takes = [each.name for each in macro.args]
                assert given - {None} <= set(takes), key[0].value
                assert None in given or given >= set(takes[: len(takes) - len(macro.defaults)]), key[0].value
                calls += 1
    assert calls > 200


def test_every_card_can_be_described():
    templates = Templates()
    for card in CARDS.values():
        text = templates.macro("desk/lookups.txt", "card", card=card, grounds=GROUND, name="", usable=True)
        assert text.count("\n- ") == len(card.faces) + 2


@pytest.mark.slow
def test_a_restore_that_lost_mail_closes_the_dice(post, alice, bob):
    alice.ask(f"roll 2d6 to {bob.address} for the attack")
    with post.database.transaction() as tx:
        post.desk.mail_lost(tx, post.now, post.now, [], None)
    post.send()
    assert any("take no more rolls" in mail for mail in alice.box)


@pytest.mark.slow
def test_a_rematch_of_a_game_that_was_bid_for(alice, bob):
    alice.ask(f"challenge {bob.address} {TERMS} with sealed bids")
    bob.reply("accept")
    alice.reply("resign")
    before = len(alice.box)
    alice.reply("rematch")
    assert any("You bid for the sides again" in mail for mail in alice.box[before:])
