"""Several processes on one fight, and processes that die."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from filelock import FileLock

from encounters.storage import fights, files
from encounters.table.encounter import fight_file
from tests.contract.cast import TRIO, Fight


def lines(fight):
    return [step.line for step in fight.encounter.history.steps()]


def test_two_that_take_turns_see_each_others_steps(fight):
    other = fight.reopened()
    fight.run("damage Grak 1")
    other.run("damage Grak 2")
    assert fight.run("damage Grak 4").life("Grak") == 5
    assert other.run("undo").life("Grak") == 9


def test_whoever_is_overtaken_in_mid_step_starts_over(fight, monkeypatch):
    other, locked = fight.reopened(), fights.locked

    def overtaken(path):
        monkeypatch.setattr(fights, "locked", locked)
        other.run("damage Grak 2")
        return locked(path)

    monkeypatch.setattr(fights, "locked", overtaken)
    assert fight.run("damage Grak 4").reopened().life("Grak") == 6


def test_two_that_create_the_same_fight_end_up_in_one(empty):
    other = empty.reopened()
    empty.run("add Ork")
    assert other.run("add Wolf").order == ["Ork", "Wolf"]


def test_a_stuck_writer_gives_a_message_and_blocks_no_reader(fight, home, monkeypatch):
    monkeypatch.setattr(files, "_LOCK_SECONDS", 0.01)
    with FileLock(home.fight("fight").parent / ".lock"):
        assert "Another process" in fight.reopened().refusal("next")
    assert fight.run("next").now == (1, "Bodo")


def test_concurrent_runs_all_arrive_whole(home, tmp_path):
    scripts = [[f"note run{run}-{line}" for line in range(300)] for run in range(3)]
    processes = []
    for number, script in enumerate(scripts):
        file = tmp_path / f"{number}.txt"
        file.write_text("\n".join(script))
        command = [sys.executable, "-m", "tui", "run", "fight", file, "--rules", "dsa"]
        processes.append(
            subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.DEVNULL)
        )
    assert [process.wait() for process in processes] == [0] * 3
    saved = lines(Fight(home, "dsa"))
    assert sorted(saved[first : first + 300] for first in range(0, len(saved), 300)) == scripts


def play_until_killed(fight, pipe):
    try:
        while True:
            fight.run("damage Grak 1")
            os.write(pipe, b".")
    finally:
        os._exit(1)


def test_no_kill_loses_a_step_that_was_shown(home):
    rng = Random(1)
    for number in range(200):
        if number % 10 == 0:
            fight = Fight(home, "3w6", f"fight {number}").run(TRIO + "set Grak lp=9999")
        life = fight.life("Grak")
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            play_until_killed(fight, writing)
        os.close(writing)
        with os.fdopen(reading, "rb") as pipe:
            first = pipe.read(1)
            time.sleep(rng.uniform(0, 0.003))
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL
            shown = len(first + pipe.read())
        reopened = fight_file(home, fight.encounter.name)
        reopened.refresh()
        fight.encounter.refresh()
        assert reopened.history.fight == fight.state
        # The last step may have been saved and not yet shown.
        assert life - fight.life("Grak") in (shown, shown + 1)
