"""The automatic player's turn, as a queued job.

The mail that leads up to it commits with a job in the game's record, and the game's id in the queue. The thinking
needs no transaction. Its result is applied in one of its own, which takes the job off the queue and sends the reports.
That runs as the rest of the causing mail: with its time, its cause and its Message-ID. So the log and the reports are
the same however long the job waited.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from referee.desk.games import clock, outgoing
from referee.desk.games.protocol import Json
from referee.desk.games.stored_game import Job, StoredGame
from referee.store import job_queue


@dataclass(frozen=True)
class JobResult:
    job: Job
    entries: int  # the length of the log when the thinking began
    decided: Any


def queue(game: StoredGame, task: Json) -> None:
    context = game.context
    game.state.job = Job(
        task=task,
        when=context.now,
        cause=context.cause,
        derived=context.derived,
        sender=context.sender,
        message_id=context.message_id,
    )
    context.derived += 1  # kept for the job's report, so that a second game in this mail gets the same id either way
    _enqueue(game)


def _enqueue(game: StoredGame) -> None:
    job_queue.add(game.context.tx, game.id, blocks_all=game.ends_in_order)


def drop(game: StoredGame) -> None:
    if game.state.job:
        game.state.job = None
        job_queue.remove(game.context.tx.session, game.id)


def prepare(game: StoredGame) -> Callable[[], JobResult]:
    """The job's thinking, to be called outside any transaction."""
    job, entries = game.state.job, game.log.tip.count
    assert job
    think = game.context.services.game_type.think(game, job.task)
    return lambda: JobResult(job, entries, think())


def finish(game: StoredGame, result: JobResult) -> None:
    """Apply the result, unless the game has moved on, as when another worker was quicker."""
    job, outer = result.job, game.context
    if (game.state.job, game.log.tip.count) != (job, result.entries):
        return
    drop(game)
    game.context = replace(
        outer, now=job.when, cause=job.cause, derived=job.derived, sender=job.sender, message_id=job.message_id
    )
    outer.services.game_type.apply(game, job.task, result.decided)
    for number in job.audit_for:
        outgoing.send_audit_file(game.seats[number], [])
    game.context = outer


def finish_now(game: StoredGame) -> None:
    """Run the game's job inside this transaction, for work that must change the game and cannot wait in line."""
    while game.busy:
        finish(game, prepare(game)())


def suspend(game: StoredGame) -> None:
    """Take the job off the queue. It stays in the game's record, for `retry`."""
    assert game.state.job
    game.state.job.failed = True
    job_queue.remove(game.context.tx.session, game.id)


def fail(game: StoredGame) -> None:
    """Pause a game whose job raised an error. The job stays in its record, for `retry`."""
    assert game.state.job
    game.state.job.failed = game.row.paused = True
    clock.stop(game)
    for seat in game.people:
        outgoing.tell(seat, [game.context.words("incidents.job_failed")])


def retry(game: StoredGame) -> None:
    job = game.state.job
    assert job
    job.failed, job.when, game.row.paused = False, game.context.now, False
    clock.start(game, game.context.now)
    _enqueue(game)
