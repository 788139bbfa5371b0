"""The released versions of the rules, and telling a corrected rule from tampering.

Only today's rules can be run. So a ruling that differs from theirs is excused if it was made under an older
version, and it differs in a rule that a later version changed.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from referee.audit.log.chain import LogEntry
from referee.audit.log.encoding import AuditError, quoted
from referee.audit.log.milestones import is_milestone
from referee.rules.model.events import Event

# Oldest first, each with the rules whose rulings it changed, numbered as events cite them.
RELEASES: dict[str, frozenset[str]] = {"1": frozenset()}

CARD_MOVES = ("shuffle", "draw", "deal", "cards")
_WORKING = {"strength", "result", "total", "firepower", "firers", "needed", "column", "limit"}


class Versions:
    """Those that one game was played under."""

    def __init__(self, entries: Sequence[LogEntry]) -> None:
        self.named: list[tuple[int, str]] = []
        for entry in entries:
            if not entry.index or is_milestone(entry.event, "version"):
                version = str(entry.event.facts.get("rules"))
                if version not in RELEASES:
                    why = f"rules version {quoted(version)} is unknown: a newer release of the referee may know it"
                    raise AuditError(why, entry.index, entry.turn)
                self.named.append((entry.index, version))

    def at(self, index: int) -> str:
        """The newest so far: going back to an older one must not bring its excuses back."""
        return max((version for since, version in self.named if since <= index), key=list(RELEASES).index)

    def corrected(self, index: int) -> set[str]:
        """The rules that have changed since that entry was written."""
        later = list(RELEASES.values())[list(RELEASES).index(self.at(index)) + 1 :]
        return set().union(*later)


def excuse(logged: Sequence[Event], due: Sequence[Event], corrected: set[str]) -> set[str]:
    """The corrected rules that account for two runs of events differing in their first; empty if none does."""
    if logged and due and logged[0].kind == due[0].kind and logged[0].rule == due[0].rule:
        terms = {rule for *_, rule in _terms(logged[0].facts.values()) ^ _terms(due[0].facts.values())}
        if terms and terms <= corrected:
            return terms
        if logged[0].kind not in CARD_MOVES:
            return {logged[0].rule} & corrected
    # A card moves before the ruling that says why.
    rulings = (next((event for event in run if event.kind not in CARD_MOVES), None) for run in (logged, due))
    return {event.rule for event in (*logged[:1], *due[:1], *rulings) if event} & corrected


def same_outcome(logged: Event, due: Event) -> bool:
    """Whether they differ in their working alone, and so leave the table the same."""
    if (logged.kind, logged.private, logged.facts.keys()) != (due.kind, due.private, due.facts.keys()):
        return False
    differing = (key for key, value in logged.facts.items() if value != due.facts[key])
    return all(key in _WORKING or _terms([logged.facts[key], due.facts[key]]) for key in differing)


def _terms(values: Iterable[Any]) -> set[tuple[str, int, str]]:
    """The terms of every sum among them: what, how much, and by which rule."""
    terms = (term for value in values if isinstance(value, list) for term in value if isinstance(term, list))
    return {(term[0], term[1], term[2]) for term in terms if list(map(type, term)) == [str, int, str]}
