"""Playing a finished game again from its log.

The players' logged mails are handed to the same chairs that took them in play, and each event that follows must
be the next in the log. So an order holds only if it follows from that seat's lines or standing orders, and a
ruling only if the rules give it. The automatic player's choices come from a key that is never published: they
are repeated from the log, and must be legal and its own to make.

A mail is logged with its sender's next answer, not when it came. Nothing that it says can matter before that
answer, so it is handed over just then.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from referee.audit.checks.verifier import Verdict
from referee.audit.checks.versions import Versions, excuse, same_outcome
from referee.audit.log.chain import LogEntry
from referee.audit.log.encoding import AuditError, canonical, quoted
from referee.audit.log.milestones import is_milestone
from referee.audit.log.shuffles import shuffle
from referee.orders.buying import read_design
from referee.orders.names import roll
from referee.play.match import Match
from referee.play.parsing.script import LineRefused, Script, is_answer, parse
from referee.play.seat_runner import MAIN, OrderRunner, SeatOrders, Seats
from referee.rules.engine import Table, order_from_json
from referee.rules.event_kinds import KINDS
from referee.rules.model.events import Event, Facts
from referee.rules.model.questions import Illegal, Order, Question
from referee.rules.model.terms import Terms

Watcher = Callable[[Table], None]
_BARGAIN = "design"  # answered by no chair, so it is checked against its own line
_AHEAD = 8  # logged events in which to look for the ruling behind a card's move


@dataclass
class Differences:
    """Between an old game and today's rules."""

    excused: list[str] = field(default_factory=list)
    stopped_at: LogEntry | None = None  # from here on, today's rules give another game


class _Parted(Exception):
    pass


def on_the_table(event: Event) -> bool:
    return bool(event.rule) or event.kind in KINDS


def from_a_chair(event: Event) -> bool:
    return event.kind == "order" and event.facts.get("question") != _BARGAIN


def rerun(verdict: Verdict, terms: Terms, watch: Watcher = lambda table: None) -> Differences:
    """`watch` is shown the table whenever the log has borne it out."""
    record = _Record(verdict.entries)
    try:
        table = Table.start(terms, partial(shuffle, *_shuffling(verdict)), recorded=False)
        sitting = Seats([SeatOrders(automatic=seat.holder == "auto") for seat in verdict.seats])
        _Players(table, sitting, record).play(watch)
    except _Parted:
        record.differences.stopped_at = record.next
    except AuditError:
        raise
    except Exception:  # the terms and orders are a stranger's
        raise record.error("the rules cannot play what is logged here") from None
    return record.differences


def _shuffling(verdict: Verdict) -> tuple[bytes, list[str]]:
    seeds = {e.facts["seat"]: (e.private or e.facts)["seed"] for e in verdict.events if is_milestone(e, "seed")}
    end = next(event for event in verdict.events if is_milestone(event, "end"))
    return bytes.fromhex(end.facts["secret"]), [seeds[seat] for seat in sorted(seeds)]


class _Record:
    """The log, as far as it has been borne out."""

    def __init__(self, entries: Sequence[LogEntry]) -> None:
        self.versions, self.differences = Versions(entries), Differences()
        self._entries, self._at = entries, 0
        self.notes: list[Event] = []  # the desk's, passed on the way and not yet seen to
        self.reworked = False  # a sum in this action was excused, and so are those that build on it
        self.advance()

    @property
    def next(self) -> LogEntry:
        return self._entries[self._at]

    def advance(self) -> None:
        self._at += 1
        while not on_the_table(event := self.next.event) and event.kind != "end":
            if event.kind == "ruling" and event.facts.get("taken_back"):
                if self.versions.at(0) == self.versions.at(self._at):
                    raise self.error("an action is taken back, though no rule was corrected during the game")
                raise _Parted
            self.notes.append(event)
            self._at += 1

    def error(self, reason: str) -> AuditError:
        return AuditError(reason, self.next.index, self.next.turn)

    def expect(self, due: list[Event], asked: Question | None) -> None:
        for at, event in enumerate(due):
            logged = self.next.event
            if logged != event and as_logged(logged) != as_logged(event):
                alike = same_outcome(logged, event)
                if not (alike and self.reworked):
                    self.differ(_contrast(logged, event), [*due[at:], *_asking(asked)])
                if not alike:
                    raise _Parted
                self.reworked = True
            self.advance()

    def differ(self, reason: str, due: list[Event]) -> None:
        """Raises, unless a rule that has since been corrected accounts for it."""
        entry = self.next
        version, corrected = self.versions.at(entry.index), self.versions.corrected(entry.index)
        logged = [each.event for each in self._entries[entry.index : entry.index + _AHEAD]]
        if not (rules := excuse(logged, due, corrected)):
            raise self.error(reason + f"; no rule corrected since version {version} accounts for it" * bool(corrected))
        self.differences.excused.append(
            f"Entry {entry.index}, turn {entry.turn}: {reason}. It was ruled under version {version}, "
            f"and rule {', '.join(sorted(rules))} has been corrected since."
        )


def as_logged(event: Event) -> str:
    return canonical([event.kind, event.rule, event.facts, event.seat, event.private])


def _asking(asked: Question | None) -> list[Event]:
    return [Event("order", asked.rule, {})] if asked else []


