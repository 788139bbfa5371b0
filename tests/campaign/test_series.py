import json
import os
import time
from itertools import count
from random import Random

import pytest

from referee.campaign import Campaign, CampaignTerms, Plan, agree_campaign, forfeit, is_choice, read_campaign_terms
from referee.campaign.choices import KEY_WORDS
from referee.orders.errors import Unreadable
from referee.players.simulation import shuffler
from referee.rules.loading.playable import check_force
from referee.rules.model.game_data import SHIPPED
from referee.rules.model.questions import Illegal
from referee.rules.model.terms import BadTerms
from referee.rules.variants.campaign.battle_result import Came, Debrief, Squad, at_stake
from tests.campaign.rosters import WORDS, made_up_campaign, terms_of
from tests.games import SWEEP, sized

SEEDS = [6, *(pytest.param(seed, marks=SWEEP) for seed in range(11, 11 + sized(11, 110)))]


def check_army(campaign, seat):
    game, roster = campaign.game, campaign.state.rosters[seat]
    army = game.armies[seat]
    check_force(game, seat)
    posts = [card.leads for card in army.men.values()]
    assert posts.count("SL") <= 1
    assert posts.count("ASL") <= 1
    if campaign.terms.historical:
        assert sum(at_stake(SHIPPED, army.men[n].machine, army.men[n].weapon) for n in army.force.men) <= roster.points


@pytest.mark.parametrize("seed", SEEDS)
def test_any_losses_leave_legal_forces_and_a_history_that_can_be_replayed(seed):
    words, events = WORDS[seed % len(WORDS)], []
    for campaign, debriefs in made_up_campaign(words, seed):  # noqa: B007
        events += campaign.take_events()
        for seat in (0, 1) if campaign.game else ():
            check_army(campaign, seat)
    # A verifier has the logged terms, choices and debriefs. This one is also put away at every stop.
    terms = CampaignTerms.model_validate(json.loads(campaign.terms.model_dump_json()))
    again, told = Campaign.start(terms, shuffler(seed)), []
    choices = [event.facts for event in events if event.kind == "choices"]
    while again.winners is None:
        told += again.take_events()
        again = Campaign.resume(json.loads(json.dumps(again.save())), shuffler(seed))
        if again.waiting:
            again.answer(choices[0]["seat"], choices.pop(0)["lines"])
        else:
            again.report(debriefs.pop(0))
    assert told + again.take_events() == events
    assert again.save() == campaign.save()
    assert all(event.rule and event.facts["what"] for event in events)
    for seat, roster in enumerate(campaign.state.rosters):
        own = [event.facts for event in events if event.facts.get("seat") == seat]
        assert roster.points == sum(facts.get("amount", 0) for facts in own)
        lines = Campaign.prepare(terms, shuffler(seed)).state.rosters[seat].model_dump(mode="json")["men"]
        for facts in own:
            lines |= {str(facts["number"]): facts["record"]} if "record" in facts else {}
            for name, (before, after) in facts.get("changes", {}).items():
                assert lines[str(facts["number"])][name] == before
                lines[str(facts["number"])][name] = after
        assert lines == roster.model_dump(mode="json")["men"]


def after_one_battle():
    """Wolff (4, 4) and Schultz (2, 3) have five elan, Bernhoff (5, 6) has routed, and so has the American Myers."""
    campaign = Campaign.start(terms_of("standard german vs american"), shuffler(0))
    heroes = [Came(number=n, name="", unpinned=True, elan=(("Hero", 3, "42.43"),)) for n in (5, 10)]
    german, american = (*heroes, Came(number=6, name="", fate="routed")), (Came(number=9, name="", fate="routed"),)
    campaign.report(Debrief(winners=(), squads=(Squad(cards=german), Squad(cards=american))))
    campaign.take_events()
    return campaign


@pytest.mark.parametrize(
    "line",
    [
        "improve Schultz panic",
        "Raise Schultz's Panic.",
        "improve panic of schultz",
        "IMPROVE #5 PANIC",
        "improve: Pvt Schultz, panic (he earned it)",
    ],
)
def test_a_choice_may_be_written_loosely_and_the_rest_are_as_usual(line):
    assert is_choice(line)
    assert after_one_battle().check(0, [line]) == [
        "improve Schultz panic",
        "improve Wolff panic",
        "lower Bernhoff panic",
    ]


