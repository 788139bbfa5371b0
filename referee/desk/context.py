"""One unit of the desk's work: a mail, a tick or a job, in one transaction and at one moment."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from referee.desk.config import HostConfig
from referee.desk.games.protocol import GameType, Notation
from referee.desk.hooks import Hooks
from referee.desk.intake.commands import CommandTable
from referee.desk.wording import DeskWording
from referee.mail.message import OutgoingMail
from referee.store import people
from referee.store.database import Tx
from referee.store.people import Person


@dataclass(frozen=True)
class Services:
    """What `registry.py` plugs into the desk."""

    commands: CommandTable
    hooks: "Hooks[Context, Any]"
    game_type: GameType
    notation: Notation


@dataclass(frozen=True)
class UnsentMail:
    mail: OutgoingMail
    date: datetime
    tag: str
    low: bool
    lane: str


@dataclass
class Context:
    tx: Tx
    config: HostConfig
    words: DeskWording
    services: Services
    now: datetime
    cause: str  # with the root key, all that is unguessable derives from this
    sender: str = ""  # of the mail that caused this work, if one did
    message_id: str = ""
    derived: int = 0  # how often `fresh` has been called
    games: dict[str, Any] = field(default_factory=dict)  # each StoredGame that is open, by its id
    unsent: list[UnsentMail] = field(default_factory=list)
    _people: dict[str, Person] = field(default_factory=dict)

    @property
    def by_mail(self) -> bool:
        return bool(self.sender)

    def person(self, address: str) -> Person:
        if address not in self._people:
            self._people[address] = people.look_up(self.tx.session, address)
        return self._people[address]

    def load_people(self, addresses: Iterable[str]) -> None:
        """Fetch many at once, which `person` would do one by one."""
        wanted = [address for address in addresses if address not in self._people]
        self._people |= {each.address: each for each in people.look_up_all(self.tx.session, wanted)}

    def enrol(self, address: str) -> Person:
        """The person, who will now be stored."""
        self.tx.session.add(self.person(address))
        return self.person(address)

    def fresh(self) -> bytes:
        """Other bytes at each call, and the same ones if this mail is handled again."""
        self.derived += 1
        return self.tx.keys.derive("fresh", self.cause, self.derived)

    def save(self) -> None:
        for game in self.games.values():
            game.save()

    def clear_cache(self) -> None:
        self.games.clear()
        self._people.clear()

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block raises, undo what it changed and drop the mail that it wrote."""
        self.save()
        written = len(self.unsent)
        try:
            with self.tx.session.begin_nested():
                yield
                self.save()
        except Exception:
            del self.unsent[written:]
            self.clear_cache()
            raise
