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
def challenge(visit: Request, whom: str, what: str) -> None:
    terms, days = read_offer(visit, what)
    addresses = opponents(visit, whom, len(terms.armies) - 1)
    invite(visit, offer(visit.errand, terms, [visit.letter.sender, *addresses], days if any(addresses) else 0))


def offer(
    errand: Context, terms: Terms, addresses: list[str], days: int, belongs: dict[str, str] | None = None
) -> StoredGame:
    """Open a game, which the first address has accepted. An empty address is an automatic player's."""
    about = errand.words("invitations.about", terms=terms)
    game = open_game(errand, addresses, days, about, audit.offered(terms), terms)
    game.state.belongs = belongs or {}
    game.state.title = errand.words("invitations.title", names=[seat.name for seat in game.seats], terms=terms)
    return game


def open_game(
    errand: Context, addresses: list[str], days: int, about: str, offered: Facts, terms: Terms | None
) -> StoredGame:
    """Its row, its seats and the start of its log. A campaign has no `terms`."""
    name = spell(errand.fresh())
    while StoredGame.find(errand, name):
        name = spell(errand.fresh())
    row = GameRow(id=name, about=about, moved=errand.now, due=errand.now + OPEN_FOR)
    game = StoredGame(
        errand, row, GameRecord(origin=errand.cause, title="", version=rules.VERSION, days=days, terms=terms)
    )
    for number, address in enumerate(addresses):
        holder: Holder = "auto" if not address else "host" if address == errand.house.host else "player"
        nagel = bool(terms and played_by_nagel(terms, number))
        state = SeatState(holder=holder, accepted=not number or not address, nagel=nagel)
        game.seats.append(Seat(game, SeatRow(game=name, number=number, address=address), state))
    seats = [audit.LoggedSeat(seat.name, seat.state.holder) for seat in game.seats]
    game.record([audit.invite(game.log.keys, rules.VERSION, seats, {"game": about, "days": days} | offered)])
    for seat in game.seats:
        if seat.state.holder != "player":
            _sow(seat, spell(errand.fresh(), 26))
    return game


def invite(visit: Request, game: StoredGame, preface: Sequence[str] = ()) -> None:
    """Tell every seat of the game that this mail has opened; against the automatic player, begin it.

    A seat's invitation opens with its paragraph of the preface, if there is one.
    """
    errand, challenger, terms = visit.errand, game.seats[0], game.state.terms
    assert terms
    said = first_words(visit, game)
    if game.solo:
        visit.notice("invitations.solo")
        challenger.state.small_print.append(commitment(challenger))
        turns.begin(game, visit, challenger)
        return
    for seat, line_up in zip(game.seats, _suggestions(game, terms), strict=True):
        context = {"seat": seat, "game": game, "terms": terms, "line_up": line_up, "said": said, "weapons": WEAPONS}
        opening = filter(None, preface[seat.number : seat.number + 1])
        send_invitation(visit, seat, [*opening, errand.words("invitations.invitation", **context)])


def first_words(visit: Request, game: StoredGame) -> list[str]:
    """What the challenger says with his challenge. No order or seed may come before the commitment has gone out."""
    said = []
    if not visit.seat:
        if order := next(filter(looks_like_order, visit.orders), "") or "".join(r.line for r in visit.take("seed")):
            raise MailRefused("invitations.too_early", line=order)
        said = [chat.checked(visit, *request.words) for request in visit.take("say")]
    visit.progress = True
    for text in () if game.solo else said:
        game.note("say", seat=0, text=text)
    return said


def commitment(seat: Seat) -> str:
    game, keys = seat.game, seat.game.log.keys
    stamps = audit.commitment_text(game.id, keys.commitment), audit.fingerprint_text(keys.public_key)
    return game.errand.words("invitations.commitment", stamps=stamps, seeded=bool(seat.state.seed))


def send_invitation(visit: Request, seat: Seat, paragraphs: Sequence[str]) -> None:
    answer = visit.answer() if seat.address == visit.letter.sender else ()
    paragraphs = [*answer, *paragraphs, commitment(seat), seat.game.log.head().text()]
    if not seat.number:
        outgoing.announce(seat, "your-move" if seat.game.solo else "waiting", paragraphs)
    elif seat.address:
        outgoing.announce(seat, "invited", [*paragraphs, visit.errand.words("invitations.unwanted")])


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


def _sow(seat: Seat, seed: str) -> None:
    seat.state.seed = seed
    seat.game.record([audit.seed(seat.number, seed, seat.state.holder)])


def take_seed(visit: Request, seat: Seat) -> None:
    """His first reply gives it, whatever else becomes of that mail."""
    if seat.state.seed or seat.game.log.tip.over:
        return
    words = next((request.words[0] for request in visit.requests if request.command.word == "seed"), "")
    letter = visit.letter
    _sow(
        seat, audit.seed_of(words if len(words) <= LONGEST_SEED else "", [letter.message_id, visit.date, *letter.lines])
    )
    receipt = visit.errand.words("invitations.receipt", seed=seat.state.seed, head=seat.game.log.head())
    seat.state.small_print.append(receipt)


@command("seed WORDS", r"seed:? (.+)", in_game=True, free_text=True, everyday=True)
def seed(visit: Request, words: str) -> None:
    if visit.seated.state.seed != audit.seed_of(words, ()):
        raise MailRefused("invitations.seeded", longest=LONGEST_SEED)
    visit.notice("invitations.seed_stands")


def _not_playing(visit: Request) -> bool:
    """In play, a bare `accept` is an answer to terrain, and in a campaign it takes the usual choices."""
    seat = visit.seat
    return not seat or not (seat.game.state.match or (seat.game.state.series and seat.state.accepted))


def _invited(visit: Request) -> Seat:
    if visit.seated.game.row.phase != INVITED:
        raise MailRefused("invitations.closed", show_report=True)
    return visit.seated


@command(
    "accept",
    r"(?:yes,? )?(?:i )?accept(?: (?:the |your )?challenge)?|(?:challenge )?accepted",
    Rank.OPENING,
    _not_playing,
    in_game=True,
)
def accept(visit: Request) -> None:
    seat = _invited(visit)
    if not seat.number:
        raise MailRefused("invitations.own_challenge")
    seat.state.accepted = visit.progress = True


@command("decline", r"(?:i )?decline", Rank.CLOSING, in_game=True)
@command("cancel", rank=Rank.CLOSING, in_game=True, everyday=True)
def withdraw(visit: Request) -> None:
    seat = _invited(visit)
    visit.progress = True
    call_off(seat.game, "declined" if seat.number else "cancelled", seat, visit)


def call_off(game: StoredGame, why: str, by: Seat | None = None, visit: Request | None = None) -> None:
    """End a game that has not begun."""
    turns.close(game, {"winners": [], "why": why}, game.row.due if why == "expired" else None)
    text = game.errand.words("invitations.called_off", why=why, name=by.name if by else "")
    for seat in game.people:
        if visit and seat is by:
            visit.notices.append(text)
        elif seat is not by and (seat.state.accepted or (by and not game.errand.person(seat.address).stopped)):
            outgoing.tell(seat, [text])


def expire(game: StoredGame) -> None:
    if game.row.phase == INVITED and game.row.due and game.row.due <= game.errand.now:
        call_off(game, "expired")
