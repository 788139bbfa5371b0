"""All that the desk knows of the game that it referees. `desk/upfront` implements it.

Seats are given by number. Where a method gets `game`, that is the StoredGame, whose module imports this one.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from referee.desk.config import HostConfig
from referee.desk.reply import OrdersOutcome, Reply
from referee.mail.message import Attachment
from referee.tournament.formats import TournamentFormat
from referee.tournament.state import GameResult, SquadList

Json = dict[str, Any]


class MailBody(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def html(self) -> str: ...
    @property
    def headline(self) -> str:
        """The start of the subject, or nothing."""


class GamePlay(Protocol):
    """One stored game's own part: a match or a campaign. It logs its events and sends its new reports itself."""

    reminder: str  # the macro for a seat whose days for the turn are used up
    audit_note: str  # the macro that goes with its audit file
    rated: bool

    @property
    def stuck(self) -> bool:
        """Whether it cannot be played on, so that a game in play must be paused."""

    @property
    def has_report(self) -> bool: ...

    def save(self) -> None:
        """Write what has changed into the game's record."""

    def invite(self, said: Sequence[str], reply: Reply) -> Mapping[int, str]:
        """The invitation for each seat; or none, if it needs nobody's answer and has begun."""

    def is_choice(self, line: str) -> bool:
        """Whether it takes this line although the notation does not."""

    def reads_as_orders(self, seat: int, lines: Sequence[str]) -> bool:
        """Whether it would now take these lines for orders in the player's own words."""

    def note_refusal(self, seat: int, outcome: Any) -> None:
        """His orders were not played, and all that his mail did has been undone. Keep what he is asked."""

    def take_orders(self, seat: int, lines: Sequence[str], reply: Reply) -> OrdersOutcome:
        """Play the lines of a mail that are no commands. It may raise MailRefused or NotPlayed."""

    def time_out(self, seat: int) -> None:
        """The seat that it waits for has no time left."""

    def concede(self, seat: int, why: str, reply: Reply | None, mover: int | None) -> None:
        """A seat has resigned or lost on time. `reply` is to the mail of the seat `mover`."""

    def stop(self, winners: list[int], why: str, reply: Reply | None, mover: int | None) -> None:
        """End it by agreement or ruling, and send the last reports."""

    def out_of_contact(self, seat: int) -> Sequence[int]:
        """The seats that the rules forbid this one to talk to now."""

    def standing(self, seat: int) -> str:
        """How it stands, in a line."""

    def report(self, seat: int, notices: Sequence[str], outcome: Any, first: int) -> MailBody:
        """The seat's report, telling what happened from the log's entry `first` on."""

    def sides(self) -> tuple[str, tuple[str, ...]]:
        """Its scenario and each seat's nation, for the players' records. Empty if they were never settled."""

    def audit_file(self, log: bytes) -> bytes:
        """Its exported log, with whatever else a verifier needs."""


@dataclass(frozen=True)
class Offer:
    """A game that someone proposes."""

    terms: object  # only templates and the game's own code look inside
    seats: int
    about: str
    logged: Json  # what the log's first entry says of the terms
    stored: Json  # the keys that the game's record begins with
    standard: bool = False  # a scenario of the rulebooks, or a choice among them
    solitaire: Sequence[int] = field(default_factory=tuple)  # the seats that a solitaire system plays
    sides: Sequence[
        tuple[str, str]
    ] = ()  # for a tournament: each seat's nation and role, unless the players settle them
    most_seats: int = 0  # if the words leave it open how many play
    title: str = "invitations.title"  # the macro for the subject of its mail


class GameType(Protocol):
    """What concerns no single game, or only those that have turns."""

    def rules_version(self) -> str: ...

    def read_offer(self, context: Any, words: str, seats: int = 0) -> Offer:
        """Read the terms of a challenge, for so many seats if the words leave that open. Raises MailRefused."""

    def read_series(self, context: Any, words: str) -> Offer | None:
        """Read the terms of a campaign, or return None if the words name none. Raises MailRefused."""

    def whole_of(self, game: Any) -> str:
        """The id of the campaign whose battle it is, or else its own."""

    def part_in_hand(self, game: Any) -> str:
        """The id of the battle that a campaign is waiting for, if any."""

    def public_view(self, game: Any, first_turn: int) -> str:
        """What an onlooker may know: the play from that turn on, and the table."""

    def last_files(self, game: Any) -> list[Attachment]:
        """The log and the replay of a finished game, for an onlooker."""

    def open_game(self, game: Any) -> GamePlay:
        """Raises CannotOpen."""

    def tournament_formats(self, context: Any) -> Mapping[str, tuple[TournamentFormat, str]]:
        """Each with its file's text, by id."""

    def read_tournament_format(self, context: Any, content: bytes) -> tuple[TournamentFormat, str]:
        """Read a file that the host has sent. Returns its text too. Raises MailRefused."""

    def read_tournament_offer(
        self, context: Any, words: str, start_chit: int, squads: Sequence[SquadList] = ()
    ) -> Offer:
        """Read the terms of a round, with any squads that were dealt. Raises MailRefused, with a `why`."""

    def read_squad(self, context: Any, terms: str, words: str) -> SquadList:
        """Read a nation and a purchase for a game on these terms. Raises MailRefused."""

    def begin_unasked(self, game: Any) -> None:
        """Begin a game that nobody has to accept, and send everyone his first report."""

    def tournament_result(self, game: Any, winner: int | None) -> GameResult:
        """Of a game that has just been won or drawn. `winner` is the tournament's number for him."""

    def explain_turns(self, game: Any, seat: int | None, *turns: int) -> list[str]:
        """An account of each. The log is verified once for all, which is most of the work."""

    def replay_files(self, game: Any, seat: int) -> list[Attachment]:
        """The game so far as a page, from that seat; or nothing, if its log does not hold."""

    def page_files(self, game: Any, seat: int) -> list[Attachment]:
        """That seat's table as a page, on which he can tap out his orders."""

    def think(self, game: Any, task: Json) -> Callable[[], Any]:
        """The long part of a queued job. What is returned runs on another thread, and touches no database."""

    def apply(self, game: Any, task: Json, decided: Any) -> None:
        """Play what `think` decided, and send the reports."""


class Notation(Protocol):
    """How the game's orders and terms are written, as far as the desk must know to find its own commands."""

    TERMS_BEGIN: str  # a pattern for the words with which the terms of a challenge begin

    def mend_terms(self, lines: list[str], config: HostConfig) -> list[str]:
        """Join the terms of a challenge that a client broke across lines."""

    def challenge_in(self, text: str, config: HostConfig) -> str:
        """The `challenge` command that a paragraph plainly asks for; empty if it asks for none."""

    def rejoin(self, lines: Sequence[str], is_command: Callable[[str], object]) -> list[str]:
        """Join the orders and talk that a client broke across lines."""

    def end_of_talk(self, lines: Sequence[str], is_command: Callable[[str], object]) -> str:
        """A line that cannot be taken back, and may be only the last word of a sentence."""

    def looks_like_order(self, line: str) -> bool:
        """Whether it would be rash to pass over the line."""

    def is_readable(self, line: str) -> bool:
        """Whether it is an order as it stands."""

    def agrees(self, line: str) -> bool:
        """Whether it answers the game's question about his orders, and lets them be played."""

    def is_complete(self, line: str) -> bool:
        """Whether a player could have meant it as a whole line, be it an order, a setting or a keyword."""
