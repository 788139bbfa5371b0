"""The host's duties about one game: pausing, resuming and annulling it. Rulings are in games/disputes.py."""

from referee.desk.context import Context
from referee.desk.games import annulling, clock, disputes, invitations, outgoing
from referee.desk.games.stored_game import StoredGame
from referee.desk.guests import roles
from referee.desk.host import officers
from referee.desk.recovery import lost_games
from referee.desk.reply import MailRefused
from referee.store.games import INVITED, PLAYING


def of_others(context: Context, name: str) -> StoredGame:
    """The game, unless it is the officer's own."""
    game = roles.find(context, name)
    if officers.plays_in(game, officers.acting(context)):
        raise MailRefused("host.own_game", game=game.id, addresses=officers.impartial(game))
    return game


def pause(context: Context, name: str, why: str) -> str:
    game = of_others(context, name)
    if game.row.phase != PLAYING or game.row.paused:
        raise MailRefused("host.cannot_pause", game=game.id, paused=game.row.paused)
    game.note("ruling", outcome="pause", winners=[], why=why)
    clock.stop(game)
    game.state.on_hold = game.row.paused = True
    for seat in game.people:
        outgoing.tell(seat, [context.words("host.game_paused", why=why)])
    officers.log_act(context, "pause", game.id)
    return context.words("host.paused", game=game.id, mail=context.by_mail)


def resume(context: Context, name: str) -> bool:
    """Let a game go on that the host or a restore has paused. False if neither has."""
    game = StoredGame.find(context, name)
    if game and game.state.on_hold and game.row.paused and not game.state.in_doubt:
        disputes.rule(context, name, disputes.GO_ON, "", "")
        return True
    if resumed := lost_games.resume(context, name):
        officers.log_act(context, "resume", name)
    return resumed


def annul(context: Context, name: str, why: str) -> str:
    game = of_others(context, name)
    if game.row.phase == INVITED:
        invitations.call_off(game, "closed")
    else:
        annulling.by_ruling(game, why)
    officers.log_act(context, "annul", game.id)
    return context.words("host.annulled", game=game.id)
