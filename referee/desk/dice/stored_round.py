"""One sequence of dice or one round of envelopes, as it is stored, and the mail that carries its slips.

All of it is done in the lobby, whose mail keeps its order.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field

from referee import audit, limits
from referee.audit.dice import slips
from referee.audit.dice.rolls import read_throw
from referee.audit.dice.secret_dice import RollTree
from referee.desk import mailer
from referee.desk.context import Context
from referee.desk.intake.reply_tokens import spell
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.mail.message import Attachment
from referee.store import dice, key_values
from referee.store.dice import RoundEntry, RoundMember, RoundRow
from referee.stored import StoredModel, key, opening

FORMAT = 1
LAST_LOSS = "dice began afresh"  # a fact: when mail was last lost in a restore
NAME = "[a-z0-9]{6}"


class _Stored(StoredModel):
    format: Annotated[int, key("format")] = Field(FORMAT, le=FORMAT)


class DiceState(_Stored):
    heading: Annotated[slips.Heading, key("heading")]
    secret: Annotated[str, key("secret")]
    texts: Annotated[dict[str, str], key("texts")] = {}  # of the envelopes that are still sealed, by owner
    slots: Annotated[dict[str, dict[str, str]], key("slots")] = {}  # the same for plots and parts: each label's text
    revealed: Annotated[dict[int, str], key("revealed")] = {}  # when, for each secret roll that has been


class _Line(_Stored):
    entry: Annotated[slips.Entry, key("entry")]


def written(when: datetime) -> str:
    return when.strftime(slips.TIME)


def topic_of(context: Context, kind: str, people: Sequence[str], title: str = "") -> bytes:
    return context.tx.keys.derive("circle topic", kind, title.casefold(), *people)[:16]


def fresh_name(context: Context, topic: bytes) -> tuple[str, bytes]:
    """An id and a secret. A mail that a restore lost, if sent again, must not get the secret that it had before."""
    tx = context.tx
    secret = tx.keys.derive("circle", context.cause, topic, key_values.get(tx.session, LAST_LOSS) or "")
    while tx.session.get(RoundRow, name := spell(tx.keys.derive("circle id", secret))):
        secret = tx.keys.derive("circle", secret)
    return name, secret


@dataclass
class DiceRound:
    context: Context
    row: RoundRow
    state: DiceState

    @classmethod
    def load(cls, context: Context, row: RoundRow) -> Self:
        with opening(f"The {row.kind} {row.id}"):
            return cls(context, row, DiceState.model_validate_json(context.tx.keys.open(row.state, "circle", row.id)))

    @classmethod
    def about(cls, context: Context, topic: bytes) -> Self | None:
        row = dice.about(context.tx.session, topic)
        return cls.load(context, row) if row else None

    @classmethod
    def named(cls, request: Request, kinds: Sequence[str], name: str) -> Self:
        """The sender's round of that name. Another person's is refused as if there were none."""
        session, name = request.context.tx.session, name.lower()
        row = session.get(RoundRow, name)
        if not (row and row.kind in kinds and session.get(RoundMember, (name, request.letter.sender))):
            raise MailRefused("dice.unknown", kind=kinds[0], name=name)
        return cls.load(request.context, row)

    @classmethod
    def begin(cls, context: Context, topic: bytes, heading: slips.Heading, secret: bytes) -> Self:
        row = RoundRow(id=heading.id, kind=heading.kind, topic=topic, moved=context.now)
        dice_round = cls(context, row, DiceState(heading=heading, secret=secret.hex()))
        dice_round.save()
        context.tx.session.add_all(RoundMember(circle=row.id, address=address) for address in heading.people)
        return dice_round

    @property
    def people(self) -> list[str]:
        return self.state.heading.people

    def save(self) -> None:
        tx = self.context.tx
        self.row.state = tx.keys.seal(self.state.model_dump_json().encode(), "circle", self.row.id)
        tx.session.add(self.row)

    def add(self, entry: slips.Entry) -> None:
        tx, name = self.context.tx, self.row.id
        sealed = tx.keys.seal(_Line(entry=entry).model_dump_json().encode(), "circle entry", name, entry.number)
        author = "" if isinstance(entry, slips.Opening | slips.OpenSlots) else entry.by
        tx.session.add(RoundEntry(circle=name, number=entry.number, author=author, entry=sealed))
        self.row.count, self.row.moved = entry.number, datetime.strptime(f"{entry.time}+0000", f"{slips.TIME}%z")
        self.save()

    def stored_entries(self, first: int = 1) -> list[slips.Entry]:
        tx, name = self.context.tx, self.row.id
        rows = dice.entries(tx.session, name, first)
        lines = (_Line.model_validate_json(tx.keys.open(row.entry, "circle entry", name, row.number)) for row in rows)
        with opening(f"The {self.row.kind} {name}"):
            return [line.entry for line in lines]

    def page(self, first: int = 1, reader: str = "") -> slips.SlipPage:
        """The entries as everyone may see them, and with the results of this reader's own secret rolls."""
        entries = [self._shown(entry, reader) for entry in self.stored_entries(first)]
        return slips.SlipPage(heading=self.state.heading, entries=entries)

    def _shown(self, entry: slips.Entry, reader: str) -> slips.Entry:
        revealed = self.state.revealed.get(entry.number)
        if not (isinstance(entry, slips.SecretRoll) and (revealed or entry.by == reader)):
            return entry
        link, throw = self._tree.link(entry.number), read_throw(entry.dice)
        assert throw
        faces = throw.faces(link)
        proof = slips.RollProof(link=link, path=self._tree.path(entry.number), faces=faces, total=throw.total(faces))
        return entry.model_copy(update={"revealed": revealed, "proof": proof})

    @cached_property
    def _tree(self) -> RollTree:
        return RollTree(self.state.secret)

    def last_heard(self, author: str) -> dict[str, slips.SlipPlace]:
        """For each of these people, the author's last roll or deposit that named him, in any round."""
        found = {reader: dice.latest(self.context.tx.session, author, reader) for reader in self.people}
        return {
            reader: slips.SlipPlace.model_validate(dict(zip(("kind", "id", "number"), last, strict=True)))
            for reader, last in found.items()
            if last
        }


