"""A scenario's options, in a challenge that is written as a sentence."""

import pytest


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (
            "play the Colmar Pocket against bob@players.test with Audie and the last stand, I'll take the Americans",
            [
                "scenario colmar",
                'With the option "last stand"',
                'With the option "Audie Murphy"',
                "German attacker: you",
            ],
        ),
        (
            "play The Big Prize against bob@players.test with an extra hero, I'll take the Americans",
            ["scenario prize", 'With the option "extra hero"'],
        ),
    ],
    ids=["colmar", "prize"],
)
def test_the_options_reach_the_invitation(alice, bob, written, meant):
    alice.ask(f"I'd like to {written}")
    assert [words for words in meant if words not in bob.last] == []
