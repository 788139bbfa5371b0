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
from referee.desk.intake.reply_tokens import find_token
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

    def __init__(self, config: HostConfig, keys: RootKeys, own_templates: Path | None = None) -> None:
        self._config, self._keys = config, keys
        self._templates = Templates(own_templates)
        self._reports = Reports(self._templates)

    @contextmanager
    def _context(self, tx: Tx, now: datetime, cause: str, letter: Letter | None = None) -> Iterator[Context]:
        cause = letter.fingerprint if letter else f"{cause} {now.isoformat()}"
        context = Context(tx, self._config, self._templates, self._reports, now.astimezone(UTC), cause, letter)
        yield context
        context.save()

    def lane(self, letter: Letter) -> str:
        token = find_token(letter, self._keys)
        return token.game if token and not token.personal else LOBBY

    def has_token(self, letter: Letter) -> bool:
        return find_token(letter, self._keys) is not None

    def is_memo(self, letter: Letter) -> bool:
        return memos.read(letter, self._keys) is not None

    def handle(self, tx: Tx, letter: Letter, raw: bytes, arrived: datetime) -> None:
        if memo := memos.read(letter, self._keys):
            with self._context(tx, memo.when, memo.text) as context:
                incidents.repeat(context, memo)
            return
        with self._context(tx, arrived, "mail", letter) as context:
            authenticate.receive(context, letter, raw)
            if tx.lane == LOBBY:
                scenario_library.tell_host(context)  # last, so that it changes no game's id or secret

    def sent(self, tx: Tx, tag: str, when: datetime) -> None:
        with self._context(tx, when, tag) as context:
            game = StoredGame.find(context, tx.lane)
            if game and game.waiting and tag == outgoing.clock_tag(game.waiting) and not game.state.clock.started:
                clock.start(game, when)

    def undeliverable(self, tx: Tx, tag: str, recipient: str, when: datetime) -> None:
        if tag:
            self.sent(tx, tag, when)  # else his clock would never run, however long he stayed out of reach
        with self._context(tx, when, f"undeliverable {recipient}") as context:
            incidents.bouncing(context, recipient)

    def due(self, session: Session, now: datetime) -> list[str]:
        lanes = [chore.lane for chore in hooks.CHORES if chore.due(session, now)]
        lanes += [LOBBY] if people.any_lapsed(session, now) else []
        return [*games.due(session, now), *dict.fromkeys(lanes)]

    def tick(self, tx: Tx, lane: str, now: datetime) -> None:
        with self._context(tx, now, f"tick {lane}") as context:
            for chore in hooks.CHORES:
                if chore.lane == lane:
                    chore.work(context)
            if lane == LOBBY:
                people.sweep(tx.session, now)
            elif game := StoredGame.find(context, lane):
                invitations.expire(game)
                incidents.pause_if_stuck(game)
                time_commands.tick(game)

    def mail_lost(self, tx: Tx, since: datetime, now: datetime) -> None:
        with self._context(tx, now, "mail lost") as context:
            incidents.mail_lost(context, since)

    def resume(self, tx: Tx, game: str, now: datetime) -> bool:
        with self._context(tx, now, f"resume {game}") as context:
            return incidents.resume(context, game)

    def set_standing(self, tx: Tx, action: str, address: str, now: datetime) -> None:
        with self._context(tx, now, action) as context:
            incidents.set_standing(context, action, address)

    def forget(self, tx: Tx, address: str, now: datetime) -> int:
        """Returns how many games went with him."""
        with self._context(tx, now, "forget") as context:
            return incidents.forget(context, address)

    def rule(self, tx: Tx, game: str, outcome: str, winner: str, why: str, now: datetime) -> str:
        """Returns why the host's ruling cannot be made, if it cannot. The transaction must then be rolled back."""
        with self._context(tx, now, f"ruling {game}") as context:
            try:
                disputes.rule(context, game, outcome, winner, why)
            except MailRefused as refusal:
                return context.words(refusal.key, **refusal.values)
        return ""

    def on_behalf(self, tx: Tx, cause: str, now: datetime) -> AbstractContextManager[Context]:
        """An errand for a command of the host's that a service carries out. That must leave its own memo."""
        return self._context(tx, now, cause)

    def figures(self, session: Session) -> dict[str, int]:
        phases = games.count_by_phase(session)
        return {
            "players": people.count_proved(session),
            "open invitations": phases.get(games.INVITED, 0),
            "games in play": phases.get(games.PLAYING, 0),
            "games over": phases.get(games.OVER, 0),
        }
