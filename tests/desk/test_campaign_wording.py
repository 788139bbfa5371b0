"""The campaign's pages in states that take many battles to reach. The campaigns are real, and their battles made up."""

from datetime import timedelta
from types import SimpleNamespace as Stub

import pytest

from referee.campaign import CAMPAIGNS
from referee.desk.games.stored_game import StoredGame
from referee.desk.upfront.campaigns import pages
from referee.desk.wording import DeskWording
from referee.rules.model.terms import SCENARIOS
from tests.campaign.rosters import made_up_campaign, terms_of

WORDS = DeskWording(None)


def game_of(campaign, events=(), paused=False):
    """As much of a stored game as the pages read."""
    result = Stub(winners=campaign.winners, why="on points") if campaign and campaign.winners is not None else None
    game = Stub(
        id="abcdef",
        row=Stub(phase="over" if result else "playing", paused=paused),
        state=Stub(days=0),
        play=Stub(series=Stub(result=result, battle="ghijkl")),
        context=Stub(words=WORDS),
        log=Stub(head=lambda: Stub(text=lambda: "[head]")),
        events=lambda seat, first: [event.seen_by(seat) for event in events],
        waiting=None,
    )
    ready = {"accepted": True, "seed": "x", "bank": timedelta()}
    game.seats = [Stub(number=at, name=name, game=game, state=Stub(**ready)) for at, name in enumerate(["Ann", "Bob"])]
    return game


def page(campaign, seat):
    return "\n".join(pages.page(Stub(campaign=campaign, begun=campaign), seat, 0))


ROSTERS = [
    "- Lost ", "- Gained ", "- Chose: ", "; green", "survived 1", "1 mark", "; misses ", "(elan +", "5 elan buy",
    "Survivals and marks count", "\nKilled: ", "\nCaptured: ", "\nWounded\n", "or likewise: ",
]  # fmt: skip


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("moscow with personal", [*ROSTERS, "(PVT to ", "You may name several. The usual answer is: keep"]),
        pytest.param(
            "hard",
            [*ROSTERS, "The usual answer is: withhold", 'For the price list, reply "prices ', "without a fight"],
            marks=pytest.mark.slow,
        ),
    ],
)
def test_every_stop_of_a_campaign_has_its_page(words, expected):
    told = []
    for campaign, _ in made_up_campaign(words, 0):
        for seat in game_of(campaign, campaign.take_events()).seats:
            told.append(text := page(campaign, seat))
            assert ("== YOUR CHOICES ==" in text) == (seat.number in campaign.waiting) and "None" not in text
    assert [each for each in expected if not any(each in text for text in told)] == []
    assert {"You have won it." in text for text in told[-2:]} == {False, bool(campaign.winners)}


def test_a_campaign_that_is_paused_or_waits_for_a_seed_says_so():
    campaign, _ = next(made_up_campaign("standard german vs american with personal", 0))
    paused = page(campaign, game_of(campaign, paused=True).seats[0])
    assert "paused until the host rules" in paused and "YOUR CHOICES" not in paused
    ann, bob = game_of(None).seats
    ann.state.seed = ""
    assert pages.standing(Stub(campaign=None), ann) == 'The campaign waits for you to reply "ok".'
    assert pages.standing(Stub(campaign=None), bob) == "The campaign waits for Ann to reply."


def test_a_battle_without_a_fight_and_a_second_round_of_choices():
    campaign, _ = next(made_up_campaign("standard german vs american with personal", 0))
    events = [
        Stub(kind="outcome", facts={"winners": [1], "number": 2, "played": False}),
        Stub(kind="choices", facts={"seat": 0}),
    ]
    game = game_of(campaign)
    top = WORDS("campaigns.top", seat=game.seats[0], game=game, campaign=campaign, events=events, standing="")
    assert top.startswith("Bob won battle 2 without a fight.\nYour last choices are made, and there are further ones.")


def test_a_campaign_that_nobody_won():
    campaign, _ = next(made_up_campaign("standard german vs american with personal", 0))
    game = game_of(campaign)
    game.play.series.result = Stub(winners=[], why="agreement")
    assert page(campaign, game.seats[0]).startswith("The campaign is over (agreement). Nobody has won it.")


def test_a_campaign_without_options():
    plan = CAMPAIGNS["moscow"]
    text = WORDS("campaigns.described", plan=plan, scenarios=SCENARIOS, rules=[], options=[])
    assert 'Options, named after "with": none' in text


def test_a_solo_invitation_with_the_hosts_corrections(post, alice):
    ready = alice.ask("challenge solo campaign standard german vs american")
    assert 'against the automatic player is ready. Reply "ok"' in ready
    with post.database.transaction() as tx, post.desk.on_behalf(tx, "look", post.now) as context:
        game = StoredGame.find(context, ready.game)
        values = {"terms": terms_of("standard german vs american"), "said": [], "rules": [], "options": []}
        text = WORDS("campaigns.invitation", seat=game.seats[0], game=game, corrections=["Beck has 2."], **values)
    assert text.endswith("Options in force: none\n\nBeck has 2.")
