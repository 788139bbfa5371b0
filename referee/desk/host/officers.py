"""Who may keep the club, and the log of what they do. An officer is the host or one of his deputies."""

from referee.desk.context import Context
from referee.desk.games.stored_game import StoredGame
from referee.desk.request import Proof, Request
from referee.store import club, people
from referee.store.community import acts, guests
from referee.store.community.acts import HostAct
from referee.store.community.guests import GuestRole


def addresses(context: Context) -> list[str]:
    """The host's, if he has given one, and then his deputies'."""
    deputies = [each.address for each in people.deputies(context.tx.session) if not each.blocked]
    return list(dict.fromkeys(filter(None, [context.config.host, *deputies])))


def is_officer(context: Context, address: str) -> bool:
    return bool(address) and (address == context.config.host or context.person(address).deputy)


def is_confirmed(request: Request) -> bool:
    """Whether an officer wrote this, in reply to a mail that went to him alone.

    A game's token is not enough, since reports get passed on. Nor is his domain's word.
    """
    return request.proof is Proof.PERSONAL_TOKEN and is_officer(request.context, request.letter.sender)


def acting(context: Context) -> str:
    """The address of the officer at work. Whoever has the shell counts as the host."""
    return context.sender or context.config.host


def plays_in(game: StoredGame, address: str) -> bool:
    """Whether this officer plays in the game against a person, or did until a substitute took his seat."""
    config = game.context.config
    if game.solo:
        return False
    former = guests.addresses(game.context.tx.session, game.id, GuestRole.FORMER_PLAYER)
    if address in (*former, *(seat.address for seat in game.people)):
        return True
    return address == config.host and any(
        seat.state.holder == "host" or config.owns_mailbox(seat.address) for seat in game.people
    )


def impartial(game: StoredGame) -> list[str]:
    """The officers who may rule on it."""
    return [each for each in addresses(game.context) if not plays_in(game, each)]


def log_act(context: Context, what: str, about: str = "", address: str = "") -> int:
    """Add to the log of acts, and return the act's number. A person goes in `address`, where he can be erased."""
    session = context.tx.session
    context.tx.lock(club.LANE)
    number = acts.next_number(session)
    session.add(
        HostAct(number=number, done=context.now, officer=context.sender, what=what, about=about, address=address)
    )
    return number
