"""What the daemon and the host's commands call."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlmodel import Session

from referee.desk import hooks
from referee.desk.context import Context, HostConfig
from referee.desk.games import clock, disputes, invitations, outgoing, time_commands
from referee.desk.games.stored_game import StoredGame
from referee.desk.intake import authenticate
from referee.desk.intake.reply_tokens import find_mark
from referee.desk.recovery import incidents, memos
from referee.desk.request import MailRefused
from referee.desk.upfront import scenario_library
from referee.mail.message import Letter
from referee.reports import Reports
from referee.reports.templates import Templates
from referee.store import games, people
from referee.store.database import LOBBY, Tx
from referee.store.keys import RootKeys


class Desk:
    """It keeps nothing between calls. referee/daemon/desk_protocol.py says when each is made."""

    def __init__(self, house: HostConfig, keys: RootKeys, own_templates: Path | None = None) -> None:
        self._house, self._keys = house, keys
        self._templates = Templates(own_templates)
        self._reports = Reports(self._templates)

    @contextmanager
    def _errand(self, tx: Tx, now: datetime, cause: str, letter: Letter | None = None) -> Iterator[Context]:
        cause = letter.fingerprint if letter else f"{cause} {now.isoformat()}"
        errand = Context(tx, self._house, self._templates, self._reports, now.astimezone(UTC), cause, letter)
        yield errand
        errand.save()

    def lane(self, letter: Letter) -> str:
        mark = find_mark(letter, self._keys)
        return mark.game if mark and not mark.personal else LOBBY

    def marked(self, letter: Letter) -> bool:
        return find_mark(letter, self._keys) is not None

    def is_memo(self, letter: Letter) -> bool:
        return memos.read(letter, self._keys) is not None

    def handle(self, tx: Tx, letter: Letter, raw: bytes, arrived: datetime) -> None:
        if memo := memos.read(letter, self._keys):
            with self._errand(tx, memo.when, memo.text) as errand:
                incidents.repeat(errand, memo)
            return
        with self._errand(tx, arrived, "mail", letter) as errand:
            authenticate.receive(errand, letter, raw)
            if tx.lane == LOBBY:
                scenario_library.tell_host(errand)  # last, so that it changes no game's id or secret

    def sent(self, tx: Tx, tag: str, when: datetime) -> None:
        with self._errand(tx, when, tag) as errand:
            game = StoredGame.find(errand, tx.lane)
            if game and game.waiting and tag == outgoing.clock_tag(game.waiting) and not game.state.clock.started:
                clock.start(game, when)

    def undeliverable(self, tx: Tx, tag: str, recipient: str, when: datetime) -> None:
        if tag:
            self.sent(tx, tag, when)  # else his clock would never run, however long he stayed out of reach
        with self._errand(tx, when, f"undeliverable {recipient}") as errand:
            incidents.bouncing(errand, recipient)

    def due(self, session: Session, now: datetime) -> list[str]:
        lanes = [chore.lane for chore in hooks.CHORES if chore.due(session, now)]
        lanes += [LOBBY] if people.any_lapsed(session, now) else []
        return [*games.due(session, now), *dict.fromkeys(lanes)]

    def tick(self, tx: Tx, lane: str, now: datetime) -> None:
        with self._errand(tx, now, f"tick {lane}") as errand:
            for chore in hooks.CHORES:
                if chore.lane == lane:
                    chore.work(errand)
            if lane == LOBBY:
                people.sweep(tx.session, now)
            elif game := StoredGame.find(errand, lane):
                invitations.expire(game)
                incidents.watch_rules(game)
                time_commands.tick(game)

    def mail_lost(self, tx: Tx, since: datetime, now: datetime) -> None:
        with self._errand(tx, now, "mail lost") as errand:
            incidents.mail_lost(errand, since)

    def resume(self, tx: Tx, game: str, now: datetime) -> bool:
        with self._errand(tx, now, f"resume {game}") as errand:
            return incidents.resume(errand, game)

    def set_standing(self, tx: Tx, deed: str, address: str, now: datetime) -> None:
        with self._errand(tx, now, deed) as errand:
            incidents.set_standing(errand, deed, address)

    def forget(self, tx: Tx, address: str, now: datetime) -> int:
        """Returns how many games went with him."""
        with self._errand(tx, now, "forget") as errand:
            return incidents.forget(errand, address)

    def rule(self, tx: Tx, game: str, outcome: str, winner: str, why: str, now: datetime) -> str:
        """Returns why the host's ruling cannot be made, if it cannot. The transaction must then be rolled back."""
        with self._errand(tx, now, f"ruling {game}") as errand:
            try:
                disputes.rule(errand, game, outcome, winner, why)
            except MailRefused as refusal:
                return errand.words(refusal.key, **refusal.context)
        return ""

    def on_behalf(self, tx: Tx, cause: str, now: datetime) -> AbstractContextManager[Context]:
        """An errand for a command of the host's that a service carries out. That must leave its own memo."""
        return self._errand(tx, now, cause)

    def figures(self, session: Session) -> dict[str, int]:
        phases = games.count_by_phase(session)
        return {
            "players": people.count_proved(session),
            "open invitations": phases.get(games.INVITED, 0),
            "games in play": phases.get(games.PLAYING, 0),
            "games over": phases.get(games.OVER, 0),
        }
