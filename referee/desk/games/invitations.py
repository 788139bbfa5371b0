"""From a challenge to a game: the commitment goes out first, and only then are the players' seeds taken."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from referee import audit, limits
from referee.audit.log.milestones import Holder
from referee.desk.context import Context
from referee.desk.games import chat, ending, outgoing
from referee.desk.games.protocol import Offer
from referee.desk.games.stored_game import GameRecord, Seat, SeatState, StoredGame
from referee.desk.intake.commands import Rank, command
from referee.desk.intake.reply_tokens import spell
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.mail.parse.read import seed_fields
from referee.store.downtime import downtime
from referee.store.games import INVITED, GameRow, SeatRow

OPEN_FOR = timedelta(days=7)
LONGEST_SEED = 200


def offer_game(
    context: Context,
    offer: Offer,
    addresses: list[str],
    days: int,
    belongs: dict[str, str] | None = None,
    unnamed: Collection[str] = (),
) -> StoredGame:
    """Open a game with the usual title. `belongs` names the service that it is played for, if any."""
    game = open_game(context, offer, addresses, days, unnamed)
    game.state.belongs = belongs or {}
    game.state.title = context.words(offer.title, names=[seat.name for seat in game.seats], terms=offer.terms)
    return game


def open_game(
    context: Context, offer: Offer, addresses: list[str], days: int, unnamed: Collection[str] = ()
) -> StoredGame:
    """Make a game's row, seats and log. The first address has accepted; an empty one is an automatic player's.

    Those in `unnamed` go by the first part of their address until they accept.
    """
    name = spell(context.fresh())
    while StoredGame.find(context, name):
        name = spell(context.fresh())
    version = context.services.game_type.rules_version()
    row = GameRow(id=name, about=offer.about, moved=context.now, due=context.now + OPEN_FOR)
    record = GameRecord(origin=context.cause, title="", version=version, days=days, **offer.stored)
    game = StoredGame(context, row, record)
    for number, address in enumerate(addresses):
        holder: Holder = "auto" if not address else "host" if address == context.config.host else "player"
        state = SeatState(holder=holder, accepted=not number or not address, nagel=number in offer.solitaire)
        state.unnamed = address in unnamed
        game.seats.append(Seat(game, SeatRow(game=name, number=number, address=address), state))
    seats = [audit.LoggedSeat(seat.name, seat.state.holder) for seat in game.seats]
    game.record([audit.invite(game.log.keys, version, seats, {"game": offer.about, "days": days} | offer.logged)])
    for seat in game.seats:
        if seat.state.holder != "player":
            _set_seed(seat, spell(context.fresh(), 26))
    return game


def invite(request: Request, game: StoredGame, preface: Sequence[str] = ()) -> None:
    """Tell every person of the game that this mail has opened, unless it begins at once.

    A seat's invitation opens with its paragraph of the preface, if there is one.
    """
    request.games_begun += 1
    if request.games_begun > limits.MAX_NEW_GAMES:
        raise MailRefused("limits.too_many_games", most=limits.MAX_NEW_GAMES)
    for seat in () if game.solo else game.people:
        check_may_play_people(request, seat.address)
    for number, text in game.play.invite(_first_words(request, game), request.reply).items():
        _send_invitation(request, game.seats[number], [*filter(None, preface[number : number + 1]), text])


def check_may_play_people(request: Request, address: str) -> None:
    """Raises MailRefused for the owner of the referee's mailbox, who would see the others' hands there."""
    if request.context.config.owns_mailbox(address):
        raise MailRefused("invitations.own_mailbox" if address == request.letter.sender else "invitations.his_mailbox")


def _first_words(request: Request, game: StoredGame) -> list[str]:
    """What the challenger says with his challenge. No order or seed may come before the commitment has gone out."""
    said = []
    if not request.seat:
        lines = (line for line in request.orders if not request.may_be_signature(line))
        if order := next(filter(request.is_order, lines), "") or "".join(r.line for r in request.take("seed")):
            raise MailRefused("invitations.too_early", line=order)
        said = [chat.checked(request, *call.words) for call in request.take("say")]
    request.reply.progress = True
    for text in () if game.solo else said:
        game.note("say", seat=0, text=text)
    return said


def commitment(seat: Seat) -> str:
    game, keys = seat.game, seat.game.log.keys
    stamps = audit.commitment_text(game.id, keys.commitment), audit.fingerprint_text(keys.public_key)
    return game.context.words("invitations.commitment", stamps=stamps, seeded=bool(seat.state.seed))


def _send_invitation(request: Request, seat: Seat, paragraphs: Sequence[str]) -> None:
    answer = request.reply.take() if seat.address == request.letter.sender else ()
    paragraphs = [*answer, *paragraphs, commitment(seat), seat.game.log.head().text()]
    if not seat.number:
        outgoing.announce(seat, "your-move" if seat.game.solo else "waiting", paragraphs)
    else:
        outgoing.announce(seat, "invited", [*paragraphs, request.context.words("invitations.unwanted")])


def _set_seed(seat: Seat, seed: str) -> None:
    seat.state.seed = seed
    seat.game.record([audit.seed(seat.number, seed, seat.state.holder)])


def take_seed(request: Request, seat: Seat) -> None:
    """Log the seed that a player's first reply gives."""
    if seat.state.seed or seat.game.log.tip.over:
        return
    words = next((call.words[0] for call in request.calls if call.command.word == "seed"), "")
    letter = request.letter
    _set_seed(
        seat,
        audit.seed_of(words if len(words) <= LONGEST_SEED else "", seed_fields(letter)),
    )
    receipt = request.context.words("invitations.receipt", seed=seat.state.seed, head=seat.game.log.head())
    seat.state.small_print.append(receipt)


