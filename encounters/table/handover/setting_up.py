"""From a file to a fight. It is set up by ordinary commands, which can be undone and corrected."""

import re
import shlex
import textwrap
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from encounters.commands.sources import Library
from encounters.core import limits
from encounters.core.map.board import cell_name, parse_cell
from encounters.core.mechanics.movement import free_near
from encounters.core.model.state import Fight
from encounters.core.spelling import find, split_words
from encounters.core.wording import Refusal, Text
from encounters.storage import house_rules
from encounters.storage.home import Home
from encounters.systems import SYSTEMS
from encounters.table.encounter import Encounter
from encounters.table.fight_rules import RULE, Key, as_pair, settings_in
from encounters.table.handover.contents import Participant, PreparedFight, place_in_file
from encounters.table.handover.enclosed import DRAWING, Enclosed, key_of
from encounters.table.supposing import Supposed

_Line = tuple[Text, str]
# So many handles fit on one line.
_AT_ONCE = 400


class Incoming:
    """A file on its way to being a fight. Nothing is saved before `save`."""

    def __init__(
        self,
        home: Home,
        library: Library,
        prepared: PreparedFight,
        source: str,
        name: str,
        *,
        demo: bool = False,
        rng: Random | None = None,
    ) -> None:
        """A `demo` takes the file's sample heroes, and starts. Any other takes the GM's party."""
        self.prepared, self._source = prepared, source
        self._library = Enclosed(library, prepared)
        self._encounter = Encounter(
            home, name, self._library, rules=prepared.rules, demo=demo, rng=rng
        )
        self._check_vacant()
        # The GM's, which hold wherever the file says nothing.
        self.house_rules = self._encounter.house_rules
        try:
            self._lines = self._planned(demo=demo)
        except Refusal as refusal:
            raise self._in_file(refusal) from None

    def _check_vacant(self) -> None:
        self._encounter.refresh()
        if self._encounter.is_saved:
            raise Refusal("handover.exists", name=self._encounter.name)

    def _in_file(self, refusal: Refusal) -> Refusal:
        return Refusal("error.in_file", path=self._source, why=refusal.reason)

    def _planned(self, *, demo: bool) -> list[_Line]:
        encounter, prepared = self._encounter, self.prepared
        for where, _, each in _numbered(prepared, samples=demo):
            try:
                if each.entry:
                    self._library.known(encounter.system, each.entry)
                _check(each)
            except Refusal as refusal:
                raise Refusal("error.at", where=where, why=refusal.reason) from None
        lines = lines_for(prepared, self.house_rules, samples=demo)
        if demo and not any(each.side == "heroes" for each in prepared.combatants):
            raise Refusal("handover.no_samples")
        if not demo and encounter.sources.parties.party(""):
            lines.append(("party", "party"))
        if places := hero_places(prepared, samples=demo):
            lines += _placing_heroes(encounter.supposing(lines).fight, places)
        return [*lines, ("start", "start")] if demo else lines

    def preview(self) -> Supposed:
        try:
            return self._encounter.supposing(self._lines)
        except Refusal as refusal:
            raise self._in_file(refusal) from None

    def save(self) -> None:
        self._check_vacant()
        try:
            self._encounter.apply(self._lines)
        except Refusal as refusal:
            raise self._in_file(refusal) if refusal.reason.key == "error.at" else refusal from None


def name_for(source: str) -> str:
    """A fight's name from that of its file."""
    stem = re.split(r"[/\\]", source)[-1].removesuffix(".toml")
    return " ".join(re.findall(r"\w+(?:-\w+)*", stem))[: limits.NAME].strip(" -") or "1"


def _numbered(prepared: PreparedFight, *, samples: bool) -> Iterator[tuple[Text, str, Participant]]:
    for number, each in enumerate(prepared.combatants, 1):
        if samples or each.side != "heroes":
            where = place_in_file("combatants", number, each.name or each.entry or "?")
            yield where, key_of(number), each


def _check(each: Participant) -> None:
    if not (each.entry or (each.name and each.sheet)):
        raise Refusal("handover.no_sheet")
    if len(each.places) > each.count:
        raise Refusal("handover.places", places=len(each.places), count=each.count)
    if bare := next((word for word in split_words(each.changes) if "=" not in word), None):
        raise Refusal("error.no_pair", typed=bare)
    for place in each.places:
        _field_and_facing(place)


