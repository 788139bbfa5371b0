"""One incoming mail on its way through the desk: who wrote it, what it asks, and the reply so far."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from referee.desk.context import Context
from referee.desk.games.stored_game import Seat, StoredGame
from referee.desk.intake.commands import CommandCall, Handler
from referee.desk.intake.reply_tokens import ReplyToken
from referee.desk.reply import MailRefused, Reply
from referee.mail.message import Letter
from referee.store.people import Person


class Proof(Enum):
    """What authenticating found out about the sender."""

    AUTOMATIC = auto()  # a bounce, a list or a responder
    UNWELCOME = auto()  # no address, our own, or a blocked one
    WRONG_SENDER = auto()  # the token of another person's seat
    OTHER_SPELLING = auto()  # a seat's token, from an address that may be the same mailbox
    FORGED = auto()  # the sender's domain does not vouch for it
    OLD_TOKEN = auto()  # his seat's token, from before it was renewed
    NONE = auto()
    SEAT_TOKEN = auto()
    PERSONAL_TOKEN = auto()
    DOMAIN = auto()  # a known person, for whom his domain vouches


@dataclass
class Request:
    context: Context
    letter: Letter
    reply: Reply

    # Set by `authenticate`
    proof: Proof = Proof.NONE
    date: str = ""  # as its header gives it
    token: ReplyToken | None = None  # of a seat
    ticket: str = ""  # of a personal token

    # Set by `read`
    calls: list[CommandCall] = field(default_factory=list)  # the desk's commands, still to be done
    orders: list[str] = field(default_factory=list)  # all other lines
    labels: set[str] = field(default_factory=set)  # those at the mail's end that look like a name or an address
    in_signature: list[CommandCall] = field(default_factory=list)  # commands that are not run, for standing there
    undone: list[str] = field(default_factory=list)  # commands that gave way to `stop`, or to what was held
    unsent: list[str] = field(default_factory=list)  # lines that he may have meant as part of his talk
    runs_on: str = ""  # a line that may be an order, or the end of his talk
    unanswered: bool = False  # he is invited, and says neither yes nor no
    enclosed: tuple[str, ...] = ()  # the text of each envelope, which is in no line
    file: bytes = b""  # the spreadsheet that came with it, if a command reads one
    confirmed: bool = False  # these are the lines of a held request, which he has now confirmed
    warned_of: tuple[str, ...] = ()  # the held lines, if their confirmation said that they cannot be taken back
    moving_from: str = ""  # the address whose games he has confirmed that he takes over

    # Set while deciding
    streak: int = -1  # how far this mail is beyond the last that a mail loop is answered
    held_mail: bytes = b""  # a mail that this one has confirmed, which is now to be read as if it had just come
    games_begun: int = 0
    slips_asked: int = 0
    quiet: bool = False  # a refusal is not sent
    later: list[Callable[[], None]] = field(default_factory=list)  # run after the orders; these cannot refuse
    at_end: list[Callable[[], None]] = field(default_factory=list)  # run last, even after a refusal

    @property
    def proved(self) -> bool:
        return self.proof in (Proof.SEAT_TOKEN, Proof.PERSONAL_TOKEN, Proof.DOMAIN)

    @property
    def person(self) -> Person:
        return self.context.person(self.letter.sender)

    @property
    def seat(self) -> Seat | None:
        game = self.token and StoredGame.find(self.context, self.token.game)
        return game.seats[self.token.seat] if game and self.token else None

    @property
    def seated(self) -> Seat:
        """His seat. Raises MailRefused if the mail answers no game's."""
        if not (seat := self.seat):
            raise MailRefused("intake.no_game")
        return seat

    @property
    def other_recipients(self) -> list[str]:
        letter, config = self.letter, self.context.config
        return [each for each in letter.recipients if each != letter.sender and not config.is_ours(each)]

    def recognise(self, line: str) -> CommandCall | None:
        return self.context.services.commands.recognise(line, self)

    def is_choice(self, line: str) -> bool:
        """Whether his game takes this line although it is not in the notation."""
        seat = self.seat
        return bool(seat and seat.game.play.is_choice(line))

    def is_order(self, line: str) -> bool:
        return self.is_choice(line) or self.context.services.notation.looks_like_order(line)

    def may_be_signature(self, line: str) -> bool:
        """Whether it is too likely part of his signature for the desk to refuse the mail over it."""
        exact = self.context.services.notation.is_readable
        return (line in self.labels or line in self.letter.signature) and not exact(line)

    def near_miss(self, line: str) -> str:
        """The command that a line was probably meant as, if it is no order."""
        services = self.context.services
        return "" if services.notation.is_readable(line) else services.commands.near_miss(line, self)

    def waiting_calls(self, *handlers: Handler) -> int:
        """How many calls of these handlers are still to be done."""
        actions = [handler.action for handler in handlers]
        return sum(call.command.action in actions for call in self.calls)

    def take(self, word: str) -> list[CommandCall]:
        """Remove and return the calls of one command, for a handler that sees to them itself."""
        taken = [call for call in self.calls if call.command.word == word]
        self.calls = [call for call in self.calls if call not in taken]
        return taken
