"""A verified log, told in the reports' own words."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from referee import audit
from referee.reports.narration import Eyes, landscape, told
from referee.reports.outline import Block, Outliner
from referee.rules.model.events import Event
from referee.rules.model.terms import Terms


def begun(verdict: audit.Verdict) -> Terms:
    if not (terms := audit.terms_of(verdict)):
        raise audit.AuditError("this game has not begun, so it has no turns")
    return terms


def eyes_of(verdict: audit.Verdict, terms: Terms, seat: int | None) -> Eyes:
    terms = audit.headline(terms, verdict.events)
    nations, troops = zip(*((army.nation, army.troops) for army in terms.armies), strict=True)
    setting = landscape(terms.scenario, terms.conditions, terms.added())
    return Eyes(seat, nations, [each.name for each in verdict.seats], troops, setting)


def story(outliner: Outliner, events: Iterable[Event], eyes: Eyes) -> list[Block]:
    return outliner.outline("report/events.txt", events=told(events, eyes.seat), eyes=eyes)


@contextmanager
def wording() -> Iterator[None]:
    """A signed entry may still hold facts that make no sense."""
    try:
        yield
    except audit.AuditError:
        raise
    except Exception as error:
        raise audit.AuditError(f"the log cannot be put into words ({type(error).__name__})") from None
