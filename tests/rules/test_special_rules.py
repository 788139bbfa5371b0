"""The campaigns' special rules: their letters, and whole games under them. Their rulings are in cases/."""

from random import Random

import pytest

from referee.orders.reading import read
from referee.orders.writing import write
from referee.players.player_list import PLAYERS
from referee.players.simulation import play
from referee.rules.cardplay.card_count import all_there
from referee.rules.cardplay.discards import Discard
from referee.rules.model.terms import SCENARIOS, BadTerms, Clause, agree
from referee.rules.sequence.turn import EndTurn
from referee.rules.variants.campaign.letters import LETTERS, clauses, with_letters
from tests.games import sized, table_at, varied_terms
from tests.redealing import check_game
from tests.reports.playing import REPORTS, briefing_of, report_of
from tests.reports.test_games import check_parts

PRINTED = tuple(name for name, each in SCENARIOS.items() if len(name) == 1 and len(each.sides) == 2)
SHORT = {  # for all, the attacker and the defender
    "ardennes": ([{"name": "fog", "level": 1}], [{"name": "air support"}], []),
    "clear ardennes": ([], [{"name": "air support"}], [{"name": "air support"}]),
    "berlin": ([{"name": "rubble"}], [], [{"name": "booby traps"}, {"name": "hold the strongpoint"}]),
    "moscow": ([{"name": "blowing snow"}], [], []),
}
ALONE = [*(code for code in LETTERS if LETTERS[code]), *SHORT]
ADDED = {"ChooseHand", "PlaceAside", "BuyBarrage", "CallBarrage", "AirStrike", "EnterVehicle"}


def names(codes, **more):
    return [(role, clause.name) for role, clause in clauses(codes.split(), **more)]


def test_a_letter_holds_for_all_or_for_the_side_that_it_names():
    assert names("Q Js") == [("", "deep snow"), ("", "edge of town")]
    assert names("E") == names("Ed") == [("defender", "prepared defence")]
    assert names("Na Od") == [("attacker", "barrages"), ("defender", "armoured relief")]
    assert names("Pa Pd") == names("p") == [("", "open flanks")]
    assert names("Jd R Ra") == []
    assert clauses(["L"], winter=True) == [("", Clause(name="worsening weather", winter=True))]


def test_every_letter_of_the_text_is_known():
    assert {code[0] for code in LETTERS} == set("ABCDEFGHIJKLMNOPQRS")


@pytest.mark.parametrize(
    ("codes", "said"),
    [
        ("T", "choose from the letters A to S"),
        ("J", "Js snow"),
        ("Jx", "Jl light rain"),
        ("Nx", 'may end in "a" or "d"'),
        ("Ea", "cannot be given to the attacker"),
        ("Ka", 'write "K"'),
        ("Jsa", "cannot be given"),
        ("Js Jl", "Jl and Js contradict"),
        ("Jd Jm", "contradict"),
        ("C G", "choose one"),
        ("H I", 'write "Id"'),
    ],
)
def test_a_bad_code_is_refused_with_the_way_forward(codes, said):
    with pytest.raises(BadTerms, match=said):
        names(codes)


def test_fuzz_codes():
    chance = Random(1)
    for _ in range(2000):
        codes = ["".join(chance.choices("AJNKadsßİ {\n", k=chance.randrange(4))) for _ in range(chance.randrange(3))]
        try:
            assert all(role in ("", "attacker", "defender") for role, _ in clauses(codes))
        except BadTerms as refusal:
            assert "choose" in str(refusal) or "write" in str(refusal)


def test_the_automatic_player_gets_forward_through_mud():
    terms, moves = with_letters(agree(SCENARIOS["A"], ("german", "american")), ["Jm"], attacker=0), []
    play(terms, [PLAYERS["auto"]], 2, lambda table, order, events: moves.append(getattr(order, "way", 0)))
    assert moves.count(1) >= 3


def test_rule_c_turns_a_scenarios_own_pillbox_into_a_building():
    terms = with_letters(agree(SCENARIOS["C"], ("american", "german")), ["C"], attacker=0)
    assert [clause.name for clause in terms.scenario.sides[1].specials] == ["hold the strongpoint"]


def mixture(seed):
    chance, codes = Random(seed), []
    for letter in chance.sample(list(LETTERS), 9):
        try:
            clauses([*codes, code := letter + chance.choice(["", "", "a", "d"])])
            codes.append(code)
        except BadTerms:
            pass
    return codes


def terms_under(rule, seed):
    terms = varied_terms(seed, tuple(name for name in PRINTED if rule != "berlin" or name not in "COW"))
    roles = [part.role for part in terms.scenario.sides]
    attacker = roles.index("attacker") if "attacker" in roles else seed % 2
    if rule not in SHORT:
        codes = mixture(seed) if rule == "mixture" else [rule, "C"] if rule == "F" else [rule]
        return with_letters(terms, codes, attacker, winter=True)
    shared, *own = (tuple(Clause(**each) for each in given) for given in SHORT[rule])
    armies = [army.model_copy(update={"specials": own[seat != attacker]}) for seat, army in enumerate(terms.armies)]
    return terms.model_copy(update={"specials": shared, "armies": tuple(armies)})


def play_through(rule, player, seed):
    """Every card is kept, the reports render, and each order that the rules add reads back."""
    terms, unseen, steps = terms_under(rule, seed), [], iter(range(10**6))

    def watch(table, order, events):
        assert all_there(table.game)
        unseen.extend(events)
        step = next(steps)
        if step % 150 == 0 or not table.asked or table.asked.kind in ("hand", "pillbox"):
            seat = table.asked.side.seat if table.asked else 0
            check_parts(report_of(briefing_of(table, seat), unseen))
            unseen.clear()
        kinds = [kind for kind in table.asked.accepts if kind.__name__ in ADDED] if table.asked else []
        for option in table.options(*kinds) if kinds and (step % 10 == 0 or not table.game.turn) else ():
            assert read(write(option, table), table) == option

    assert play(terms, [PLAYERS[player]], seed, watch).game.result


@pytest.mark.parametrize("seed", range(2))
def test_a_mixture_is_played_to_its_end(seed):
    play_through("mixture", "random", seed)


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize("rule", [*ALONE, *["mixture"] * 6])
def test_games_finish_and_leak_nothing(rule, request):
    first = sum(request.node.name.encode()) * 100
    for seed in range(first, first + sized(1, 5)):
        play_through(rule, "random", seed)
        play_through(rule, "auto", seed + 7)
        check_game(terms_under(rule, seed + 13), PLAYERS["random"], seed)


@pytest.mark.parametrize(
    ("rule", "printed", "called"),
    [
        ('with { name = "rubble" }', "woods", "Rubble"),
        ('german with { name = "booby traps" }', "minefield", "Booby Trap"),
        ('american with { name = "booby traps" }', "minefield", "Minefield"),
    ],
)
def test_the_story_calls_a_card_what_these_rules_make_of_it(rule, printed, called):
    table = table_at(f"german vs american\n{rule}\ngerman A: Wolff\namerican A: Myers\ngerman hand: {printed}")
    (card,) = table.game.sides[0].hand
    table.answer(Discard(card))
    table.answer(EndTurn())
    assert f"{called} #{card}, unseen" in REPORTS.report(report_of(briefing_of(table, 0), table.take_events())).text
