"""House rules of version 1 give up the names that the program needs, in every file that has them.

The rules file is written last, so an upgrade that was cut off is done again at the next start.
"""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
import tomli

from encounters.core import limits
from encounters.core.spelling import clean, fold, spellings
from encounters.core.wording import Msg, Refusal, msg
from encounters.storage import house_rules
from encounters.storage.database import DAMAGE, encoded
from encounters.storage.files import locked, write_atomically
from encounters.storage.home import Home
from encounters.storage.versions import set_aside
from encounters.systems import SYSTEMS
from encounters.table.encounter import rules_file
from encounters.table.verbs import is_verb

# In version 1 these were free. Since then they are spellings of entries that ship.
_SPELLINGS = {
    "3w6": ("Doppelangriff", "Dreifachangriff", "double attack", "triple attack", "bewaffnen"),
    "dsa": ("fixiert", "in Verteidigungshaltung", "Schip"),
}
_LEVELS = ("I", "II", "III", "IV", *"1234")
# The keys, in any stored file and in a command, whose values name a manoeuvre or a condition.
_MANOEUVRE_KEYS = ("with", "using", "manoeuvres")
_CONDITION_KEYS = ("condition", "effect")
_IN_MANOEUVRE = ("name", "counts_as", "condition", "on_self")


class _Renaming(msgspec.Struct):
    """Each old name, with its new one."""

    manoeuvres: dict[str, str]
    conditions: dict[str, str]

    def value(self, key: str, value: Any) -> Any:
        """A part of a stored file that stands under `key`."""
        if isinstance(value, list):
            return [self.value(key, each) for each in value]
        if isinstance(value, dict):
            held = {"name": "condition"} if key == "conditions" else {}
            return {k: self.value(held.get(k) or k, each) for k, each in value.items()}
        if not isinstance(value, str):
            return value
        if key == "line":
            return self._line(value)
        if key == "sheet":
            return msgspec.json.encode(self.value("", msgspec.json.decode(value))).decode()
        if key in _MANOEUVRE_KEYS:
            return _replaced(value, self.manoeuvres)
        return _replaced(value, self.conditions) if key in _CONDITION_KEYS else value

    def _line(self, line: str) -> str:
        verb, *words = old = shlex.split(line) or [""]
        new = [self.manoeuvres.get(verb, verb)]
        for word in words:
            key, equals, value = word.partition("=")
            if equals:
                new.append(f"{key}={self.value(key.rpartition('.')[2], value)}")
            else:
                new.append(self.value("condition", word) if verb in ("condition", "lift") else word)
        return line if new == old else shlex.join(new)


def _replaced(text: str, names: Mapping[str, str]) -> str:
    """A name stands alone or in a list, perhaps before a level, a weapon or an effect's numbers."""
    folded = {fold(old): new for old, new in names.items()}
    return re.sub(
        r"(?:^|(?<=,))[^,:]+?(?=$|[,:]| \(| \w+=)",
        lambda name: folded.get(fold(name[0]), name[0]),
        text,
    )


def upgrade_house_rules(home: Home) -> list[Msg]:
    """Returns what the GM has to be told."""
    notices = []
    for rules in SYSTEMS:
        try:
            text = rules_file(home, rules).text() if home.rules(rules).exists() else ""
            renaming = _renaming(rules, tomli.loads(text))
        except (Refusal, RecursionError, *DAMAGE):
            # Whoever needs this file says what is wrong with it.
            continue
        if names := renaming.manoeuvres | renaming.conditions:
            upgraded = rules_file(home, rules).checked(_upgraded(text, renaming))
            for path in _stored(home, rules):
                _upgrade_stored(path, rules, renaming)
            backup = set_aside(home.rules(rules), 1)
            write_atomically(home.rules(rules), upgraded.encode())
            pairs = tuple(
                msg("upgrade.name", old=clean(old), new=clean(new)) for old, new in names.items()
            )
            notices.append(msg("upgrade.renamed", names=pairs, path=str(backup)))
    return notices


def _renaming(rules: str, own: dict[str, Any]) -> _Renaming:
    if not own or str(own.get("format", 1)) != "1":
        return _Renaming({}, {})
    manoeuvres, conditions = own.get("manoeuvres", {}), own.get("conditions", {})
    spelt = {fold(name) for name in _SPELLINGS[rules]}
    titles = house_rules.own_names(SYSTEMS[rules], own)
    clashing = [name for name in titles if is_verb(rules, name)]
    if rules == "3w6":
        clashing += [name for name in manoeuvres if fold(name) in spelt]
    shipped = house_rules.under(SYSTEMS[rules], {}).conditions()
    levelled = [form for name in shipped if shipped[name].level for form in spellings(name)]
    spelt |= {fold(f"{form} {level}") for form in levelled for level in _LEVELS}
    states = [name for name in conditions if rules == "dsa" and fold(name) in spelt]
    taken = {fold(name) for name in (*titles, *conditions)}
    return _Renaming(*({old: _free(old, taken) for old in each} for each in (clashing, states)))


def _free(old: str, taken: set[str]) -> str:
    """HR is short for house rule and for Hausregel."""
    names = (f"{old[: limits.NAME - 6]}-HR{number or ''}" for number in count())
    return next(name for name in names if fold(name) not in taken)


def _upgraded(text: str, renaming: _Renaming) -> str:
    """Edited as text, so that comments stay. The parser tells which words are the names."""
    names = renaming.manoeuvres | renaming.conditions
    by_case = {old.lower(): new for old, new in names.items()}
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    word = re.compile(rf"(?i)(?<![\w-])(?:{either})(?![\w-])")
    marked = tomli.loads(word.sub(lambda found: f"{found[0]}-{found.start()}", text))
    manoeuvres = marked.get("manoeuvres", {})
    values = (each.get(key) for each in manoeuvres.values() for key in _IN_MANOEUVRE)
    named = (
        *manoeuvres,
        *marked.get("conditions", ()),
        *marked.get("talents", {}).values(),
        *values,
    )
    meant = {re.sub(r" \w+=.*", "", str(each)) for each in named}
    text = word.sub(
        lambda found: (
            by_case[found[0].lower()] if f"{found[0]}-{found.start()}" in meant else found[0]
        ),
        text,
    )
    stated, changes = re.subn(r"(?m)^(\W*format\W*= *)[^\s#]+", r"\g<1>2", text)
    return stated if changes and "format" in marked else f"format = 2\n{text}"


def _stored(home: Home, rules: str) -> Iterator[Path]:
    yield from (*home.fight_files(), *home.discarded(), *(home.parties / rules).glob("*.json"))
    yield home.bestiary


def _upgrade_stored(path: Path, rules: str, renaming: _Renaming) -> None:
    """A file that is missing or damaged is left for whoever opens it to report."""
    with locked(path), suppress(OSError, RecursionError, *DAMAGE):
        old = msgspec.json.decode(path.read_bytes() if path.is_file() else b"")
        system = old["header"]["1"].get("rules")
        if system and old["header"]["1"]["format"] > 2:
            # It holds the house rules that it was played under.
            return
        new = {
            name: {
                number: renaming.value("", each) if each.get("rules", system) == rules else each
                for number, each in table.items()
            }
            for name, table in old.items()
        }
        if new != old:
            played = path.stat()
            write_atomically(path, encoded(new), backup=True)
            # Fights are listed and followed by when they were played.
            os.utime(path, ns=(played.st_atime_ns, played.st_mtime_ns))
