import time
from random import Random

import pytest

from tests.hosting.club import Club

pytestmark = pytest.mark.slow
GAMES, KILLS = 20, 100


def test_games_go_on_through_kills_at_random_moments(site, workers):
    chance, club = Random(9), Club(site)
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
    club.finish(whole=2)
    site.stop()
    print(f"orders: {club.moves}, repeated mails: {sum(len(member.repeats) for member in club.members)}")
