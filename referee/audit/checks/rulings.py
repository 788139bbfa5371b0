"""Holding a log that is signed and in order against the rules: all of it at the end, and a little in mid-game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from referee.audit.checks.rerun import Differences, from_a_chair, rerun
from referee.audit.checks.results import check_result
from referee.audit.checks.terms import departures, from_rosters, terms_begun
from referee.audit.checks.verifier import Verdict
from referee.audit.checks.versions import Versions
from referee.audit.log.chain import LogEntry
from referee.audit.log.encoding import AuditError
from referee.audit.log.milestones import is_milestone
from referee.orders import clauses
from referee.orders.names import roll
from referee.play.parsing import conditionals
from referee.play.parsing.script import LineRefused, Script, parse
from referee.rules.model.cards import CARDS
from referee.rules.model.terms import Terms
from referee.rules.sequence.setup import new_game

_CARD_FIGURES = "2.2"
ROSTERS = "That it was begun and ended as its campaign required: verify the campaign's audit file."


@dataclass
class Findings:
    """Sentences for the reader, safe to print."""

    proved: list[str] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)  # can be proved only at the end
    remarks: list[str] = field(default_factory=list)  # no sign of tampering, but he should know
    unchecked: list[str] = field(default_factory=list)


def terms_of(verdict: Verdict) -> Terms | None:
    """None for a game that has not begun."""
    for entry in verdict.entries:
        if is_milestone(entry.event, "begin"):
            return terms_begun(verdict.entries[0], entry)
        if entry.event.rule or entry.event.kind in ("order", "result"):
            raise AuditError("play comes before the game has begun", entry.index, entry.turn)
    return None


def check_rulings(verdict: Verdict) -> Findings:
    """Raises AuditError, and nothing else, unless the log follows the rules as far as this file can show."""
    versions, terms, findings = Versions(verdict.entries), terms_of(verdict), Findings()
    if terms:
        findings.remarks = departures(terms)
        shipped = "" if findings.remarks or from_rosters(terms) else ", and the scenario and men are as shipped"
        findings.unchecked += [ROSTERS] * from_rosters(terms)
        findings.proved.append(f"The game that was begun is the one in the invitation{shipped}.")
        if verdict.head.over:
            _report(rerun(verdict, terms), verdict, terms, versions, findings)
        else:
            _glance(verdict, terms, versions, 0, findings)
            findings.pending.append("That each order follows from its seat's mail, and each ruling from the rules.")
    try:
        check_result(verdict.entries, verdict.seats)
    except TypeError:
        raise AuditError("the result cannot be read", verdict.entries[-1].index, verdict.entries[-1].turn) from None
    if verdict.head.over:
        findings.proved.append("The result is the rules' own, or the log records what ended the game.")
    return findings


def _report(found: Differences, verdict: Verdict, terms: Terms, versions: Versions, findings: Findings) -> None:
    stop = found.stopped_at
    findings.remarks += found.excused
    span = f" before entry {stop.index}" if stop else ""
    orders = sum(event.kind == "order" for event in verdict.events[: stop.index if stop else None])
    findings.proved += [
        f"Each order{span} ({orders}) follows from the logged mail or standing orders, or was the automatic player's.",
        f"Played again, those orders give every ruling{span}{', but for the corrected rules' * bool(found.excused)}.",
    ]
    if stop:
        _glance(verdict, terms, versions, stop.index, findings)
        findings.unchecked.append(
            f"The orders and rulings from entry {stop.index}, turn {stop.turn}, on, and so a result by the rules: "
            "today's rules give another game from there. A release of the game's own time can check them."
        )
    if any(event.kind == "order" and not from_a_chair(event) for event in verdict.events):
        findings.unchecked.append("That the bids and purchases follow from their logged mail. They were legal.")
    if any(event.kind == "order" and (event.private or {}).get("by") == "auto" for event in verdict.events):
        findings.unchecked.append("That the automatic player chose as it always does. Its orders were legal.")


def _glance(verdict: Verdict, terms: Terms, versions: Versions, first: int, findings: Findings) -> None:
    """What can be seen without playing the game."""
    entry, turned_up = verdict.entries[0], set[int]()
    written: dict[int, set[str]] = {seat: {""} for seat in range(len(verdict.seats))}
    try:
        rolls = [roll(side) for side in new_game(terms).sides]
        for entry in verdict.entries:
            event = entry.event
            if event.kind == "turn":
                turned_up.clear()
            elif event.kind == "draw":
                turned_up.add(event.facts["card"])
            elif from_a_chair(event) and event.private and event.seat is not None:
                for mail in event.private.get("mails", []):
                    written[event.seat] |= _lines(mail["lines"], rolls[event.seat])
                if entry.index >= first and event.private.get("line", "") not in written[event.seat]:
                    raise AuditError(f"seat {event.seat}'s order is no line of his logged mail")
            elif event.rule and event.facts.get("drawn"):
                _check_drawn(entry, turned_up, versions)
    except AuditError as error:
        raise error.at(entry.index, entry.turn) from None
    except Exception:  # the terms and facts are a stranger's
        raise AuditError("it cannot be read as part of a game", entry.index, entry.turn) from None
    findings.proved.append("Each ruling that cites a draw cites a card turned up in that turn, as it is printed.")
    if verdict.seat is not None:
        findings.proved.append(f"Each line played for seat {verdict.seat} is in his logged mail.")


def readings(mail: Sequence[str], names: dict[int, str]) -> Iterator[Script]:
    """What his lines could mean, in play or at either stage of the set-up."""
    for phase in "act", "place", "deploy":
        with suppress(LineRefused):
            yield parse(mail, names, phase)


def _lines(mail: Sequence[str], names: dict[int, str]) -> set[str]:
    """Its orders, as a chair would hold them."""
    orders = [line for script in readings(mail, names) for line in script.orders]
    orders += [clause for line in mail for clause in clauses(line)]  # it may name a man who came later
    branches = [conditionals.split(line) for line in orders if conditionals.is_conditional(line)]
    return {*orders, *(line for each in branches for line in (*each.then, *each.otherwise))}


def _check_drawn(entry: LogEntry, turned_up: set[int], versions: Versions) -> None:
    drawn = entry.event.facts["drawn"]
    if drawn["card"] not in turned_up:
        raise AuditError("the ruling cites a card that was not turned up in this turn")
    card = CARDS[drawn["card"]]
    if (drawn["rnc"], drawn["red"]) != (card.rnc, card.red) and _CARD_FIGURES not in versions.corrected(entry.index):
        raise AuditError(f"the ruling misreads card {card.number}, a {'red' if card.red else 'black'} {card.rnc}")
