"""Answers and challenges in a player's own words. The sentences are model-written."""

import random

import pytest

from referee import audit
from referee.desk import HostConfig
from referee.desk.intake.plain_answers import answer_in
from referee.desk.upfront.challenge_sentence import challenge_in
from tests.desk.post import REFEREE, TERMS

CONFIG = HostConfig(REFEREE)
ANSWERS = {
    "yes": ["Sure, you're on!", "ok let's go", "Hi Alice,\nI'd love to. Prepare to lose", "Why not?", "Yes please :)"],
    "no": ["no thanks", "Nope.", "Sorry, not this time", "Thanks, but no", "I'll pass, too busy right now"],
    "unsure": ["Yes, but not until May", "No, I want the Germans", "yes\nno", "Sure, if I get the Germans"],
    "": ["should I accept?", "I won't accept", "Sure?", "No problem", "I wish I could say yes", "Who is this?"],
}
CHALLENGES = {
    "I'd like to play scenario A against bob@x.test, I'll take the Germans": "bob@x.test scenario A german vs american",
    "challenge bob@x.test scenario A, I'll take the Americans": "bob@x.test scenario A american vs german",
    "solo scenario H, me as Germans vs Russians": "solo scenario H german vs russian",
    "Hi! Can I play bob@x.test? He takes the Germans.": "bob@x.test scenario A american vs german",
    "Please set up scenario B with bob@x.test: he gets the Brits, I'll be the elite Germans, at night, 5 days a turn": (
        "bob@x.test scenario B elite german vs british night clock 5 days"
    ),
    "I played in the 80s. I want a game against the computer as the US": "solo scenario A american vs german",
    "let's play scenario H solo, I defend with the Germans against the Russians": (
        "solo scenario H german defender vs russian"
    ),
    "I want to play a solo game against the Russians": "solo scenario A german vs russian",
}
ONLY_TALK = [
    "I don't want to play against bob@x.test",
    "I played scenario A against bob@x.test last week",
    "How do I challenge bob@x.test?",
    "I'd like to play bob@x.test some time",
    "I'd like to play a campaign against bob@x.test",
    "I'd like to play. You can reach me at ann@x.test",
    "Please write to ann@x.test",
    "I want to play scenario A",
]


@pytest.mark.parametrize(("text", "meant"), [(text, meant) for meant, texts in ANSWERS.items() for text in texts])
def test_a_plain_answer(text, meant):
    assert answer_in(text.split("\n")) == meant


@pytest.mark.parametrize("text", CHALLENGES)
def test_a_challenge_in_a_sentence(text):
    assert challenge_in(text, CONFIG) == f"challenge {CHALLENGES[text]}"


@pytest.mark.parametrize("text", ONLY_TALK)
def test_talk_about_a_challenge_is_none(text):
    assert challenge_in(text, CONFIG) == ""


def test_fuzz_a_denial_is_never_a_challenge_or_a_sure_yes():
    dice, words = random.Random(1), " ".join([*CHALLENGES, *ONLY_TALK, *ANSWERS["yes"], "@ ( \\ scenario"]).split()
    for _ in range(300):
        text = " ".join(dice.choices(words, k=dice.randint(1, 20)))
        assert challenge_in(text, CONFIG).partition(" ")[0] in ("", "challenge")
        denial = f"I won't {text.translate(dict.fromkeys(map(ord, '.!?')))}"
        assert not challenge_in(denial, CONFIG) and answer_in([denial], strict=True) != "yes"


def test_a_stranger_gets_the_instructions_with_his_confirmation(alice):
    welcome = alice.write("Hi, how do I play? I used to play Up Front in the 80s and a friend said you run games.")
    assert welcome.status == "confirm" and "HOW TO PLAY" in welcome
    assert alice.reply("solo scenario H, me as Germans vs Russians", welcome).status == "your-move"


def test_a_wrapped_sentence_challenges_and_a_plain_yes_accepts(alice, bob):
    asked = alice.write(
        f"Hello,\nI'd like to play scenario A against {bob.address}, I'll take the\nGermans\n\nThanks,\nAlice"
    )
    assert f"challenge {bob.address} {TERMS}" in asked
    alice.reply("ok let's go", asked)
    for doubt in "should I accept?", "Yes, but not until May":
        assert "still open" in bob.reply(doubt)
    bob.reply("Sure, you're on!\n\nBob")
    assert alice.last.status == "your-move"


def test_a_plain_no_declines_an_invitation_and_drops_a_held_request(alice, bob):
    asked = alice.write(f"challenge {bob.address} {TERMS}")
    assert "dropped" in alice.reply("No, that wasn't me", asked)
    alice.reply("yes", asked)
    assert not bob.box
    alice.ask(f"challenge {bob.address} {TERMS}")
    bob.reply("no thanks")
    assert "declined" in alice.last


def test_only_a_plain_answer_to_the_offer_itself_settles_a_draw(game):
    first, second = game
    second.reply("offer draw")
    assert "declined the draw" in first.reply("no thanks", first.last)
    second.reply("offer draw")
    offer = first.last
    for text, mail in ("Sure", first.report), ("ok, I need to think", offer), ("I won't accept the draw", offer):
        assert first.reply(text, mail).status != "finished"
    assert first.reply("Sure, good game!", offer).status == "finished"
    assert audit.verify(first.last.log).head.over


@pytest.mark.parametrize("text", ["I won't resign", "should I resign?", "I give up", "Hello\nThanks\nAl\nResign"])
def test_what_is_not_plain_resigns_no_game(game, text):
    assert game[0].reply(text).status in ("info", "refused")
    assert ("Did you mean this? resign" in game[0].last) == (text == "I give up")
