"""Checking a log that is signed and in order against the rules: all of it at the end, and a little in mid-game."""

from dataclasses import dataclass, field

from referee.audit.checks.mails import cut_from, mails_of, with_branches
from referee.audit.checks.orders import OrderSources
from referee.audit.checks.rerun import rerun
from referee.audit.checks.results import check_result
from referee.audit.checks.terms import departures, from_rosters, terms_begun
from referee.audit.checks.verifier import Verdict
from referee.audit.checks.versions import check_versions
from referee.audit.log.encoding import AuditError
from referee.audit.log.milestones import is_milestone
from referee.rules.model.events import Facts
from referee.rules.model.terms import Terms

ROSTERS = "That it was begun and ended as its campaign required: verify the campaign's audit file."


@dataclass
class Findings:
    """Sentences for the reader, safe to print."""

    proved: list[str] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)  # can be proved only at the end
    remarks: list[str] = field(default_factory=list)  # no sign of tampering, but he should know
    unchecked: list[str] = field(default_factory=list)


def terms_of(verdict: Verdict) -> Terms | None:
    """The terms that the game was begun with, or None if it has not begun."""
    for entry in verdict.entries:
        if is_milestone(entry.event, "begin"):
            return terms_begun(verdict.entries[0], entry)
        if entry.event.rule or entry.event.kind in ("order", "result"):
            raise AuditError("play comes before the game has begun", entry.index, entry.turn)
    return None


def check_rulings(verdict: Verdict) -> Findings:
    """Raises AuditError, and nothing else, unless the log follows the rules as far as this file can show."""
    check_versions(verdict.entries)
    terms, findings = terms_of(verdict), Findings()
    if terms:
        findings.remarks = departures(terms)
        shipped = (
            ""
            if findings.remarks or from_rosters(terms)
            else ", and its scenario and figures are as a release shipped them"
        )
        findings.unchecked += [ROSTERS] * from_rosters(terms)
        findings.proved.append(f"The game that was begun is the one in the invitation{shipped}.")
        (_check_finished if verdict.head.over else _check_unfinished)(verdict, terms, findings)
    try:
        check_result(verdict.entries, verdict.seats)
    except TypeError:
        raise AuditError("the result cannot be read", verdict.entries[-1].index, verdict.entries[-1].turn) from None
    if verdict.head.over:
        findings.proved.append("The result is the rules' own, or the log records what ended the game.")
    return findings


def _check_finished(verdict: Verdict, terms: Terms, findings: Findings) -> None:
    sources = OrderSources(verdict.seats)
    rerun(verdict, terms, check=sources)
    orders = [event.private or {} for event in verdict.events if event.kind == "order"]
    findings.remarks += sources.remarks
    findings.proved += [
        f"Each order ({len(orders)}) follows from the logged mail or standing orders, or was the automatic player's.",
        "Played again, those orders give every ruling.",
    ]
    if any(order.get("by") == "auto" for order in orders):
        findings.unchecked.append("That the automatic player chose as it always does. Its orders were legal.")


def _check_unfinished(verdict: Verdict, terms: Terms, findings: Findings) -> None:
    """What can be seen without playing the game."""
    entry, turned_up = verdict.entries[0], set[int]()
    read, unread = set[str](), list[str]()  # of the one seat whose mail the file opens
    try:
        for entry in verdict.entries:
            event = entry.event
            if event.kind == "turn":
                turned_up.clear()
            elif event.kind == "draw":
                turned_up.add(event.facts["card"])
            elif event.kind == "order" and event.private and event.seat is not None:
                for mail in mails_of(event.private, event.seat):
                    read |= {line.words for line in with_branches(mail.orders)}
                    unread += mail.lines * (mail.read is None)
                words = event.private.get("line")
                if words and words not in read and not cut_from(words, unread, event.facts["question"]):
                    raise AuditError(f"seat {event.seat}'s order is no line of his logged mail")
            elif event.rule and event.facts.get("drawn"):
                _check_drawn(event.facts["drawn"], turned_up, terms)
    except AuditError as error:
        raise error.at(entry.index, entry.turn) from None
    except Exception:  # the terms and facts are a stranger's
        raise AuditError("it cannot be read as part of a game", entry.index, entry.turn) from None
    findings.proved.append("Each ruling that cites a draw cites a card turned up in that turn, as it is printed.")
    if verdict.seat is not None:
        findings.proved.append(f"Each line played for seat {verdict.seat} is in his logged mail.")
    findings.pending.append("That each order follows from its seat's mail, and each ruling from the rules.")


def _check_drawn(drawn: Facts, turned_up: set[int], terms: Terms) -> None:
    if drawn["card"] not in turned_up:
        raise AuditError("the ruling cites a card that was not turned up in this turn")
    card = terms.data.cards[drawn["card"]]
    if (drawn["rnc"], drawn["red"]) != (card.rnc, card.red):
        raise AuditError(f"the ruling misreads card {card.number}, a {'red' if card.red else 'black'} {card.rnc}")
