"""Is a whole game verified in no more than three times the time taken to play it in memory with its log?

Run from the checkout: python -m bench.verifying. Exits non-zero if not.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from referee import audit
from referee.replay import replay_page
from referee.reports import Templates
from tests.audit.real import Real, check
from tests.audit.toy import signed_file

GAMES = 5
T = TypeVar("T")


class Quiet(Real):
    """No mail is rehearsed, so that playing is as quick as it can be."""

    def mail(self, match, seat):
        match.submit(seat, ["auto"], luck=self.chance.randbytes(8))


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def played(number: int, player: str) -> bytes:
    game = Quiet(number)
    return signed_file(game.keys, game.play(player=player))


def ratio(player: str) -> float:
    files, playing = timed(lambda: [played(number, player) for number in range(GAMES)])
    _, verifying = timed(lambda: [check(file) for file in files])
    print(
        f"{player} player, a game of {sum(map(len, files)) // GAMES:,} bytes: playing {playing / GAMES:.2f} s, "
        f"verifying {verifying / GAMES:.2f} s, ratio {verifying / playing:.2f}"
    )
    return verifying / playing


def replay() -> None:
    verdict = audit.verify(played(0, "auto"))
    draw = partial(replay_page, verdict, 0, Templates())
    draw()  # compiles the templates
    page, seconds = timed(draw)
    print(f"replay page of {verdict.entries[-1].turn} turns: {len(page):,} bytes in {seconds:.2f} s")


if __name__ == "__main__":
    worst = max(ratio("auto"), ratio("random"))
    replay()
    sys.exit(0 if worst <= 3 else 1)
