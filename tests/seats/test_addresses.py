"""Giving out, keeping and revoking the seats' addresses."""

import json
import shutil
from pathlib import Path

from encounters.seats.register import SeatRegister
from tests.table import NoDice
from tests.ui.keyboard import Keyboard
from tui.pages.launcher import open_fight
from tui.pages.workspace import Workspace

FROZEN = Path(__file__).parents[1] / "frozen"


def paths(cli, *arguments):
    return {
        each["hero"]: each["path"] for each in json.loads(cli("seats", "--json", *arguments).out)
    }


def test_an_address_lasts_until_it_is_revoked(seated, cli, home):
    table = seated("dsa")
    before = paths(cli)
    assert before == {name: f"/{phone.token}/" for name, phone in table.phones.items()}
    after = paths(cli, "--revoke", "anna")
    assert (after["Anna"] != before["Anna"], after["Bodo"]) == (True, before["Bodo"])
    assert [table[name].call("state")[0] for name in ("Anna", "Bodo")] == [404, 200]
    assert home.seats.stat().st_mode & 0o077 == 0
    assert cli("seats", "--revoke", "Grak").status == 1
    cli("seats", "--trust", "yes")
    assert SeatRegister(home).read().trusted


def test_without_heroes_and_with_a_damaged_list_it_says_why(seated, cli, home):
    assert "no heroes" in cli("seats").err
    seated("dsa")
    home.seats.write_text('{"format": 2}')
    assert "cannot be read" in cli("seats").err
    assert home.seats.read_text() == '{"format": 2}'


def test_version_1_of_the_seats_and_of_a_half_entered_action_opens(cli, home):
    shutil.copytree(FROZEN / "seats-v1", home.root)
    assert paths(cli)["Anna"] == f"/{'A' * 22}/"
    open_fight(gm := Keyboard(), Workspace(home, NoDice()), "fight")
    gm.type("12⏎")
    assert gm["Anna"].lep == 28
