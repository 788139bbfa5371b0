"""One person's mail while it is being attended to, and the answer that is being put together."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from referee.desk.context import Context
from referee.desk.games.stored_game import Seat, StoredGame
from referee.desk.intake.reply_tokens import ReplyToken
from referee.mail.message import Letter
from referee.play.outcome import Outcome
from referee.store.people import Person

if TYPE_CHECKING:
    from referee.desk.intake.commands import CommandCall


class MailRefused(Exception):
    """Nothing in the mail is done. With `show_report`, his current report follows the reason."""

    def __init__(self, key: str, /, *, show_report: bool = False, **values: object) -> None:
        super().__init__(key)
        self.key, self.show_report, self.values = key, show_report, values


class NotPlayed(Exception):
    """The table refused his orders, or he only asked it to check them."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__()
        self.outcome = outcome


@dataclass
class Request:
    context: Context
    letter: Letter
    date: str  # as its header gives it
    token: ReplyToken | None = None  # of his own seat
    confirmed: bool = False  # this is a request that was held, and he has answered for it
    calls: list["CommandCall"] = field(default_factory=list)  # the desk's commands, still to be done
    orders: list[str] = field(default_factory=list)  # all other lines
    enclosed: tuple[str, ...] = ()  # the text of each envelope, which is in no line
    notices: list[str] = field(default_factory=list)
    later: list[Callable[[], None]] = field(default_factory=list)  # after the orders; these cannot refuse
    show_report: bool = False
    answered: bool = False
    progress: bool = False  # a game was begun, moved or ended

    @property
    def person(self) -> Person:
        return self.context.person(self.letter.sender)

    @property
    def seat(self) -> Seat | None:
        game = self.token and StoredGame.find(self.context, self.token.game)
        return game.seats[self.token.seat] if game and self.token else None

    @property
    def seated(self) -> Seat:
        if not (seat := self.seat):
            raise MailRefused("intake.no_game")
        return seat

    def notice(self, key: str, /, **values: object) -> None:
        self.notices.append(self.context.words(key, **values))

    def answer(self) -> list[str]:
        """The notices so far, for a mail that will serve as his answer."""
        notices, self.notices, self.answered = self.notices, [], True
        return notices

    def take(self, word: str) -> list["CommandCall"]:
        """The requests of one kind, for a command that sees to them itself."""
        taken = [call for call in self.calls if call.command.word == word]
        self.calls = [call for call in self.calls if call not in taken]
        return taken
