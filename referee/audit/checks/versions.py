"""The versions of the rules that a log names: one in its invitation, and one in each `version` entry."""

from collections.abc import Sequence

from referee.audit.log.chain import LogEntry
from referee.audit.log.encoding import AuditError, quoted
from referee.audit.log.milestones import is_milestone
from referee.rules.corrections import FIRST_VERSION, newest_version


def version_in(entry: LogEntry) -> int:
    named = entry.event.facts.get("rules")
    if named not in [str(version) for version in range(FIRST_VERSION, newest_version() + 1)]:
        why = f"rules version {quoted(str(named))} is unknown: a newer release of the referee may know it"
        raise AuditError(why, entry.index, entry.turn)
    return int(str(named))


def check_versions(entries: Sequence[LogEntry]) -> None:
    """Each must be known, and newer than the one before: going back would bring back a ruling that was corrected."""
    version = version_in(entries[0])
    for entry in (entry for entry in entries if is_milestone(entry.event, "version")):
        if version_in(entry) <= version:
            raise AuditError(f"the rules do not move forward from version {version}", entry.index, entry.turn)
        version = version_in(entry)
