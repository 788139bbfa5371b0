"""Every page of the site, by its file's name. Those names hold the referee's ids, and nothing that a person typed."""

from collections import defaultdict
from collections.abc import Sequence

from referee.club.ratings import PROVISIONAL
from referee.club_site.addresses import without_addresses
from referee.club_site.contents import PublishedGame
from referee.desk.club import ladder_store, standings
from referee.desk.club.ladder_store import LadderView
from referee.desk.context import Context
from referee.desk.tournaments.stored_tournament import all_sheets
from referee.pages import check
from referee.pages.table_page import TABLE_FILE, table_page
from referee.store.community import other_games
from referee.store.community.other_games import OtherRating


def _other_ratings(context: Context) -> list[list[tuple[str, str, OtherRating]]]:
    """For each game that members play elsewhere, the name, figure and record of those who have picked a name."""
    lists = defaultdict(list)
    for row in sorted(other_games.ratings(context.tx.session), key=lambda row: (row.games < PROVISIONAL, -row.mean)):
        if (person := context.person(row.address)).named:
            lists[row.game].append((person.shown, ladder_store.rating_text(row), row))
    return [lists[game] for game in sorted(lists)]


def site_pages(context: Context, games: Sequence[PublishedGame]) -> dict[str, str]:
    """The index comes last, so that it is written after all that it links to."""
    tournaments, ladder = all_sheets(context), LadderView(context, ladder_store.load(context))
    replays = {game.id: f"game-{game.id}.html" for game in games}
    links = {id_: f"tournament-{id_}.html" for id_ in tournaments}
    rated = list(standings.rated_people(context).values())
    shared = {"club": context.config.name, "now": context.now, "provisional": PROVISIONAL}
    shared |= {"tournaments": tournaments, "links": links, "replays": replays}

    def page(name: str, **values: object) -> str:
        return without_addresses(context.words.templates.render(f"site/{name}.html", **shared, **values))

    return {
        TABLE_FILE: table_page(),
        check.FILE_NAME: check.check_page(),
        **{replays[game.id]: game.replay for game in games},
        **{links[id_]: page("tournament", sheet=sheet) for id_, sheet in tournaments.items()},
        "games.html": page("games", games=games),
        "ratings.html": page("ratings", ladder=ladder, rated=rated, others=_other_ratings(context)),
        "index.html": page("index", ladder=ladder, rated=rated, games=games),
    }