@pytest.mark.parametrize("line", ["Thanks, good game", "no way!", "save", "", "Keeping my fingers crossed"])
def test_talk_is_no_choice(line):
    assert not is_choice(line)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["improve Wolff morale"], "Choose one of: improve Wolff panic; save Wolff"),
        (["improve Schultz"], "improve Schultz morale; improve Schultz panic; save Schultz"),
        (["improve Schultz morale", "improve Schultz panic"], '"improve Schultz panic" cannot be done'),
        (["improve Beck morale"], "is not among the choices"),
        (["improve Shultz morale"], "the nearest is Schultz"),
        (["buy 1-10"], "is not among the choices"),
        (["advance"], "not a choice that the referee knows"),
        (["save Wolff"] * 81, "at most 80"),
    ],
)
def test_a_bad_choice_is_refused_with_the_way_forward_and_changes_nothing(lines, said):
    campaign = after_one_battle()
    before = campaign.save()
    with pytest.raises((Illegal, Unreadable), match=said):
        campaign.answer(0, lines)
    assert (campaign.save(), campaign.take_events()) == (before, [])


def test_an_answer_is_held_until_both_are_in_and_may_be_changed():
    campaign = after_one_battle()
    theirs = campaign.question(1)
    campaign.answer(0, ["save Wolff"])
    campaign.answer(0, ["improve Wolff panic"])
    assert (campaign.take_events(), campaign.waiting, campaign.question(1)) == ([], [1], theirs)
    campaign.answer(1, [])
    assert campaign.state.rosters[0].men[10].panic == 5
    with pytest.raises(Illegal, match="no choice for you"):
        campaign.answer(1, [])


def test_checking_a_transfer_draws_nothing():
    campaign = Campaign.prepare(terms_of("standard german vs american"), shuffler(0))
    for man in campaign.state.rosters[0].men.values():
        man.gone = "killed" if man.rank in ("CPL", "PFC") else ""
    campaign.go_on()
    assert campaign.check(0, ["transfer ASL"]) == ["transfer ASL"]
    assert campaign.state.shuffles == 0
    campaign.answer(0, ["transfer ASL"])
    assert campaign.state.shuffles == 1


def test_a_forfeit_scores_the_win_and_touches_no_man():
    campaign = Campaign.start(terms_of("standard german vs american"), shuffler(0))
    campaign.report(forfeit(1))
    assert [roster.points for roster in campaign.state.rosters] == [0, 12]
    assert not [event for event in campaign.take_events() if event.kind == "man"]


def short_of_men():
    """The Russians of scenario A have lost their SL, Rostov, and the rifleman Kristov."""
    campaign = Campaign.prepare(terms_of("standard russian vs german"), shuffler(0))
    campaign.state.rosters[0].men[1].gone = campaign.state.rosters[0].men[7].gone = "killed"
    campaign.go_on()
    return campaign


@pytest.mark.parametrize(
    "line", ["replace Kristov with Igorski", "Replace #7 by Igorski.", "SL Zorin; ASL Burlak; use Igorski for Kristov"]
)
def test_a_substitute_may_be_named_the_other_way_round_and_a_listed_leader_named_again(line):
    assert short_of_men().check(0, [line]) == ["SL Zorin", "use Igorski for Kristov"]


def test_a_man_put_in_the_wrong_words_is_shown_the_right_ones():
    with pytest.raises(Illegal, match="Who is your SL\\? Choose one of: SL Zorin"):
        short_of_men().check(0, ["use Zorin for Rostov"])


def test_the_price_of_an_assault_rifle_is_in_the_question():
    campaign = Campaign.prepare(terms_of("ardennes with paid assault rifles"), shuffler(0))
    campaign.state.at, campaign.state.rosters[0].men[7].gone = 2, "killed"
    campaign.go_on()
    assert "An assault rifle costs 1 point a battle: Kübler, Volke" in campaign.question(0).matters[0].about


