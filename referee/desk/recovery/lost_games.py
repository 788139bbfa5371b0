"""After an inexact restore: pausing the games that may have gone on, and telling everyone whose mail is lost.

The lost mail is never played again, since that could sign another history than the one that the players hold.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime

from referee.desk import mailer
from referee.desk.context import Context
from referee.desk.games import clock, ending, jobs, outgoing
from referee.desk.games.stored_game import StoredGame
from referee.desk.intake.reply_tokens import find_token
from referee.mail.message import Letter
from referee.store import games, key_values
from referee.store.games import INVITED, OVER, PLAYING, GameRow


def mail_lost(
    context: Context, since: datetime, letters: Sequence[Letter], suspects: Collection[str] | None
) -> tuple[list[str], list[str]]:
    """Returns the games that were paused, and those that are lost. With no list of `suspects`, every game is one."""
    session, written_to, outside_games = context.tx.session, set(), False
    to_tell: dict[str, set[str]] = defaultdict(set)  # by address: his games that began after the backup
    for letter in letters:
        token = find_token(letter, context.tx.keys)
        if token and not token.personal and session.get(GameRow, token.game):
            written_to.add(token.game)
            _note_talk(context, token.game, letter)
        elif token or context.person(letter.sender).proved:
            outside_games = outside_games or not token or token.personal
            to_tell[letter.sender] |= {token.game} if token and not token.personal else set()
    paused, lost = [], sorted(set().union(*to_tell.values()))
    for name in _in_doubt(context, None if suspects is None else {*suspects, *written_to}):
        game = StoredGame.find(context, name)
        assert game
        if game.row.phase == INVITED:
            _drop_challenge(game, since)
            lost.append(name)
        else:
            _pause(game, since)
            paused.append(name)
        _flush(context)
    for address, names in to_tell.items():
        if not (context.person(address).stopped or context.person(address).blocked):
            mailer.write(
                context, address, "info", [context.words("incidents.undone", since=since, games=sorted(names))]
            )
    if suspects is None or outside_games:
        for work in context.services.hooks.on_mail_lost:
            work(context)
    if suspects is None or letters:
        key_values.put(session, key_values.GAMES_LOST, since)
    return paused, lost


def _note_talk(context: Context, name: str, letter: Letter) -> None:
    """Table talk is logged even after the end. If some is lost, no more may be."""
    if any(line.lower().startswith("say") for line in letter.lines):
        game = StoredGame.find(context, name)
        if game and game.row.phase == OVER:
            game.state.in_doubt = True
        _flush(context)


def _flush(context: Context) -> None:
    context.save()
    mailer.send(context)
    context.clear_cache()


def _in_doubt(context: Context, suspects: set[str] | None) -> list[str]:
    """The open games among the suspects, those that may have gone on without mail, and those that belong with any."""
    names = [row.id for row in games.in_phases(context.tx.session, INVITED, PLAYING)]
    if suspects is None:
        return names
    pairs = []
    for name in names:
        game = StoredGame.find(context, name)
        assert game
        timed_out = game.state.series and game.row.due and game.row.due <= context.now
        if timed_out or (game.row.paused and not game.state.in_doubt):  # the host may have ruled on it
            suspects.add(name)
        pairs += [{name, whole} for whole in game.state.belongs.values() if whole in names]
        context.clear_cache()
    suspects = suspects.union(*(pair for pair in pairs if pair & suspects))
    return [name for name in names if name in suspects]


def _pause(game: StoredGame, since: datetime) -> None:
    """The pause is not logged: a game that did not go on must keep the very heads that its players hold."""
    clock.stop(game)
    if game.busy:
        jobs.suspend(game)
    game.state.in_doubt = game.row.paused = True
    for seat in game.people:
        outgoing.tell(seat, [game.context.words("incidents.mail_lost", since=since), game.log.head().text()])


def _drop_challenge(game: StoredGame, since: datetime) -> None:
    """It may have begun, so its log is erased unsigned. Closing it first frees its ladder place or open challenge."""
    context = game.context
    ending.close(game, {"winners": [], "why": "closed"})
    for seat in game.people:
        if seat.state.accepted or not context.person(seat.address).stopped:
            outgoing.tell(seat, [context.words("incidents.challenge_lost", since=since)])
    _flush(context)
    context.tx.session.flush()
    games.erase(context.tx.session, game.id)


def resume(context: Context, name: str) -> bool:
    """The host's ruling that a game did not go on. False if it was not in doubt."""
    game = StoredGame.find(context, name)
    if not (game and game.row.phase == PLAYING and game.state.in_doubt):
        return False
    game.state.in_doubt = False
    if game.state.job and not game.state.dispute:
        jobs.retry(game)
    elif not (game.state.dispute or game.state.on_hold or game.play.stuck):
        game.row.paused = False
        clock.start(game, context.now)
        for seat in game.people:
            outgoing.tell(seat, [context.words("incidents.mended")])
    for hook in context.services.hooks.after_resume:
        hook(game)
    return True
