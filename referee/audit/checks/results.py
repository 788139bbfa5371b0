"""Checking that a game ended by the rules, or by a logged resignation, agreement, claim or ruling."""

from collections.abc import Sequence

from referee.audit.checks.rerun import on_the_table
from referee.audit.checks.undo import LEAVES
from referee.audit.log.chain import LogEntry
from referee.audit.log.encoding import AuditError
from referee.audit.log.milestones import LoggedSeat, is_milestone
from referee.rules.model.events import Facts

DAY = 86_400


def check_result(entries: Sequence[LogEntry], seats: Sequence[LoggedSeat]) -> None:
    last = next((entry for entry in entries if entry.event.kind == "result"), None)
    end = next((entry for entry in entries if is_milestone(entry.event, "end")), None)
    if end is None:
        if last:
            raise AuditError("the game has its result, but the ending and secret are withheld", last.index, last.turn)
        return
    result = end.event.facts["result"]
    if last and any(result.get(key) != last.event.facts.get(key) for key in ("winners", "why", "points")):
        raise AuditError("the ending does not give the result that was reached", end.index, end.turn)
    if not (last and last.event.rule) and not _has_cause(result, entries[: (last or end).index], seats):
        why = "the game is ended, but by no rule, resignation, agreement, claim or ruling in the log"
        raise AuditError(why, end.index, end.turn)


def _has_cause(result: Facts, before: Sequence[LogEntry], seats: Sequence[LoggedSeat]) -> bool:
    winners = result.get("winners", [])
    if not any(is_milestone(entry.event, "begin") for entry in before):
        return bool(winners == [])
    # A scenario's closing rulings may lie between the cause and the result, but no order does.
    notes = (each for each in reversed(before) if each.event.kind == "order" or not on_the_table(each.event))
    cause = next(entry for entry in notes if entry.event.kind not in ("version", "say"))
    kind, facts = cause.event.kind, cause.event.facts
    if kind == "ruling":
        return facts.get("outcome") in ("void", "award") and bool(winners == facts.get("winners"))
    if kind in ("draw offered", "void offered"):
        people = {at for at, seat in enumerate(seats) if seat.holder != "auto"}
        gone = [entry.event.facts.get(LEAVES[entry.event.kind]) for entry in before if entry.event.kind in LEAVES]
        return not winners and all(at in gone or _offers(at, kind, before, len(seats)) for at in people)
    if kind == "resign" or (kind == "claim" and _overdue(cause, before)):
        others = [at for at in range(len(seats)) if at != facts.get(LEAVES[kind])]
        return len(others) < len(seats) and bool(winners) and all(at in others for at in winners)
    return False


def _offers(seat: int, kind: str, before: Sequence[LogEntry], round_: int) -> bool:
    """Whether the seat has an open offer. One lasts until it is declined, or for a round of turns."""
    for entry in reversed(before):
        if entry.event.kind in ("draw declined", "go on") or entry.turn < before[-1].turn - round_:
            break
        if entry.event.kind == kind and entry.event.facts.get("seat") == seat:
            return True
    return False


def _overdue(claim: LogEntry, before: Sequence[LogEntry]) -> bool:
    """Whether the turn's own days had passed. Vacations and delays are not logged, so no more can be shown."""
    days = before[0].event.facts["terms"].get("days")
    opened = next(entry for entry in reversed(before) if entry.event.kind in ("turn", "begin", "date"))
    return bool(days and claim.time - opened.time >= days * DAY)
