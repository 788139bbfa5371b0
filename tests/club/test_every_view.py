"""The ladder's mail in its rare states: each member's view of it, and the host's."""

from datetime import UTC, datetime

import pytest

from tests.club.clubhouse import match
from tests.desk.post import TERMS

pytestmark = pytest.mark.slow


def test_each_member_is_told_why_he_cannot_challenge(club, players):
    ann, bob, cat, dan, eve, fay, gus = players
    game = match(dan, cat, TERMS)
    bob.ask("ladder inactive")
    ann.ask("vacation 7 days")
    fay.ask("stop")
    club.host("ladder", "propose", "Longer matches")
    told = eve.ask("ladder")
    for words in "Ann is away until", "Cat has a match with Dan", "out of touch", "Longer matches":
        assert words in told
    assert "You have a match with Cat" in dan.ask("ladder") and "You are inactive" in bob.ask("ladder")
    for name, words in ("Eve", "cannot challenge yourself"), ("Gus", "is below you"), ("Bob", "Bob is inactive"):
        assert words in eve.ask(f"ladder challenge {name}")
    assert "out of touch" in gus.ask("ladder challenge Fay")
    assert "No match has been finished" in gus.ask("ladder history")
    assert "inactive (Ladder 20)" in bob.ask("ladder history")
    shown = club.host("ladder", "show").said
    assert f"Match {game}: Dan vs Cat, due by" in shown and "0 for, 0 against" in shown
    assert "Name one of them" in club.host("ladder", "settle", game, "--winner", "Eve", "--why", "Late").said
    assert "told" in club.host("ladder", "settle", game, "--winner", "Dan", "--why", "Late").said
    assert "Decided by the Keeper" in cat.last


def test_the_years_honours_are_told_and_kept(club, players):
    ann, bob, *_ = players
    match(bob, ann, TERMS)
    ann.reply("resign")
    year = club.now.year
    club.wait(seconds=(datetime(year + 1, 1, 2, tzinfo=UTC) - club.now).total_seconds())
    assert f"you ended {year} in 1st place" in bob.last
    assert "lost first place to Bob" in ann.ask("ladder history") and f"Bob: 1st in {year}" in ann.last
    assert f"Honours: 1st in {year}" in bob.ask("record") and "German: won 1" in bob.last
