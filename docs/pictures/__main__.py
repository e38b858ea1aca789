"""`make pictures` takes the manual's pictures anew. It needs Chromium."""

import shutil
import tempfile
from base64 import b64encode
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from bestiary.library import Bestiary
from docs.pictures.recording import Recorded, animated, frame_of
from encounters.seats.register import SeatRegister, heroes_of
from encounters.storage.home import Home
from encounters.table.encounter import Encounter
from tests.terminal.terminal import PROGRAM
from tests.web.viewers import Served

DOCS = Path(__file__).parents[1]
FORD = """
    title Ambush at the ford
    add Wulfhild ini=18
    add Ork count=2 ini=17
    add Isolt ini=15
    add Darian ini=14
    add Sylja ini=12
    add 'Ork chief' ini=11
    map hex from=ford
    place Wulfhild 4,5 face=e
    place Ork 1 5,5 face=w
    place Ork 2 5,4 face=w
    place Isolt 2,4 face=e
    place Darian 4,3 face=e
    place Sylja 2,6 face=e
    place 7 7,5 face=w
    start
"""
# Keys, caption and seconds.
SCENES = [
    ("", "Four heroes, three Orks and a ford, at 80x24", 3),
    ("a", "a attacks. The odds show before the roll", 3),
    ("m", "m makes it a Wuchtschlag", 2.5),
    ("\r4", "The player rolls a 4", 2.5),
    ("\rn6", "No defence, and a 6 for the damage", 2.5),
    ("\r", "Every sum is in the log, and the step is saved", 3.5),
    ("n", "n passes the turn. The Ork's tactic proposes what it does", 3.5),
    ("m", "m has every manoeuvre", 3.5),
]
ROUND = """
    attack Ork 1 with=mighty roll=4 defend=none damage=1
    next
    attack Wulfhild roll=7 defend=shield defence=3
    next
    move 4,4
    attack Darian roll=5 defend=dodge defence=17 damage=7
    next
    cast Ork 2 roll=5/6/7 damage=7
    next
"""


def ford(folder, more=""):
    home = Home(folder)
    fight = Encounter(home, "ford", Bestiary(home), rules="dsa", rng=Random(3))
    fight.run(FORD + more)
    return fight


def screen(folder):
    return Recorded([*PROGRAM, "--home", folder, "--lang", "en", "play", "ford"])


def record(folder):
    ford(folder)
    frames = []
    with screen(folder) as gm:
        gm.sees("Roll log")
        for keys, caption, seconds in SCENES:
            gm.write(keys)
            gm.settle()
            frames.append((frame_of(gm.screen), caption, seconds))
    (DOCS / "fight.svg").write_text(animated(frames, 80, 24), "utf-8")


def side_by_side(browser, name, shots, height):
    images = "".join(
        f'<img height="{height}" style="border-radius:12px;background:#46604a" '
        f'src="data:image/png;base64,{b64encode(shot).decode()}">'
        for shot in shots
    )
    page = browser.new_page(viewport={"width": 2400, "height": height})
    page.set_content(f'<div style="display:inline-flex;gap:14px">{images}</div>')
    page.locator("div").screenshot(path=DOCS / name, omit_background=True)


def photograph(folder, browser):
    fight, server = ford(folder, ROUND), Served("--home", folder, "--lang", "en", "--port", 0)
    seats = SeatRegister(fight.home).seats_for(heroes_of("dsa", fight.fight))
    paths = {seat.name: server.address.replace(server.path, f"/{seat.token}/") for seat in seats}

    def visit(address, width=360, height=700, scheme="dark"):
        page = browser.new_page(viewport={"width": width, "height": height}, color_scheme=scheme)
        page.goto(address)
        return page

    def shot(page, *taps):
        for selector in taps:
            page.wait_for_timeout(600)
            page.locator(selector).first.click()
        page.wait_for_timeout(600)
        return page.screenshot(omit_background=True)

    try:
        pages = visit(server.address, scheme="light"), visit(server.address, 1200, 700)
        overlay = visit(f"{server.address}overlay", 700, 700)
        side_by_side(browser, "web.png", map(shot, (*pages, overlay)), 480)
        with screen(folder) as gm:
            gm.sees("Roll log")
            darian = visit(paths["Darian"])
            shots = [shot(darian), shot(darian, '[data-value="move"]')]
            shot(darian, '[data-value="back"]', '[data-value="attack"]', *[".options button"] * 2)
            gm.write("y")
            gm.settle()
            shots.append(shot(visit(paths["Darian"], scheme="light"), '[data-type="9"]'))
            shots.append(shot(visit(paths["Isolt"], scheme="light"), "#hero summary"))
        side_by_side(browser, "seat.png", shots, 560)
    finally:
        server.stop()


with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    record(f"{scratch}/recording")
    photograph(
        f"{scratch}/web", playwright.chromium.launch(executable_path=shutil.which("chromium"))
    )
