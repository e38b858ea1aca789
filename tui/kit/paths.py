"""The name of a file as it is typed into a prompt."""

from pathlib import Path

from encounters.core.spelling import clean


def typed_path(typed: str) -> Path:
    return Path.home() / typed[2:] if typed.startswith("~/") else Path(typed)


def paths_like(typed: str) -> list[str]:
    folder, slash, start = typed.rpartition("/")
    try:
        found = sorted(
            p
            for p in typed_path(folder + slash).iterdir()
            if p.name.startswith(start) and (start or p.name[0] != ".")
        )
        return [
            f"{folder}{slash}{clean(path.name)}{'/' if path.is_dir() else ''}"
            for path in found[:20]
        ]
    except OSError:
        return []
