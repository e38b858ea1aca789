"""`serve` as a real process."""

import json
import re
import signal
import socket

import pytest

from encounters.web.registry import ServerRegistry
from encounters.web.site import MOST_VIEWERS
from tests.contract.cast import TRIO, Fight
from tests.web.viewers import PATIENCE, last_line, states, until


def test_only_the_secret_address_under_our_own_name_shows_anything(ford, serve):
    server = serve("--port", 0)
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{22}/", server.address)
    for path in ("", "overlay", "state", "log", "events", "static/live.js"):
        answer = server.get(path)
        assert answer.status == 200
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
        # OBS's Custom CSS is the one thing that is let in, and only into the overlay.
        loose = [
            part
            for part in answer.headers["Content-Security-Policy"].split("; ")
            if "unsafe" in part
        ]
        assert loose == (["style-src 'self' 'unsafe-inline'"] if path == "overlay" else [])
        assert answer.headers["Referrer-Policy"] == "no-referrer"
        assert server.get(f"/{path}").status == 404
        assert server.get(f"{server.path[:-2]}/{path}").status == 404
        assert server.get(path, Host="tavern.example").status == 400
    assert server.get("/%C3%BC/state").status == 404
    assert server.get("static/../site.py").status == 404
    assert server.get("state", Host="localhost:9").status == 200
    assert server.get("state", "POST").status == 405
    assert server.get(server.path[:-1]).headers["Location"] == server.path[1:]
    for query in ("size=huge", "size=0", "size=²", "lines=99", "parts=", "align=up", "lang=fr"):
        refused = server.get(f"overlay?{query}".replace("²", "%C2%B2"))
        assert refused.status == 400
        assert f"“{query.partition('=')[0]}” takes" in refused.read().decode()


def test_the_stream_keeps_up_is_silent_on_secrets_and_outlasts_bad_files(home, ford, serve):
    server = serve("--port", 0)
    stream = states(server.get("events"))
    assert next(stream) == json.loads(server.text("state"))

    ford.run("note a trap\nadd Wolf hidden ini=14")
    ford.run("next")
    ford.run("narrate Rain.")
    assert last_line(next(stream)) == "Rain."
    ford.run("undo")
    assert "Rain" not in json.dumps(next(stream))

    rules, saved = home.rules("dsa"), home.fight("ford").read_bytes()
    rules.parent.mkdir()
    rules.write_text("oops = [")
    home.fight("ford").write_text("{")
    for path in ("", "state", "log"):
        assert "Anna" in server.text(path)
        assert str(home.root) not in server.text(path)
    home.fight("ford").write_bytes(saved)
    rules.unlink()
    ford.run("narrate Mended.")
    assert last_line(next(stream)) == "Mended."

    Fight(home, "3w6", "bridge").run(f"{TRIO}title The bridge\nstart\nnarrate Elsewhere.")
    assert until(stream, "Elsewhere.")["name"] == "The bridge"


def test_the_address_outlasts_a_restart_until_a_new_one_is_asked_for(home, serve):
    first = serve("ford", "--port", 0)
    assert json.loads(first.text("state"))["phase"] == "waiting"
    assert [found.address for found in ServerRegistry(home).running()] == [first.address]
    assert "no fight “ford” yet" in first.stop()
    assert ServerRegistry(home).running() == []
    assert (home.root / "web" / "access.json").stat().st_mode & 0o077 == 0

    relayed = serve("--url", "https://tavern.example/table/", "--new-token")
    token = relayed.path.removeprefix("/table")
    assert relayed.address == f"https://tavern.example/table{token}"
    relayed.port = first.port
    for path, status in ((token, 200), (relayed.path, 200), (first.path, 404)):
        assert relayed.get(path, Host="tavern.example").status == status


def test_viewers_past_the_limit_are_refused_and_ctrl_c_ends_it_all_the_same(ford, serve):
    server = serve("--port", 0)
    viewers = [server.get("events") for _ in range(MOST_VIEWERS)]
    assert {viewer.status for viewer in viewers} == {200}
    refused = server.get("events")
    assert (refused.status, str(MOST_VIEWERS) in refused.read().decode()) == (503, True)
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(PATIENCE) == 130


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        status, out, err = cli("serve", "--port", port)
    assert (status, out, err.startswith(f"Port {port} is in use")) == (1, "", True)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--url", "tavern.example"], "no address for --url"),
        (["--url", "http://tavern.example:x"], "no address for --url"),
        (["--url", "http://tavern.example/?a"], "no address for --url"),
        (["--host", ""], "no address of this computer"),
        (["--host", "a b"], "no address of this computer"),
        (["--port", "70000"], "--port"),
        (["../x"], "not a safe name"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_kept(cli, home, arguments, complaint):
    status, out, err = cli("serve", *arguments)
    assert (bool(status), out, complaint in err, home.root.exists()) == (True, "", True, False)
