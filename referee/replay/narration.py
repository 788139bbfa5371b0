"""What the turn's account and the replay page share."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee import audit
from referee.reports.narration import Viewer, card_settings
from referee.rules.model.terms import Terms


def terms_of_begun(verdict: audit.Verdict) -> Terms:
    """Raises AuditError for a game that has not begun."""
    if not (terms := audit.terms_of(verdict)):
        raise audit.AuditError("this game has not begun, so it has no turns")
    return terms


def viewer_of(verdict: audit.Verdict, terms: Terms, seat: int | None) -> Viewer:
    terms = audit.headline(terms, verdict.events)
    nations, troops = zip(*((army.nation, army.troops) for army in terms.armies), strict=True)
    settings = card_settings(terms)
    return Viewer(seat, nations, [each.name for each in verdict.seats], troops, settings, terms.figures)


@contextmanager
def errors_as_audit_errors() -> Iterator[None]:
    """Turn a failure to render into an AuditError: a signed entry may still hold facts that make no sense."""
    try:
        yield
    except audit.AuditError:
        raise
    except Exception as error:
        raise audit.AuditError(f"the log cannot be put into words ({type(error).__name__})") from None
