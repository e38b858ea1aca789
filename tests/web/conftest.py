import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.contract.cast import TRIO, Fight
from tests.web.viewers import PATIENCE, Served

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)


@pytest.fixture
def ford(home):
    return Fight(home, "dsa", "ford").run(f"{TRIO}start")


@pytest.fixture
def serve():
    started = []

    def start(*arguments):
        started.append(Served(*arguments))
        return started[-1]

    yield start
    said = [server.stop() for server in started]
    assert not any("Traceback" in text or "bug" in text for text in said), said


@pytest.fixture
def browse():
    """Playwright runs an event loop of its own, which must be gone before the next test."""
    if not CHROMIUM:
        pytest.skip("there is no chromium on the PATH")
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])

        def open_page(address, width, height, **options):
            page = browser.new_page(viewport={"width": width, "height": height}, **options)
            page.asked, page.faults = [], []
            page.on("request", lambda request: page.asked.append(request.url))
            page.on("pageerror", lambda error: page.faults.append(error.message))
            page.on("console", lambda m: "Policy" in m.text and page.faults.append(m.text))
            page.goto(address)
            return page

        yield open_page
        browser.close()
