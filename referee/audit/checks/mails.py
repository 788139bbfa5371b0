"""A seat's logged mails: what was typed, and what it was read as at the time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.audit.log.encoding import AuditError, field, quoted
from referee.play.held import LINES, STANDING
from referee.play.lines import OrderLine
from referee.play.standing_orders.model import Standing
from referee.rules.model.events import Facts


@dataclass(frozen=True)
class LoggedMail:
    """Release 0.1.0 logged only the typed lines. So does a bid or purchase, whose one order is in the same entry."""

    lines: list[str]
    read: list[OrderLine] | None = None
    held: list[OrderLine] | None = None  # all his lines after it, if they are not just its own orders
    more: bool = False
    standing: Standing | None = None

    @property
    def orders(self) -> list[OrderLine]:
        return [line for line in self.read or () if line.role != "standing"]


def mails_of(private: Facts, seat: int) -> list[LoggedMail]:
    """Those that are logged with one order. Raises AuditError for one that cannot have been played."""
    mails = [_mail(facts) for facts in private.get("mails", [])]
    for mail in mails:
        if any(line.casefold() == "check" for line in mail.lines):
            raise AuditError('a mail that said "check" is played')
        for line in mail.read or ():
            if not line.typed or not set(line.typed) <= set(mail.lines):
                raise AuditError(f"seat {seat}'s order {quoted(line.words)} is no line of his logged mail")
    return mails


def _mail(facts: Facts) -> LoggedMail:
    lines = field(facts, "lines", list)
    if "read" not in facts:
        return LoggedMail(lines)
    held = LINES.validate_python(facts["held"]) if "held" in facts else None
    standing = STANDING.validate_python(facts["standing"])
    return LoggedMail(lines, LINES.validate_python(facts["read"]), held, field(facts, "more", bool), standing)


def with_branches(lines: Sequence[OrderLine]) -> Iterator[OrderLine]:
    return (each for line in lines for each in (line, *line.then, *line.otherwise))


def cut_from(words: str, typed: Sequence[str], question: str) -> bool:
    """Whether a played line can have come from typed lines that have no logged reading.

    Release 0.1.0 cut each order out of a line as it stood, but for discards and the set-up, which it might rewrite.
    """
    rewritten = question in ("deploy", "place") or words.startswith(("discard ", "place ", "group "))
    parts = words.split("; ") if question == "design" else [words]
    return bool(typed) and (
        rewritten or all(any(part.casefold() in line.casefold() for line in typed) for part in parts)
    )
