"""All that the table page is given for one seat. Like a report, it is made from his view and his side of the events."""

from collections.abc import Sequence
from dataclasses import dataclass

from jinja2 import Environment

from referee.pages.drawing import TableDrawer, as_lines
from referee.pages.packing import sparse
from referee.pages.stages import stages
from referee.play import Match
from referee.players.odds import unseen
from referee.reports import Templates
from referee.reports.narration import Viewer, card_settings, event_blocks, latest
from referee.reports.outline import Block
from referee.reports.short_story import fold
from referee.rules.model.events import Event, Facts
from referee.rules.view import view

STORY_LINES = 40


@dataclass(frozen=True)
class SeatMail:
    """What the page needs from the desk."""

    game: str
    names: Sequence[str]  # the players, by seat
    events: Sequence[Event]  # since he last looked, as he may see them
    reply_to: str
    subject: str


def seat_data(match: Match, seat: int, mail: SeatMail, templates: Templates) -> Facts:
    table = match.table
    seen = view(table.game, seat, table.asked)
    nations, troops = [side.nation for side in seen.sides], [side.troops for side in seen.sides]
    settings = card_settings(seen)
    viewer = Viewer(seat, nations, mail.names, troops, settings, seen.figures)
    his_move = match.waiting_for == seat
    steps = stages(table, unseen(seen, match.seen_by(seat))) if his_move else []
    orders = [choice["ways"][0][0] for stage in steps for choice in stage["choices"]]

    def worded(environment: Environment) -> Facts:
        drawer = TableDrawer(environment, viewer)
        story = _story(event_blocks(environment, mail.events, viewer, full=False), seat)
        (prompt, *_), *more = as_lines(drawer.part("question" if his_move else "", seen))
        return {
            "prompt": prompt,
            "story": as_lines(latest(story, STORY_LINES)),
            "about": more + as_lines(drawer.part("score", seen) + ([] if seen.turn else drawer.part("scenario", seen))),
            "table": drawer.table(seen, {seat: seen.hand}),
            **sparse(verbs=drawer.verbs(orders)),
        }

    return {
        "kind": "seat",
        "title": seen.scenario.name,
        "game": mail.game,
        "to": mail.reply_to,
        "subject": mail.subject,
        **sparse(over=bool(seen.result)),
        **templates.with_fallback("page/part.txt", worded),
        "standing": match.held.seats[seat].standing.lines(),
        "stages": steps,
    }


def _story(blocks: list[Block], seat: int) -> list[Block]:
    """One sentence for each action, with the seat's own attacks marked."""
    attacks = tuple(block.fields[0].lower() for block in blocks if block.style == f"by{seat}")
    return [
        each._replace(style="shot") if each.fields[0].lower().startswith(attacks) else each for each in fold(blocks)
    ]
