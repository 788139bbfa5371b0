"""The page that checks an audit file or a slip in the browser."""

from referee.pages.files import built_page

FILE_NAME = "check.html"


def check_page() -> str:
    """Return the whole page. It is the same for every club and game, and needs no other file."""
    return built_page("check")
