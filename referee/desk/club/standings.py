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


def standings(errand: Context) -> dict[str, bytes]:
    """By file name."""
    sheet, rated = LadderView(errand, ladder_store.reading(errand)), {}
    for person, rating in ratings.listed(errand):
        records = club.records(errand.tx.session, person.address)
        by = ratings.totals(records, "nation"), ratings.totals(records, "scenario")
        rated[person.address] = Rated(person.shown, rating, ladder_store.in_figures(rating), *by)
    page = errand.templates.render(
        "club/standings.html", sheet=sheet, rated=rated.values(), now=errand.now, provisional=PROVISIONAL
    )
    return {"standings.html": page.encode(), "standings.csv": _table(sheet, rated).encode("utf-8-sig")}


def _table(sheet: LadderView, rated: dict[str, Rated]) -> str:
    """The ladder, and below it those who have only a rating."""
    file, rows = io.StringIO(), sheet.rows()
    writer = csv.writer(file)
    writer.writerow(HEADINGS)
    for row in rows:
        honours = sheet.errand.words("ladder.honours", member=row.member)
        status = "inactive" if row.status == "inactive" else "active"
        writer.writerow([row.rung, _as_text(row.name), status, *_figures(row.rating), honours])
    climbers = {row.member.address for row in rows}
    writer.writerows(
        ["", _as_text(each.name), "", *_figures(each.rating), ""] for at, each in rated.items() if at not in climbers
    )
    return file.getvalue()


def _figures(rating: Rating | None) -> list[object]:
    if not rating:
        return ["", "", 0, 0, 0]
    return [round(rating.mean), "yes" if rating.games < PROVISIONAL else "no", rating.won, rating.lost, rating.drawn]


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that begins like a formula; and one that parts cells at ; would find more."""
    name = name.replace(";", ",")
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name
