"""Renders a report, or any other text, as the two parts of a mail."""

from collections.abc import Iterable, Sequence
from functools import partial

from jinja2 import Environment

from referee.reports import html_layout
from referee.reports.card_uses import card_uses, newly_drawn
from referee.reports.fire_table import fire_rows
from referee.reports.inputs import Body, Chapter, Report
from referee.reports.narration import Setting, Viewer, card_settings, chapters, event_blocks, latest
from referee.reports.order_menu import menu
from referee.reports.outline import outline
from referee.reports.short_story import fold
from referee.reports.shortlist import shortlist
from referee.reports.templates import Templates
from referee.reports.text_layout import as_text
from referee.rules.model.events import Event
from referee.rules.sequence.victory import leaders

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
    settings = card_settings(view)
    viewer = Viewer(view.seat, nations, report.names, troops, settings, view.figures)
    story, most = event_blocks(environment, report.events, viewer, full=report.full), STORY_LINES
    if not report.full:
        story = fold(story)
    elif story and story[-1].tag == "turn":
        story.pop()  # nothing has happened in it yet
    scores = {side.seat: side.points.total for side in view.sides if not side.out}
    lanes = html_layout.lanes(view)
    context = {
        "report": report, "view": view, "eyes": viewer, "full": report.full, "menu": orders, "lanes": lanes,
        "shortlist": partial(shortlist, orders, view), "fire_rows": partial(fire_rows, view),
        "uses": card_uses(report.briefing), "drawn_now": newly_drawn(report.events, view),
        "leaders": [] if view.result else leaders(view.scenario, scores),
    }  # fmt: skip
    mailto = html_layout.Mailto(report.reply_to, report.subject, orders.accepting)
    while True:
        shown = latest(story, most)
        left_out = len(story) - len(shown)
        frame = outline(environment, "report/report.txt", happened=bool(story), left_out=left_out, **context)
        headline = "".join(block.fields[0] for block in frame if block.tag == "subject")
        frame = [block for block in frame if block.tag != "subject"]
        blocks = [each for block in frame for each in (shown if block.tag == "story" else [block])]
        html = environment.get_template("report/report.html").render(
            html_layout.context(blocks, lanes), mailto=mailto, stamp=f"{report.number} {report.sent}"
        )
        if not shown or html_layout.fits(html):
            return Body(as_text(blocks), html, headline)
        most = len(shown) * 2 // 3
