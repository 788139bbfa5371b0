"""The table page as a file, and a link to a club's copy of it."""

import json
from collections.abc import Iterable, Iterator
from copy import deepcopy
from html import escape

from referee.pages.files import built_page
from referee.pages.packing import pack
from referee.pages.standing_menu import standing_menu
from referee.rules.model.events import Facts

TABLE_FILE = "table.html"  # its name on a club's site
LONGEST_LINK = 6000  # characters. Outlook cuts a link at 8,192, and a link scanner makes one longer.


def table_page(data: Facts | None = None, *, story: Iterable[str] = (), live: Facts | None = None) -> str:
    """The page with this data in it. Without data, it reads them from its address's fragment.

    `story` is shown where scripts do not run. With `live`, the page sends its orders to the server that it came from.
    """
    given = {"packed": pack(data) if data else "", "standing": standing_menu(), "live": live}
    script = json.dumps(given).replace("<", "\\u003c")
    page = built_page("table").replace("connect-src 'none'", "connect-src 'self'", 1 if live else 0)
    page = page.replace("<!-- given -->", f'<script type="application/json" id="given">{script}</script>', 1)
    return page.replace("<!-- story -->", "\n".join(f"<p>{escape(line, quote=False)}</p>" for line in story), 1)


def table_link(site: str, data: Facts) -> str:
    """A link with as much of the data as fits; or nothing, if the table and the orders alone are too long."""
    links = (f"{site.rstrip('/')}/{TABLE_FILE}#{pack(each)}" for each in _less_and_less(deepcopy(data)))
    return next((link for link in links if len(link) <= LONGEST_LINK), "")


def _less_and_less(data: Facts) -> Iterator[Facts]:
    """First drop what the mail itself says, then the orders that differ from a listed one only in which man acts."""
    yield data
    data["story"] = data["about"] = []
    yield data
    groups = [group for side in data["table"]["sides"] for group in side.get("groups", ())]
    for group in groups:
        group["aims"] = [aim[:3] for aim in group.get("aims", ())]
    yield data
    for stage in data["stages"]:
        for choice in stage["choices"]:
            choice["ways"] = [way for way in choice["ways"] if not way[2:]]
    yield data
