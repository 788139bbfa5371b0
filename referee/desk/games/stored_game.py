"""A stored game while it is open: its record, its seats and its log. `play` is the part that knows its rules."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Annotated, Self, TypeVar, cast

from pydantic import Field

from referee import audit
from referee.audit.log.milestones import Holder, is_milestone
from referee.desk.context import Context
from referee.desk.games.protocol import GamePlay, Json
from referee.desk.intake.reply_tokens import ReplyToken
from referee.mail.message import Attachment
from referee.rules.model.events import Event
from referee.store import games
from referee.store.games import GameRow, ReadPage, SeatRow
from referee.store.people import Person
from referee.stored import StoredModel, key, opening

FORMAT = 1
BANK = timedelta(days=7)


class Versioned(StoredModel):
    format: Annotated[int, key("format")] = Field(FORMAT, le=FORMAT)


class SeatState(Versioned):
    holder: Annotated[Holder, key("holder")]
    accepted: Annotated[bool, key("accepted")]
    nagel: Annotated[bool, key("nagel")] = False  # a solitaire system plays this automatic seat
    seed: Annotated[str, key("seed")] = ""
    early: Annotated[list[str], key("early")] = []  # his lines from before the game began, as release 0.1.0 kept them
    early_script: Annotated[Json, key("early_script")] = {}  # and as they are kept now, already read
    query: Annotated[Json, key("query")] = {}  # what the game asked about his last orders, which he may yet answer
    unsaid: Annotated[list[str], key("unsaid")] = []  # the `say` lines of that mail, which go with his answer
    renewals: Annotated[int, key("renewals")] = 0  # of his token
    warned: Annotated[bool, key("warned")] = False  # that someone else has used this token
    reports: Annotated[int, key("reports")] = 0
    notes: Annotated[int, key("notes")] = 0  # mails to him that were not new reports
    shown: Annotated[tuple[int, int], key("shown")] = (0, 0)  # the part of the log that his current report covers
    news: Annotated[list[str], key("news")] = []  # paragraphs for the top of his next mail
    small_print: Annotated[list[str], key("small_print")] = []  # and for its end
    own_words: Annotated[list[str], key("own_words")] = []  # his latest talk and chatter, which his reports repeat
    thread: Annotated[list[str], key("thread")] = []  # the first and the latest Message-ID
    bank: Annotated[timedelta, key("bank")] = BANK
    used: Annotated[timedelta, key("used")] = timedelta()  # on his clock, in all his turns before this one
    wants_draw: Annotated[bool, key("wants_draw")] = False
    draw_offer: Annotated[str, key("draw_offer")] = ""  # the Message-ID of the mail that last told him of one
    undo_mail: Annotated[str, key("undo_mail")] = ""  # and of the one that last asked him for an undo
    undo_reports: Annotated[list[int], key("undo_reports")] = []  # the report numbers of the last two such mails
    private_notes: Annotated[list[str], key("private_notes")] = []  # to himself
    allows_hints: Annotated[bool, key("allows_hints")] = False
    allows_watchers: Annotated[bool | None, key("allows_watchers")] = None  # None until he has said
    asked_about_watchers: Annotated[bool, key("asked_about_watchers")] = False
    wants_replay: Annotated[bool, key("wants_replay")] = False  # with his next mail
    wants_page: Annotated[bool, key("wants_page")] = False  # the table page, likewise
    last_written: Annotated[datetime | None, key("last_written")] = None  # the Date of his last mail that was played
    out: Annotated[bool, key("out")] = False  # broken, resigned or claimed against, in a game that others go on with
    disputes: Annotated[int, key("disputes")] = 0  # that he has opened
    held_up: Annotated[timedelta, key("held_up")] = timedelta()  # how long they have stopped the game
    talked: Annotated[int, key("talked")] = 0  # bytes of the log that his talk takes
    added: Annotated[int, key("added")] = 0  # and that all his mails have added
    unnamed: Annotated[bool, key("unnamed")] = False  # he was challenged by address, and keeps his name till he accepts
    told_of_mailbox: Annotated[bool, key("told_of_mailbox")] = False  # that an opponent owns the referee's mailbox


class Clock(StoredModel):
    """The time used by the seat that the game waits for."""

    # None until his report has left; in the future while he is away
    started: Annotated[datetime | None, key("started")] = None
    spent: Annotated[timedelta, key("spent")] = timedelta()  # before `started`
    warnings: Annotated[int, key("warnings")] = 0


class Dispute(StoredModel):
    turn: Annotated[int, key("turn")]
    wishes: Annotated[dict[int, str], key("wishes")] = {}  # by seat: to go on, or to void the game
    seat: Annotated[int | None, key("seat")] = None  # who opened it; release 0.1.0 kept none of these three
    opened: Annotated[datetime | None, key("opened")] = None
    until: Annotated[datetime | None, key("until")] = None  # then the game goes on


class UndoRequest(StoredModel):
    seat: Annotated[int, key("seat")]
    turn: Annotated[int, key("turn")]
    allowed: Annotated[list[int], key("allowed")] = []  # by these seats


class AnnulRequest(StoredModel):
    turn: Annotated[int, key("turn")]
    over: Annotated[bool, key("over")]  # the game was, when it was asked
    until: Annotated[datetime, key("until")]
    seats: Annotated[list[int], key("seats")] = []  # that agree


class Substitution(StoredModel):
    """A proposal. The substitute's address is among the game's guests."""

    seat: Annotated[int, key("seat")]
    by_host: Annotated[bool, key("by_host")]
    until: Annotated[datetime, key("until")]
    allowed: Annotated[list[int], key("allowed")] = []  # by these seats
    accepted: Annotated[bool, key("accepted")] = False  # by the substitute
    # If he only stands by, in case the player's time runs out: when the game last moved
    standby_since: Annotated[datetime | None, key("standby_since")] = None


class RatingStep(StoredModel):
    """What a game added to one seat's rating."""

    mean: Annotated[float, key("mean")]
    doubt: Annotated[float, key("doubt")]