def _contrast(logged: Event, due: Event) -> str:
    if (logged.kind, logged.rule) != (due.kind, due.rule):
        return f"the log has {_named(logged)} where the rules give {_named(due)}"
    ours, theirs = (event.facts | (event.private or {}) for event in (due, logged))
    for key, value in ours.items():
        if (logged_value := canonical(theirs.get(key))) != canonical(value):
            return f'{_named(due)} has "{key}" {logged_value[:120]} where the rules give {canonical(value)[:120]}'
    return f"{_named(due)} is not as the rules give it"


def _named(event: Event) -> str:
    return quoted(event.kind) + (f" [{quoted(event.rule)[1:-1]}]" if event.rule else "")


class _Chairs(Match):
    def hand_over(self, seat: int, mails: list[Facts], by: str, fresh_from_set_up: bool) -> None:
        """As `submit` does, without the rehearsal: what matters now is what the lines led to."""
        game = self.table.game
        scripts = [self._read(seat, mail["lines"], fresh_from_set_up) for mail in mails]
        for at, script in enumerate(scripts):
            if script.check:
                raise AuditError('a mail that said "check" is played')
            # In set-up he may write before he is asked, and another question may come first, or none.
            answers_now = by != "standing" and not any(later.orders for later in scripts[at + 1 :])
            early = fresh_from_set_up and not answers_now and not any(map(is_answer, script.orders))
            chair = self._seated(seat, replace(script, orders=[]) if early else script)
            if early and script.orders and game.setting_up:
                chair = replace(
                    chair, lines=script.orders, more=script.more, acted=False, placing=game.phase == "place"
                )
            self.sitting.chairs[seat] = chair

    def _read(self, seat: int, lines: list[str], fresh_from_set_up: bool) -> Script:
        game = self.table.game
        try:
            return parse(lines, roll(game.sides[seat]), game.phase)
        except LineRefused:
            if not fresh_from_set_up:
                raise
            return parse(lines, roll(game.sides[seat]), "place")


class _Players(OrderRunner):
    def __init__(self, table: Table, sitting: Seats, record: _Record) -> None:
        super().__init__(table, sitting, lambda: order_from_json(self._logged["order"]))
        self._record, self._chairs = record, _Chairs(table, sitting, [])
        self._in_set_up = [True for _ in sitting.chairs]  # at his last answer
        self._answered = False

    @property
    def _logged(self) -> Facts:
        return self._record.next.event.private or {}

    def play(self, watch: Watcher) -> None:
        table, record = self.table, self._record
        while True:
            record.expect(table.take_events(), table.asked)
            watch(table)
            event = record.next.event
            if not table.asked:
                if event.kind != "end":
                    raise record.error("play goes on after the rules have ended the game")
                return
            self._heed_notes(table.asked)
            if is_milestone(event, "end"):
                return
            if is_milestone(event, "result"):
                table.stop(event.facts["winners"], event.facts["why"])
            else:
                self._answer(table.asked)

    def _heed_notes(self, asked: Question) -> None:
        while self._record.notes:
            note = self._record.notes.pop()
            if note.kind == "claim" and note.facts["late"] != asked.side.seat:
                raise self._record.error("a claim on time is granted against a seat that the game did not wait for")
            if note.kind in ("resign", "claim") and self.sitting.chairs[2:]:  # two others may play on
                seat = note.facts["seat" if note.kind == "resign" else "late"]
                self.sitting.chairs[seat].automatic = self.sitting.chairs[seat].retiring = True
                self.table.write_off(seat)

    def _answer(self, asked: Question) -> None:
        record, seat = self._record, asked.side.seat
        event = record.next.event
        record.reworked &= asked.kind not in MAIN
        if (event.kind, event.seat, event.facts) != ("order", seat, {"seat": seat, "question": asked.kind}):
            self._part(f'the log has {_named(event)} where the rules ask seat {seat} about "{asked.kind}"', asked.rule)
        try:
            self.table.check(order := order_from_json(self._logged["order"]))
            if asked.kind == _BARGAIN:
                if self._logged["by"] == "mail" and read_design([self._logged["line"]], asked) != order:
                    raise AuditError(f"seat {seat}'s bid or purchase does not follow from his line")
                record.advance()
                self.table.answer(order)
                return
            self._chairs.hand_over(seat, self._logged.get("mails", []), self._logged["by"], self._in_set_up[seat])
        except Illegal as refusal:
            self._part(f"seat {seat}'s order breaks rule {refusal.rule}", refusal.rule)
        except LineRefused:
            raise record.error(f"a mail of seat {seat}'s that cannot be read is played") from None
        except AuditError as error:
            raise record.error(error.reason) from None
        self._in_set_up[seat], self._answered = self.table.game.setting_up, False
        while not self._answered:
            if not self.step(asked):
                self._part(f"seat {seat} is given an order, but his mail holds none for this moment", asked.rule)

    def _play(self, chair: SeatOrders, order: Order, by: str, line: str = "") -> bool:
        logged, asked = self._logged, self.table.asked
        assert asked
        if (order, by, line) != (order_from_json(logged["order"]), logged["by"], logged.get("line", "")):
            source = f"his line {quoted(line)}" if line else "his mail and standing orders"
            self._part(f"the order played for seat {asked.side.seat} does not follow from {source}", asked.rule)
        self._record.advance()
        self._answered = True
        return super()._play(chair, order, by, line)

    def _part(self, reason: str, rule: str) -> None:
        self._record.differ(reason, [Event("question", rule, {})])
        raise _Parted