def test_a_later_format_is_refused():
    with pytest.raises(ValueError, match="later release"):
        Campaign.resume(after_one_battle().save() | {"format": 3}, shuffler(0))


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("campaign", "name the campaign and the nations"),
        ("campaign kursk german vs russian", "choose from ardennes, attu, berlin, brigade, jungle, "),
        ("campaign standard", "name two different nations"),
        ("campaign standard german vs german", "name two different nations"),
        ("campaign moscow german vs american", "between german and russian"),
        ("campaign jungle german vs american", "scenario N has no german force"),
        ("campaign berlin with quick", 'no option "quick": choose from extended, personal'),
        ("campaign standard british vs german with personal", "only for these nations"),
        ("campaign standard elite german vs american", "name only the nations"),
        ("campaign moscow house rules nonsense", "nonsense"),
    ],
)
def test_bad_terms_name_the_cause_and_the_choices(words, said):
    with pytest.raises(BadTerms, match=said):
        read_campaign_terms(words)


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("campaign US vs Germany", ("standard", ("american", "german"))),
        ("the Moscow campaign, Soviet vs German.", ("moscow", ("russian", "german"))),
        ("campaign Ardennes", ("ardennes", ("german", "american"))),
    ],
)
def test_terms_may_be_written_loosely(words, meant):
    terms = read_campaign_terms(words)
    assert (terms.plan.id, terms.nations) == meant


def test_fuzz_choices_and_terms():
    chance, until = Random(0), time.monotonic() + float(os.environ.get("FUZZ_SECONDS", "0"))
    odd = [
        "buy",
        "namesake",
        "1-9",
        "#",
        "99",
        "42",
        "²",
        ";",
        ",",
        "(",
        "\x00",
        "é",
        "II",
        "deck",
        "after",
        "elite",
        "0",
    ]
    for seed in count(8):
        for campaign, _ in made_up_campaign(WORDS[seed % len(WORDS)], seed):
            for seat in campaign.waiting[:1]:
                listed = " ".join(each for matter in campaign.question(seat).matters for each in matter.choices).split()
                for _ in range(3):
                    rest = chance.choices([*listed[:40], *sorted(KEY_WORDS), *odd], k=chance.randint(0, 4))
                    try:
                        settled = campaign.check(seat, [" ".join([listed[0], *rest])])
                    except (Illegal, Unreadable):
                        continue
                    assert campaign.check(seat, settled) == settled
        for _ in range(60):
            words = chance.choices([*" ".join(WORDS).split(), *odd, "campaign"], k=chance.randint(0, 6))
            try:
                assert read_campaign_terms(" ".join(["campaign", *words])).plan.battles
            except BadTerms as refusal:
                assert str(refusal)
        if time.monotonic() > until:
            return


def test_a_special_rules_prize_goes_to_its_seat():
    campaign = Campaign.start(terms_of("thaw"), shuffler(0))
    campaign.report(forfeit(0).model_copy(update={"awards": ((1, "the Pillbox held", 10, "Historical G"),)}))
    assert [roster.points for roster in campaign.state.rosters] == [35 + 12, 25 + 10]


def test_of_two_rounds_the_attacker_keeps_both_and_the_defender_the_second():
    plan = Plan(id="k", name="K", nations=("german", "american"), battles=[{"scenario": "K", "attacker": "german"}])
    campaign = Campaign.start(agree_campaign(plan), shuffler(0))

    def squad(*cards):
        return Squad(cards=[Came(number=number, name="", **said) for number, said in cards])

    killed, standing = {"fate": "killed"}, {"unpinned": True}
    hero = {"unpinned": True, "elan": (("Hero", 3, "42.43"),)}
    first = squad((4, killed), (5, {"fate": "routed"}), (10, hero)), squad((4, killed), (5, killed))
    second = squad((5, standing), (10, {})), squad((4, standing), (5, killed))
    campaign.report(Debrief(winners=(), squads=second, first_round=first, went_on=0))
    german, american = campaign.state.rosters
    assert (german.points, american.points) == (-1, -3)
    assert (german.men[4].gone, german.men[5].panic, german.men[5].survivals, german.men[10].elan) == (
        "killed",
        2,
        1,
        3,
    )
    assert (american.men[4].gone, american.men[5].gone) == ("", "killed")
