"""Chromium, and a player who only taps."""

import json
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from referee.pages.packing import unpack

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
IN_CHROMIUM = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
TAPPER = (Path(__file__).parent / "tapper.js").read_text()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        yield chromium
        chromium.close()


@contextmanager
def opened(browser, address, width=375, scheme="light"):
    """Fails if the page raises an error, is wider than the screen, or asks for anything but itself or its server."""
    context = browser.new_context(viewport={"width": width, "height": 760}, color_scheme=scheme, has_touch=width < 900)
    page, faults, own = context.new_page(), [], address.partition("#")[0].partition("?")[0]
    page.set_default_timeout(90_000)
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.goto(address)
    page.wait_for_selector("main[class]")
    page.evaluate(TAPPER)
    yield page
    assert faults == [] and page.evaluate("document.documentElement.scrollWidth") <= width
    context.close()


def serious_findings(page):
    page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]


def data_in(page):
    return unpack(json.loads(re.search(r'id="given">(.*?)</script>', page)[1])["packed"])


def mail_of(link):
    """The address, subject and lines of a mailto link."""
    parts = urlsplit(link)
    fields = parse_qs(parts.query)
    return unquote(parts.path), fields["subject"][0], fields["body"][0].split("\r\n")


def tap(page, key):
    """With a finger on a phone, and with the mouse on a wide screen."""
    control = page.locator(f"[data-key={json.dumps(key, ensure_ascii=False)}]")
    control.tap() if page.viewport_size["width"] < 900 else control.click()


def tap_and_wait(page, key):
    """Tap a control that writes to `referee play`, and return what the referee says besides the table."""
    tap(page, key)
    page.wait_for_selector("body[aria-busy=false]")
    return page.inner_text(".status")


def tap_out_a_move(page):
    """As a beginner would: fire if he can, else advance, take cover or rally, and discard. Returns the taps."""
    taps = []
    while key := page.evaluate("taps => beginnersTap(taps)", taps):
        tap(page, key)
        taps.append(key)
    return taps
