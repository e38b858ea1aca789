import io
import os
import shlex
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from encounters.core.wording import use_language
from encounters.storage.home import Home
from encounters.systems import SYSTEMS
from tests.table import Table
from tui.kit.text import use_ascii

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """Many tests wait for a program or a browser, and leave their core idle."""
    return min(8, (os.cpu_count() or 1) + 1)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder, and English."""
    monkeypatch.setenv("KAMPFRUNDE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("KAMPFRUNDE_LANG", "en")
    use_language("en")
    use_ascii(False)
    return Home()


@pytest.fixture(params=SYSTEMS)
def rules(request):
    return request.param


@pytest.fixture
def table(home):
    """Opens a fight. Unless it is given a seed, every die has to be scripted."""
    return lambda rules, script="", **options: Table(home, rules, **options).run(script)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the program in this process."""
    from tui.cli import main

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def editor(tmp_path, monkeypatch):
    """An $EDITOR that makes one replacement each time it opens. Returns what it was shown."""

    def install(*replacements):
        script, seen = tmp_path / "editor.py", tmp_path / "seen"
        seen.mkdir()
        script.write_text(
            f"""if True:
            import sys
            from pathlib import Path
            file, seen, steps = Path(sys.argv[1]), Path({str(seen)!r}), {replacements!r}
            text, count = file.read_text("utf-8"), len(list(seen.iterdir()))
            (seen / str(count)).write_text(text, "utf-8")
            if count < len(steps):
                file.write_text(text.replace(*steps[count]), "utf-8")
            """,
            "utf-8",
        )
        monkeypatch.delenv("VISUAL", raising=False)
        monkeypatch.setenv("EDITOR", shlex.join([sys.executable, str(script)]))
        return lambda: [path.read_text("utf-8") for path in sorted(seen.iterdir())]

    return install
