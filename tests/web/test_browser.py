"""The pages in real Chromium."""

import shlex
from itertools import combinations

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>{{7*7}}&amp;" + "W" * 18
FITS = "document.documentElement.scrollWidth <= innerWidth"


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
    expect(phone.locator("#call")).to_be_empty()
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


@pytest.mark.parametrize("options", ["", "?size=150&lines=6&parts=turn,order,map,log"])
def test_the_overlay_shows_whole_rows_and_counts_the_rest(ford, serve, browse, options):
    ford.run("add Guard count=7 side=heroes ini=1 {sheet}\nadd Rat count=20 ini=0")
    ford.run("map hex 9x9\ndeploy\n" + "next\n" * 8 + f"narrate {'Rain falls. ' * 9}\n" * 6)
    stream = browse(f"{serve('--port', 0).address}overlay{options}", 800, 600)
    rows = stream.locator("#order li:visible")
    expect(stream.locator("#order .acting")).to_be_in_viewport(ratio=1)
    expect(stream.locator(".more")).to_be_in_viewport(ratio=1)
    expect(stream.locator(".more")).to_have_text(f"and {30 - rows.count()} more")
    boxes = [
        each.bounding_box() for each in stream.locator("#turn, #order, #map, #log li:visible").all()
    ]
    spans = [
        [(box[at], box[at] + box[size]) for at, size in (("x", "width"), ("y", "height"))]
        for box in boxes
    ]
    assert all(down[1] <= 600 for _, down in spans)
    assert not any(
        all(a[0] < b[1] and b[0] < a[1] for a, b in zip(*two, strict=True))
        for two in combinations(spans, 2)
    )
    stream.add_style_tag(content="#turn { color: rgb(1, 2, 3) }")
    expect(stream.locator("#turn")).to_have_css("color", "rgb(1, 2, 3)")


def test_an_opened_line_stays_put_and_a_void_address_says_so(ford, serve, browse):
    ford.run(f"set Anna name={'W' * 60}\nattack Grak {{hit}}\nnext\n" + "narrate Rain.\n" * 20)
    server = serve("--port", 0)
    phone = browse(server.address, 360, 740, has_touch=True)
    phone.locator("#log summary").first.tap()
    opened = phone.locator("#log [open]")
    top = opened.bounding_box()["y"]
    for script, latest in (("narrate Wind.\nnarrate Hail.", "Hail."), ("undo", "Wind.")):
        ford.run(script)
        expect(phone.locator("#log li").first).to_have_text(latest)
        assert abs(opened.bounding_box()["y"] - top) < 2
    ford.run("next\nnext")
    expect(phone.locator("#turn .now")).to_contain_text("WWW")
    assert phone.locator("#stage").bounding_box()["height"] < 120
    server.stop()
    serve("--new-token")
    expect(phone.get_by_role("alert")).to_contain_text("no longer valid")
