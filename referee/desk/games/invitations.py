"""From a challenge to a game: the commitment goes out first, and only then are the players' seeds taken."""

from collections.abc import Sequence
from datetime import timedelta

from referee import audit, rules
from referee.audit.log.milestones import Holder
from referee.desk.context import Context
from referee.desk.games import chat, outgoing, turns
from referee.desk.games.opponents import opponents
from referee.desk.games.stored_game import GameRecord, Seat, SeatState, StoredGame
from referee.desk.intake.commands import Rank, command
from referee.desk.intake.reply_tokens import spell
from referee.desk.request import MailRefused, Request
from referee.desk.upfront.challenge_terms import read_offer
from referee.mail.parse.read import seed_fields
from referee.orders import write
from referee.orders.terms import BEGINNING
from referee.play import looks_like_order
from referee.rules.engine import Table
from referee.rules.model.events import Facts
from referee.rules.model.forces import WEAPONS
from referee.rules.model.terms import Terms
from referee.rules.variants.nagel import played_by_nagel
from referee.store.games import INVITED, GameRow, SeatRow

OPEN_FOR = timedelta(days=7)
LONGEST_SEED = 200


@command(
    "challenge ADDRESS scenario A german vs american",
    rf"challenge:? (?=.*(?:@|solo|scenario|{BEGINNING}))(.*?)((?:{BEGINNING}.*)?)",
    Rank.OPENING,
)
def challenge(request: Request, whom: str, what: str) -> None:
    terms, days = read_offer(request, what)
    addresses = opponents(request, whom, len(terms.armies) - 1)
    invite(request, offer(request.context, terms, [request.letter.sender, *addresses], days if any(addresses) else 0))


def offer(
    context: Context, terms: Terms, addresses: list[str], days: int, belongs: dict[str, str] | None = None
) -> StoredGame:
    """Open a game, which the first address has accepted. An empty address is an automatic player's."""
    about = context.words("invitations.about", terms=terms)
    game = open_game(context, addresses, days, about, audit.offered(terms), terms)
    game.state.belongs = belongs or {}
    game.state.title = context.words("invitations.title", names=[seat.name for seat in game.seats], terms=terms)
    return game


def open_game(
    context: Context, addresses: list[str], days: int, about: str, offered: Facts, terms: Terms | None
) -> StoredGame:
    """Its row, its seats and the start of its log. A campaign has no `terms`."""
    name = spell(context.fresh())
    while StoredGame.find(context, name):
        name = spell(context.fresh())
    row = GameRow(id=name, about=about, moved=context.now, due=context.now + OPEN_FOR)
    game = StoredGame(
        context, row, GameRecord(origin=context.cause, title="", version=rules.VERSION, days=days, terms=terms)
    )
    for number, address in enumerate(addresses):
        holder: Holder = "auto" if not address else "host" if address == context.config.host else "player"
        nagel = bool(terms and played_by_nagel(terms, number))
        state = SeatState(holder=holder, accepted=not number or not address, nagel=nagel)
        game.seats.append(Seat(game, SeatRow(game=name, number=number, address=address), state))
    seats = [audit.LoggedSeat(seat.name, seat.state.holder) for seat in game.seats]
    game.record([audit.invite(game.log.keys, rules.VERSION, seats, {"game": about, "days": days} | offered)])
    for seat in game.seats:
        if seat.state.holder != "player":
            _set_seed(seat, spell(context.fresh(), 26))
    return game


def invite(request: Request, game: StoredGame, preface: Sequence[str] = ()) -> None:
    """Tell every seat of the game that this mail has opened; against the automatic player, begin it.

    A seat's invitation opens with its paragraph of the preface, if there is one.
    """
    context, challenger, terms = request.context, game.seats[0], game.state.terms
    assert terms
    said = first_words(request, game)
    if game.solo:
        request.notice("invitations.solo")
        challenger.state.small_print.append(commitment(challenger))
        turns.begin(game, request, challenger)
        return
    for seat, line_up in zip(game.seats, _suggestions(game, terms), strict=True):
        values = {"seat": seat, "game": game, "terms": terms, "line_up": line_up, "said": said, "weapons": WEAPONS}
        opening = filter(None, preface[seat.number : seat.number + 1])
        send_invitation(request, seat, [*opening, context.words("invitations.invitation", **values)])