@dataclass
class SlipMail:
    """A mail with a slip."""

    reader: str
    subject: str
    paragraphs: Sequence[str]
    pages: Sequence[slips.SlipPage]
    follows: slips.SlipPlace | None = None
    is_record: bool = False  # he asked for it, so it brings the check page even where that must be attached

    def send(self, context: Context, notices: Sequence[str] = ()) -> None:
        key, (page, *more) = context.tx.keys.derive("signing key"), self.pages
        numbers = dict.fromkeys(entry.number for entry in page.entries[:1] + page.entries[-1:])
        name = "-".join(map(str, [*page.heading.kind.split(), page.heading.id, *numbers])) if not more else "record"
        slip = Attachment(
            name + slips.SUFFIX, "application/json", slips.sign(key, self.reader, self.pages, self.follows)
        )
        entries = (entry for each in self.pages for entry in each.entries)
        private = any(isinstance(each, slips.SecretRoll) and each.proof and not each.revealed for each in entries)
        stamp = audit.fingerprint_text(slips.public_key(key))
        how, check_page = context.words("dice.ask_for_page", kind=page.heading.kind), list[Attachment]()
        if self.is_record or context.config.site_url:
            how, check_page = mailer.offer_check_page(context)
        ending = context.words("dice.slip", file=slip.name, key=stamp, private=private, how=how)
        mailer.write(
            context, self.reader, "info", [*notices, *self.paragraphs, ending], [slip, *check_page], self.subject
        )


def send_asked(request: Request, notes: Sequence[SlipMail]) -> None:
    """Like `send_later`, for what this mail asks. Raises MailRefused if it brings too many."""
    request.slips_asked += len(notes)
    if request.slips_asked > limits.MAX_SLIPS:
        raise MailRefused("limits.too_many_slips", most=limits.MAX_SLIPS)
    send_later(request, notes)


def send_later(request: Request, notes: Sequence[SlipMail]) -> None:
    """Send these once nothing in the mail can be refused. The sender's own serves as his answer."""

    def send() -> None:
        for note in notes:
            note.send(request.context, request.reply.take() if note.reader == request.letter.sender else ())

    request.later.append(send)
