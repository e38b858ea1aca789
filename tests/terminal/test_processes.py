import signal
import socket
import sys
import termios
import time

import pytest

from encounters.web.registry import Access, ServerRegistry, fresh_token
from tests.terminal.terminal import PATIENCE, PROGRAM, Terminal, processes_in_session

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")


@needs_proc
@pytest.mark.parametrize(
    "prefix", [[], ["sh", "-c", 'trap "" HUP; exec "$@"', "-"]], ids=["plain", "nohup"]
)
def test_a_hang_up_in_a_simulation_leaves_no_process_behind(ford, prefix):
    with Terminal([*prefix, *PROGRAM, "play", "ford"]) as terminal:
        terminal.sees("now Alrik")
        terminal.write("x")
        terminal.sees("Verdict")
        terminal.hang_up()
        terminal.process.wait(PATIENCE)
        deadline = time.monotonic() + PATIENCE
        while processes_in_session(terminal.process.pid) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert processes_in_session(terminal.process.pid) == []


def test_after_a_kill_the_fight_resumes_on_its_turn_with_its_undo(gm):
    gm.write("a2\r12\r5\rn")
    gm.sees("now Grak")
    gm.process.send_signal(signal.SIGKILL)
    with Terminal([*PROGRAM, "play", "ford"]) as again:
        again.sees("now Grak")
        again.write("uu")
        again.sees("Taken back: Alrik hits Grak")
        again.sees("20/20")


def test_a_second_screen_carries_on_at_once_and_both_keep_their_steps(gm, ford):
    with Terminal([*PROGRAM, "play", "ford"]) as second:
        second.sees("now Alrik")
        gm.write("2d1\r" * 5)
        second.write("2d2\r" * 5)
        gm.sees(" 5/20")
        second.sees(" 5/20")
    ford.encounter.refresh()
    assert ford["Grak"].lp == 5


def test_a_run_into_an_open_fight_shows_on_its_screen(gm, cli):
    assert cli("run", "ford", stdin="damage Grak 4").status == 0
    gm.sees("16/20")


def test_quitting_gives_the_terminal_back(gm):
    gm.write("q")
    gm.until(lambda: gm.process.poll() is not None and b"\x1b[?1049l" in gm.raw)
    assert gm.process.returncode == 0


def test_the_screen_shows_with_standard_error_in_a_file(ford, tmp_path):
    redirected = ["sh", "-c", f'exec "$@" 2>{tmp_path / "errors"}', "-"]
    with Terminal([*redirected, *PROGRAM, "play", "ford"]) as terminal:
        terminal.sees("now Alrik")
    assert (tmp_path / "errors").read_bytes() == b""


def test_sigterm_gives_the_terminal_back_too(gm):
    gm.process.terminate()
    gm.until(lambda: gm.process.poll() is not None and b"\x1b[?1049l" in gm.raw)
    assert termios.tcgetattr(gm.fd)[3] & termios.ECHO


def test_shift_and_space_under_the_kitty_protocol_is_a_space(gm):
    gm.write(":narrate Der\x1b[32;2uOrk\r")
    gm.sees("Der Ork")


@pytest.mark.parametrize("end", [signal.SIGTERM, signal.SIGKILL])
def test_the_players_server_ends_with_the_gms_program(ford, home, end):
    registry = ServerRegistry(home)
    with socket.create_server(("127.0.0.1", 0)) as free:
        registry.keep(Access(fresh_token(), free.getsockname()[1]))
    with Terminal([*PROGRAM, "play", "ford"]) as gm:
        gm.sees("now Alrik")
        gm.write("V")
        gm.sees("http://127.0.0.1:")
        with Terminal(PROGRAM) as other:
            other.sees("server")
        gm.process.send_signal(end)
        gm.until(lambda: not registry.running())
