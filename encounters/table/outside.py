"""What steps store outside the fight follows them: an undo takes it back, and a redo stores it."""

from contextlib import suppress

from encounters.commands.sources import Library
from encounters.core.play.history import HistoryChange
from encounters.core.play.scene import OutsideWrite
from encounters.core.spelling import fold
from encounters.core.wording import Msg, Refusal, msg
from encounters.storage.rules_file import RulesFile


class Outside:
    """The writes of one save. They come first, and are taken back if the fight is not saved."""

    def __init__(self, library: Library, rules: RulesFile) -> None:
        self._library, self._rules = library, rules
        # Each with whether it is to be undone.
        self._due: list[tuple[OutsideWrite, bool]] = []
        self._done: list[tuple[OutsideWrite, bool]] = []
        self.numbers: list[OutsideWrite] = []
        self.notices: list[Msg] = []

    def follow(self, change: HistoryChange) -> None:
        old, new = ([write for step in steps for write in step.writes] for steps in change.steps)
        undone = [(write, True) for write in reversed(old) if write not in new]
        for write, undo in (*undone, *((write, False) for write in new if write not in old)):
            if (write, not undo) in self._due:
                self._due.remove((write, not undo))
            else:
                self._due.append((write, undo))

    def write(self) -> None:
        # Of two in one script that store under the same name, the later holds.
        for write, undo in {
            (w.kind, fold(w.name), undo): (w, undo) for w, undo in self._due
        }.values():
            if self._write(write, undo=undo):
                self._done.append((write, undo))
            else:
                self.notices.append(msg("error.changed_since", name=write.name))

    def take_back(self) -> None:
        for write, undo in reversed(self._done):
            with suppress(Refusal):
                self._write(write, undo=not undo)

    def supply_numbers(self) -> None:
        """The fight has them in any case, so a bestiary that cannot take them stops no blow."""
        for write in self.numbers:
            try:
                self._library.supply(self._rules.system(), write.name, *write.value)
            except Refusal:
                self.notices.append(msg("error.not_supplied", name=write.name))

    def _write(self, write: OutsideWrite, *, undo: bool) -> bool:
        if write.kind == "creature":
            return self._library.keep(self._rules.system(), write, undo=undo)
        if undo:
            return self._rules.remove_manoeuvre(write.name, write.value)
        self._rules.add_manoeuvre(write.name, write.value)
        return True
