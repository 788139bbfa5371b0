"""Ending a game: the log's last entry, the services' hooks, and the last mail."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime

from referee import audit
from referee.desk.games import jobs, outgoing
from referee.desk.games.protocol import Json
from referee.desk.games.stored_game import Seat, StoredGame
from referee.desk.reply import Reply
from referee.desk.request import Request
from referee.mail.message import Attachment
from referee.store.games import OVER


def stop(game: StoredGame, winners: Sequence[Seat], why: str, request: Request | None = None) -> None:
    """End a game in play by agreement or ruling. With `request`, the sender's last report is his answer."""
    reply, mover = (request.reply, request.seated.number) if request else (None, None)
    game.play.stop([seat.number for seat in winners], why, reply, mover)


def close(game: StoredGame, result: Json, when: datetime | None = None) -> None:
    """Log the result and tell the services. It sends no mail."""
    jobs.drop(game)
    game.record([audit.end(game.log.keys, result)], when=when)
    game.row.phase, game.row.waiting, game.row.due, game.row.paused = OVER, None, None, False
    for seat in game.seats:
        seat.row.live = False
    for hook in game.context.services.hooks.on_game_end:
        hook(game, result)


def announce(
    game: StoredGame,
    paragraphs: Callable[[Seat], Sequence[str]],
    files: Mapping[int, Sequence[Attachment]],
    reply: Reply | None,
    mover: int | None,
) -> None:
    """Send the last mail of a closed game as plain paragraphs."""
    for seat in game.people:
        notices = reply.take() if reply and seat.number == mover else []
        outgoing.announce(seat, "finished", [*notices, *paragraphs(seat)], files[seat.number])
    after_last_reports(game)


def after_last_reports(game: StoredGame) -> None:
    for hook in game.context.services.hooks.after_last_reports:
        hook(game)
