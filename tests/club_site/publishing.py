"""Writing a club's site with the real command, and reading it as a visitor could."""

from tests.pages.browsing import data_in

BUILT = ("table.html", "check.html")  # the same for every club


def write_site(club, folder):
    """The text of each page that is about the club, with a replay's compressed data unpacked."""
    result = club.host("site", folder)
    assert result.exit_code == 0, result.output
    pages = {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir() if path.name not in BUILT}
    return {name: page + str(data_in(page)) if name.startswith("game-") else page for name, page in pages.items()}


def replays(pages):
    return {name.removeprefix("game-").removesuffix(".html") for name in pages if name.startswith("game-")}
