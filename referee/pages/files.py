"""The built pages that ship in the package."""

from importlib.resources import files


def built_page(name: str) -> str:
    """Return the self-contained HTML of the page that is built from web/NAME."""
    return (files("referee.pages") / "built" / f"{name}.html").read_text(encoding="utf-8")
