"""The referee and the bare bot, turn about, on one Dovecot and Postfix. Both use TLS, and the servers fsync."""

import os
import smtplib
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from bench.replies import answer, header, write
from tests.desk.post import TERMS
from tests.servers import MailServer

GAMES, AT_ONCE, ROUNDS, TURNS = 40, 20, 4, 100
IN_A_ROW, AFTER_A_PAUSE, PAUSE = 25, 2, 0.9  # the pause outlasts QUICK_WAITS, so both sit in IDLE
ENDINGS, ENDED_AT_TURN, AUTOMATIC_TURNS = 5, 30, 9


@contextmanager
def process(*words: object, environment: dict[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    own = {name: value for name, value in os.environ.items() if not name.startswith("REFEREE_")}
    with subprocess.Popen([sys.executable, *map(str, words)], env=own | environment) as running:
        try:
            yield running
        finally:
            running.terminate()


def referee(command: str, state: Path, environment: dict[str, str]):
    words = "-c", "from referee.cli import main; main()", command, "--state", state
    return process(*words, environment=environment)


class Pair:
    """Two players of many games. They take their mail straight from their Maildirs, which costs least."""

    def __init__(self, server: MailServer, name: str, club: str = "") -> None:
        self.server, self.name = server, name
        self.players = [f"{who}.{club or name}@game.test" for who in ("ann", "ben")]
        self.to_answer: deque[tuple[str, bytes]] = deque()
        self.samples: dict[str, list[bytes]] = {"waiting": [], "your-move": []}
        self.smtp = smtplib.SMTP("127.0.0.1", server.smtp, "player.test")
        self.finished = 0

    def send(self, player: str, text: str, to: str = "") -> None:
        to, other = to if self.name == "referee" and to else f"{self.name}@game.test", self.players[0] == player
        self.smtp.sendmail(player, [to], write(player, to, self.players[other], text))

    def collect(self) -> int:
        """Wait for mail. Returns how many orders it shows to have been played."""
        deadline = time.monotonic() + 120
        while True:
            boxes = {who: self.server.folder / "home" / who.partition("@")[0] / "Maildir/new" for who in self.players}
            if new := [(who, path) for who, box in boxes.items() if box.is_dir() for path in box.iterdir()]:
                return sum(self._read(who, path) for who, path in new)
            if time.monotonic() > deadline:
                raise TimeoutError(f"no mail from the {self.name}")
            time.sleep(0.001)

    def _read(self, player: str, path: Path) -> bool:
        raw = path.read_bytes()
        path.unlink()
        status = header(raw, "X-Referee-Status")
        if status in ("confirm", "invited"):
            self.send(player, "yes" if status == "confirm" else "accept", header(raw, "Reply-To"))
        elif status == "finished":
            self.finished += 1
            return self.finished % 2 == 0
        else:
            self.samples[status].append(raw)  # any other status is a fault, and ends the run
        if status == "your-move":
            self.to_answer.append((player, raw))
        return status == "your-move"

    def play(self, turns: int, at_once: int) -> float:
        """Seconds from sending the first order until the last one's report is with whoever moves next."""
        start, sent, played = time.perf_counter(), 0, 0
        while played < turns:
            while sent < turns and sent - played < at_once and self.to_answer:
                player, raw = self.to_answer.popleft()
                self.send(player, answer(raw), header(raw, "Reply-To"))
                sent += 1
            played += self.collect()
        return time.perf_counter() - start

    def begin(self, opening: str) -> None:
        for _ in range(GAMES):
            self.send(self.players[0], opening)
        while len(self.to_answer) < GAMES:
            self.collect()
        self.play(4 * GAMES, AT_ONCE)  # through the set-up

    def after_a_pause(self) -> float:
        time.sleep(PAUSE)
        return self.play(1, 1)


def _copy_reports(ours: Pair, folder: Path) -> None:
    """For the bot: of each kind, the recent report that is nearest to the mean size."""
    ours.samples = {status: [] for status in ours.samples}
    ours.play(2 * GAMES, AT_ONCE)
    for status, reports in ours.samples.items():
        mean = sum(map(len, reports)) / len(reports)
        raw = min((abs(len(raw) - mean), raw) for raw in reports)[1]
        (folder / status).write_bytes(raw[raw.index(b"\nFrom: ") + 1 :].replace(b"\n", b"\r\n"))


def _behind(others: Pair, text: str, ours: Pair) -> float:
    """Seconds from order to report in one of our games, just after the others have sent this in theirs."""
    ours.play(1, 1)  # so that the referee is not asleep in IDLE
    player, raw = others.to_answer.popleft()
    others.send(player, text, header(raw, "Reply-To"))
    seconds = ours.play(1, 1)
    while not others.collect():
        pass
    return seconds


def _play_to(pair: Pair, opening: str, turn: int) -> None:
    """Until a game has come to this turn. If one ends sooner, another begins."""
    while not pair.to_answer or int(header(pair.to_answer[0][1], "X-Referee-Turn")) < turn:
        if pair.to_answer:
            pair.play(1, 1)
            continue
        pair.send(pair.players[0], opening)
        while not pair.to_answer:
            pair.collect()


def _waits(ours: Pair) -> tuple[float, float]:
    """The time from order to report behind a game's ending, and behind the automatic player."""
    long, solo, endings = Pair(ours.server, "referee", "long"), Pair(ours.server, "referee", "solo"), []
    for _ in range(ENDINGS):
        _play_to(long, f"challenge {long.players[1]} {TERMS}", ENDED_AT_TURN)
        endings.append(_behind(long, "resign", ours))
    _play_to(solo, f"challenge solo {TERMS}", 1)
    thinking = [_behind(solo, "auto", ours) for _ in range(AUTOMATIC_TURNS)]
    long.smtp.close()
    solo.smtp.close()
    return median(endings), median(thinking)


def measure(server: MailServer, folder: Path) -> tuple[float, ...]:
    """The referee against the bot: turns a second, and the time to a report in a run of mail and after a pause.

    Then by how many ordinary turns a report is later behind a game's ending, and behind the automatic player.
    """
    environment = server.settings("referee@game.test")
    with referee("init", folder / "wire", environment) as setting_up:
        setting_up.wait()
    ours, bare = pairs = Pair(server, "referee"), Pair(server, "bot")
    seconds, in_a_row, paused = ({pair: [] for pair in pairs} for _ in range(3))
    with referee("serve", folder / "wire", environment):
        ours.begin(f"challenge {ours.players[1]} {TERMS}")
        _copy_reports(ours, folder)
        with process("-m", "bench.bot", "bot@game.test", server.imaps, server.smtps, folder, environment=environment):
            bare.begin("hello")
            for pair in pairs * ROUNDS:
                seconds[pair].append(pair.play(TURNS, AT_ONCE))
                in_a_row[pair] += [pair.play(1, 1) for _ in range(IN_A_ROW)]
                paused[pair] += [pair.after_a_pause() for _ in range(AFTER_A_PAUSE)]
        waits = _waits(ours)
    for pair in pairs:
        reports = [raw for kind in pair.samples.values() for raw in kind]
        print(
            f"{pair.name}: {ROUNDS * TURNS / sum(seconds[pair]):.1f} turns a second; a report in "
            f"{1000 * median(in_a_row[pair]):.0f} ms, or {1000 * median(paused[pair]):.0f} ms after a pause; "
            f"{sum(map(len, reports)) / len(reports) / 1000:.1f} kB a report"
        )
        pair.smtp.close()
    slower = (median(times[ours]) / median(times[bare]) for times in (in_a_row, paused))
    print(
        f"a report in {1000 * waits[0]:.0f} ms behind an ending, {1000 * waits[1]:.0f} ms behind the automatic player"
    )
    return sum(seconds[bare]) / sum(seconds[ours]), *slower, *(wait / median(in_a_row[ours]) - 1 for wait in waits)
