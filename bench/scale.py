"""Does a turn cost more in a large store, or late in a game? And how much memory does a backlog take?"""

import re
import shutil
import time
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean

from sqlalchemy import insert
from sqlmodel import select

from bench.replies import answer, write
from bench.wire import referee
from referee.desk.intake.reply_tokens import DIGITS, ReplyToken
from referee.store import games, inbox, outbox
from referee.store.journal import changes
from referee.store.people import Person
from tests.desk.post import Post, begin, play
from tests.servers import MailServer

FEW, MANY, BACKLOG, ANSWERED, PEOPLE = 100, 10_000, 5_000, 300, 200
GAMES, ENDS, STORED_AT_TURN = 6, 8, 6


def game_name(number: int) -> str:
    return "".join(DIGITS[number >> shift & 31] for shift in range(25, -1, -5))


def _address(number: int, seat: int) -> str:
    return f"player{(number + seat) % PEOPLE}@game.test"


def _written(player) -> str:
    return answer(player.report.raw)


class Store(Post):
    """With `count` copies of a game in progress, each sealed under its own name, so that each can be played on."""

    def __init__(self, state: Path, count: int, url: str | None = None) -> None:
        super().__init__(state, url)
        self.now = datetime.now(UTC)
        players = self.player("ann"), self.player("ben")
        begin(*players)
        mover = play(*players, until_turn=STORED_AT_TURN, orders=_written)
        self.seat, self.orders = players.index(mover), _written(mover)
        with self.database.transaction() as tx:
            tx.session.add_all(Person(address=_address(number, 0), proved=True) for number in range(PEOPLE))
        for first in range(0, count, FEW):
            with self.database.transaction() as tx:
                self._copy(tx, mover.report.game, range(first, first + FEW))
                changes.ask_for_snapshot(tx.session)  # a running referee would have saved and cleared these changes

    @staticmethod
    def _copy(tx, game: str, numbers: range) -> None:
        session = tx.session
        copies = [copy for seat in (0, 1) for copy in games.copies(session, game, seat)]
        for rows, key, column, use, part in [
            ([session.get(games.GameRow, game)], "id", "state", "game", None),
            (games.seats(session, game), "game", "state", "game", "number"),
            (
                session.exec(select(games.LogPage).where(games.LogPage.game == game)).all(),
                "game",
                "entries",
                "log",
                "first",
            ),
            (copies, "game", "words", "copy", "seat"),
        ]:
            new = []
            for row in (row.model_dump() for row in rows):
                label = row.get(part, "table")
                plain = tx.keys.open(row[column], use, game, label)
                for number in numbers:
                    new.append(
                        row | {key: game_name(number), column: tx.keys.seal(plain, use, game_name(number), label)}
                    )
                    if "address" in row:
                        new[-1]["address"] = _address(number, label)
            session.connection().execute(insert(type(rows[0])), new)

    def order(self, number: int, address: str) -> tuple[str, bytes]:
        """Who moves next in one of the copies, and his mail to the referee at this address."""
        sender, token = _address(number, self.seat), ReplyToken(game_name(number), self.seat).text(self.database.keys)
        return sender, write(sender, address.replace("@", f"+{token}@"), "my move", self.orders)

    def cost(self, raw: bytes, arrived: datetime) -> float:
        """Processor time for a mail: reading, playing, storing, and striking off its reports."""
        self.sending, start = False, time.process_time()
        self.deliver(raw, arrived)
        with self.database.transaction() as tx:
            while mail := outbox.first(tx.session):
                outbox.remove(tx.session, mail)
                if mail.tag:
                    tx.lane = mail.lane
                    self.desk.sent(tx, mail.tag, arrived)
        return time.process_time() - start


def _record(post: Post, number: int) -> tuple[list, list]:
    """The mails of a whole game: those of its set-up, and those of its turns."""
    players, first = (post.player(f"ann{number}"), post.player(f"ben{number}")), len(post.received)
    begin(*players)
    play(*players, until_turn=1)
    set_up = len(post.received)
    play(*players, orders=_written)
    return post.received[first:set_up], post.received[set_up:]


def turn_costs(folder: Path, large: Store) -> tuple[float, float]:
    """The desk is deterministic, so the same mails play the same games in both stores."""
    recorder, small = Post(folder / "recorder"), Store(folder / "small", FEW)
    costs, early, late, endings = {small: [], large: []}, [], [], []
    for number in range(GAMES):
        set_up, turns = _record(recorder, number)
        for mail in set_up + turns:
            for store, spent in costs.items():
                spent.append(store.cost(*mail))
        for spent in costs.values():
            *before, ending = spent[-len(turns) :]
            early, late, endings = early + before[:ENDS], late + before[-ENDS:], [*endings, ending]
    for store in small, large:
        with store.database.reading() as session:
            assert store.desk.figures(session)["games over"] == GAMES
    print(
        f"a mail: {1000 * mean(costs[small]):.1f} ms among {FEW} games, {1000 * mean(costs[large]):.1f} ms among "
        f"{MANY:,}; {1000 * mean(early):.1f} ms early in a game, {1000 * mean(late):.1f} ms late, and "
        f"{1000 * mean(endings):.1f} ms for the one that ends it"
    )
    return mean(costs[large]) / mean(costs[small]), mean(late) / mean(early)


def memory(server: MailServer, large: Store, answered: int = ANSWERED) -> float:
    """The daemon's peak, in MB, by when it has fetched the whole backlog and played `answered` of it."""
    address = "large@game.test"
    home = server.folder / "home/large"
    for name in "new", "cur", "tmp":
        (home / "Maildir" / name).mkdir(parents=True)
    for number in range(BACKLOG):
        (home / f"Maildir/new/{number}.bench").write_bytes(large.order(number, address)[1])
    for path in home, *home.rglob("*"):
        shutil.chown(path, "nobody", home.parent.stat().st_gid)

    def progress() -> tuple[int, int]:
        with large.database.reading() as session:
            turns = [session.get(games.GameRow, game_name(number)).turn for number in range(0, BACKLOG, 50)]
            played = 50 * sum(turn > STORED_AT_TURN for turn in turns)
            return inbox.cursors(session).get("INBOX", (0, 0))[1], played

    with referee("serve", large.state, server.settings(address)) as daemon:
        deadline = time.monotonic() + 900
        while (done := progress())[0] < BACKLOG or done[1] < answered:
            if daemon.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("the referee did not work through its backlog")
            time.sleep(0.5)
        peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{daemon.pid}/status").read_text())[1]) * 1024 / 1e6
    print(f"backlog: {done[0]:,} mails fetched and about {done[1]:,} played, in a peak of {peak:.0f} MB")
    return peak
