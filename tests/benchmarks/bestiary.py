"""Searching and saving with 5,000 entries, and refusing a table that is too long."""

import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from statistics import median

from msgspec.structs import replace

from bestiary.entry import BEINGS
from bestiary.intake import read_sources
from bestiary.library import Bestiary
from bestiary.search import Index
from encounters.core.wording import Refusal
from encounters.storage.home import Home

ENTRIES = 5_000
# Every key on the way to a hit, to a tag, and to a slip that only the fuzzy search finds.
TYPED = ("wolf 42", "beast", "ork archre 4711")


def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def figures():
    with tempfile.TemporaryDirectory() as folder:
        library = Bestiary(Home(folder))
        models = [entry for entry in library.entries("dsa").values() if entry.kind in BEINGS]
        numbered = enumerate(islice(cycle(models), ENTRIES))
        entries = [replace(entry, name=f"{entry.name} {number}") for number, entry in numbered]
        library.save(entries)
        index = Index(library.entries("dsa").values())

        def save(entry):
            library.save([replace(entry, notes="changed")])
            Index(library.entries("dsa").values())

        def refuse(data):
            with suppress(Refusal):
                read_sources(library, [("long.csv", data)], None)

        keys = [typed[: end + 1] for typed in TYPED for end in range(len(typed))]
        slowest = max(median(milliseconds(index.search, key) for _ in range(5)) for key in keys)
        yield "slowest search key, 5,000 entries", slowest, 30.0, "ms"
        saving = median(milliseconds(save, entry) for entry in entries[:9])
        yield "save and new index, 5,000 entries", saving, 100.0, "ms"
        rows = "".join(f"Bär {n};{n % 30 + 1};12;7;1W6+2;2\n" for n in range(10_000))
        source = ("foes.csv", f"Name;LeP;AT;PA;TP;RS\n{rows}".encode("cp1252"))
        yield (
            "reading 10,000 rows",
            milliseconds(read_sources, library, [source], None),
            5000.0,
            "ms",
        )
        table = b"name,lep,at\n" + b"Ork,20,12\n" * 1_000_000
        yield "refusing a million rows", milliseconds(refuse, table), 2000.0, "ms"