class Job(StoredModel):
    """The automatic player's turn, with what it needs of the context that queued it. See jobs.py."""

    task: Annotated[Json, key("task")]
    when: Annotated[datetime, key("when")]
    cause: Annotated[str, key("cause")]
    derived: Annotated[int, key("derived")]
    sender: Annotated[str, key("sender")]
    message_id: Annotated[str, key("message_id")]
    audit_for: Annotated[list[int], key("audit_for")] = []  # seats that get their audit file afterwards
    failed: Annotated[bool, key("failed")] = False


class GameRecord(Versioned):
    """Only the game's own code looks inside `terms`, `match` and `series`."""

    origin: Annotated[str, key("origin")]  # the mail that caused it
    title: Annotated[str, key("title")]
    version: Annotated[str, key("version")]  # of the rules, as the players have been told
    days: Annotated[int, key("days")]  # for a turn; 0 for no clock
    terms: Annotated[Json | None, key("terms")]  # until the match has them
    tip: Annotated[str, key("tip")] = audit.Tip().to_json()
    match: Annotated[Json | None, key("match")] = None
    clock: Annotated[Clock, key("clock")] = Clock()
    dispute: Annotated[Dispute | None, key("dispute")] = None
    disputed: Annotated[list[int], key("disputed")] = []  # each turn only once
    undo: Annotated[UndoRequest | None, key("undo")] = None
    rematch: Annotated[str, key("rematch")] = ""  # that game's id, once one has been asked for
    annul: Annotated[AnnulRequest | None, key("annul")] = None
    substitution: Annotated[Substitution | None, key("substitution")] = None
    on_hold: Annotated[bool, key("on_hold")] = False  # the host has paused it
    rating_steps: Annotated[list[RatingStep] | None, key("rating_steps")] = (
        None  # from its end; release 0.1.0 kept none
    )
    annulled: Annotated[bool, key("annulled")] = False
    in_doubt: Annotated[bool, key("in_doubt")] = False  # a restore lost some mail, which may have been this game's
    belongs: Annotated[dict[str, str], key("belongs")] = {}  # to a ladder or a campaign, and what that knows it by
    unrated: Annotated[bool, key("unrated")] = False  # a tournament's teaching game or forfeit
    series: Annotated[Json | None, key("series")] = None  # a campaign has this in place of terms and a match
    job: Annotated[Job | None, key("job")] = None
    log_size: Annotated[int, key("log_size")] = 0  # in bytes; release 0.1.0 did not keep it


