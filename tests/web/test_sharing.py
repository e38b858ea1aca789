"""The GM's pages for the address and for the export."""

import os
import signal
import socket
import time

import ifaddr
import pytest
import segno

from encounters.core.wording import LANGUAGES, use_language
from encounters.seats.register import SeatRegister, fresh_token
from encounters.web import network
from encounters.web.registry import Access, ServerRegistry, Serving
from tests.ui.keyboard import laid_out
from tests.web.viewers import PATIENCE
from tui.kit.reading import ReadingPage
from tui.kit.shell import Shell
from tui.pages.sharing import process
from tui.pages.sharing.export import ExportPage
from tui.pages.sharing.share import SharePage


def opened(page, *arguments):
    shell = Shell()
    shell.open(ReadingPage(shell, "beneath", lambda width: []))
    shell.open(page(shell, *arguments))
    return shell


def rows(shell):
    patches = shell.frame(80, 24).values()
    return ["".join(text for text, _ in line) for patch in patches for line in laid_out(patch)]


def screen(shell):
    return " ".join(" ".join(rows(shell)).split())


def waits_for(shell, text):
    deadline = time.monotonic() + PATIENCE
    while text not in screen(shell):
        assert time.monotonic() < deadline, screen(shell)
        time.sleep(0.02)
        shell.poll()


@pytest.fixture
def registry(home, monkeypatch):
    """With a free port. What the page opens to the network stays on loopback here."""
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    monkeypatch.setattr(process, "EVERYWHERE", "127.0.0.2")
    registry = ServerRegistry(home)
    with socket.create_server(("127.0.0.1", 0)) as free:
        registry.keep(Access(fresh_token(), free.getsockname()[1]))
    yield registry
    for server in registry.running():
        os.kill(server.pid, signal.SIGKILL)


def test_it_starts_finds_reopens_and_stops_the_server(ford, registry):
    shell = opened(SharePage, ford.encounter)
    waits_for(shell, "http://127.0.0.1:")
    (first,) = registry.running()
    shell.press("escape")

    shell = opened(SharePage, ford.encounter)
    assert first.address in screen(shell)
    shell.press("n")
    assert "Open the view to the network?" in screen(shell)
    shell.press("escape")
    assert registry.running() == [first]
    shell.press("n")
    shell.press("y")
    waits_for(shell, first.address.replace("127.0.0.1", "127.0.0.2"))
    shell.press("x")
    assert "No server is running" in screen(shell)
    deadline = time.monotonic() + PATIENCE
    while registry.running():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_it_says_why_the_server_did_not_start(ford, registry):
    with socket.create_server(("127.0.0.1", registry.access().port)):
        waits_for(opened(SharePage, ford.encounter), "is in use")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("public", [False, True])
def test_the_code_and_the_advice_fit_80x24_over_ssh(home, ford, monkeypatch, language, public):
    use_language(language)
    monkeypatch.setenv("SSH_CONNECTION", "192.0.2.9 50000 192.0.2.1 2222")
    address = f"http://192.168.178.123:54321/{'x' * 22}/"
    serving = Serving(pid=0, address=address, port=54321, fight=None, public=public, relayed=False)
    with ServerRegistry(home).announcing(serving):
        shell = opened(SharePage, ford.encounter)
    lines = (line for patch in shell.frame(80, 24).values() for line in laid_out(patch))
    drawn = [text for line in lines for text, look in line if look == "printed"]
    dark = [[cell in ink for cell in row] for row in drawn for ink in ("█▀", "█▄")]
    expected = segno.make_qr(address, error="L").matrix_iter(border=4)
    assert dark[:37] == [list(map(bool, row)) for row in expected]
    assert address in screen(shell)
    assert ("ssh -N -L 54321:127.0.0.1:54321 -p 2222 " in screen(shell)) != public
    assert {"en": "or with x.", "de": "oder mit x."}[language] in screen(shell)


def test_each_hero_has_a_code_that_can_be_revoked(home, ford):
    serving = Serving(
        pid=0, address=f"http://a/{'x' * 22}/", port=1, fight=None, public=True, relayed=False
    )
    with ServerRegistry(home).announcing(serving):
        shell = opened(SharePage, ford.encounter)
    for key in ("p", "down", "t"):
        shell.press(key)
    before = SeatRegister(home).read()
    assert before.trusted and "The seat of Bodo" in screen(shell)
    assert f"http://a/{before.seats[1].token}/" in screen(shell) and "█" in screen(shell)
    for key in "xy":
        shell.press(key)
    kept = [seat in before.seats for seat in SeatRegister(home).read().seats]
    assert kept == [True, False]


def test_a_home_networks_address_comes_before_a_containers(monkeypatch):
    found = [
        ("lo", "127.0.0.1"),
        ("docker0", "192.168.9.1"),
        ("a", "10.0.0.2"),
        ("b", "192.168.1.5"),
    ]
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.origin("0.0.0.0", 80) == "http://192.168.1.5:80"


def export(ford, keys, path=None):
    shell = opened(ExportPage, ford.encounter)
    for key in (*keys, "enter"):
        shell.press(key)
    if path:
        shell.paste(str(path))
    shell.press("enter")
    return shell


def test_an_export_is_the_players_page_unless_asked_otherwise(ford, tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    ford.run("title At the ford\nnote a trap\nattack Grak {hit}")
    assert str(tmp_path / "At the ford.html") in export(ford, "").notice.text
    assert (tmp_path / "At the ford.html").read_text("utf-8") == cli("log", "--format", "html").out
    export(ford, "fgb")
    told = cli("log", "--format", "markdown", "--gm", "--brief").out
    assert ((tmp_path / "ford (GM).md").read_text("utf-8"), "a trap" in told) == (told, True)


def test_a_file_that_is_there_is_replaced_only_on_request(ford, tmp_path):
    (old := tmp_path / "old.html").write_text("mine")
    shell = export(ford, "", old)
    assert ("is there already" in screen(shell), old.read_text()) == (True, "mine")
    shell.press("2")
    assert "Anna" in old.read_text("utf-8")


def test_no_stored_file_is_replaced_by_any_road(ford, home, tmp_path):
    save, synced, link = home.fight("ford"), tmp_path / "synced.json", tmp_path / "link"
    synced.write_text("{}")
    home.bestiary.symlink_to(synced)
    link.symlink_to(save)
    for path in (save, link, synced, save.parent / ".." / "encounters" / "new.json"):
        assert "keeps its own data" in export(ford, "", path).notice.text
    for path in (tmp_path / "no" / "x", "~nobody-of-that-name/x"):
        assert "no folder" in export(ford, "", path).notice.text
    assert "Not saved" in export(ford, "", tmp_path / ("x" * 300)).notice.text
