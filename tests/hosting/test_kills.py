import time
from random import Random

import pytest

from tests.games import sized
from tests.hosting.club import Club

pytestmark = pytest.mark.slow
GAMES, KILLS, PLAYED_OUT = sized((8, 25, 1), (20, 100, 2))


@pytest.mark.rotated
@pytest.mark.parametrize("seed", sized(range(9, 13), [9]))
def test_games_go_on_through_kills_at_random_moments(site, workers, seed):
    chance, club = Random(seed), Club(site)
    site.run("init")
    site.serve(workers)
    club.challenge(GAMES)
    for _ in range(KILLS):
        if chance.random() < 0.9:  # else it may die while starting
            club.play(site.has_started)
            club.play_on(3)
            assert club.over < GAMES
        time.sleep(chance.uniform(0, 0.2))
        site.kill(chance.choice(site.workers))
        site.serve()
    club.play(site.has_started)
    club.finish(whole=PLAYED_OUT)
    site.stop()
    print(f"orders: {club.moves}, repeated mails: {sum(len(member.repeats) for member in club.members)}")
