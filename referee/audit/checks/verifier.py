"""Checking an audit file: first that it is what the referee signed, then that its entries and cards are in order."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from referee.audit.checks.sequence import LogSequence
from referee.audit.log.chain import LogEntry, read_chain
from referee.audit.log.encoding import AuditError, quoted
from referee.audit.log.file import parse, read_head, visible
from referee.audit.log.heads import Head
from referee.audit.log.milestones import LoggedSeat, is_milestone
from referee.rules.model.events import Event


@dataclass(frozen=True, slots=True)
class Verdict:
    """A file that holds. All its text is safe to print, except what is in `seats` and `entries`."""

    head: Head
    key: str
    commitment: str
    seats: list[LoggedSeat]
    seat: int | None  # whose private parts a mid-game file opens
    entries: list[LogEntry]

    @property
    def events(self) -> list[Event]:
        return [entry.event for entry in self.entries]

    def last_name(self, seat: int) -> str:
        """The name of whoever held the seat last."""
        changes = (event.facts for event in reversed(self.events) if is_milestone(event, "substitute"))
        return next((each["name"] for each in changes if each["seat"] == seat), self.seats[seat].name)

    def summary(self) -> str:
        state = f"finished in turn {self.entries[-1].turn}"
        if any(is_milestone(event, "annulled") for event in self.events):
            state += " and annulled afterwards"
        if not self.head.over:
            reader = "an onlooker"
            if self.seat is not None:
                reader = f"seat {self.seat}, {quoted(self.last_name(self.seat))},"
            state = f"NOT FINISHED, at turn {self.entries[-1].turn}, as {reader} may see it"
        return f"Game {self.head.game}, {state}: all {self.head.count} entries hold."

    def proved(self) -> list[str]:
        kinds = [event.kind for event in self.events]
        lines = [
            "Every entry is as the holder of the key signed it, with none added or left out.",
            "Cards left the draw pile strictly in order, with none skipped or repeated.",
            f"Each card drawn face up ({kinds.count('draw')}) was fixed when its pile was shuffled.",
        ]
        if undos := kinds.count("undo"):
            lines.append(f"Each undo ({undos}) was asked for, and allowed by every other player.")
        for entry in self.entries:
            if is_milestone(entry.event, "substitute"):
                seat, name = entry.event.facts["seat"], quoted(entry.event.facts["name"])
                lines.append(
                    f"In turn {entry.turn} a substitute, {name}, took seat {seat}. Every other player allowed it."
                )
        if self.head.over:
            return [
                *lines,
                "The secret is the one committed to in the invitation.",
                f"Each shuffle ({kinds.count('shuffle')}) follows from the secret, seeds and discard pile.",
                "Every card that was dealt, played or discarded came from where it lay.",
            ]
        if self.seat is not None:
            lines.append(f"So was each card dealt to seat {self.seat}.")
        return [*lines, "The number of cards in every hand, pile and shuffle adds up."]

    def pending(self) -> list[str]:
        """What can be proved only at the end."""
        if self.head.over:
            return []
        return [
            "That the shuffles follow from the secret and the seeds, so that nobody chose the cards.",
            "That the cards played from a hidden hand were dealt to it.",
        ]


def verify(data: bytes) -> Verdict:
    """Raises AuditError, and nothing else, unless all of the file holds."""
    seat, raw_entries, raw_head = parse(data)
    entries = read_chain(raw_entries)
    with _at_entry(entries[0]):
        sequence = LogSequence(entries[0].event)
    ending = next((entry for entry in entries if is_milestone(entry.event, "end")), None)
    with _at_entry(entries[-1], "the head after it fails: "):
        head = read_head(raw_head)
        _check_head(head, sequence, entries[-1], ending is not None)
    if seat is not None and (head.over or all(entry.event.private is None for entry in entries)):
        raise AuditError('the file names a "seat" but is not for one seat alone')
    if ending:
        with _at_entry(ending):
            sequence.learn_secret(ending.event)
    for entry in entries:
        try:
            _check_opening(entry, seat, head.over)
            sequence.follow(entry)
        except AuditError as error:
            raise error.at(entry.index, entry.turn) from None
    return Verdict(head, sequence.key, sequence.commitment, sequence.seats, seat, entries)


def own_log(stored: Iterable[str], head: Head, seat: int | None) -> Verdict:
    """The referee's own log, to put into words. Nothing is checked, so the entries have no hash or proof."""
    seat, log = visible(stored, head, seat)
    entries = []
    for raw in log:
        event = Event(raw["kind"], raw["rule"], raw["facts"], raw.get("seat"), raw.get("private", {}).get("facts"))
        entries.append(LogEntry(raw["index"], raw["time"], raw["turn"], "", event, "sealed" in raw, []))
    sequence = LogSequence(entries[0].event)
    return Verdict(head, sequence.key, sequence.commitment, sequence.seats, seat, entries)


@contextmanager
def _at_entry(entry: LogEntry, preface: str = "") -> Iterator[None]:
    try:
        yield
    except AuditError as error:
        raise AuditError(preface + error.reason, entry.index, entry.turn) from None


def _check_head(head: Head, sequence: LogSequence, last: LogEntry, ended: bool) -> None:
    if not head.signed_by(sequence.key):
        raise AuditError("it is not signed by the key in the invitation")
    if head.count != last.index + 1:
        raise AuditError(f"the referee signed {head.count} entries, but the file has {last.index + 1}")
    if (head.game, head.hash) != (sequence.game, last.hash):
        raise AuditError("the referee signed a different history")
    if head.over and not ended:
        raise AuditError("the game is over, but its ending and secret are withheld")
    if ended and not head.over:
        raise AuditError("it says that the game goes on, but the log has ended")


def _check_opening(entry: LogEntry, seat: int | None, over: bool) -> None:
    due = entry.sealed and (over or (seat is not None and entry.event.seat == seat))
    if due and entry.event.private is None:
        raise AuditError("its private part is withheld")
    if not due and entry.event.private is not None:
        raise AuditError('its private part is opened, but the file\'s "seat" may not see it')
