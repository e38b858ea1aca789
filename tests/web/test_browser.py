"""The pages in real Chromium."""

import shlex
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.viewers import PATIENCE

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")
expect.set_options(timeout=1000 * PATIENCE)

MARKUP = "<img src=x onerror=alert(1)>{{7*7}}&amp;" + "W" * 18
FITS = "document.documentElement.scrollWidth <= innerWidth"


@pytest.fixture
def browse():
    """Playwright runs an event loop of its own, which must be gone before the next test."""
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


def test_a_player_follows_on_a_phone_through_a_restart(ford, serve, browse):
    ford.run("map hex 9x9\nplace Anna 1,1 face=e\nplace Grak 2,1 face=w\nattack Grak {hit}")
    server = serve("--port", 0)
    phone = browse(server.address, 360, 740, color_scheme="dark", has_touch=True)
    expect(phone.locator("#turn .now")).to_contain_text("Anna")
    expect(phone.locator("#map .facing")).to_have_count(2)

    phone.get_by_label("I play").select_option("Bodo")
    phone.reload()
    expect(phone.locator("#call")).to_have_text("You are next")
    arithmetic = phone.locator("#log details p").nth(1)
    expect(arithmetic).to_be_hidden()
    phone.locator("#log summary").first.tap()
    expect(arithmetic).to_contain_text("1W20 5*")

    quoted = shlex.quote(MARKUP)
    ford.encounter.run(f"next\nset Anna name={quoted}\nnarrate {quoted}")
    expect(phone.locator("#call")).to_have_text("It's your turn!")
    expect(phone.locator("#spoken p").last).to_have_text(MARKUP)
    expect(phone.locator("#order b").first).to_have_text(MARKUP)
    expect(arithmetic).to_be_visible()
    assert (phone.locator("img").count(), phone.evaluate(FITS)) == (0, True)

    server.stop()
    expect(phone.get_by_role("alert")).to_contain_text("Connection lost")
    ford.run("undo\nnarrate Meanwhile.")
    assert serve().address == server.address
    expect(phone.locator("#log li").first).to_have_text("Meanwhile.")
    expect(phone.locator("#lost")).to_be_hidden()
    expect(phone.locator("#log .note")).to_have_count(1)

    phone.get_by_text("Deutsch").click()
    expect(phone.locator("#call")).to_have_text("Du bist dran!")
    phone.get_by_text("Der ganze Abend").click()
    expect(phone.locator("footer")).to_contain_text("Ausgang")
    assert phone.faults == []
    assert all(
        url.startswith(server.address) or url.endswith("/favicon.ico") for url in phone.asked
    )


def test_the_overlay_is_transparent_and_takes_its_options(ford, serve, browse):
    server = serve("--port", 0)
    stream = browse(f"{server.address}overlay?parts=order,log&lines=2&size=150", 800, 600)
    ford.run("narrate one\nnarrate two\nnarrate three")
    expect(stream.locator("#log li")).to_have_text(["three", "two"])
    expect(stream.locator("#order li")).to_have_count(3)
    expect(stream.locator("#turn")).to_have_count(0)
    expect(stream.locator("html")).to_have_css("font-size", "24px")
    for element in ("html", "body"):
        expect(stream.locator(element)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(stream.locator("#log")).to_be_in_viewport(ratio=1)
    ford.run("undo")
    expect(stream.locator("#log li")).to_have_text(["two", "one"])
    ford.run("add Guard count=7 side=heroes ini=1 {sheet}\nadd Rat count=9 ini=1")
    expect(stream.locator("#order li")).to_have_count(10)
    expect(stream.locator("#log")).to_be_in_viewport(ratio=1)
    assert stream.faults == []


def test_a_large_map_follows_the_action_and_a_phone_can_zoom(ford, serve, browse):
    ford.run(
        "map hex 30x20\nterrain water 9,1 9,20\nplace Anna 2,2\nplace Bodo 28,19\nplace Grak 3,2"
    )
    phone = browse(serve("--port", 0).address, 360, 740, has_touch=True)
    phone.get_by_label("I play").select_option("Bodo")
    phone.locator(".chart").scroll_into_view_if_needed()
    acting = phone.locator("#map .acting")
    expect(acting).to_be_in_viewport()
    expect(phone.locator("#map .own")).not_to_be_in_viewport()
    expect(phone.locator(".legend")).to_have_text("water")
    assert (width := acting.bounding_box()["width"]) > 30
    ford.run("next")
    expect(phone.locator("#map .own.acting")).to_be_in_viewport()
    phone.get_by_label("Zoom in").tap()
    assert acting.bounding_box()["width"] > 1.2 * width
    assert phone.faults == []
