"""Watching a game, with the consent of all its players.

A watcher is sent what is public after each turn, and the replay and the log at the end. His mail has low priority.
"""

from collections.abc import Sequence

from referee.desk import mailer
from referee.desk.club import ladder_store
from referee.desk.games import outgoing
from referee.desk.games.stored_game import StoredGame
from referee.desk.guests import roles
from referee.desk.intake import rate_limits
from referee.desk.intake.commands import Rank, command
from referee.desk.people import names
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.mail.message import Attachment
from referee.store import games
from referee.store.community import guests
from referee.store.community.guests import GuestRole
from referee.store.games import OVER, PLAYING

MOST_WATCHERS = 20
MOST_LISTED = 50
_WATCHING = GuestRole.ASKS_TO_WATCH, GuestRole.WATCHER, GuestRole.COMMENTATOR


def _allowed(game: StoredGame) -> bool:
    return all(seat.state.allows_watchers for seat in game.people)


def _guests(game: StoredGame, role: GuestRole) -> list[str]:
    return guests.addresses(game.context.tx.session, game.whole_id, role)


def _write(game: StoredGame, address: str, paragraphs: Sequence[str], files: Sequence[Attachment] = ()) -> None:
    context = game.context
    asked = address == context.sender
    if asked or (ladder_store.takes_mail(context.person(address)) and context.config.admits(context.person(address))):
        foot = context.words("watchers.foot", game=game.whole_id, over=game.row.phase == OVER)
        subject = context.words("watchers.subject", title=game.state.title)
        mailer.write(context, address, "info", [*paragraphs, foot], files, subject, low=not asked)


def _show(whole: StoredGame, address: str, notices: Sequence[str]) -> None:
    """Send a watcher the game as it stands."""
    game, game_type = roles.part_in_hand(whole) or whole, whole.context.services.game_type
    view = game_type.public_view(game, max(game.row.turn - len(game.seats), 0))
    _write(game, address, [*notices, view], game_type.last_files(game) if game.row.phase == OVER else ())


@command("watch", r"watch(?: games?)?\??", Rank.CLOSING, lambda request: not request.seat, proof=False, everyday=True)
def watchable(request: Request) -> None:
    """List the games in play whose players have all picked a name."""
    ladder_store.admit(request)
    context, rows = request.context, []
    for row in reversed(games.in_phases(context.tx.session, PLAYING)):
        players = [context.person(seat.address) for seat in games.seats(context.tx.session, row.id) if seat.address]
        if players[1:] and all(each.named for each in players):
            rows.append((row, [each.shown for each in players]))
    request.reply.notice("watchers.listing", rows=rows[:MOST_LISTED])


def _not_playing(request: Request) -> bool:
    return not request.seat or request.seat.game.row.phase == OVER


# In a game's mail, "watch myself" is chatter.
@command("watch GAME", r"watch:? (?:game )?(\S{4,40})", Rank.CLOSING, _not_playing, "watch any word", everyday=True)
@command("watch GAME", r"watch:? (?:game |(?=\w*\d))([a-z0-9]{6})", Rank.CLOSING, everyday=True)
def watch(request: Request, name: str) -> None:
    ladder_store.admit(request)
    context, address = request.context, request.letter.sender
    game = roles.whole_of(roles.find(context, name))
    if any(seat.address == address for seat in game.people):
        raise MailRefused("watchers.own_game")
    if not game.begun:
        raise MailRefused("watchers.not_begun", game=game.id)
    if address in _guests(game, GuestRole.WATCHER):
        _show(game, address, request.reply.take())
        return
    if any(seat.state.allows_watchers is False for seat in game.people):
        raise MailRefused("watchers.not_allowed", game=game.id)
    asking = _guests(game, GuestRole.ASKS_TO_WATCH)
    if address not in asking and len(asking) + len(_guests(game, GuestRole.WATCHER)) >= MOST_WATCHERS:
        raise MailRefused("watchers.full", most=MOST_WATCHERS)
    if not rate_limits.WATCHING.allows(context, address):
        raise MailRefused("watchers.too_many", most=rate_limits.WATCHING.most)
    names.ensure_public_name(request)
    if _allowed(game):
        _admit(game, address, request.reply.take())
        for seat in game.people:
            seat.state.news = list(
                dict.fromkeys([*seat.state.news, context.words("watchers.joined", name=request.person.shown)])
            )
        return
    guests.add(context.tx.session, game.id, GuestRole.ASKS_TO_WATCH, address)
    for seat in game.people:
        if not (seat.state.allows_watchers or seat.state.asked_about_watchers):
            seat.state.asked_about_watchers = True
            outgoing.tell(seat, [context.words("watchers.asked", name=request.person.shown)])
    request.reply.notice("watchers.passed_on", game=game.id)


def _admit(game: StoredGame, address: str, notices: Sequence[str]) -> None:
    guests.remove(game.context.tx.session, game.id, GuestRole.ASKS_TO_WATCH, address=address)
    guests.add(game.context.tx.session, game.id, GuestRole.WATCHER, address)
    _show(game, address, [*notices, game.context.words("watchers.admitted", over=game.row.phase == OVER)])


@command("unwatch GAME", rf"(?:unwatch|stop watching):? {roles.GAME_ID}", everyday=True)
def unwatch(request: Request, name: str) -> None:
    game = roles.whole_of(roles.find(request.context, name))
    guests.remove(request.context.tx.session, game.id, *_WATCHING, address=request.letter.sender)
    request.reply.notice("watchers.left", game=game.id)


@command("allow watchers", r"(?:i )?allow (?:the )?(?:watchers?|watching|spectators)", in_game=True, everyday=True)
def allow(request: Request) -> None:
    game = roles.whole_of(request.seated.game)
    game.seats[request.seated.number].state.allows_watchers = True
    for address in _guests(game, GuestRole.ASKS_TO_WATCH) if _allowed(game) else ():
        _admit(game, address, [])
    request.reply.notice(
        "watchers.allowed",
        game=game.id,
        names=[request.context.person(each).shown for each in _guests(game, GuestRole.WATCHER)],
        players=[seat.name for seat in game.people if not seat.state.allows_watchers],
    )


@command("refuse watchers", r"(?:i )?(?:refuse|no) (?:watchers?|watching|spectators)", in_game=True, everyday=True)
def refuse(request: Request) -> None:
    game, context = roles.whole_of(request.seated.game), request.context
    game.seats[request.seated.number].state.allows_watchers = False
    for address in (*_guests(game, GuestRole.ASKS_TO_WATCH), *_guests(game, GuestRole.WATCHER)):
        ladder_store.tell(context, address, [context.words("watchers.not_allowed", game=game.id)])
    guests.remove(context.tx.session, game.id, *_WATCHING)
    request.reply.notice("watchers.refused")


def after_turn(game: StoredGame, first_turn: int) -> None:
    if watchers := _guests(game, GuestRole.WATCHER):
        view = game.context.services.game_type.public_view(game, first_turn)
        for address in watchers:
            _write(game, address, [view])


def after_game(game: StoredGame) -> None:
    if not game.erasing and (watchers := _guests(game, GuestRole.WATCHER)):
        game_type = game.context.services.game_type
        view, files = game_type.public_view(game, max(game.row.turn - 1, 0)), game_type.last_files(game)
        for address in watchers:
            _write(game, address, [view], files)
