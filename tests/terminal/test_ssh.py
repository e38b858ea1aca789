"""A fight through a real OpenSSH server on the loopback address, with throw-away keys."""

import getpass
import os
import shlex
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from tests.terminal.terminal import PATIENCE, PROGRAM, ROOT, Terminal

SSHD = shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin")

pytestmark = pytest.mark.skipif(
    not (SSHD and shutil.which("ssh")), reason="OpenSSH's sshd is not installed"
)


def remote(home, *arguments):
    program = shlex.join([*PROGRAM, "--home", str(home.root), "--lang", "en", *arguments])
    return f"cd {shlex.quote(str(ROOT))} && exec {program}"


@pytest.fixture
def ssh(tmp_path, home):
    """Gives the command that logs in with the GM's key, or with a player's that can only watch."""
    for key in ("host", "gm", "player"):
        subprocess.run(
            ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / key], check=True
        )
    host, gm, player = ((tmp_path / f"{key}.pub").read_text() for key in ("host", "gm", "player"))
    (tmp_path / "authorized").write_text(
        f'{gm}restrict,pty,command="{remote(home, "watch")}" {player}'
    )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (tmp_path / "known").write_text(f"[127.0.0.1]:{port} {host}")
    settings = {
        "ListenAddress": f"127.0.0.1:{port}",
        "HostKey": tmp_path / "host",
        "AuthorizedKeysFile": tmp_path / "authorized",
        "PidFile": "none",
        "StrictModes": "no",
        "PasswordAuthentication": "no",
        "KbdInteractiveAuthentication": "no",
    }
    (tmp_path / "sshd_config").write_text(
        "".join(f"{key} {value}\n" for key, value in settings.items())
    )
    if os.geteuid() == 0:
        # As root, sshd needs the folder that its service would make.
        Path("/run/sshd").mkdir(exist_ok=True)
    log = tmp_path / "sshd.log"
    log.touch()
    with subprocess.Popen([SSHD, "-D", "-f", tmp_path / "sshd_config", "-E", log]) as server:
        try:
            deadline = time.monotonic() + PATIENCE
            while "listening" not in log.read_text():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.05)
            options = [
                "-F",
                "none",
                "-tt",
                "-e",
                "none",
                "-p",
                str(port),
                "-o",
                "IdentitiesOnly=yes",
            ]
            options += ["-o", f"UserKnownHostsFile={tmp_path / 'known'}", "-o", "BatchMode=yes"]
            yield lambda key, line: [
                "ssh",
                *options,
                "-i",
                tmp_path / key,
                f"{getpass.getuser()}@127.0.0.1",
                line,
            ]
        finally:
            server.terminate()


def test_a_fight_survives_a_cut_connection(ssh, ford, home):
    login = ssh("gm", remote(home, "play", "ford"))
    with Terminal(login) as first:
        first.sees("now Alrik")
        first.write("a2\r12\r5\rna1t\r")
        first.sees("Grak rolls 3W6")
    with Terminal(login) as second:
        second.sees("now Grak")
        second.sees("17/20")
        second.sees("Grak rolls 3W6")
        second.write("9\r6\r")
        second.sees("Grak hits Alrik")
    ford.encounter.refresh()
    assert (ford["Alrik"].lp, ford["Grak"].lp) == (9, 17)


def test_a_players_key_gets_the_watch_screen_whatever_it_asks_for(ssh, ford, home):
    with Terminal(ssh("player", remote(home, "play", "ford"))) as player:
        player.sees("unhurt")
        assert "20/20" not in player.text
