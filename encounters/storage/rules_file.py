"""The GM's house-rules file for one system."""

import re
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec
import tomli
import tomli_w

from encounters.core.system import System
from encounters.core.wording import Refusal, known, label, say, tr
from encounters.storage import house_rules
from encounters.storage.files import stamp, write_atomically
from encounters.storage.house_rules import Setting
from encounters.storage.text import decode, read_limited


class RulesFile:
    def __init__(
        self, path: Path, kind: type[System], is_verb: Callable[[str], bool] = lambda _: False
    ) -> None:
        self.path, self._kind, self._is_verb = path, kind, is_verb
        self._loaded: tuple[object, System, dict[str, Any]] | None = None

    def system(self) -> System:
        """The system under the rules as they stand in the file now."""
        found = stamp(self.path)
        if self._loaded is None or self._loaded[0] != found:
            self._loaded = found, self._under(text := self.text()), tomli.loads(text)
        return self._loaded[1]

    def stated(self) -> dict[str, Any]:
        """What the file said when `system` last read it."""
        return self._loaded[2] if self._loaded else {}

    def with_own(self, stated: dict[str, Any], own_rules: str) -> System:
        """The system under a state of this file, with a fight's own rules on top."""
        own = msgspec.json.decode(own_rules)
        system = house_rules.under(self._kind, stated, own)
        self._check_names(own)
        return system

    def _check_names(self, own: dict[str, Any]) -> None:
        if taken := next(filter(self._is_verb, house_rules.own_names(self._kind, own)), None):
            raise Refusal("error.verb_taken", name=taken)

    def settings(self) -> list[Setting]:
        self.system()
        return list(house_rules.settings(self._kind, tomli.loads(self.text())))

    def draft(self) -> str:
        """The file's text or, if there is none yet, every default with its explanation."""
        return self.text() or self._template()

    def checked(self, text: str) -> str:
        self._under(text)
        return text

    def save(self, text: str) -> None:
        write_atomically(self.path, self.checked(text).lstrip("\n").encode(), backup=True)

    def add_manoeuvre(self, name: str, values: dict[str, Any]) -> None:
        self.save(self.draft() + _as_table(name, values))

    def remove_manoeuvre(self, name: str, values: dict[str, Any]) -> bool:
        """False if it no longer stands there as it was added."""
        before, table, after = self.text().rpartition(_as_table(name, values))
        if not table or tomli.loads(self.checked(self.text()))["manoeuvres"].get(name) != values:
            return False
        self.save(before + after)
        return True

    def explain(self, key: str) -> str:
        entry = f"{self._kind.key}_rule.{key}"
        return tr(entry) if known(entry) else say(label(key)) if known(f"name.{key}") else ""

    def text(self) -> str:
        name = str(self.path)
        return decode(read_limited(self.path, name), name) if self.path.exists() else ""

    def _under(self, text: str) -> System:
        try:
            system = house_rules.under(self._kind, own := tomli.loads(text))
            self._check_names(own)
        except (tomli.TOMLDecodeError, RecursionError) as error:
            raise Refusal("error.toml", path=str(self.path), why=str(error)) from None
        except Refusal as refusal:
            raise Refusal("error.in_file", path=str(self.path), why=refusal.reason) from None
        return system

    def _template(self) -> str:
        lines = [
            *_comment(tr("rules.preamble", rules=self._kind.key)),
            f"format = {house_rules.FORMAT.version}",
        ]
        settings = house_rules.settings(self._kind, {})
        for table, members in groupby(settings, key=lambda setting: setting.path[:-1]):
            if table:
                lines += ["", f"[{'.'.join(table)}]  # {' · '.join(map(self.explain, table))}"]
            for path, value, source in members:
                pair = re.sub(r",?\n\]", "]", tomli_w.dumps({path[-1]: value}))
                pair = " ".join(pair.replace("[\n    ", "[").split())
                lines.append(f"{pair:<30} # {tr(f'rules.{source}')}: {self.explain(path[-1])}")
        return "\n".join([*lines, "", *_comment(tr(f"{self._kind.key}_rule.examples")), ""])


def _as_table(name: str, values: dict[str, Any]) -> str:
    return f"\n{tomli_w.dumps({'manoeuvres': {name: values}})}"


def _comment(text: str) -> list[str]:
    return [f"# {line}".rstrip() for line in text.splitlines()]
