"""One piece of the desk's work: a mail or a tick, in one transaction, at one moment."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from referee.club.ladder_settings import LadderSettings
from referee.desk.intake.reply_tokens import PERSONAL, ReplyToken, spell
from referee.mail.compose import compose
from referee.mail.message import Attachment, Letter, OutgoingMail
from referee.reports import Reports
from referee.reports.templates import Templates
from referee.store import people
from referee.store.database import Tx
from referee.store.people import Person

if TYPE_CHECKING:
    from referee.desk.games.stored_game import StoredGame


@dataclass(frozen=True)
class HostConfig:
    """What the host has settled."""

    address: str
    name: str = "Up Front referee"
    alias: str = ""
    host: str = ""
    limited: bool = True
    members_only: bool = False
    authentic: Callable[[bytes, str], bool] | None = None  # whether a mail comes from its sender's domain
    scenarios: Path | None = None  # the folder of his own
    house_rules: str = ""  # for a challenge that names none
    ladder: LadderSettings = field(default_factory=LadderSettings)

    def is_ours(self, address: str) -> bool:
        name, _, domain = address.partition("@")
        owns = (own.partition("@") for own in (self.address, self.alias) if own)
        ours = any(domain == at and (name == own or name.startswith(f"{own}+")) for own, _, at in owns)
        return ours and address != self.host

    def admits(self, person: Person) -> bool:
        return not self.members_only or person.member or person.address == self.host


@dataclass
class Context:
    tx: Tx
    config: HostConfig
    templates: Templates
    reports: Reports
    now: datetime
    cause: str  # with the root key, all that is unguessable derives from this
    letter: Letter | None = None
    games: dict[str, "StoredGame"] = field(default_factory=dict)
    _people: dict[str, Person] = field(default_factory=dict)
    _made: int = 0

    def words(self, key: str, /, **values: object) -> str:
        """`chat.said` is the macro `said` in templates/desk/chat.txt."""
        file, _, macro = key.partition(".")
        return self.templates.macro(f"desk/{file}.txt", macro, **values).strip()

    def person(self, address: str) -> Person:
        if address not in self._people:
            self._people[address] = people.look_up(self.tx.session, address)
        return self._people[address]

    def enrol(self, address: str) -> Person:
        self.tx.session.add(self.person(address))
        return self.person(address)

    def fresh(self) -> bytes:
        """Other bytes at each call, and the same ones when this mail is read again after a restore."""
        self._made += 1
        return self.tx.keys.derive("fresh", self.cause, self._made)

    def reply_address(self, token: str, report: int = 0) -> str:
        return self.config.address.replace("@", f"+{token}-{report}@" if report else f"+{token}@")

    def message_id(self, token: str, report: int = 0) -> str:
        return f"<{token}-{report}.{spell(self.fresh(), 10)}@{self.config.address.partition('@')[2]}>"

    def answering(self, address: str) -> tuple[str, ...]:
        """The Message-ID in hand, if that mail is his."""
        letter = self.letter
        return (letter.message_id,) if letter and letter.sender == address and letter.message_id else ()

    def post(self, draft: OutgoingMail, *, tag: str = "", low: bool = False, lane: str = "") -> None:
        raw = compose(draft, self.config.address, self.config.name, self.now)
        self.tx.queue(draft.to, raw, tag=tag, low=low, lane=lane)

    def write(
        self, address: str, status: str, paragraphs: Sequence[str], files: Sequence[Attachment] = (), subject: str = ""
    ) -> str:
        """Send a mail that belongs to no game. Returns its ticket, which any reply will carry."""
        ticket = spell(self.fresh())
        token = ReplyToken(ticket, PERSONAL).text(self.tx.keys, address)
        body = self.reports.plain("\n\n".join(paragraphs))
        self.post(
            OutgoingMail(
                address,
                f"{subject or self.words('intake.subject', status=status)} [{token}]",
                body.text,
                self.message_id(token),
                body.html if self.person(address).html else "",
                self.reply_address(token),
                self.answering(address),
                {"X-Referee-Status": status},
                tuple(files),
            )
        )
        return ticket

    def save(self) -> None:
        for game in self.games.values():
            game.save()

    def clear_cache(self) -> None:
        """Forget what was read, after a rollback."""
        self.games.clear()
        self._people.clear()