def first_words(request: Request, game: StoredGame) -> list[str]:
    """What the challenger says with his challenge. No order or seed may come before the commitment has gone out."""
    said = []
    if not request.seat:
        if order := next(filter(looks_like_order, request.orders), "") or "".join(r.line for r in request.take("seed")):
            raise MailRefused("invitations.too_early", line=order)
        said = [chat.checked(request, *call.words) for call in request.take("say")]
    request.progress = True
    for text in () if game.solo else said:
        game.note("say", seat=0, text=text)
    return said


def commitment(seat: Seat) -> str:
    game, keys = seat.game, seat.game.log.keys
    stamps = audit.commitment_text(game.id, keys.commitment), audit.fingerprint_text(keys.public_key)
    return game.context.words("invitations.commitment", stamps=stamps, seeded=bool(seat.state.seed))


def send_invitation(request: Request, seat: Seat, paragraphs: Sequence[str]) -> None:
    answer = request.answer() if seat.address == request.letter.sender else ()
    paragraphs = [*answer, *paragraphs, commitment(seat), seat.game.log.head().text()]
    if not seat.number:
        outgoing.announce(seat, "your-move" if seat.game.solo else "waiting", paragraphs)
    elif seat.address:
        outgoing.announce(seat, "invited", [*paragraphs, request.context.words("invitations.unwanted")])


def _suggestions(game: StoredGame, terms: Terms) -> list[str]:
    """A line-up for each seat. The last is not played, so nothing is shuffled."""
    table, found = Table.start(terms, game.shuffle, recorded=False), dict[int, str]()
    while table.asked and table.asked.kind == "deploy":
        order = next(table.options())
        found[table.asked.side.seat] = write(order, table)
        if len(found) == len(game.seats):
            break
        table.answer(order)
    return [found.get(seat.number, "") for seat in game.seats]


def _set_seed(seat: Seat, seed: str) -> None:
    seat.state.seed = seed
    seat.game.record([audit.seed(seat.number, seed, seat.state.holder)])


def take_seed(request: Request, seat: Seat) -> None:
    """His first reply gives it, whatever else becomes of that mail."""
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
    request.notice("invitations.seed_stands")


def _not_playing(request: Request) -> bool:
    """In play, a bare `accept` is an answer to terrain, and in a campaign it takes the usual choices."""
    seat = request.seat
    return not seat or not (seat.game.state.match or (seat.game.state.series and seat.state.accepted))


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
    seat.state.accepted = request.progress = True


@command("decline", r"(?:i )?decline", Rank.CLOSING, in_game=True)
@command("cancel", rank=Rank.CLOSING, in_game=True, everyday=True)
def withdraw(request: Request) -> None:
    seat = _invited(request)
    request.progress = True
    call_off(seat.game, "declined" if seat.number else "cancelled", seat, request)


def call_off(game: StoredGame, why: str, by: Seat | None = None, request: Request | None = None) -> None:
    """End a game that has not begun."""
    turns.close(game, {"winners": [], "why": why}, game.row.due if why == "expired" else None)
    text = game.context.words("invitations.called_off", why=why, name=by.name if by else "")
    for seat in game.people:
        if request and seat is by:
            request.notices.append(text)
        elif seat is not by and (seat.state.accepted or (by and not game.context.person(seat.address).stopped)):
            outgoing.tell(seat, [text])


def expire(game: StoredGame) -> None:
    if game.row.phase == INVITED and game.row.due and game.row.due <= game.context.now:
        call_off(game, "expired")
