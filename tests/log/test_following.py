"""`log --follow` as a real process beside the GM."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.contract.cast import TRIO, Fight

ROOT = Path(__file__).parents[2]
# After this many seconds an alarm ends the follower, so that one that hangs fails its test.
PATIENCE = 60


@pytest.fixture
def follow(tmp_path):
    started = []

    def start(*options, python=()):
        command = [sys.executable, *python, "-m", "tui", "log", "fight", "--follow", *options]
        with (tmp_path / "stderr").open("w") as stderr:
            process = subprocess.Popen(
                command,
                cwd=ROOT,
                stdout=subprocess.PIPE,
                stderr=stderr,
                encoding="utf-8",
                preexec_fn=lambda: signal.alarm(PATIENCE),
            )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.wait()
        process.stdout.close()


def heard(process, count):
    return [json.loads(process.stdout.readline())["text"] for _ in range(count)]


def test_a_follower_waits_for_the_fight_and_keeps_up(home, follow):
    process = follow("--format", "jsonl")
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(1)
    fight = Fight(home, "3w6").run("narrate begun")
    assert heard(process, 1) == ["begun"]
    expected = []
    for number in range(500):
        fight.run(f"narrate step {number}")
        expected.append(f"step {number}")
        if number % 5 == 0:
            fight.run("undo")
            expected.append(f"Correction, this is taken back: step {number}")
        if number % 100 == 99:
            assert heard(process, len(expected)) == expected
            expected.clear()
    fight.run("narrate over")
    assert heard(process, 1) == ["over"]


def test_a_follower_ends_quietly_on_a_closed_pipe(home, follow, tmp_path):
    Fight(home, "dsa").run(TRIO)
    process = follow()
    assert process.stdout.readline() == "Fight\n"
    process.stdout.close()
    assert (process.wait(), (tmp_path / "stderr").read_text()) == (0, "")


def test_a_follower_never_loads_textual(home, follow, tmp_path):
    Fight(home, "dsa").run(TRIO)
    process = follow(python=("-X", "importtime"))
    assert process.stdout.readline() == "Fight\n"
    imported = (tmp_path / "stderr").read_text()
    assert "encounters.log.feed" in imported
    assert "textual" not in imported


def test_a_follower_ends_when_its_terminal_hangs_up(home):
    Fight(home, "dsa").run(f"{TRIO}start")
    master, slave = os.openpty()
    command = [sys.executable, "-m", "tui", "log", "--follow"]
    with subprocess.Popen(command, cwd=ROOT, stdout=slave) as process:
        os.close(slave)
        seen = b""
        while b"Round 1" not in seen:
            seen += os.read(master, 4096)
        os.close(master)
        try:
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()


def test_no_other_command_loads_the_web_view(home, follow, tmp_path):
    Fight(home, "dsa").run(TRIO)
    assert follow(python=("-X", "importtime")).stdout.readline() == "Fight\n"
    imported = (tmp_path / "stderr").read_text()
    assert not any(name in imported for name in ("encounters.web", "cli.serve", "starlette"))
