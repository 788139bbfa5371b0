"""Loading and saving the ladder, and showing it to templates."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from referee.club.ladder import Absence, Barred, Ladder
from referee.club.ladder_state import LadderMatch, LadderState, Member
from referee.club.ratings import PROVISIONAL
from referee.desk import mailer
from referee.desk.context import Context
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store import club, downtime, key_values
from referee.store.club import Rating
from referee.store.community.other_games import OtherRating
from referee.store.people import Person
from referee.stored import opening


def _absence(context: Context, person: Person) -> Absence | None:
    if person.stopped or person.blocked or person.bounced or not context.config.admits(person):
        return "unreachable"
    if context.config.owns_mailbox(person.address):  # he cannot play, so nobody must have to challenge him
        return "unreachable"
    return "away" if person.away_until and person.away_until > context.now else None


def load(context: Context) -> Ladder:
    """The ladder, to read: changes to it are not saved."""
    with opening("The ladder"):
        book = LadderState.model_validate_json(club.ladder(context.tx.session).book)
    context.load_people([book.members[player].address for player in book.rungs])
    absences = {player: _absence(context, context.person(book.members[player].address)) for player in book.rungs}
    session, now = context.tx.session, context.now
    ladder = Ladder(book, context.config.ladder, now, {player: why for player, why in absences.items() if why})
    before = key_values.moment(session, downtime.WENT_BACK_FROM)
    ladder.follow_date(downtime.jumped(session, now), before.year if before and before <= now else 0)
    return ladder


@contextmanager
def editing(context: Context) -> Iterator[Ladder]:
    """The ladder, locked and saved afterwards. End no game inside this: its result would be overwritten."""
    context.tx.lock(club.LANE)
    ladder = load(context)
    try:
        yield ladder
    except Barred as barred:
        raise MailRefused("ladder.barred", barred=barred, view=LadderView(context, ladder)) from None
    row = club.ladder(context.tx.session)
    row.book, row.due = ladder.book.model_dump_json(), ladder.due()
    context.tx.session.add(row)


def admit(request: Request) -> None:
    """Raises MailRefused if the club is for members only and the sender is none."""
    if not request.context.config.admits(request.person):
        raise MailRefused("intake.members_only")


def close_club(context: Context) -> None:
    """Note that the club has a list of members, which includes all who are on the ladder."""
    ladder = load(context)
    for player in ladder.book.rungs:
        context.enrol(ladder.book.members[player].address).member = True
    key_values.put(context.tx.session, club.IMPORTED, "yes")


def keeper(context: Context, ladder: Ladder) -> str:
    """The Keeper's address, if there is one."""
    return ladder.book.keeper or context.config.host


def keeper_plays(context: Context, ladder: Ladder, match: LadderMatch) -> bool:
    return ladder.number_of(keeper(context, ladder)) in match.players


def takes_mail(person: Person) -> bool:
    """Whether he gets mail that he did not ask for. An imported member does only once he has written."""
    return person.proved and not (person.stopped or person.blocked or person.bounced)


def tell(context: Context, address: str, paragraphs: Sequence[str]) -> None:
    if takes_mail(context.person(address)):
        mailer.write(context, address, "info", paragraphs)


def rating_text(rating: Rating | OtherRating | None) -> str:
    return f"{rating.mean:.0f}{'?' * (rating.games < PROVISIONAL)}" if rating else ""


@dataclass(frozen=True)
class RungRow:
    player: int
    rung: int
    name: str
    member: Member
    rating: Rating | None
    status: str  # vulnerable, not vulnerable, playing, inactive, away or unreachable
    opponent: str
    away_until: datetime | None

    @property
    def figure(self) -> str:
        return rating_text(self.rating)


@dataclass
class LadderView:
    """The ladder as templates see it, with names for its numbers."""

    context: Context
    ladder: Ladder

    @property
    def you(self) -> int:
        """The ladder's number for the sender of the mail in hand, or 0."""
        return self.ladder.number_of(self.context.sender) if self.context.sender else 0

    def person(self, player: int) -> Person:
        return self.context.person(self.ladder.book.members[player].address)

    def name(self, player: int) -> str:
        return self.person(player).shown if player in self.ladder.book.members else self.context.words("ladder.gone")

    def pairing(self, match: LadderMatch) -> str:
        return " vs ".join(map(self.name, match.players))

    @property
    def people(self) -> list[Person]:
        return [self.person(player) for player in self.ladder.book.rungs]

    @property
    def keeper(self) -> str:
        address = keeper(self.context, self.ladder)
        return self.context.person(address).shown if address and self.context.person(address).name else ""

    def rows(self) -> list[RungRow]:
        ratings = club.ratings(self.context.tx.session)
        return [self._row(player, rung, ratings) for rung, player in enumerate(self.ladder.book.rungs, 1)]

    def _row(self, player: int, rung: int, ratings: dict[str, Rating]) -> RungRow:
        ladder, person, match = self.ladder, self.person(player), self.ladder.match_of(player)
        open_ = "vulnerable" if ladder.vulnerable(player) else "not vulnerable"
        status = "inactive" if ladder.inactive(player) else "playing" if match else ladder.absent.get(player, open_)
        return RungRow(
            player,
            rung,
            person.shown,
            ladder.book.members[player],
            ratings.get(person.address),
            status,
            self.name(match.against(player)) if match else "",
            person.away_until if ladder.absent.get(player) == "away" else None,
        )
