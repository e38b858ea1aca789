"""A combatant while it is being edited: its sheet, what it has left, and the quick line."""

from collections.abc import Collection, Iterator

from msgspec import inspect
from msgspec.structs import replace

from bestiary.entry import Entry, plain
from encounters.commands import edits
from encounters.commands.renaming import Renamings, following
from encounters.commands.sources import Library
from encounters.commands.values import absolute, check_signs, joined
from encounters.core import limits
from encounters.core.dice import parse_dice
from encounters.core.mechanics.counters import counters
from encounters.core.model.fields import Field, fields, read
from encounters.core.model.sheets import COUNTERS, Sheet
from encounters.core.model.state import Combatant
from encounters.core.params import pairs_of
from encounters.core.spelling import find, fold, split_words
from encounters.core.system import System
from encounters.core.wording import Refusal, label, say, tr
from tui.kit.text import Line, wrap
from tui.pages.bestiary.draft import NAME, Draft, FormSection, Place
from tui.views.sheet import fighter_lines

QUICK = Place("quick", 0, "line")
_LIFE, _STOCK = "life", "stock"
_POINTS = inspect.IntType(ge=0, le=limits.NUMBER)


class CombatantDraft(Draft):
    def __init__(
        self, system: System, who: Combatant, library: Library, others: Collection[str]
    ) -> None:
        """`others` are the names of everyone else in the fight."""
        entry = Entry(rules=system.key, name=who.name, values=plain(who.sheet))
        super().__init__(system, entry, library)
        self._who, self._taken = who, set(map(fold, others))
        # The quick line, and what is left of life and counters, as far as they have been typed.
        self._typed: dict[Place, str] = {}
        # For each piece that was there at first, by its kind and its name now, its name then.
        self._first_names = {
            (slot.kind, piece.name): piece.name for slot, piece in system.layout.gear(who.sheet)
        }

    def sections(self) -> list[FormSection]:
        left = [Place(_LIFE, 0, track.key) for track in self.system.tracks]
        left += [Place(_STOCK, 0, each.name) for each in self.system.layout.counters(self.record)]
        return [
            FormSection(tr("heading.quick"), [QUICK]),
            FormSection(tr("heading.left"), left),
            *self._record_sections(),
            FormSection(tr("heading.about"), [NAME]),
        ]

    def _is_own(self, place: Place) -> bool:
        return place.part in (QUICK.part, _LIFE, _STOCK)

    def field(self, place: Place) -> Field:
        if not self._is_own(place):
            return super().field(place)
        return Field(
            place.key, place.key, inspect.StrType() if place == QUICK else _POINTS, True, 0
        )

    def caption(self, place: Place) -> str:
        if place == QUICK:
            return ""
        return place.key if place.part == _STOCK else super().caption(place)

    def offers(self, place: Place) -> list[str]:
        return [] if self._is_own(place) else list(super().offers(place))

    def is_missing(self, place: Place) -> bool:
        return not self._is_own(place) and super().is_missing(place)

    def formula(self, place: Place) -> object:
        return None if self._is_own(place) else super().formula(place)

    def text(self, place: Place) -> str:
        if not self._is_own(place) or place in self.wrong:
            return super().text(place)
        return self._typed.get(place, "" if place == QUICK else str(self._left(place)[0]))

    def fighter(self) -> Combatant:
        return replace(following(self._who, self.renamings()), sheet=self.record)

    def block(self, width: int) -> list[Line]:
        who = self.fighter()
        for track in self.system.tracks:
            left, most = self._left(place := Place(_LIFE, 0, track.key))
            points = {track.key: int(self._typed.get(place, left)), f"{track.key}_max": most}
            who = replace(who, **points)
        return [*wrap(self.entry.name, width, "title"), *fighter_lines(self.system, who, width)]

    def renamings(self) -> Renamings:
        renamings: Renamings = {}
        for (kind, name), first in self._first_names.items():
            if name != first:
                renamings.setdefault(kind, {})[first] = name
        return renamings

    def _follow_name(self, kind: str, old: str, new: str) -> None:
        super()._follow_name(kind, old, new)
        if first := self._first_names.pop((kind, old), None):
            self._first_names[kind, new] = first
        if kind == COUNTERS.kind and (left := self._typed.pop(Place(_STOCK, 0, old), None)):
            self._typed[Place(_STOCK, 0, new)] = left

    def _left(self, place: Place) -> tuple[int, int]:
        """What is left unless something is typed, and the most that there can be."""
        if place.part == _STOCK:
            stocks = counters(self.system.layout, self.fighter())
            return next((each.value, each.reserve.max) for each in stocks if each.name == place.key)
        track = next(track for track in self.system.tracks if track.key == place.key)
        now, most = track.of(self._who)
        if getattr(self.record, track.key) == getattr(self._who.sheet, track.key):
            return now, most
        new = track.of(super().fighter())[1]
        return new if now == most else min(now, new), new

    def _check_name(self, typed: str) -> None:
        if fold(name := edits.read_name(typed)) in self._taken:
            raise Refusal("error.name_taken", name=name)

    def _apply(self, place: Place, text: str) -> None:
        if place == NAME:
            self._check_name(text)
        if not self._is_own(place):
            super()._apply(place, text)
            return
        if place != QUICK:
            text = str(
                read(inspect.IntType(ge=0, le=self._left(place)[1]), text, self.caption(place))
            )
        self._typed[place] = text

    def write(self, place: Place, text: str) -> None:
        super().write(place, text)
        self._recheck()

    def remove(self, place: Place) -> None:
        self._first_names.pop((place.part, self.holder(place).name), None)
        super().remove(place)
        self._recheck()

    def _recheck(self) -> None:
        """A counter may have gone, or a maximum changed, since what is left of it was typed."""
        places = self.places()
        texts = self._typed | {p: text for p, (text, _) in self.wrong.items() if self._is_own(p)}
        for place, text in texts.items():
            if place in places:
                super().write(place, text)
            else:
                self.wrong.pop(place, None)

    def sheet(self) -> Sheet:
        """With what follows from a change of gear, unless the GM has stated that too."""
        before, own = self._who.sheet, self.system.layout.fields
        typed = {
            key: self.text(Place("record", 0, key))
            for key, field in own.items()
            if getattr(before, field.attribute) != getattr(self.record, field.attribute)
        }
        sheet: Sheet = self.system.refit(before, self.record, typed, self.shelf)
        return sheet

    def pairs(self) -> Iterator[str]:
        """The fields' changes as `set` takes them."""
        who, reserves = self._who, self.system.layout.reserves
        if self.entry.name != who.name:
            yield f"name={self.entry.name}"
        ini = Place("record", 0, "ini")
        if self.value(ini) not in (None, getattr(who.sheet, ini.key)):
            yield f"ini={self.value(ini)}"
        for track in self.system.tracks:
            if (most := self._left(Place(_LIFE, 0, track.key))[1]) != track.of(who)[1]:
                yield f"{track.key}_max={most}"
        keyed = {reserve.name: key for key, reserve in reserves.items()}
        for place in self.places():
            if place == QUICK or place not in self._typed:
                continue
            if self._typed[place] != str(self._left(place)[0]):
                key = (
                    place.key if place.part == _LIFE else keyed.get(place.key, f"{place.key}.left")
                )
                yield f"{key}={self._typed[place]}"

    def quick_pairs(self) -> list[str]:
        """Refuses a mistake while the form is still open, so that it costs no other change."""
        system, keys = self.system, edits.keys(self.system)
        words = split_words(self.text(QUICK))
        if word := next((word for word in words if "=" not in word), None):
            raise Refusal("editing.no_pair", word=word)
        check_signs(system, words)
        values = absolute(system, self.fighter(), pairs_of(joined(words), keys))
        tracks = [key for track in system.tracks for key in (track.key, f"{track.key}_max")]
        on_sheet = {}
        for key, value in values.items():
            if key in tracks:
                read(_POINTS, value, say(label(key)))
            elif key == "name":
                self._check_name(value)
            elif key == "ini":
                parse_dice(value)
            elif edits.is_sheet_key(system, key):
                on_sheet[key] = value
            elif key in ("side", "status", "hidden", "dice"):
                fields(Combatant)[key].read(value)
        system.assign(self.record, on_sheet, self.shelf, self.fighter().wielded)
        return [f"{key}={value}" for key, value in values.items()]

    def completions(self, line: str) -> list[str]:
        """The keys that the quick line's last word could become, in the user's language."""
        word = line.rpartition(" ")[2].casefold()
        keys = edits.keys(self.system)
        names = ((key, say(label(key)).casefold().replace(" ", "-")) for key in keys)
        spelt = (
            name if name.startswith(word) and find(name, keys) == key else key
            for key, name in names
        )
        return [key for key in spelt if word and key.startswith(word)]
