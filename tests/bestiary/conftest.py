from pathlib import Path

import pytest

from bestiary.intake import read_sources
from bestiary.library import Bestiary


@pytest.fixture
def library(home):
    return Bestiary(home)


@pytest.fixture
def sample():
    """The text of one of the invented files."""
    return lambda name: (Path(__file__).parent / "files" / name).read_text("utf-8")


@pytest.fixture
def reading(library):
    def read(source, rules=None):
        data = source.encode() if isinstance(source, str) else source
        return read_sources(library, [("source", data)], rules)

    return read


@pytest.fixture
def entries(reading):
    """The entries in a source, by name."""
    return lambda *args: {a.found.entry.name: a.found.entry for a in reading(*args).arrivals}


@pytest.fixture
def sheets(library, entries):
    """The typed sheets in a source, by name."""
    return lambda *args: {
        name: entry.record(library.system(entry.rules)) for name, entry in entries(*args).items()
    }


@pytest.fixture
def report(reading):
    return lambda *args: "\n".join(reading(*args).report(replace=False))
