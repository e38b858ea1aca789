"""The files that one fight's screen and the server hand each other.

The screen writes the draft. The server writes what a player says, and the screen renames that
file as it deals with it, so that only one of them ever has it.
"""

from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from encounters.commands.language import Command
from encounters.core.model.state import Roller
from encounters.party.files import party_path
from encounters.seats.questions import Addressed
from encounters.storage.files import stamp, write_atomically
from encounters.storage.home import Home

# A reply is `said`, and `taken` while it is played. A declaration is `declared`, and then
# `played`, `returned`, or `void` if the fight has gone on.
Stage = Literal["said", "taken", "declared", "played", "returned", "void"]
Content = TypeVar("Content")


class SavedAs(Struct, frozen=True):
    """A fight's file or, with `camp`, a party's."""

    rules: str
    name: str
    camp: bool

    def stamp(self, home: Home) -> tuple[int, int, int] | None:
        return stamp(
            party_path(home, self.rules, self.name) if self.camp else home.fight(self.name)
        )


class HalfAction(Struct, frozen=True, kw_only=True):
    """The command that is being put together, with the dice that have been rolled for it."""

    format: Literal[1] = 1
    # The same for as long as it is the same action.
    id: str
    command: Command
    guided: bool
    dice: Roller | None
    settled: frozenset[str]
    passes_turn: bool
    declared: bool
    then: tuple[str, ...]
    # The fight as it was then: its file, its journal, its steps, and its last public step.
    saved_as: SavedAs
    stamp: tuple[int, int, int] | None
    size: int
    length: int
    shown: float
    questions: tuple[Addressed, ...]


class ServingScreen(Struct, frozen=True):
    id: str
    # The action that it found half entered when it opened.
    resumed: str = ""


class SeatReply(Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    action: str
    key: str
    value: str


class Declaration(Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    # It is void after the next step that players see.
    shown: float
    lines: tuple[str, ...]


def read_as(kind: type[Content], path: Path) -> Content | None:
    with suppress(OSError, ValueError, msgspec.MsgspecError):
        return msgspec.json.decode(path.read_bytes(), type=kind)
    return None


def write_quickly(path: Path, content: object) -> None:
    write_atomically(path, msgspec.json.encode(content), durable=False)


class Exchange:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.draft, self.screen = folder / "draft.json", folder / "screen.json"

    def path(self, handle: int, stage: Stage) -> Path:
        return self.folder / f"{handle}.{stage}"

    def handles(self, stage: Stage) -> list[int]:
        stems = (path.stem for path in self.folder.glob(f"*.{stage}"))
        return sorted(int(stem) for stem in stems if stem.isdecimal())

    def stage(self, handle: int, *among: Stage) -> Stage | None:
        return next((stage for stage in among if self.path(handle, stage).exists()), None)

    def advance(self, handle: int, old: Stage, new: Stage) -> bool:
        """False if the other side was quicker."""
        with suppress(OSError):
            self.path(handle, old).replace(self.path(handle, new))
            return True
        return False

    def remove(self, handle: int, *stages: Stage) -> bool:
        """Whether there was anything."""
        removed = False
        for stage in stages:
            with suppress(OSError):
                self.path(handle, stage).unlink()
                removed = True
        return removed
