"""Stat blocks of DSA 5 and DSA 4.1, as they come out of a PDF.

Printed values hold the armour's BE already, and printed gear has no QS.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from bestiary.entry import CREATURE
from bestiary.formats import dsa
from bestiary.formats.findings import Finding, Found, Skipped
from bestiary.formats.stat_blocks import blocks, labels
from bestiary.formats.stat_blocks.labels import ATTACK_KEYS, Value
from encounters.core import limits
from encounters.core.wording import Msg, Refusal, label, msg, tr
from encounters.systems.dsa.sheet import ATTRIBUTES, Armour, Sheet, Shield, Weapon

_SHIELD = re.compile(r"(schild|buckler)\b", re.I)
_THROWN = re.compile(r"wurf|speer|diskus|stein|fels|dolch|messer|beil|axt|netz", re.I)
_ATTACK, _ARMOUR = "Angriff", "Rüstung"
_MOST_ATTACKS = 50
# The sheet has no place for these, or only for a part, so they go into the notes.
_NOTED = ("other", "lz", "rs_be")

Labelled = dict[str, Value]


@dataclass
class Printed:
    """One block, sorted. It may stand for several variants of a creature."""

    title: str
    values: Labelled = field(default_factory=dict)
    attacks: list[tuple[str, Labelled]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read(text: str) -> Iterator[Finding]:
    if text.count("\n") > limits.ROWS:
        raise Refusal("importing.too_long", most=limits.ROWS)
    values, after = labels.scan(text)
    if len(values) < 2:
        raise Refusal("importing.unknown_kind")
    for number, block in enumerate(blocks.split(values, after), 1):
        yield from _creatures(_sort(block), number)


def _sort(block: blocks.Block) -> Printed:
    printed, prose, figures = Printed(block.title), [], []
    for index, value in enumerate(block.values):
        before, name = value.before, ""
        if before.strip() and blocks.opens_attack(block.values, index):
            before, name = blocks.cut_weapon_name(before)
            rest, _, line = before.rstrip().rpartition("\n")
            if not name and blocks.is_title(line):
                before, name = rest, line
        prose.append(before)
        own = value.key in ATTACK_KEYS and value.key != "ini"
        if name or (own and (not printed.attacks or value.key in printed.attacks[-1][1])):
            printed.attacks.append((dsa.named(name), {}))
        owner, known = printed.attacks[-1] if own else (name, printed.values)
        kept = known.setdefault(value.key, value).text == value.text and value.key not in _NOTED
        several = value.key == "gs" and "/" in value.text
        if value.text != "-" and (not kept or several or value.aside):
            figures.append(f"{owner}: {value.printed}" if owner else value.printed)
    lines = "\n".join([", ".join(figures), *prose, block.after]).splitlines()
    printed.notes = [line.strip() for line in lines if re.search(r"\w", line)]
    return printed


def _creatures(printed: Printed, number: int) -> Iterator[Finding]:
    remarks = []
    title = re.sub(r"^\d+ ?x? (?=\S)", "", printed.title)
    if not title:
        title = tr("assumed.nameless", number=number)
        remarks.append(Msg("assumed.no_title"))
    lep = printed.values.get("lep")
    if lep is None or not lep.text[0].isdigit():
        yield Skipped(title, Msg("importing.no_lep"))
    elif len(printed.attacks) > _MOST_ATTACKS:
        yield Skipped(title, msg("importing.too_many_attacks", most=_MOST_ATTACKS))
    else:
        count = lep.text.count("/") + 1
        for index, name in enumerate(_names(title, count)):
            yield Variant(printed, index, count, list(remarks)).creature(name)


def _names(title: str, count: int) -> list[str]:
    """`Wache (jung / alt)` is a `Wache (jung)` and a `Wache (alt)`."""
    if count == 1:
        return [title]
    bracketed = re.fullmatch(r"([^()]+)\(([^()]+)\)", title)
    parts = [part.strip() for part in (bracketed[2] if bracketed else title).split("/")]
    if len(parts) != count or not all(parts):
        return [f"{title[: limits.NAME - 4]} ({number + 1})" for number in range(count)]
    return [f"{bracketed[1].strip()} ({part})" for part in parts] if bracketed else parts


@dataclass
class Variant:
    printed: Printed
    index: int
    count: int
    remarks: list[Msg]

    def creature(self, name: str) -> Found | Skipped:
        values = self.printed.values
        numbers: dict[str, Any] = {
            "in_" if key == "in" else key: number
            for key in (*ATTRIBUTES, "lep", "gs", "actions")
            if (number := self._number(values, key)) is not None
        }
        sheet = Sheet(ini=self._dice(values, "ini"), armour=self._armour(), **numbers)
        sheet = self._with_dodge(self._armed(sheet))
        absent = [key for key in ("ini", "gs", "ko") if key not in values]
        absent += [] if values.keys() & {"rs", "rs_be"} else ["rs"]
        if absent:
            self.remarks.append(msg("assumed.not_printed", keys=tuple(map(label, absent))))
        return dsa.finish(CREATURE, name, sheet, self.remarks, "\n".join(self.printed.notes))

    def _mine(self, value: Value, parts: list[str]) -> str:
        """This variant's share of `12/14`. Several speeds, as by land and water, give the first."""
        if len(parts) == self.count and not (value.key == "gs" and "/" in value.aside):
            return parts[self.index]
        if len(set(parts)) > 1:
            self.remarks.append(msg("assumed.first_value", printed=value.printed))
        return parts[0]

    def _number(self, values: Labelled, key: str, half: int | None = None) -> int | None:
        """`half` picks one side of a pair such as RS/BE."""
        if key not in values:
            return None
        parts = values[key].text.split("/")
        parts = parts if half is None else parts[half::2] or ["-"]
        # A snail's GS of 0,5 still has to be a whole number of fields.
        whole, comma, _ = self._mine(values[key], parts).partition(",")
        return None if whole == "-" else max(int(whole), 1 if comma else 0)

    def _dice(self, values: Labelled, key: str) -> str | None:
        if key not in values:
            return None
        parts = values[key].text.upper().replace("D", "W").split("/")
        # Variants share their dice: 12/14+1W6, or 1W6+3/4.
        if shared := re.search(r"\+\d*W\d*$", parts[-1]):
            parts = [part + shared[0] if part.isdigit() else part for part in parts]
        elif shared := re.match(r"\d*W\d*", parts[0]):
            parts = [re.sub(r"^\+?(?=\d+$)", f"{shared[0]}+", part) for part in parts]
        dice = self._mine(values[key], parts)
        return None if dice == "-" else dice

    def _armour(self) -> tuple[Armour, ...]:
        values = self.printed.values
        rs = self._number(values, "rs_be", 0) or self._number(values, "rs")
        if not rs:
            return ()
        aside = (values.get("rs_be") or values["rs"]).aside
        name = re.match(r"\(([A-ZÄÖÜ][^()\d]{2,40})\)", aside)
        is_name = name and not re.search("Modifikator|eingerechnet", name[1])
        return (Armour(name=name[1] if name and is_name else _ARMOUR, rs=rs),)

    def _parry(self, values: Labelled) -> int | None:
        return self._number(values, "pa") or self._number(values, "at_pa", 1)

    def _armed(self, sheet: Sheet) -> Sheet:
        # A beast has one defence for all its attacks: VW in DSA 5, a lone PA in DSA 4.1.
        common = self._number(self.printed.values, "vw")
        weapons, shields, attacks = [], list[Shield](), []
        for name, values in self.printed.attacks:
            if _SHIELD.search(name) and (parry := self._parry(values)):
                shields.append(Shield(name=name, pa=parry, worn=not shields))
            elif values.keys() <= {"pa"}:
                common = self._parry(values)
            else:
                attacks.append((name, values))
        for name, values in attacks or [("", {})]:
            weapons.append(self._weapon(name or _ATTACK, values, common))
        # Blocks list bare hands first, but nobody starts a fight with them by choice.
        weapons.sort(key=lambda weapon: weapon.name.lower() in ("waffenlos", "raufen", "ringen"))
        if len(weapons) > 1:
            self.remarks.append(msg("assumed.in_hand", name=weapons[0].name))
        return replace(sheet, weapons=tuple(weapons), shields=tuple(shields))

    def _weapon(self, name: str, values: Labelled, common: int | None) -> Weapon:
        tp = self._dice(values, "tp")
        weapon = Weapon(name=name, tp=tp) if tp else Weapon(name=name, missing=("tp",))
        reach = "".join(values[key].text for key in ("rw", "dk") if key in values)
        ranges = tuple(map(int, re.findall(r"\d+", reach)))
        at = self._number(values, "at") or self._number(values, "at_pa", 0)
        if "fk" in values or len(ranges) > 1:
            key, attack = "fk", self._number(values, "fk") or at
            kind = "thrown" if _THROWN.search(name) and "schleuder" not in name else "shot"
            weapon = replace(weapon, fk=attack, ranges=ranges, type=kind)
        else:
            key, attack = "at", at
            pa = self._parry(values) if values.keys() & {"pa", "at_pa"} else common
            long = re.search(r"[Ll]ang|LANG|^[HN/,]*[SP]", reach)
            weapon = replace(weapon, at=at, pa=pa or None, parries=bool(pa))
            weapon = replace(weapon, reach=2 if long else 1, type=dsa.melee_type(name))
        return weapon if attack else replace(weapon, missing=(key, *weapon.missing))

    def _with_dodge(self, sheet: Sheet) -> Sheet:
        """The house formula needs IN, GE and the armour's weight, which no block gives."""
        values = self.printed.values
        for key in ("aw", "vw"):
            if key in values:
                self.remarks.append(Msg(f"assumed.printed_{key}"))
                beast = replace(sheet, vw=self._number(values, "vw"))
                return replace(beast, **{key: self._number(values, key) or 0})
        if values.keys() >= {"in", "ge"} and not sheet.armour:
            self.remarks.append(Msg("assumed.dodge_formula"))
            return sheet
        return replace(sheet, missing=("aw",))
