"""Whole turns with two phones in Chromium, behind nginx, and the GM's screen in a terminal."""

import json
import re
import shutil
import socket
import subprocess
import time

import pytest
from playwright.sync_api import expect

from encounters.web.site import MOST_VIEWERS, STREAMS_OF_A_SEAT
from tests.seats.conftest import cast
from tests.terminal.terminal import PROGRAM, ROOT, Terminal
from tests.web.viewers import PATIENCE, states

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def seat_paths(cli):
    return {each["hero"]: each["path"] for each in json.loads(cli("seats", "--json").out)}


@pytest.fixture
def proxy(tmp_path):
    """nginx with the manual's own block. Gives its address, and the port that it passes on to."""
    if not NGINX:
        pytest.skip("there is no nginx")
    outer, inner = free_port(), free_port()
    block = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/web.md").read_text("utf-8"), re.S)[0]
    spools = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off;"
        f"{''.join(f'{each}_temp_path {each};' for each in spools)}"
        f"server {{ listen 127.0.0.1:{outer}; {block.replace('8636', str(inner))} }} }}"
    )
    with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        deadline = time.monotonic() + PATIENCE
        while not (tmp_path / "nginx.pid").exists():
            assert time.monotonic() < deadline
            time.sleep(0.02)
        yield f"http://127.0.0.1:{outer}/table", inner
        nginx.kill()


def tap(phone, selector):
    """A new question takes no tap for a moment."""
    button = phone.locator(selector).first
    button.wait_for()
    expect(phone.locator("#ask")).not_to_have_class("new")
    button.tap()


def roll(phone, name, digits):
    expect(phone.locator("#ask h3")).to_contain_text(name)
    for digit in digits:
        tap(phone, f'[data-type="{digit}"]')


def test_two_players_play_through_reloads_a_restart_and_a_dropped_link(
    table, serve, browse, proxy, cli
):
    place = "map square 9x9\nplace Anna 2,2\nplace Bodo 5,3\nplace Grak 4,2 face=w"
    fight = table("dsa", f"{cast('dsa')}set Grak pa=0 aw=0\n{place}\nstart", name="ford")
    url, port = proxy
    server = serve("--port", port, "--url", url)
    anna, bodo = (browse(url + path, 360, 740, has_touch=True) for path in seat_paths(cli).values())
    with Terminal([*PROGRAM, "play", "ford"]) as gm:
        gm.sees("Anna's turn")
        gm.write("y")
        gm.sees("Anna has declared nothing yet")
        tap(anna, '[data-value="move"]')
        tap(anna, '#map [data-value="3,2"]')
        tap(anna, '#map [data-value="e"]')
        gm.sees("Anna declares: Move (3,2)")
        gm.until(lambda: "declared nothing" not in gm.text)
        gm.write("y")
        tap(anna, '[data-value="attack"]')
        anna.locator("text=Attack: target").wait_for()
        anna.reload()
        tap(anna, '.options :text("Grak")')
        gm.sees("Anna declares: Attack → Grak")
        gm.write("y")
        roll(anna, "→ Grak", "25")
        tap(anna, "[data-typed]")
        expect(anna.locator("#refusal")).to_contain_text("1 to 20")
        roll(anna, "→ Grak", "7")
        server.stop()
        expect(anna.locator("#lost")).to_be_visible()
        serve("--port", port, "--url", url)
        expect(anna.locator("#lost")).to_be_hidden()
        expect(anna.locator("output")).to_have_text("7")
        tap(anna, "[data-typed]")
        expect(anna.locator("#ask .needed")).to_contain_text("1W6")
        gm.hang_up()
        gm.process.wait(PATIENCE)
    with Terminal([*PROGRAM, "play", "ford"]) as gm:
        gm.sees("Picked up where you left off")
        roll(anna, "→ Grak", "4")
        tap(anna, "[data-typed]")
        tap(anna, '[data-value="next"]')
        gm.sees("Anna declares: End the turn")
        gm.write("y")
        expect(bodo.locator("#ask h3")).to_have_text("What do you do?")
        expect(anna.locator("#ask")).to_be_empty()
    fight.encounter.refresh()
    assert (fight["Grak"].lep, fight["Anna"].position) == (40 - 4 - 2, (3, 2))
    assert anna.evaluate("document.documentElement.scrollWidth <= innerWidth")
    cli("seats", "--revoke", "Bodo")
    expect(bodo.locator("#lost")).to_contain_text("no longer valid")
    assert anna.faults == bodo.faults == []


def test_a_full_table_keeps_no_seat_out_and_a_seats_oldest_stream_gives_way(ford, serve, cli):
    server, path = serve("--port", 0), seat_paths(cli)["Anna"]
    viewers = [server.get("events").status for _ in range(MOST_VIEWERS + 1)]
    assert viewers[-2:] == [200, 503]
    oldest, *others = (server.get(f"{path}events") for _ in range(STREAMS_OF_A_SEAT + 1))
    assert next(states(others[-1]))["request"]["kind"] == "turn"
    assert len(list(states(oldest))) == 1
