"""The log as a document."""

import json
import os
import re
import subprocess

import pytest

from encounters.log.entries import LogEntry
from encounters.log.formats import FORMATS
from encounters.log.workings import sums
from tests.terminal.terminal import PROGRAM, ROOT


def test_an_export_opens_with_the_cast_and_closes_with_the_outcome(fight, cli):
    fight.run("add Wolf hidden ini=1\nnext\ndamage Grak 12\nend")
    title, date, rest = cli("log").out.split("\n", 2)
    assert (title, bool(re.fullmatch(r"\d{4}-\d\d-\d\d", date))) == ("Fight", True)
    assert rest == (
        "Heroes: Anna, Bodo\nFoes: Grak\n* marks dice rolled at the table.\n\n"
        "The fight begins.\nIn it: Anna, Bodo and Grak.\n\n"
        "== Round 1 ==\n-- Bodo\nGrak takes damage.\nGrak goes down.\n\n"
        "== Outcome ==\nThe heroes win in round 1.\nStill standing: Anna, Bodo\nDown: Grak\n"
    )
    assert "Foes: Grak, Wolf" in cli("log", "--gm").out


@pytest.mark.parametrize("kind", ["text", "markdown", "html"])
def test_names_in_the_cast_stay_text_and_an_open_fight_says_so(fight, cli, kind):
    fight.run("set Anna name=<u>")
    out = cli("log", "--format", kind).out
    assert "it stands in round 1" in out
    assert ("<u>" in out) == (kind == "text")


def test_a_group_has_one_heading_and_idle_turns_and_rounds_have_none(ready, cli):
    ready.run("add Rat count=2 group=yes ini=20 {sheet}\nstart\n" + "next\n" * 4)
    ready.run("attack Anna {miss}\nnext")
    out = cli("log").out
    assert re.findall(r"^(?:--|==).*", out, re.MULTILINE) == [
        "== Round 2 ==",
        "-- Rat 1 and Rat 2",
        "== Outcome ==",
    ]
    lines = [json.loads(line) for line in cli("log", "--format", "jsonl").out.splitlines()]
    assert [line["actor"] for line in lines if line["kind"] == "turn"][:2] == ["Rat 1", "Rat 2"]


@pytest.mark.parametrize("kind", FORMATS)
def test_no_format_shows_a_change_that_is_none_and_brief_shows_no_sum(fight, cli, kind):
    fight.run("heal Anna 1\ndamage Anna 2")
    out = cli("log", "--gm", "--format", kind).out
    assert ("12 → 12" in out, "12 → 10" in out) == (False, True)
    assert "→" not in cli("log", "--gm", "--brief", "--format", kind).out


def test_a_die_that_counts_is_no_change():
    parts = ("2W20 15/4 → 4", "LP 14 → 4", "LP 1 → 14", "LP −4 → 4")
    assert sums(LogEntry("hit", "", parts)) == parts


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="no full device here")
def test_a_full_disk_gets_a_plain_message(home, table):
    table("3w6", "add Ork ini=1\nstart")
    command = ["sh", "-c", '"$@" > /dev/full', "sh", *PROGRAM, "log"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr == "The output could not be written: No space left on device.\n"


def test_whoever_has_collapsed_is_not_listed_as_standing(table, cli):
    script = "add Ann side=heroes ini=9 lep=30 at=9\nadd Ork ini=1 lep=30 at=9\nstart"
    table("dsa", f"{script}\ndamage Ann 26\nend")
    assert cli("log").out.endswith("Still standing: Ork\nUnable to act: Ann\n")
