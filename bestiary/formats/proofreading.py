"""An entry in an editor: the keys that it takes, and all its mistakes at once."""

import textwrap
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from msgspec import Struct

from bestiary.entry import BEINGS, CREATURE, Entry, kinds, record_type
from bestiary.formats import native
from bestiary.formats.reference import Reference
from encounters.core.model.fields import build, fields
from encounters.core.model.sheets import Slot, own_fields
from encounters.core.spelling import find, fold, pick
from encounters.core.system import System
from encounters.core.wording import Msg, Refusal, label, msg, say, tr
from encounters.systems import SYSTEMS

_WIDTH = 78
_MOST = 50


def key_list(system: System, kind: str) -> str:
    """As TOML comments."""
    layout = system.layout
    own = layout.fields if kind in BEINGS else own_fields(record_type(system, kind))
    lines = [tr("in_editor.keys"), *_listed((*native.HEAD, *own))]
    if kind in BEINGS:
        lines.append(tr("in_editor.gear"))
        for slot in layout.slots:
            lines += [f"[[{slot.attribute}]]", *_listed(("name", *own_fields(slot.record)))]
    return "".join(f"# {line}\n" for line in lines)


def _listed(keys: Iterable[str]) -> list[str]:
    """Each with its label, where that says more. The two are not parted by a line break."""
    labelled = ((key, say(label(key))) for key in keys)
    words = (key if fold(key) == fold(name) else f"{key} ({name})" for key, name in labelled)
    text = ", ".join(word.replace(" ", "\0") for word in words)
    lines = textwrap.wrap(
        text, _WIDTH, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
    )
    return [line.replace("\0", " ") for line in lines]


def read(reference: Reference, text: str, rules: str) -> Entry:
    """The refusal has a line for each mistake."""
    proof, table = Proof(reference), native.parse_toml(text)
    rest = proof.entry(table, rules)
    entry = proof.attempt(lambda: native.read_entry(reference, rest, rules)) if rest else None
    if proof.mistakes:
        lines = dict.fromkeys(map(say, proof.mistakes[:_MOST]))
        raise Refusal("in_editor.mistakes", lines="\n".join(lines))
    return native.read_entry(reference, table, rules) if entry is None else entry


class Proof:
    """Tries each key on its own, and leaves out the wrong ones so that the rest can be tried."""

    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        self.mistakes: list[Msg] = []

    def attempt(self, check: Callable[[], Any], where: str = "") -> Any:
        try:
            return check()
        except Refusal as refusal:
            why = refusal.reason
            self.mistakes.append(msg("error.in_file", path=where, why=why) if where else why)
            return None

    def _holds(self, check: Callable[[], Any], where: str = "") -> bool:
        count = len(self.mistakes)
        self.attempt(check, where)
        return len(self.mistakes) == count

    def _sound(
        self, record: type[Struct], table: Mapping[str, Any], where: str = ""
    ) -> dict[str, Any]:
        known = fields(record)

        def check(key: str) -> None:
            known[pick(key, known, "key")].read(table[key])

        return {key: table[key] for key in table if self._holds(partial(check, key), where)}

    def entry(self, table: Mapping[str, Any], rules: str) -> dict[str, Any]:
        """Empty if it is not even known which keys there are."""
        values = {find(key, native.HEAD) or key: value for key, value in table.items()}
        head = self._sound(Entry, {key: values.pop(key) for key in native.HEAD if key in values})
        key = self.attempt(lambda: pick(str(head.get("rules") or rules), SYSTEMS, "rules"))
        system = self._reference.system(key or rules)
        kind = self.attempt(lambda: pick(str(head.get("kind") or CREATURE), kinds(system), "kind"))
        if not (key and kind):
            return {}
        if kind not in BEINGS:
            return head | self._sound(record_type(system, kind), values)
        lists = {slot.attribute: slot for slot in system.layout.slots}
        for typed, value in values.items():
            if isinstance(value, list) and (attribute := find(typed, lists)):
                pieces = (self._piece(system, lists[attribute], item) for item in value)
                head[typed] = [piece for piece in pieces if piece]
            elif self._holds(partial(self._check_value, system, typed, value)):
                head[typed] = value
        return head

    def _check_value(self, system: System, typed: str, value: object) -> None:
        layout = system.layout
        key = pick(typed, [*layout.keys, "missing"], "key")
        # A piece's name may need the numbers beside it.
        if key in layout.fields or any(key in slot.keys for slot in layout.slots):
            system.assign(layout.sheet(), {key: value}, self._reference.shelf(system))

    def _piece(self, system: System, slot: Slot, item: object) -> object:
        if not isinstance(item, Mapping):
            return item
        name = next((str(item[key]) for key in item if find(key, ["name"])), slot.attribute)
        sound = self._sound(slot.record, item, name)

        def check() -> None:
            piece = build(slot.record, sound)
            system.presentation.check(piece)
            if slot.kind != "trait":
                # A trait may be about a weapon, so it is tried on the whole sheet.
                system.check_piece(system.layout.sheet(), piece)

        return sound if self._holds(check, name) else None