State = TypeVar("State", bound=Versioned)


class Seat:
    def __init__(self, game: "StoredGame", row: SeatRow, state: SeatState) -> None:
        self.game, self.row, self.state, self.number = game, row, state, row.number

    @property
    def address(self) -> str:
        return self.row.address

    @property
    def name(self) -> str:
        context = self.game.context
        if self.state.unnamed and not self.state.accepted:
            return Person(address=self.address).shown
        if self.address:
            return context.person(self.address).shown
        return context.words("nagel.name" if self.state.nagel else "game.automatic")

    @property
    def token(self) -> ReplyToken:
        return ReplyToken(self.game.id, self.number, self.state.renewals)

    @property
    def others(self) -> list["Seat"]:
        """The other people in the game."""
        return [seat for seat in self.game.people if seat is not self]

    @property
    def rivals(self) -> list["Seat"]:
        """The other seats that still play, automatic ones included."""
        return [seat for seat in self.game.seats if seat is not self and not seat.state.out]

    def renew_token(self) -> None:
        self.state.renewals += 1
        self.state.warned, self.state.thread = False, []


class StoredGame:
    def __init__(self, context: Context, row: GameRow, state: GameRecord) -> None:
        self.context, self.row, self.state, self.id = context, row, state, row.id
        self.seats: list[Seat] = []
        self._stored: dict[int | str, bytes] = {}
        derive = context.tx.keys.derive
        own = (derive(use, row.id, state.origin) for use in ("game secret", "game salt"))
        self.log = audit.Log(audit.GameKeys(row.id, derive("signing key"), *own), audit.Tip.from_json(state.tip))
        self.played = 0  # entries that the table has added to the log since the game was opened
        self.agreed_draw = False  # it is being ended by the players' agreement
        self.erasing = False  # it is being ended because one of its players is forgotten
        self.play: GamePlay = context.services.game_type.open_game(self)
        context.games[row.id] = self

    @classmethod
    def find(cls, context: Context, name: str) -> "StoredGame | None":
        if name in context.games:
            return cast(StoredGame, context.games[name])
        tx = context.tx
        if name != tx.lane:
            tx.lock(name)
        row = games.find(tx.session, name)
        return cls._open(context, row) if row else None

    @classmethod
    def _open(cls, context: Context, row: GameRow) -> Self:
        stored: dict[int | str, bytes] = {}

        def read(model: type[State], sealed: bytes, part: int | str) -> State:
            stored[part] = context.tx.keys.open(sealed, "game", row.id, part)
            with opening(f"Game {row.id}"):
                return model.model_validate_json(stored[part])

        game = cls(context, row, read(GameRecord, row.state, "table"))
        for seat in games.seats(context.tx.session, row.id):
            game.seats.append(Seat(game, seat, read(SeatState, seat.state, seat.number)))
        game._stored = stored
        return game

    def save(self) -> None:
        self.play.save()
        if self.state.dispute and self.row.phase == games.PLAYING:  # its deadline takes the place of the stopped clock
            self.row.due = None if self.state.in_doubt else self.state.dispute.until
        self.state.tip = self.log.tip.to_json()
        self._seal(self.row, self.state, "table")
        for seat in self.seats:
            self._seal(seat.row, seat.state, seat.number)

    def _seal(self, row: GameRow | SeatRow, state: Versioned, part: int | str) -> None:
        plain, tx = state.model_dump_json().encode(), self.context.tx
        if plain != self._stored.get(part):
            self._stored[part], row.state = plain, tx.keys.seal(plain, "game", self.id, part)
            tx.session.add(row)

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.address]

    @property
    def solo(self) -> bool:
        return len(self.people) == 1

    @property
    def ends_in_order(self) -> bool:
        """The order in which a ladder's or a campaign's games end matters, so no mail may overtake theirs."""
        return bool(self.state.belongs) and not self.solo

    @property
    def begun(self) -> bool:
        return bool(self.state.match) or self.play.has_report

    @property
    def whole_id(self) -> str:
        """That of the campaign whose battle it is, or else its own."""
        return self.context.services.game_type.whole_of(self)

    @property
    def result(self) -> Json | None:
        """As its log's ending gives it."""
        last = self.all_events(turn=self.log.tip.turn, notes=True) if self.log.tip.over else []
        return next((event.facts["result"] for event in last if is_milestone(event, "end")), None)

    @property
    def waiting(self) -> Seat | None:
        return None if self.row.waiting is None else self.seats[self.row.waiting]

    @property
    def busy(self) -> bool:
        """Whether it waits for the automatic player's job."""
        return bool(self.state.job and not self.state.job.failed)

    @property
    def log_size(self) -> int:
        if self.log.tip.count and not self.state.log_size:
            self.state.log_size = games.log_size(self.context.tx.session, self.id)
        return self.state.log_size

    def shuffle(self, number: int) -> list[int]:
        seeds = [seat.state.seed for seat in self.seats]
        if not all(seeds):
            raise RuntimeError("a shuffle was asked for before every seat had given its seed")
        return audit.shuffle(self.log.keys.secret, seeds, number)

    def luck(self, at: int | None = None) -> bytes:
        """A seed for automatic choices, from the log's length now or `at`. No wording of a mail steers it."""
        return self.context.tx.keys.derive("luck", self.id, self.state.origin, self.log.tip.count if at is None else at)

    def record(self, events: Sequence[Event], *, played: bool = False, when: datetime | None = None) -> None:
        if events:
            tx, first, size = self.context.tx, self.log.tip.count, self.log_size
            entries = "\n".join(self.log.append(events, when or self.context.now)).encode()
            self.state.log_size, self.played = size + len(entries), self.played + played * len(events)
            sealed = tx.keys.seal(entries, "log", self.id, first)
            games.add_page(tx.session, self.id, first, sealed, played=played, turn=self.log.tip.turn)

    def note(self, kind: str, **facts: object) -> None:
        """Log an entry of the desk's. Everyone sees it, so it must not depend on a hidden card or standing order."""
        self.record([Event(kind, "", facts)])

    def _entries(self, pages: Sequence[ReadPage]) -> Iterator[str]:
        for page in pages:
            yield from self.context.tx.keys.open(page.entries, "log", self.id, page.first).decode().split("\n")

    def events(self, seat: int, first: int = 0, turn: int = 0) -> list[Event]:
        """What happened on the table from an entry or a turn on, as a seat may see it."""
        return [event.seen_by(seat) for event in self.all_events(first, turn)]

    def all_events(self, first: int = 0, turn: int = 0, *, notes: bool = False) -> list[Event]:
        """The table's events with every private part; with `notes`, the desk's entries too."""
        pages = [page for page in games.pages(self.context.tx.session, self.id, first, turn) if page.played or notes]
        return [
            Event(e["kind"], e["rule"], e["facts"], e.get("seat"), e.get("private", {}).get("facts"))
            for e in map(json.loads, self._entries(pages))
            if e["turn"] >= turn
        ]

    def entries(self) -> Iterator[str]:
        """The whole log as it is stored, with every private part."""
        return self._entries(games.pages(self.context.tx.session, self.id))

    def audit_file(self, seat: int | None) -> Attachment:
        log = audit.export(self.entries(), self.log.head(), seat)
        return Attachment(audit.file_name(self.id), "application/json", self.play.audit_file(log))


def seats_of(context: Context, address: str, *, live_only: bool = True) -> list[Seat]:
    context.save()
    found = [(row.game, row.number) for row in games.seats_of(context.tx.session, address, live_only=live_only)]
    return [game.seats[number] for name, number in found if (game := StoredGame.find(context, name))]
