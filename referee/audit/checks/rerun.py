"""Playing a finished game again from its log.

Each logged order is given to the rules, under the version that the log names at that point, and each event that
follows must be the next in the log. No mail is read here and no choice is made: orders.py checks where each order
came from.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from referee.audit.checks.verifier import Verdict
from referee.audit.checks.versions import version_in
from referee.audit.log.chain import LogEntry
from referee.audit.log.encoding import AuditError, canonical, quoted
from referee.audit.log.milestones import is_milestone
from referee.audit.log.shuffles import shuffle
from referee.rules.engine import Table, order_from_json
from referee.rules.event_kinds import GAME_EVENTS, KINDS
from referee.rules.model.event_types import EventTypes
from referee.rules.model.events import Event
from referee.rules.model.questions import Illegal, Order, Question
from referee.rules.model.state import Shuffler
from referee.rules.model.terms import Terms
from referee.rules.sequence.undo import UndoEvent

Watcher = Callable[[Table], None]
OrderCheck = Callable[[Table, LogEntry, Order], None]


def on_the_table(event: Event) -> bool:
    """Whether the rules wrote it, and not the desk."""
    return bool(event.rule) or event.kind in KINDS


def same_event(logged: Event, due: Event, types: EventTypes = GAME_EVENTS) -> bool:
    """Whether a logged event is the one that the rules give, in all but its wording."""
    return logged == due or _as_logged(types.without_wording(logged)) == _as_logged(types.without_wording(due))


def _as_logged(event: Event) -> str:
    return canonical([event.kind, event.rule, event.facts, event.seat, event.private])


def rerun(verdict: Verdict, terms: Terms, watch: Watcher | None = None, check: OrderCheck | None = None) -> None:
    """`watch` gets the table whenever it matches the log, and `check` each order before it is played."""
    rerun_entries(verdict.entries, terms, lambda number: shuffle(*_secret_and_seeds(verdict), number), watch, check)


def rerun_entries(
    entries: Sequence[LogEntry], terms: Terms, shuffler: Shuffler, watch: Watcher | None, check: OrderCheck | None
) -> None:
    """The same for entries that have all their private parts, up to an `end` entry."""
    log = _LogReader(entries)
    try:
        table = Table.prepare(terms, shuffler, recorded=False, version=version_in(entries[0]))
        table.can_undo = any(UndoEvent.all_in([entry.event for entry in entries]))
        log.set_next_version(table)
        table.go_on()
        while True:
            log.expect(table.take_events())
            if watch:
                watch(table)
            if not _go_on(table, log, check):
                return
    except AuditError as error:
        raise log.error(error.reason) from None
    except Exception:  # the terms and orders are a stranger's
        raise log.error("the rules cannot play what is logged here") from None


def _secret_and_seeds(verdict: Verdict) -> tuple[bytes, list[str]]:
    seeds = {e.facts["seat"]: (e.private or e.facts)["seed"] for e in verdict.events if is_milestone(e, "seed")}
    end = next(event for event in verdict.events if is_milestone(event, "end"))
    return bytes.fromhex(end.facts["secret"]), [seeds[seat] for seat in sorted(seeds)]


class _LogReader:
    """Steps through the entries that the rules must give."""

    def __init__(self, entries: Sequence[LogEntry]) -> None:
        self._entries, self._at = entries, 0
        self.notes: list[Event] = []  # the desk's, passed on the way and not yet applied
        self.advance()

    @property
    def next(self) -> LogEntry:
        return self._entries[self._at]

    def advance(self) -> None:
        self._at += 1
        while not on_the_table(event := self.next.event) and event.kind not in ("version", "end"):
            self.notes.append(event)
            self._at += 1

    def before_next_order(self, kind: str, past: int = 0) -> Iterator[LogEntry]:
        """The milestones of a kind before the next order or undo, leaving out the first `past` entries."""
        ahead = (self._entries[at] for at in range(self._at + past, len(self._entries)))
        before = takewhile(lambda e: e.event.kind not in ("order", UndoEvent.kind), ahead)
        return (e for e in before if is_milestone(e.event, kind))

    def set_next_version(self, table: Table, past: int = 0) -> None:
        if entry := next(self.before_next_order("version", past), None):
            table.next_version = version_in(entry)

    def error(self, reason: str) -> AuditError:
        return AuditError(reason, self.next.index, self.next.turn)

    def expect(self, due: list[Event]) -> None:
        for event in due:
            if not same_event(self.next.event, event):
                raise AuditError(_difference(self.next.event, event))
            self.advance()


def _go_on(table: Table, log: _LogReader, check: OrderCheck | None) -> bool:
    """Do what the log does next. False at its end."""
    if not table.asked:
        if log.next.event.kind != "end":
            raise AuditError("play goes on after the rules have ended the game")
        return False
    _apply_notes(table, table.asked, log.notes)
    if is_milestone(log.next.event, "end"):
        return False
    if undo := UndoEvent.from_log(log.next.event):
        if not table.last_turn(undo.seat):
            raise AuditError(f"seat {undo.seat} has no turn that can be taken back")
        log.set_next_version(table, past=1)
        table.undo(undo.seat)
        return True
    # A scenario's closing rulings come before the result, also when the game is ended off the table.
    if result := next(log.before_next_order("result"), None):
        table.stop(result.event.facts["winners"], result.event.facts["why"])
        return True
    order = _logged_order(table, table.asked, log.next.event)
    if check:
        check(table, log.next, order)
    log.advance()
    log.set_next_version(table)
    table.play(order)
    return True


def _apply_notes(table: Table, asked: Question, notes: list[Event]) -> None:
    while notes:
        note = notes.pop()
        if note.kind == "claim" and note.facts["late"] != asked.side.seat:
            raise AuditError("a claim on time is granted against a seat that the game did not wait for")
        if note.kind in ("resign", "claim") and table.game.sides[2:]:  # two others may play on
            table.write_off(note.facts["seat" if note.kind == "resign" else "late"])


def _logged_order(table: Table, asked: Question, event: Event) -> Order:
    seat = asked.side.seat
    if (event.kind, event.seat, event.facts) != ("order", seat, {"seat": seat, "question": asked.kind}):
        raise AuditError(f'the log has {_named(event)} where the rules ask seat {seat} about "{asked.kind}"')
    try:
        table.check(order := order_from_json((event.private or {})["order"]))
    except Illegal as refusal:
        raise AuditError(f"seat {seat}'s order breaks rule {refusal.rule}") from None
    return order


def _difference(logged: Event, due: Event) -> str:
    if (logged.kind, logged.rule) != (due.kind, due.rule):
        return f"the log has {_named(logged)} where the rules give {_named(due)}"
    ours, theirs = (event.facts | (event.private or {}) for event in (due, logged))
    our_facts, their_facts = (GAME_EVENTS.without_wording(event).facts for event in (due, logged))
    for key, value in ours.items():
        if key in our_facts and canonical(our_facts[key]) == canonical(their_facts.get(key)):
            continue
        if (logged_value := canonical(theirs.get(key))) != canonical(value):
            return f'{_named(due)} has "{key}" {logged_value[:120]} where the rules give {canonical(value)[:120]}'
    return f"{_named(due)} is not as the rules give it"


def _named(event: Event) -> str:
    return quoted(event.kind) + (f" [{quoted(event.rule)[1:-1]}]" if event.rule else "")
