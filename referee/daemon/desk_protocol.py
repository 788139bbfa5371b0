"""What the daemon needs of the desk. Every call is made on one thread, one at a time."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, Protocol

from sqlmodel import Session

from referee.mail.message import Letter
from referee.store.database import Tx


class DeskProtocol(Protocol):
    def lane(self, letter: Letter) -> str:
        """A game's id, or `LOBBY`, from the headers alone.

        A lane's mail is handled in order of arrival. Lobby mail also keeps its place among all other mail.
        """

    def has_token(self, letter: Letter) -> bool:
        """Whether the headers carry a true reply token."""

    def handle(self, tx: Tx, letter: Letter, raw: bytes, arrived: datetime) -> None:
        """Called once for each distinct mail. If this raises, nothing is kept and the mail is set aside.

        Of an oversized mail, `raw` holds only the headers and `letter.fault` gives the refusal.
        If `tx.slow_result` raises Postponed, nothing is kept and the call is made again; so too with `finish_job`.
        """

    def prepare_job(self, tx: Tx, now: datetime) -> Callable[[], Any] | None:
        """The long part of the lane's queued job, to be run on another thread. None if it has no job any more.

        Any call may queue a job, in `store.job_queue`. The lane's mail is not handled until that job is finished.
        """

    def finish_job(self, tx: Tx, result: Any, now: datetime) -> None:
        """Apply what the long part returned, and take the job off the queue."""

    def job_failed(self, tx: Tx, now: datetime) -> None:
        """The lane's job raised an error, and has been taken off the queue."""

    def sent(self, tx: Tx, tag: str, when: datetime) -> None:
        """The mail server took a mail that was queued with a tag."""

    def delayed(self, tx: Tx, lane: str, recipient: str, when: datetime, left: datetime | None) -> str:
        """A mail cannot be got to its recipient for now, through no fault of his. `left` is set if it has bounced.

        Returns a tag if the desk must now hear when that mail is sent.
        """

    def undeliverable(self, tx: Tx, tag: str, recipient: str, when: datetime) -> None:
        """The mail server refused a mail for good."""

    def due(self, session: Session, now: datetime) -> Iterable[str]:
        """The lanes with a reminder or an expiry to see to."""

    def tick(self, tx: Tx, lane: str, now: datetime) -> None:
        """See to it. All the lane's mail from before `now` has been handled."""

    def mail_lost(
        self, tx: Tx, since: datetime, now: datetime, letters: Sequence[Letter], suspects: Collection[str] | None
    ) -> tuple[list[str], list[str]]:
        """The store was restored as of `since`, and may not be the latest. Returns the games paused, and those lost.

        The `letters` may have been answered since, and will not be handled. The `suspects` are further games that may
        have gone on; with None, any may have.
        """

    def figures(self, session: Session) -> Mapping[str, int]:
        """Counts for the metrics, such as {"games in play": 12}."""