def lines_for(prepared: PreparedFight, stated: dict[str, Any], *, samples: bool) -> list[_Line]:
    """All but the party and the start. `stated` is what the GM's own house rules say."""
    lines: list[_Line] = []
    if settings := _rules(prepared, stated):
        lines.append(("house_rules", shlex.join([RULE, *(as_pair(*s) for s in settings.items())])))
    texts = ("title", "title"), ("notes", "note"), ("narration", "narrate")
    for head, verb in texts:
        parts = _paragraphs(getattr(prepared, head))
        lines += [(head, shlex.join([verb, f"text={part}"])) for part in parts]
    lines += [] if prepared.disclose else [("disclose", "disclose no")]
    joined, placing = 0, list[tuple[bool, _Line]]()
    for where, key, each in _numbered(prepared, samples=samples):
        handles = [f"#{joined + n}" for n in range(1, each.count + 1)]
        joined += each.count
        lines += [(where, shlex.join(words)) for words in _joining(each, key, handles)]
        placing += [
            (not each.arrives, (where, _place(handle, *_field_and_facing(place))))
            for handle, place in zip(handles, each.places, strict=False)
        ]
    if area := prepared.map:
        lines.append(("map", shlex.join(["map", area.shape, f"from={area.ready or DRAWING}"])))
    # Whoever comes later takes up no room, and so may wait where another stands.
    return [*lines, *(line for _, line in sorted(placing, key=lambda each: each[0]))]


def _rules(prepared: PreparedFight, stated: dict[str, Any]) -> dict[Key, object]:
    """A manoeuvre or a terrain that both GMs have added is the file's, and no mixture."""
    settings: dict[Key, object] = dict(settings_in(prepared.house_rules))
    shipped = {each.path[:2] for each in house_rules.settings(SYSTEMS[prepared.rules], {})}
    added = {key[:2] for key in settings if key[2:]} - shipped
    given = {key[:3] for key in settings}
    own = (key[:3] for key, _ in settings_in(stated) if key[:2] in added and key[:3] not in given)
    return dict.fromkeys(own, "") | settings


def _paragraphs(text: str) -> list[str]:
    paragraphs = (" ".join(part.split()) for part in text.split("\n\n"))
    width = limits.LINE * 7 // 8
    return [part for each in paragraphs for part in textwrap.wrap(each, width)]


def _joining(each: Participant, key: str, handles: Sequence[str]) -> Iterator[list[str]]:
    as_listed = each.entry and not (each.sheet or each.note)
    # Without an entry, `add` would write the initiative on the sheet.
    initiative = [] if each.initiative is None else [f"ini={each.initiative}"]
    at_once = bool(each.entry and not each.group)
    values = {"name": each.name, "arrives": each.arrives, "dice": each.dice}
    yield [
        "add",
        each.entry if as_listed else key,
        f"count={each.count}",
        f"side={each.side}",
        *["hidden"] * each.hidden,
        *(f"{name}={value}" for name, value in values.items() if value),
        *(initiative if at_once else ()),
    ]
    changes = [
        *([f"group={each.group}"] if each.group else ()),
        *(() if at_once else initiative),
        *split_words(each.changes),
    ]
    for first in range(0, len(handles), _AT_ONCE):
        some = handles[first : first + _AT_ONCE]
        yield from [["set", *some, *changes]] if changes else ()
        yield from (["condition", *some, *_condition(text)] for text in each.conditions)


def _condition(text: str) -> list[str]:
    words = split_words(text)
    more = [word for n, word in enumerate(words) if "=" in word or (n and find(word, ["secret"]))]
    return [" ".join(word for word in words if word not in more), *more]


def _field_and_facing(place: str) -> tuple[str, str]:
    cell, _, facing = re.sub(r" *, *", ",", place).partition(" ")
    return cell_name(parse_cell(cell)), facing


def _place(handle: str, cell: str, facing: str) -> str:
    return shlex.join(["place", handle, cell, *([f"face={facing}"] if facing else ())])


def hero_places(prepared: PreparedFight, *, samples: bool) -> list[str]:
    """The GM's party also stands where the sample heroes would."""
    vacated = (p for each in prepared.combatants if each.side == "heroes" for p in each.places)
    return [*(prepared.map.heroes if prepared.map else ()), *(() if samples else vacated)]


def _placing_heroes(fight: Fight, places: Sequence[str]) -> Iterator[_Line]:
    """Those for whom there is no place stand near the others."""
    heroes = [who for who in fight.lineup if who.side == "heroes" and not who.position]
    wanted = list(map(_field_and_facing, places))
    for number, hero in enumerate(heroes):
        cell, facing = wanted[number % len(wanted)]
        at = parse_cell(cell) if number < len(wanted) else free_near(fight, parse_cell(cell))
        if at:
            fight = replace(
                fight, combatants=fight.combatants | {hero.id: replace(hero, position=at)}
            )
            yield "[map] heroes", _place(f"#{hero.id}", cell_name(at), facing)
