"""Every scenario and campaign verifies after each way of ending, played through the desk."""

import pytest

from referee.campaign import CAMPAIGNS
from referee.desk.games import disputes
from referee.players.player_list import PLAYERS
from referee.rules.model.terms import SCENARIOS
from referee.rules.sequence import victory
from tests.desk.campaigning import settle, start
from tests.desk.conftest import new_post, post  # noqa: F401
from tests.desk.post import mover, play
from tests.games import SWEEP
from tests.release.test_release import beyond, verified

# ruff: noqa: F811

OFF_THE_TABLE = ["resigned in set-up", "resigned", "drawn", "lost on time", "awarded", "made void"]


@pytest.fixture(autouse=True)
def quick_player(how, monkeypatch):
    """Only a game that is played out needs a player who tries to win it."""
    if how != "played out":
        monkeypatch.setitem(PLAYERS, "auto", PLAYERS["random"])


def rule(post, game, outcome, winner=""):
    with post.database.transaction() as tx, post.desk.on_behalf(tx, "test", post.now) as context:
        disputes.rule(context, game, outcome, winner, "the host says so")
    post.send()


def end(how, post, players, send, report):
    """End the game in which `report` gives a player's latest report, and `send` answers it."""
    if how.startswith("resigned"):
        for player in players[:0:-1]:  # of three, two play on after the first
            if report(player).status != "finished":
                send(player, "resign")
    elif how == "drawn":
        for player in players:
            send(player, "offer draw")
    elif how == "lost on time":
        for _ in players[1:]:
            post.wait(days=10)
            if waiting := [each for each in players if report(each).status == "waiting"]:
                any(send(each, "claim").status != "refused" for each in waiting)
    else:
        send(players[0], "dispute turn 0: a test")
        rule(post, report(players[0]).game, *(("award", players[1].address) if how == "awarded" else ("void",)))
    assert report(players[0]).status == "finished"


def holds(file):
    verdicts, unchecked = verified(file)
    assert all(each.head.over for each in verdicts.values()) and not beyond(unchecked, ["automatic player"])


def cases(names, endings, quick):
    pairs = [(name, how) for name in names for how in endings]
    return [pair if pair in quick else pytest.param(*pair, marks=SWEEP) for pair in pairs]


@pytest.mark.parametrize(
    ("name", "how"), cases(SCENARIOS, ["played out", *OFF_THE_TABLE], [("ponte", "drawn"), ("J", "lost on time")])
)
def test_a_game_verifies(name, how, post, monkeypatch):
    """A game that is played out ends with one deck or one loss, to save time. test_real_games.py plays whole ones."""
    if how == "played out":
        monkeypatch.setitem(SCENARIOS, name, SCENARIOS[name].model_copy(update={"decks": 1}))
        monkeypatch.setattr(victory, "breaking_point", lambda side: 1)
    nations = SCENARIOS[name].pairings()[0]
    players = [post.player(each) for each in ("alice", "bob", "carol")[: len(nations)]]
    others = " and ".join(each.address for each in players[1:])
    players[0].ask(f"challenge {others} scenario {name} {' vs '.join(nations)}")
    for player in players[1:]:
        player.reply("accept", player.last)
    if how == "played out":
        play(*players)
    else:
        if how != "resigned in set-up":
            play(*players, until_turn=4)
        end(how, post, players, lambda player, text: player.reply(text, quote=False), lambda player: player.report)
    assert not mover(*players)
    holds(players[0].report.log)


@pytest.mark.parametrize(("name", "how"), cases(CAMPAIGNS, ["won", *OFF_THE_TABLE, "given up"], []))
def test_a_campaign_verifies(name, how, post):
    """Its first battle ends in each way, and then the campaign does. To be won, all its battles are resigned."""
    nations = CAMPAIGNS[name].nations or (("japanese" if name == "jungle" else "german"), "american")
    alice, bob = players = start(post, f"{name} {' vs '.join(nations)}")
    settle(*players)
    while how != "resigned in set-up" and int(alice.battle["X-Referee-Turn"]) < 3:
        next(each for each in players if each.battle.status == "your-move").order("auto")
    if how == "won":
        while alice.page.status != "finished":
            bob.order("resign")
            settle(*players)
    elif how != "given up":
        first = alice.battle.game

        def report(each):
            return next(mail for mail in reversed(each.box) if mail.game == first and mail.status != "info")

        end(how, post, players, lambda each, text: each.player.reply(text, report(each), quote=False), report)
        settle(*players)
    if alice.page.status != "finished":
        alice.choose("resign campaign")
    holds(alice.page.log)
