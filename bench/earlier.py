"""Play against the automatic player of an earlier git revision.

That revision is unpacked and runs this file in a process of its own, so its modules may be laid out in any way. Both
processes play the same seeded game, and each sends its own seats' orders to the other in the notation. So this file
imports only what every revision has.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from referee.orders.reading import read
from referee.orders.terms import read_terms
from referee.orders.writing import write
from referee.players.auto.deciding import auto
from referee.players.player import Player
from referee.players.simulation import play

CHECKOUT = Path(__file__).parent.parent


class NoSuchPlayer(Exception):
    """Git could not give that revision."""


class OutOfStep(Exception):
    """The two revisions' rules played the game differently, or the earlier one cannot play it."""


def play_half(words: str, seed: int, player: Player, seats: Sequence[int], inlet: IO[str], outlet: IO[str]) -> Any:
    """Play these seats, and read the others' orders from `inlet`. Returns the table at the end."""
    tables = []

    def relay(decision: Any, random: Any) -> Any:
        table = tables[-1]
        position = [table.asked.side.seat, table.asked.kind, [sorted(side.hand) for side in table.game.sides]]
        if table.asked.side.seat in seats:
            order = player(decision, random)
            print(json.dumps([position, write(order, table)]), file=outlet, flush=True)
            return order
        theirs, text = json.loads(inlet.readline() or "[null, null]")
        if theirs != position:
            raise OutOfStep(f"{words}, seed {seed}, turn {table.game.turn}")
        return read(text, table)

    return play(read_terms(words), [relay], seed, lambda table, order, events: tables.append(table))


class EarlierAuto:
    def __init__(self, revision: str) -> None:
        command = ["git", "archive", "--end-of-options", revision, "referee", "templates"]
        archive = subprocess.run(command, cwd=CHECKOUT, capture_output=True, check=False)
        if archive.returncode:
            raise NoSuchPlayer(f"git has no referee at {revision!r}: {archive.stderr.decode().strip()}")
        self._folder = TemporaryDirectory(prefix="referee-")
        subprocess.run(["tar", "-x", "-C", self._folder.name], input=archive.stdout, check=True)

    def play(self, words: str, seed: int, player: Player, seat: int) -> Any:
        """Today's `player` takes one seat, and the earlier one the rest. Returns the table at the end."""
        others = [str(each) for each in range(len(read_terms(words).armies)) if each != seat]
        command = [sys.executable, "-P", __file__, words, str(seed), *others]
        environment = os.environ | {"PYTHONPATH": self._folder.name}
        child = subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        assert child.stdin and child.stdout
        try:
            return play_half(words, seed, player, [seat], child.stdout, child.stdin)
        except BrokenPipeError:
            raise OutOfStep(f"{words}, seed {seed}") from None
        finally:
            child.kill()
            child.communicate()


if __name__ == "__main__":
    with suppress(OutOfStep):  # the parent reports it
        play_half(sys.argv[1], int(sys.argv[2]), auto, [*map(int, sys.argv[3:])], sys.stdin, sys.stdout)
