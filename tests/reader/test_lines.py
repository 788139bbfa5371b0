"""Each row of lines.txt, sent as a mail in the position above it.

A position is in the judge's words, and "> ORDER" plays on from it. After "=>" a row gives the orders that are played,
parted by "|", or else one of:
    ?      the referee asks
    !5.4   it is refused by that rule
    ~      it is talk: nothing is played
    -      it is a remark: a good turn is played as if it were not there
"""

from functools import cache
from pathlib import Path

import pytest

from referee.play import Match, rejoin
from tests.games import match_at

GOOD_TURN = "A: entrench"


def rows(file="lines.txt"):
    for section in Path(__file__).with_name(file).read_text(encoding="utf-8").split("\n== ")[1:]:
        head, _, body = section.partition("\n--\n")
        for row in body.splitlines():
            if " => " in row:
                typed, meant = row.rsplit(" => ", 1)
                yield pytest.param(head.partition("\n")[2], typed.split("\\n"), meant, id=typed[:60])


@cache
def saved(position):
    lines = position.splitlines()
    match = match_at("\n".join(line for line in lines if ">" not in line))
    for who, _, order in (line.partition("> ") for line in lines if ">" in line):
        assert not match.submit(1 if who else 0, [order]).refusal
    return match.save(), match.table.game.shuffler


def send(position, lines):
    """The outcome, and the orders that the mail's own lines gave."""
    match = Match.resume(*saved(position))
    seat, match.names = match.waiting_for, ("Alice", "Bob", "Carol")
    outcome = match.submit(seat, lines)
    given = [event.private for event in match.take_events() if event.kind == "order" and event.seat == seat]
    conditions = [line.words for line in outcome.script.orders if line.role == "if"]
    return outcome, [each["order"] for each in given if each["by"] == "mail"], outcome.settings, conditions


@cache
def in_the_notation(position, meant):
    """The orders that the notation gives. Many rows mean the same."""
    outcome, *orders = send(position, meant.split(" | "))
    assert not outcome.refusal and not any(line.loose for line in outcome.script.orders), outcome.refusal
    return orders


@pytest.mark.parametrize(("position", "typed", "meant"), list(rows()))
def test_a_line(position, typed, meant):
    check_row(position, typed, meant)


def check_row(position, typed, meant):
    outcome, *done = send(position, rejoin([GOOD_TURN, "", *typed] if meant == "-" else typed))
    refusal = outcome.refusal
    if meant == "?":
        assert refusal and refusal.kind == "unsure", done
    elif meant[0] == "!":
        assert refusal and refusal.rule == meant[1:], (refusal, done)
    elif meant == "~":
        assert done == [[], [], []]
    else:
        assert not refusal, outcome.query.doubts if outcome.query else refusal
        assert done == in_the_notation(position, GOOD_TURN if meant == "-" else meant)
