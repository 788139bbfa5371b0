"""Comparing an audit file with the mail that a player saved, which the referee cannot rewrite."""

from pathlib import Path

from referee import audit
from referee.saved_mail import sent, signed
from referee.saved_mail.folder import read_folder
from referee.saved_mail.signed import TwoHistories

__all__ = ["TwoHistories", "check_mail"]


def check_mail(verdict: audit.Verdict, folder: Path, findings: audit.Findings) -> None:
    """Raises AuditError where the two disagree; else adds to the findings."""
    saved = read_folder(folder, verdict)
    signed.check(verdict, saved.received, findings)
    sent.check(verdict, saved, findings)
