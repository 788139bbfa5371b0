"""Renders a report, or any other text, as the two parts of a mail."""

from collections.abc import Iterable, Sequence

from jinja2 import Environment

from referee.reports import html_layout
from referee.reports.inputs import Body, Chapter, Report
from referee.reports.narration import Setting, Viewer, card_settings, chapters, event_blocks, latest
from referee.reports.order_menu import menu
from referee.reports.outline import outline
from referee.reports.templates import Templates
from referee.reports.text_layout import as_text
from referee.rules.model.events import Event

STORY_LINES = 300  # at most, in one report; fewer if the mail would be clipped


class Reports:
    def __init__(self, templates: Templates) -> None:
        self._templates = templates

    def report(self, report: Report) -> Body:
        return self._templates.with_fallback("report/report.txt", lambda environment: _render(environment, report))

    def plain(self, text: str) -> Body:
        """The text as it stands, and the same as a page."""
        return Body(text, self._templates.render("report/plain.html", lines=text.strip("\r\n").splitlines()))

    def story(
        self,
        events: Iterable[Event],
        nations: Sequence[str],
        seat: int | None = None,
        names: Sequence[str] = (),
        *,
        troops: Sequence[str] = (),
        conditions: Sequence[Setting] = (),
    ) -> list[Chapter]:
        """Events in words, turn by turn, as a seat or (with None) an onlooker may know them.

        Troops and conditions change only what some cards are called.
        """
        viewer, listed = Viewer(seat, nations, names, troops, tuple(conditions)), list(events)
        return self._templates.with_fallback(
            "report/events.txt", lambda environment: chapters(event_blocks(environment, listed, viewer))
        )


def _render(environment: Environment, report: Report) -> Body:
    view, orders = report.briefing.view, menu(report.briefing)
    nations, troops = [side.nation for side in view.sides], [side.troops for side in view.sides]
    settings = card_settings(view.scenario, view.conditions, view.added)
    viewer = Viewer(view.seat, nations, report.names, troops, settings, view.figures)
    story, most = event_blocks(environment, report.events, viewer), STORY_LINES
    if story and story[-1].tag == "turn":
        story.pop()  # nothing has happened in it yet
    mailto = html_layout.Mailto(report.reply_to, report.subject, orders.accepting)
    while True:
        shown = latest(story, most)
        frame = outline(
            environment, "report/report.txt", report=report, view=view, eyes=viewer, menu=orders,
            happened=bool(story), left_out=len(story) - len(shown),
        )  # fmt: skip
        blocks = [each for block in frame for each in (shown if block.tag == "story" else [block])]
        html = environment.get_template("report/report.html").render(
            runs=html_layout.runs(blocks), facing=html_layout.facing, lanes=html_layout.lanes(view), mailto=mailto
        )
        if not shown or html_layout.fits(html):
            return Body(as_text(blocks), html)
        most = len(shown) * 2 // 3
