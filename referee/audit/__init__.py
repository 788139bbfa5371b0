"""Shuffles that nobody chose, a log that nobody can change, and the checking of both. See docs/audit.md."""

from referee.audit.checks.rulings import Findings, check_rulings, terms_of
from referee.audit.checks.terms import headline, offered
from referee.audit.checks.verifier import Verdict, own_log, verify
from referee.audit.log.chain import LogEntry
from referee.audit.log.encoding import AuditError
from referee.audit.log.file import export, file_name, read_file
from referee.audit.log.heads import (
    Head,
    commitment_text,
    find_commitments,
    find_fingerprints,
    find_heads,
    fingerprint_text,
)
from referee.audit.log.keys import GameKeys
from referee.audit.log.milestones import LoggedSeat, begin, end, invite, seed, seed_of
from referee.audit.log.shuffles import shuffle
from referee.audit.log.writer import Log, Tip

__all__ = [
    "AuditError",
    "Findings",
    "GameKeys",
    "Head",
    "Log",
    "LogEntry",
    "LoggedSeat",
    "Tip",
    "Verdict",
    "begin",
    "check_rulings",
    "commitment_text",
    "end",
    "export",
    "file_name",
    "find_commitments",
    "find_fingerprints",
    "find_heads",
    "fingerprint_text",
    "headline",
    "invite",
    "offered",
    "own_log",
    "read_file",
    "seed",
    "seed_of",
    "shuffle",
    "terms_of",
    "verify",
]
