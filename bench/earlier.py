"""Play against the automatic player of an earlier git revision.

That revision is unpacked and runs this file in a process of its own, so its modules may be laid out in any way. Both
processes play the same seeded game by the earlier rules, and each sends its own seats' orders to the other in the
notation. So this file imports at its top only what every revision has.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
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
Begin = Callable[[Any], None]  # gets the table, before the first order


class NoSuchPlayer(Exception):
    """Git could not give that revision."""


class OutOfStep(Exception):
    """The two revisions' rules played the game differently, or the earlier one cannot play it."""


class Timed:
    """A player, and the processor time that it has thought for."""

    def __init__(self, player: Player) -> None:
        self._player, self.seconds = player, 0.0

    def __call__(self, decision: Any, random: Any) -> Any:
        start = time.process_time()
        order = self._player(decision, random)
        self.seconds += time.process_time() - start
        return order


def play_half(
    terms: Any, seed: int, player: Player, seats: Sequence[int], inlet: IO[str], outlet: IO[str], begin: Begin
) -> Any:
    """Play these seats, and read the others' orders from `inlet`. Returns the table at the end."""
    tables: list[Any] = []

    def watch(table: Any, order: Any, events: Any) -> None:
        if not tables:
            tables.append(table)
            begin(table)

    def relay(decision: Any, random: Any) -> Any:
        table = tables[-1]
        position = [table.asked.side.seat, table.asked.kind, [sorted(side.hand) for side in table.game.sides]]
        if table.asked.side.seat in seats:
            order = player(decision, random)
            print(json.dumps([position, write(order, table)]), file=outlet, flush=True)
            return order
        theirs, text = json.loads(inlet.readline() or "[null, null]")
        if theirs != position:
            raise OutOfStep(f"turn {table.game.turn}")
        try:
            return read(text, table)
        except Exception as error:  # each revision has its own classes for a refusal
            raise OutOfStep(f"turn {table.game.turn}, {text!r}: {error}") from None

    return play(terms, [relay], seed, watch)


def tell_rules(table: Any) -> None:
    """The first release had neither field."""
    print(json.dumps([getattr(table.game.terms, "figures", ""), getattr(table.game, "version", 1)]), flush=True)


def _play_by_its_rules(words: str, seed: int, player: Player, seat: int, inlet: IO[str], outlet: IO[str]) -> Any:
    """Today's referee keeps every old ruling and figure, so it plays by those that the other process names."""
    from referee.rules.model.game_data import game_data  # not every revision has it

    if not (line := inlet.readline()):
        raise OutOfStep("which it cannot play")
    figures, version = json.loads(line)

    def keep_version(table: Any) -> None:
        table.game.version = table.next_version = version

    terms = read_terms(words).with_data(game_data(figures))
    return play_half(terms, seed, player, [seat], inlet, outlet, keep_version)


class EarlierAuto:
    def __init__(self, revision: str) -> None:
        command = ["git", "archive", "--end-of-options", revision, "referee", "templates"]
        archive = subprocess.run(command, cwd=CHECKOUT, capture_output=True, check=False)
        if archive.returncode:
            raise NoSuchPlayer(f"git has no referee at {revision!r}: {archive.stderr.decode().strip()}")
        self._folder = TemporaryDirectory(prefix="referee-")
        subprocess.run(["tar", "-x", "-C", self._folder.name], input=archive.stdout, check=True)
        self._child: subprocess.Popen[str] | None = None
        self.seconds = 0.0  # of processor time that it has thought for, in the games that were finished

    def play(self, words: str, seed: int, player: Player, seat: int) -> Any:
        """Today's `player` takes one seat, and the earlier one the rest. Returns the table at the end."""
        others = [each for each in range(len(read_terms(words).armies)) if each != seat]
        child = self._child = self._child or self._start()
        assert child.stdin and child.stdout
        try:
            print(json.dumps([words, seed, others]), file=child.stdin, flush=True)
            table = _play_by_its_rules(words, seed, player, seat, child.stdout, child.stdin)
            print(json.dumps([None, None]), file=child.stdin, flush=True)  # stops a game that is not over for it
            seconds = json.loads(child.stdout.readline() or "null")
        except (BrokenPipeError, OutOfStep) as error:
            self.close()
            raise OutOfStep(f"{words}, seed {seed}, {error}") from None
        if not isinstance(seconds, float):
            self.close()
            raise OutOfStep(f"{words}, seed {seed}, at the end")
        self.seconds += seconds
        return table

    def _start(self) -> subprocess.Popen[str]:
        command, environment = [sys.executable, "-P", __file__], os.environ | {"PYTHONPATH": self._folder.name}
        return subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def close(self) -> None:
        """Stop its process. The next game starts another."""
        if self._child:
            self._child.kill()
            self._child.communicate()
            self._child = None


if __name__ == "__main__":
    with suppress(OutOfStep):  # the parent reports it
        for line in sys.stdin:
            words, seed, seats = json.loads(line)
            timed = Timed(auto)
            play_half(read_terms(words), seed, timed, seats, sys.stdin, sys.stdout, tell_rules)
            sys.stdin.readline()
            print(json.dumps(timed.seconds), flush=True)
