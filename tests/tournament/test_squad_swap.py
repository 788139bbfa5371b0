"""The squad swap: handing squads in, dealing them, and their records."""

from datetime import UTC, datetime

import pytest

from referee.tournament import flow, squad_swap
from referee.tournament.format_file import shipped_formats
from referee.tournament.lots import TournamentDice
from referee.tournament.state import Entrant, GameResult, SquadList, Tournament

NOW = datetime(2026, 3, 2, tzinfo=UTC)
NATIONS = ("german", "american", "russian")


def test_nobody_meets_his_own_squad_or_one_twice():
    squads = [SquadList(nation=nation, purchase="1-10", points=240) for nation in NATIONS]
    entrants = [Entrant(address=f"{n}@players.test", squads=squads) for n in range(8)]
    rules = shipped_formats()["swap"][0].model_copy(update={"system": "swiss", "rounds": 4})
    state = Tournament(name="Cup", origin="", organiser="", rules=rules, created=NOW, entrants=entrants)
    dice, met = TournamentDice(state, bytes(32), NOW), {player: [] for player in range(8)}
    flow.start(state, [(0,)] * 8, dice, lambda terms: ())
    while state.phase == "playing":
        for _, game in state.unfinished():
            dealt = squad_swap.deal(state, game, dice)
            assert dealt[0].nation != dealt[1].nation
            assert squad_swap.deal(state, game, dice) == dealt
            game.result = GameResult(outcome="won", winner=game.players[0])
            for player in game.players:
                met[player] += game.squads
        flow.next_round(state, dice, lambda terms: ())
    for player, keys in met.items():
        assert len(set(keys)) == len(keys) == 8
        assert player not in {owner for owner, _ in keys}
    records = squad_swap.records(state).values()
    assert sum(each["win"] for each in records) == sum(each["loss"] for each in records) == 16


@pytest.mark.slow
def test_a_squad_swap_by_mail(cup):
    ann, *others = cup.open("swap", 3)
    assert "It waits for Ann, Bob, Cat" in ann.ask("tournament start Cup")
    assert "more than your 501" in ann.ask("tournament squad Cup: german, 1-10, 35")
    wrapped = "tournament squad Cup: Germans 1, 4, 8, 9,\n10, 24; after deck 2: 39"
    assert "German, 321 points: 1, 4, 8-10, 24; after deck 2: 39" in ann.ask(wrapped)  # 140, and half of 361
    for player in ann, *others:
        squads = [f"tournament squad Cup: {nation}, 1-10, sniper" for nation in NATIONS[player is ann :]]
        assert "You have 3 of 3" in player.ask("\n".join(squads))
    assert "Cup has started" in ann.ask("tournament start Cup")
    cup.catch_up()
    (game,) = cup.games
    assert "Your men" in cup.report(cup.mover(game), game)
    (idle,) = set(cup.named) - set(game.names)
    cup.resign_round()
    told = ann.ask("tournament squads Cup")
    assert f"By {idle}; won 1, lost 0" in told
    assert f"By {idle}; won 0, lost 1" in told
