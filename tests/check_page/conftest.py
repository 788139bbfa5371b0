"""check.html in Chromium, from file:// with the network off. One browser serves all the tests of a module."""

import base64
import shutil

import pytest

from referee.pages.check import FILE_NAME, check_page

# Much quicker than set_input_files, which test_page.py uses.
_CHOOSE = """async (files) => {
  const [input, status] = ["input", "[role=status]"].map((each) => document.querySelector(each));
  const chosen = new DataTransfer();
  for (const file of files) chosen.items.add(new File([Uint8Array.from(atob(file), (c) => c.charCodeAt(0))], "file"));
  input.files = chosen.files;
  input.dispatchEvent(new Event("change"));
  await new Promise((done) => new MutationObserver(done).observe(status, {childList: true}));
  return status.textContent;
}"""


@pytest.fixture(scope="module")
def opened_page(tmp_path_factory):
    from playwright.sync_api import sync_playwright

    file = tmp_path_factory.mktemp("page") / FILE_NAME
    file.write_text(check_page(), encoding="utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, faults = browser.new_page(offline=True, viewport={"width": 320, "height": 700}), []
        page.on("request", lambda request: request.url == file.as_uri() or faults.append(request.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type != "error" or faults.append(message.text))
        page.goto(file.as_uri())
        yield page, faults


@pytest.fixture
def page(opened_page):
    page, faults = opened_page
    yield page
    page.evaluate("document.querySelector('textarea').value = ''")
    found, faults[:] = faults[:], []
    assert not found


@pytest.fixture
def verdict(page):
    def choose(*files):
        said = page.evaluate(_CHOOSE, [base64.b64encode(data).decode() for data in files])
        assert said.startswith(("Verified", "FAILED")) and "this browser could not" not in said, said
        return said

    return choose
