"""Notes for a game's replay, by its players and a commentator. They are sealed, and nobody reads them until the end."""

from dataclasses import dataclass

from referee import limits
from referee.desk.club import ladder_store
from referee.desk.games import outgoing
from referee.desk.games.stored_game import StoredGame
from referee.desk.guests import roles
from referee.desk.intake.commands import command
from referee.desk.intake.reply_tokens import named_tokens
from referee.desk.people import names
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store.community import guests
from referee.store.community.guests import GuestRole, ReplayNoteRow
from referee.store.games import OVER

_TURN = r"(?:(?: on)? turn (\d{1,6}))?"


@dataclass(frozen=True)
class KeptNote:
    turn: int
    author: str
    seat: int | None  # None for a commentator
    text: str


def _text(game: StoredGame, row: ReplayNoteRow) -> str:
    return game.context.tx.keys.open(row.text, "replay note", game.id, row.number).decode()


def notes_of(game: StoredGame) -> list[KeptNote]:
    """In the order of their turns. There are none to be had until the game is over."""
    rows = guests.notes(game.context.tx.session, game.id) if game.row.phase == OVER else ()
    return [KeptNote(row.turn, game.context.person(row.address).shown, row.seat, _text(game, row)) for row in rows]


def _keep(request: Request, game: StoredGame, seat: int | None, turn: str, text: str) -> None:
    tx, address = request.context.tx, request.letter.sender
    if not game.state.match:
        raise MailRefused("replay_notes.no_replay")
    number = int(turn) if turn else game.row.turn
    if number > game.row.turn:
        raise MailRefused("disputes.no_turn", begun=True, last=game.row.turn)
    if named_tokens(text):
        raise MailRefused("host.holds_mark")
    rows = guests.notes(tx.session, game.id)
    his = [(row.turn, _text(game, row)) for row in rows if row.address == address]
    if (number, text) not in his:
        if len(his) >= limits.MAX_REPLAY_NOTES or len(text) > limits.MAX_SAYING:
            raise MailRefused("replay_notes.too_many", most=limits.MAX_REPLAY_NOTES, longest=limits.MAX_SAYING)
        key = max((row.number for row in rows), default=0) + 1
        sealed = tx.keys.seal(text.encode(), "replay note", game.id, key)
        tx.session.add(ReplayNoteRow(game=game.id, number=key, address=address, seat=seat, turn=number, text=sealed))
    request.reply.notice("replay_notes.kept", turn=number, over=game.row.phase == OVER)


@command("comment: TEXT", rf"comment{_TURN} ?: ?(.+)", in_game=True, free_text=True, everyday=True, look_up=True)
def comment(request: Request, turn: str, text: str) -> None:
    _keep(request, request.seated.game, request.seated.number, turn, text)


@command(
    "comment GAME turn 12: TEXT",
    rf"comment(?: on)? {roles.GAME_ID}{_TURN} ?: ?(.+)",
    free_text=True,
    everyday=True,
    paragraph=True,
)
def comment_as_guest(request: Request, name: str, turn: str, text: str) -> None:
    context, game = request.context, roles.find(request.context, name)
    game = roles.part_in_hand(game) or game
    seat = next((each.number for each in game.people if each.address == context.sender), None)
    if seat is None and context.sender not in guests.addresses(
        context.tx.session, game.whole_id, GuestRole.COMMENTATOR
    ):
        raise MailRefused("replay_notes.not_commentator", game=game.id)
    _keep(request, game, seat, turn, text)


@command("clear comments", rf"(?:clear|delete|erase) (?:my )?comments(?: (?:on )?{roles.GAME_ID})?", everyday=True)
def clear(request: Request, name: str) -> None:
    game = roles.find(request.context, name) if name else request.seated.game
    for row in guests.notes(request.context.tx.session, game.id):
        if row.address == request.letter.sender:
            request.context.tx.session.delete(row)
    request.reply.notice("replay_notes.cleared")


@command("commentator NAME", r"commentator:? (\S+(?: \S+){0,3})", in_game=True, everyday=True)
def commentator(request: Request, name: str) -> None:
    """Any player may name one of the watchers, or end his office with `commentator none`."""
    context, seat = request.context, request.seated
    session, whole = context.tx.session, seat.game.whole_id
    guests.remove(session, whole, GuestRole.COMMENTATOR)
    shown = ""
    if name.lower() not in ("none", "off"):
        watching = [context.person(each) for each in guests.addresses(session, whole, GuestRole.WATCHER)]
        if not watching:
            raise MailRefused("replay_notes.nobody_watches", game=whole)
        person = names.find(name, watching, "commentator %s")
        guests.add(session, whole, GuestRole.COMMENTATOR, person.address)
        ladder_store.tell(
            context, person.address, [context.words("replay_notes.appointed", name=seat.name, game=whole)]
        )
        shown = person.shown
    outgoing.tell_others(seat, "replay_notes.named", new=shown)
    request.reply.notice("replay_notes.named", name=seat.name, new=shown)