@command("seed WORDS", r"seed:? (.+)", in_game=True, free_text=True, everyday=True)
def seed(request: Request, words: str) -> None:
    if request.seated.state.seed != audit.seed_of(words, ()):
        raise MailRefused("invitations.seeded", longest=LONGEST_SEED)
    request.reply.notice("invitations.seed_stands")


def _not_playing(request: Request) -> bool:
    """Whether `accept` can mean an invitation. In play it answers terrain, and in a campaign it takes the usual."""
    seat = request.seat
    return not seat or not (seat.game.state.match or (seat.state.accepted and request.is_choice("accept")))


def _invited(request: Request) -> Seat:
    if request.seated.game.row.phase != INVITED:
        raise MailRefused("invitations.closed", show_report=True)
    return request.seated


@command(
    "accept",
    r"(?:yes,? )?(?:i )?accept(?: (?:the |your )?challenge)?|(?:challenge )?accepted",
    Rank.OPENING,
    _not_playing,
    in_game=True,
)
def accept(request: Request) -> None:
    seat = _invited(request)
    if not seat.number:
        raise MailRefused("invitations.own_challenge")
    seat.state.accepted = request.reply.progress = True


@command("cancel", rank=Rank.CLOSING, in_game=True, everyday=True)
@command("decline", r"(?:i )?decline", Rank.CLOSING, in_game=True)
def withdraw(request: Request) -> None:
    seat = _invited(request)
    request.reply.progress = True
    call_off(seat.game, "declined" if seat.number else "cancelled", seat, request)


def call_off(game: StoredGame, why: str, by: Seat | None = None, request: Request | None = None) -> None:
    """End a game that has not begun."""
    ending.close(game, {"winners": [], "why": why}, game.row.due if why == "expired" else None)
    text = game.context.words("invitations.called_off", why=why, name=by.name if by else "")
    for seat in game.people:
        if request and seat is by:
            request.reply.notices.append(text)
        elif seat is not by and (seat.state.accepted or (by and not game.context.person(seat.address).stopped)):
            outgoing.tell(seat, [text])


def expire(game: StoredGame) -> None:
    """Call off an invitation whose time is up. Time for which the referee was down is added."""
    row, context = game.row, game.context
    if row.phase == INVITED and row.due and row.due <= context.now:
        row.due = max(row.due, row.moved + OPEN_FOR + downtime(context.tx, row.moved, context.now))
        if row.due <= context.now:
            call_off(game, "expired")
