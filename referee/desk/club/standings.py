"""The standings as a page and as CSV, for a club's web site. They hold names, and never an address."""

import csv
import io
from dataclasses import dataclass

from referee.club.ratings import PROVISIONAL
from referee.desk.club import ladder_store, ratings
from referee.desk.club.ladder_store import LadderView
from referee.desk.context import Context
from referee.store import club
from referee.store.club import Rating

HEADINGS = ("Rung", "Name", "Status", "Rating", "Provisional", "Won", "Lost", "Drawn", "Honours")


@dataclass(frozen=True)
class Rated:
    name: str
    rating: Rating
    figure: str
    nations: dict[str, list[int]]
    scenarios: dict[str, list[int]]


def rated_people(context: Context) -> dict[str, Rated]:
    """By address, the best first."""
    rated = {}
    for person, rating in ratings.listed(context):
        records = club.records(context.tx.session, person.address)
        by = ratings.totals(records, "nation"), ratings.totals(records, "scenario")
        rated[person.address] = Rated(person.shown, rating, ladder_store.rating_text(rating), *by)
    return rated


def standings(context: Context) -> dict[str, bytes]:
    """The contents of each file, by its name."""
    view, rated = LadderView(context, ladder_store.load(context)), rated_people(context)
    page = context.words.templates.render(
        "club/standings.html", sheet=view, rated=rated.values(), now=context.now, provisional=PROVISIONAL
    )
    return {"standings.html": page.encode(), "standings.csv": _table(view, rated).encode("utf-8-sig")}


def _table(view: LadderView, rated: dict[str, Rated]) -> str:
    """The ladder, and below it those who have only a rating."""
    file, rows = io.StringIO(), view.rows()
    writer = csv.writer(file)
    writer.writerow(HEADINGS)
    for row in rows:
        honours = view.context.words("ladder.honours", member=row.member)
        status = "inactive" if row.status == "inactive" else "active"
        writer.writerow([row.rung, _as_text(row.name), status, *_figures(row.rating), honours])
    on_ladder = {row.member.address for row in rows}
    writer.writerows(
        ["", _as_text(each.name), "", *_figures(each.rating), ""] for at, each in rated.items() if at not in on_ladder
    )
    return file.getvalue()


def _figures(rating: Rating | None) -> list[object]:
    if not rating:
        return ["", "", 0, 0, 0]
    return [round(rating.mean), "yes" if rating.games < PROVISIONAL else "no", rating.won, rating.lost, rating.drawn]


def _as_text(name: str) -> str:
    """Make a name safe for a spreadsheet, which would run a cell that begins like a formula, or split it at `;`."""
    name = name.replace(";", ",")
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name
