"""Ending a tournament's game that its players have not finished: on time, by leaving, or at the deadline."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from referee.desk.games import clock, ending, invitations, outgoing
from referee.desk.games.stored_game import Seat, StoredGame
from referee.desk.tournaments.stored_tournament import TOURNAMENT, StoredTournament, editing
from referee.store.games import INVITED
from referee.tournament.state import GameResult, Pairing, TournamentGame


@contextmanager
def entry_of(game: StoredGame) -> Iterator[tuple[StoredTournament, Pairing, TournamentGame]]:
    """The game's tournament, locked and saved afterwards, and its place there."""
    with editing(game.context, game.state.belongs[TOURNAMENT]) as stored:
        yield next((stored, pairing, entry) for _, pairing, entry in stored.state.games() if entry.id == game.id)


def _award(game: StoredGame, winners: Sequence[Seat], why: str) -> None:
    """A game whose first turn never came is a forfeit, and is not rated."""
    why = game.context.words(why)
    game.state.unrated = game.state.unrated or not game.row.turn
    game.note("ruling", outcome="award" if winners else "void", winners=[seat.number for seat in winners], why=why)
    ending.stop(game, winners, why)


def _leave_behind(game: StoredGame, winners: Sequence[int]) -> None:
    """Count a game that has not begun, or that only the host can end, so that the round need not wait for it."""
    with entry_of(game) as (_, _, entry):
        winner = entry.players[winners[0]] if winners else None
        entry.result = GameResult(outcome="forfeit" if winners else "void", winner=winner)
    if game.row.phase == INVITED:
        invitations.call_off(game, "forfeited")


def mark_no_show(stored: StoredTournament, entry: TournamentGame, seat: Seat) -> None:
    entrant = stored.state.entrants[entry.players[seat.number]]
    if not entrant.left and entrant.address == seat.address:  # else his place has gone to a substitute
        entrant.left = "no-show"
        seat.state.news.append(stored.context.words("tournaments.no_show", t=stored.state))


def on_time_out(game: StoredGame) -> bool:
    """He whose clock has run out loses at once. If he never set up, he is out of the tournament too."""
    if TOURNAMENT not in game.state.belongs or not (late := game.waiting):
        return False
    with entry_of(game) as (stored, _, entry):
        if stored.state.phase != "playing" or entry.result:
            return False
        if not game.row.turn:
            mark_no_show(stored, entry, late)
    _award(game, late.rivals, "tournaments.on_time")
    return True


def after_leaving(game: StoredGame, staying: Sequence[int]) -> None:
    if game.play.stuck:
        _leave_behind(game, staying)
    else:
        _award(game, [game.seats[number] for number in staying], "tournaments.by_leaving")


def _time_used(game: StoredGame) -> list[timedelta]:
    return [seat.state.used + (clock.used(game) if seat is game.waiting else timedelta()) for seat in game.seats]


def remind(game: StoredGame) -> None:
    with entry_of(game) as (stored, _, entry):
        entry.reminded = True
    used = _time_used(game)
    for seat in game.seats:
        values = {"yours": used[seat.number], "his": used[1 - seat.number], "name": seat.rivals[0].name}
        outgoing.tell(seat, [game.context.words("tournaments.deadline_near", t=stored.state, entry=entry, **values)])


def at_deadline(game: StoredGame) -> None:
    """The slower player loses. A clock stands still while its player is away, so then he counts as the slower."""
    if game.row.paused or not (awaited := game.waiting):
        _leave_behind(game, [0] if game.row.phase == INVITED else [])
        return
    person, used = game.context.person(awaited.address), _time_used(game)
    absent = person.bounced or (person.away_until and person.away_until > game.context.now)
    slower = awaited if absent or used[awaited.number] == max(used) else awaited.rivals[0]
    _award(game, slower.rivals, "tournaments.by_deadline")
