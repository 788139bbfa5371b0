"""Every scenario is played to its end by each player, with the redealing property held or the audit verified."""

from random import Random

import pytest

from referee.rules.cardplay.card_count import all_there
from referee.rules.model.terms import MOST_SIDES, SCENARIOS, agree
from tests.audit.real import Real, check
from tests.audit.toy import signed_file
from tests.games import OFFICIAL, cover, sections_applied, sized, varied_terms
from tests.redealing import check_varied_game

# The rulebook's sections that a scenario's games must bring into play.
SECTIONS = {"E": {29}, "F": {25, 28, 30}, "H": {27, 34, 35}, "I": {37}, "J": {38}, "L": {26, 40}, "N": {47}, "V": {48}}
IN_FIRST_RELEASE = {
    *OFFICIAL, "bailey", "baraque", "biergarten", "flock", "fortino", "fuel", "fuel2", "guadalcanal", "hacheim", "iwo",
    "iwo2", "nine", "ortona", "ponte", "stalingrad",
}  # fmt: skip
LATER = [name for name in SCENARIOS if name not in IN_FIRST_RELEASE]
AUDITED = [
    (player, name, seed)
    for player, count in {"random": sized(1, 200), "auto": sized(0, 50)}.items()
    for name in LATER
    for seed in range(count)
]


def games(name):
    """The player and seed of each game of a scenario."""
    random, auto = (16, 4) if name in OFFICIAL else (3, 1) if name in LATER else (4, 1)
    counts = {"random": sized(random, 100), "auto": sized(auto, 100)}
    return [(player, seed) for player, count in counts.items() for seed in range(count)]


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize(("name", "player", "seed"), [(name, *game) for name in SCENARIOS for game in games(name)])
def test_every_game_finishes_and_leaks_nothing(name, player, seed):
    check_varied_game((name,), player, seed)


def terms_for(name, seed):
    """A scenario that takes more players has each number of them in turn."""
    scenario = SCENARIOS[name]
    if not scenario.takes_more:
        return varied_terms(seed, (name,))
    counts = range(len(scenario.sides), MOST_SIDES + 1)
    return agree(scenario, tuple(Random(seed).sample(list(scenario.forces), counts[seed % len(counts)])))


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize(("player", "name", "seed"), AUDITED)
def test_every_game_finishes_and_its_audit_verifies(player, name, seed):
    terms = terms_for(name, seed)
    game = Real(seed, terms, automatic=range(len(terms.armies)))
    findings = check(signed_file(game.keys, game.play_without_mail(player)))
    assert "Played again, those orders give every ruling." in findings.proved
    assert not findings.remarks
    assert all_there(game.match.table.game)


@pytest.mark.slow
@pytest.mark.parametrize("name", SCENARIOS)
def test_its_games_bring_its_sections_into_play(name):
    """This one does not rotate, so every scenario is played to its end on every commit."""
    further = [("random", seed) for seed in range(100, 200)]  # played only while a rare section is missing
    played = (sections_applied(varied_terms(seed, (name,)), player, seed) for player, seed in [*games(name), *further])
    cover(SECTIONS.get(name, {6}), played)
