"""How long is the mail of a game, in lines of text and in pixels on a phone?

Run from the checkout: python -m bench.report_sizes [FOLDER]. It needs chromium on PATH.
The players send "auto" to a real desk, and each mail is measured as it was sent. A folder gets a copy of each.
"""

import shutil
import sys
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from tests.desk.post import Mail, Post, begin, play

GAMES = {  # the terms, and whether the opponent is the automatic player
    "A": ("scenario A german vs american", False),
    "solo": ("scenario A german vs american", True),
    "H": ("scenario H german vs american", False),
}
PHONE = 375


def mails_of(terms: str, solo: bool = False) -> list[Mail]:
    with TemporaryDirectory() as folder, closing(Post(Path(folder))) as post:
        ann, bob = post.player("ann"), post.player("bob")
        if solo:
            ann.ask(f"challenge solo {terms}")
            play(ann)
        else:
            begin(ann, bob, terms)
            play(ann, bob)
        return [mail for mail in (*ann.box, *bob.box) if mail.status in ("your-move", "waiting", "finished")]


def size(page: Page, mail: Mail) -> tuple[int, int, int]:
    """Its lines of text, and the height and width of its HTML."""
    page.set_content(mail.html)
    height, width = page.evaluate("[document.documentElement.offsetHeight, document.documentElement.scrollWidth]")
    return len(mail.text.splitlines()), height, width


def main(folder: Path | None) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": PHONE, "height": 667})
        for name, (terms, solo) in GAMES.items():
            mails = mails_of(terms, solo)
            for status in ("your-move",) if solo else ("your-move", "waiting"):
                lines, heights, widths = zip(*(size(page, m) for m in mails if m.status == status), strict=True)
                print(
                    f"{name}, {len(lines)} {status} mails: median {median(lines):.0f} lines and "
                    f"{median(heights):.0f} pixels, at most {max(lines)} and {max(heights)}; widest {max(widths)}"
                )
            for number, mail in enumerate(mails if folder else ()):
                assert folder
                (folder / f"{name}{number:03}.txt").write_text(f"Subject: {mail['Subject']}\n\n{mail.text}")
                (folder / f"{name}{number:03}.html").write_text(mail.html)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
