"""The players' consent to their finished game being shown on the club's site. Any of them can take it back.

A campaign is published whole or not at all, so consent that is given or withdrawn in a battle counts for the campaign.
"""

from referee.desk.club import ladder_store
from referee.desk.context import Context
from referee.desk.games import outgoing
from referee.desk.games.stored_game import StoredGame
from referee.desk.guests import roles
from referee.desk.intake import rate_limits
from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store.community import guests
from referee.store.community.guests import GuestRole
from referee.store.games import OVER


def _players(game: StoredGame) -> list[str]:
    """All whose names are in its log."""
    former = guests.addresses(game.context.tx.session, game.id, GuestRole.FORMER_PLAYER)
    return [*(seat.address for seat in game.people), *former]


def _silent(game: StoredGame) -> list[str]:
    agreed = guests.addresses(game.context.tx.session, game.id, GuestRole.ALLOWS_PUBLISHING)
    return [each for each in _players(game) if each not in agreed]


def may_publish(game: StoredGame) -> bool:
    return game.row.phase == OVER and game.begun and not game.state.annulled and not _silent(game)


def published(context: Context) -> list[StoredGame]:
    """The games that may be shown, the latest first."""
    names = guests.games_with(context.tx.session, GuestRole.ALLOWS_PUBLISHING)
    found = [game for name in names if (game := StoredGame.find(context, name)) and may_publish(game)]
    return sorted(found, key=lambda game: game.row.moved, reverse=True)


def _game(request: Request, name: str) -> StoredGame:
    game = roles.whole_of(roles.find(request.context, name) if name else request.seated.game)
    if request.letter.sender not in _players(game):
        raise MailRefused("publishing.not_a_player", game=game.id)
    return game


@command(
    "allow publishing",
    rf"(?:(?:i )?allow (?:publishing|publication)|publish)(?: (?:of )?{roles.GAME_ID})?",
    everyday=True,
)
def allow(request: Request, name: str) -> None:
    context, game = request.context, _game(request, name)
    first = not guests.addresses(context.tx.session, game.id, GuestRole.ALLOWS_PUBLISHING)
    guests.add(context.tx.session, game.id, GuestRole.ALLOWS_PUBLISHING, context.sender)
    silent, campaign = _silent(game), bool(game.state.series)
    asking = context.words("publishing.asked", name=request.person.shown, game=game.id, campaign=campaign)
    for address in silent if first and rate_limits.PUBLISHING.allows(context, game.id) else ():
        if not (seat := next((seat for seat in game.people if seat.address == address), None)):
            ladder_store.tell(context, address, [asking])
        elif seat.state.accepted and not context.person(address).stopped:
            outgoing.tell(seat, [asking])
    request.reply.notice("publishing.allowed", names=[context.person(each).shown for each in silent], campaign=campaign)


@command(
    "refuse publishing",
    rf"(?:(?:i )?(?:refuse|no) (?:publishing|publication)|unpublish)(?: (?:of )?{roles.GAME_ID})?",
    everyday=True,
)
def refuse(request: Request, name: str) -> None:
    game = _game(request, name)
    guests.remove(request.context.tx.session, game.id, GuestRole.ALLOWS_PUBLISHING, address=request.letter.sender)
    request.reply.notice("publishing.refused")
