"""What the daemon and the host's commands call."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from sqlmodel import Session

from referee.desk import mailer
from referee.desk.config import HostConfig
from referee.desk.context import Context
from referee.desk.games import clock, disputes, invitations, jobs, outgoing, time_commands
from referee.desk.games.stored_game import StoredGame
from referee.desk.hooks import Scheduled
from referee.desk.host import digest, game_duties, members
from referee.desk.intake.authenticate import is_private_forward
from referee.desk.intake.receive import receive
from referee.desk.intake.reply_tokens import find_token
from referee.desk.recovery import incidents, lost_games, review
from referee.desk.registry import HOOKS, SERVICES
from referee.desk.reply import MailRefused
from referee.desk.wording import DeskWording
from referee.mail.message import Letter
from referee.store import club, downtime, games, job_queue, people
from referee.store.database import LOBBY, Tx
from referee.store.keys import RootKeys


class Desk:
    """It keeps nothing between calls. referee/daemon/desk_protocol.py says when each is made."""

    def __init__(self, config: HostConfig, keys: RootKeys, own_templates: Path | None = None) -> None:
        self._config, self._keys, self._words = config, keys, DeskWording(own_templates)

    def _context(self, tx: Tx, cause: str, now: datetime) -> Context:
        config = self._config
        if config.members_only is None:
            config = replace(config, members_only=club.was_imported(tx.session), closes_with_list=True)
        return Context(tx, config, self._words, SERVICES, now.astimezone(UTC), cause)

    @contextmanager
    def on_behalf(self, tx: Tx, cause: str, now: datetime) -> Iterator[Context]:
        """A context for work that no mail asks for."""
        context = self._context(tx, f"{cause} {now.isoformat()}", now)
        yield context
        context.save()
        mailer.send(context)

    def for_reading(self, tx: Tx, now: datetime) -> Context:
        """A context that saves and sends nothing."""
        return self._context(tx, "reading", now)

    def lane(self, letter: Letter) -> str:
        token = find_token(letter, self._keys)
        return token.game if token and not token.personal else LOBBY

    def has_token(self, letter: Letter) -> bool:
        found = find_token(letter, self._keys)
        return found is not None and not is_private_forward(letter, self._config)

    def handle(self, tx: Tx, letter: Letter, raw: bytes, arrived: datetime) -> None:
        context = self._context(tx, letter.fingerprint, arrived)
        receive(context, replace(letter, raw=raw))
        if tx.lane == LOBBY:  # last, so that these change no game's id or secret
            for hook in HOOKS.after_lobby_mail:
                hook(context)
            mailer.send(context)

    def prepare_job(self, tx: Tx, now: datetime) -> Callable[[], jobs.JobResult] | None:
        game = StoredGame.find(self._context(tx, "job", now), tx.lane)
        if game and game.busy:
            return jobs.prepare(game)
        job_queue.remove(tx.session, tx.lane)
        return None

    def finish_job(self, tx: Tx, result: jobs.JobResult, now: datetime) -> None:
        with self.on_behalf(tx, "job", now) as context:
            if game := StoredGame.find(context, tx.lane):
                jobs.finish(game, result)

    def job_failed(self, tx: Tx, now: datetime) -> None:
        with self.on_behalf(tx, f"job failed {tx.lane}", now) as context:
            if (game := StoredGame.find(context, tx.lane)) and game.busy:
                jobs.fail(game)

    def sent(self, tx: Tx, tag: str, when: datetime) -> None:
        with self.on_behalf(tx, tag, when) as context:
            game = StoredGame.find(context, tx.lane)
            if game and game.waiting and tag == outgoing.clock_tag(game.waiting) and not game.state.clock.started:
                clock.start(game, when)

    def delayed(self, tx: Tx, lane: str, recipient: str, when: datetime, left: datetime | None) -> str:
        if lane == LOBBY:
            return ""
        with self.on_behalf(tx, f"delayed {lane}", when) as context:
            game = StoredGame.find(context, lane)
            if not (game and game.waiting and game.waiting.address == recipient and game.state.clock.started):
                return ""
            if left and game.state.clock.started >= left:  # this very mail started it, so none of the time counts
                game.state.clock.started = None
            clock.stop(game)
            return outgoing.clock_tag(game.waiting)

    def undeliverable(self, tx: Tx, tag: str, recipient: str, when: datetime) -> None:
        if tag:
            self.sent(tx, tag, when)  # else his clock would never run, however long he stayed out of reach
        with self.on_behalf(tx, f"undeliverable {recipient}", when) as context:
            incidents.bouncing(context, recipient)

    def due(self, session: Session, now: datetime) -> list[str]:
        lanes = [each.lane for each in self._scheduled(session, now) if each.due(session, now)]
        lanes += [LOBBY] if people.any_lapsed(session, now) or review.is_due(session, self._config) else []
        return [*games.due(session, now), *dict.fromkeys(lanes)]

    def _scheduled(self, session: Session, now: datetime) -> "Sequence[Scheduled[Context]]":
        """An envelope once opened, or a year once closed, could not be put back with the date."""
        return () if downtime.date_in_doubt(session, now) else HOOKS.scheduled

    def tick(self, tx: Tx, lane: str, now: datetime) -> None:
        with self.on_behalf(tx, f"tick {lane}", now) as context:
            for each in self._scheduled(tx.session, now):
                if each.lane == lane:
                    each.work(context)
            if lane == LOBBY:
                people.sweep(tx.session, now)
                review.run(context)
            elif (game := StoredGame.find(context, lane)) and not game.busy:
                invitations.expire(game)
                disputes.expire(game)
                time_commands.tick(game)

    def mail_lost(
        self, tx: Tx, since: datetime, now: datetime, letters: Sequence[Letter], suspects: Collection[str] | None
    ) -> tuple[list[str], list[str]]:
        with self.on_behalf(tx, "mail lost", now) as context:
            return lost_games.mail_lost(context, since, letters, suspects)

    def resume(self, tx: Tx, game: str, now: datetime) -> bool:
        with self.on_behalf(tx, f"resume {game}", now) as context:
            return game_duties.resume(context, game)

    def forget(self, tx: Tx, address: str, now: datetime) -> int:
        """Returns how many games were erased with him."""
        with self.on_behalf(tx, "forget", now) as context:
            return members.forget(context, address)

    def rule(self, tx: Tx, game: str, outcome: str, winner: str, why: str, now: datetime) -> str:
        """Returns why the host's ruling cannot be made, if it cannot. The transaction must then be rolled back."""
        with self.on_behalf(tx, f"ruling {game}", now) as context:
            try:
                disputes.rule(context, game, outcome, winner, why)
            except MailRefused as refusal:
                return context.words(refusal.key, **refusal.values)
        return ""

    def figures(self, session: Session) -> dict[str, int]:
        return digest.figures(session)
