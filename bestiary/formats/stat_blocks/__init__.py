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
from bestiary.formats.reference import Reference
from bestiary.formats.stat_blocks import blocks, conversion, labels, sections
from bestiary.formats.stat_blocks.labels import ATTACK_KEYS, Value
from bestiary.formats.stat_blocks.nature import Nature
from bestiary.formats.stat_blocks.paragraphs import Paragraphs
from encounters.core import limits
from encounters.core.wording import Msg, Refusal, label, msg, tr
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import ATTRIBUTES, Armour, Sheet, Shield, Weapon

_SHIELD = re.compile(r"(schild|buckler|shield)\b", re.I)
_THROWN = re.compile(
    r"wurf|speer|diskus|stein|fels|dolch|messer|beil|axt|netz"
    r"|throw|spear|javelin|stone|rock|dagger|knife|axe|\bnet\b",
    re.I,
)
_SHOT = re.compile(r"schleuder|bogen|armbrust|sling|bow\b", re.I)
_RESERVES, _RESISTANCES = ("asp", "kap", "schips"), ("sk", "zk", "mr")
_QUOTED = 100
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
    # Values as printed, where the sheet holds less than they say.
    figures: list[str] = field(default_factory=list)
    prose: str = ""
    remarks: list[Msg] = field(default_factory=list)


def read(reference: Reference, text: str, *, convert: bool) -> Iterator[Finding]:
    if text.count("\n") > limits.ROWS:
        raise Refusal("importing.too_long", most=limits.ROWS)
    rules = dsa.book_rules(reference, "5")
    for number, block in enumerate(sections.split(text), 1):
        yield from _creatures(rules, _sort(block), number, convert=convert)


def _sort(block: blocks.Block) -> Printed:
    printed, prose = Printed(block.title), []
    if block.above:
        printed.remarks.append(msg("assumed.line_above", line=block.above))
    for index, value in enumerate(block.values):
        before, name, key = value.before, "", value.key
        if before.strip() and blocks.opens_attack(block.values, index):
            before, name = blocks.cut_weapon_name(before)
            rest, _, line = before.rstrip().rpartition("\n")
            if not name and blocks.is_title(line):
                before, name = rest, line
        prose.append(before.strip(" \n"))
        own = key in ATTACK_KEYS and key != "ini"
        last = printed.attacks[-1][1] if printed.attacks else None
        if key == "tp" and last and not name and last.keys() >= {"at", "fk", "tp"}:
            key = "tp_thrown"
        if name or (own and (last is None or key in last)):
            printed.attacks.append((dsa.named(name), {}))
        owner, known = printed.attacks[-1] if own else (name, printed.values)
        first = known.setdefault(key, value)
        figure = f"{owner}: {value.printed}" if owner else value.printed
        if first.text != value.text and key != "other":
            printed.remarks.append(msg("assumed.twice", used=first.printed, other=figure))
        several = key in ("gs", "mr") and "/" in value.text
        if value.text != "-" and (
            first.text != value.text or key in _NOTED or several or value.aside
        ):
            printed.figures.append(figure)
    printed.prose = "\n\n".join([*prose, block.after])
    return printed


def _creatures(rules: Rules, printed: Printed, number: int, *, convert: bool) -> Iterator[Finding]:
    remarks = list(printed.remarks)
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
            yield PrintedVariant(printed, index, count, list(remarks)).creature(
                rules, name, convert=convert
            )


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
class PrintedVariant:
    printed: Printed
    index: int
    count: int
    remarks: list[Msg]

    def creature(self, rules: Rules, name: str, *, convert: bool) -> Found | Skipped:
        values = self.printed.values
        numbers: dict[str, Any] = {
            "in_" if key == "in" else key: number
            for key in (*ATTRIBUTES, "lep", "gs", "actions", *_RESERVES, *_RESISTANCES)
            if (number := self._number(values, key)) is not None
            and (number or key not in _RESERVES)
        }
        sheet = Sheet(ini=self._dice(values, "ini"), armour=self._armour(), **numbers)
        by_formula = convert and values.keys() >= {"in", "ge"} and "vw" not in values
        sheet = self._with_dodge(self._armed(sheet), by_formula=by_formula)
        hides = (replace(piece, adds=conversion.is_hide(sheet, piece)) for piece in sheet.armour)
        sheet = replace(sheet, armour=tuple(hides))
        absent = [key for key in ("ini", "gs", "ko") if key not in values]
        absent += [] if values.keys() & {"rs", "rs_be"} else ["rs"]
        if absent:
            self.remarks.append(msg("assumed.not_printed", keys=tuple(map(label, absent))))
        paragraphs = Paragraphs(rules, sheet, self.index, self.remarks)
        prose = paragraphs.read(self.printed.prose)
        nature = Nature(paragraphs.sheet, self.printed.figures, self.remarks)
        notes = self._notes(nature.read(prose), paragraphs.unread)
        sheet = nature.sheet
        self._check_purses(sheet)
        if convert:
            try:
                sheet = conversion.converted(sheet, self.remarks, by_formula=by_formula)
            except Refusal as refusal:
                return Skipped(name, refusal.reason)
        return dsa.finish(CREATURE, name, sheet, self.remarks, notes)

    def _notes(self, prose: str, unread: list[str]) -> str:
        """Whatever the sheet has no place for, with a word on each part in the report."""
        lines = [line.strip() for line in prose.splitlines() if re.search(r"\w", line)]
        lines = [line for line in lines if not blocks.is_caption(line)]
        suspects = [
            line
            for line in lines
            if labels.looks_like_a_value(line) and not re.match("Flucht|Escape", line)
        ]
        for line in dict.fromkeys([*unread, *suspects]):
            quoted = line if len(line) <= _QUOTED else f"{line[:_QUOTED]}…"
            self.remarks.append(msg("assumed.not_understood", line=quoted))
        figures = self.printed.figures
        headings = (found[1] for line in lines if (found := re.match(r"([^:,.]{2,40}):", line)))
        if noted := tuple(dict.fromkeys([*figures, *headings])):
            self.remarks.append(msg("assumed.noted", parts=noted))
        elif lines and not suspects:
            self.remarks.append(Msg("assumed.text_noted"))
        return "\n".join([", ".join(figures), *lines]).strip()

    def _check_purses(self, sheet: Sheet) -> None:
        """A spell cannot be paid from points that the block does not print."""
        owned = {"AsP": sheet.asp, "KaP": sheet.kap}
        for counter in dict.fromkeys(spell.pays for spell in sheet.spells):
            if not owned[counter]:
                self.remarks.append(msg("assumed.no_purse", counter=counter))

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
        return None if whole == "-" else max(int(whole), 1) if comma else int(whole)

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
        is_name = name and not re.search("Modifi[ke]|eingerechnet|included", name[1])
        return (Armour(name=name[1] if name and is_name else dsa.ARMOUR, rs=rs),)

    def _parry(self, values: Labelled) -> int | None:
        return self._number(values, "pa") or self._number(values, "at_pa", 1)

    def _armed(self, sheet: Sheet) -> Sheet:
        # A beast has one defence for all its attacks: VW in DSA 5, a lone PA in DSA 4.1.
        common = self._number(self.printed.values, "vw")
        weapons, shields, attacks = list[Weapon](), list[Shield](), []
        for name, values in self.printed.attacks:
            if _SHIELD.search(name) and (parry := self._parry(values)):
                shields.append(Shield(name=name, pa=parry, worn=not shields))
                if values.keys() & {"at", "at_pa"}:
                    self.remarks.append(msg("assumed.shield_attack", name=name))
            elif values.keys() <= {"pa"}:
                common = self._parry(values)
            else:
                attacks.append((name, values))
        for name, values in attacks or [("", {})]:
            weapons += self._weapons(name or dsa.ATTACK, values, common)
        # Blocks list bare hands first, but nobody starts a fight with them by choice.
        weapons.sort(key=lambda weapon: dsa.is_unarmed(weapon.name))
        if len(weapons) > 1:
            self.remarks.append(msg("assumed.in_hand", name=weapons[0].name))
        return replace(sheet, weapons=tuple(weapons), shields=tuple(shields))

    def _weapons(self, name: str, values: Labelled, common: int | None) -> Iterator[Weapon]:
        """One with both AT and FK is two: one to strike with, and one to throw."""
        at = self._number(values, "at") or self._number(values, "at_pa", 0)
        fk = self._number(values, "fk")
        reach = "".join(values[key].text for key in ("rw", "dk") if key in values)
        distances = values["ranges"].text if "ranges" in values else reach
        ranges = tuple(map(int, re.findall(r"\d+", distances)))
        tp = self._dice(values, "tp")
        if at and fk:
            yield self._melee(_damaging(name, tp), values, at, reach, common)
            thrown = _damaging(_as_thrown(name), self._dice(values, "tp_thrown") or tp)
            yield _ranged(thrown, fk, ranges, thrown=not _SHOT.search(name))
        elif fk or len(ranges) > 1 or ("fk" in values and not values.keys() & {"at", "at_pa"}):
            is_thrown = bool(_THROWN.search(name)) and not _SHOT.search(name)
            yield _ranged(_damaging(name, tp), fk or at, ranges, thrown=is_thrown)
        else:
            yield self._melee(_damaging(name, tp), values, at, reach, common)

    def _melee(
        self, weapon: Weapon, values: Labelled, at: int | None, reach: str, common: int | None
    ) -> Weapon:
        pa = self._parry(values) if values.keys() & {"pa", "at_pa"} else common
        long = re.search(r"(?i:l[ao]ng)|^[HN/,]*[SP](?![Hh][Oo])", reach)
        return replace(
            weapon,
            at=at,
            pa=pa or None,
            parries=bool(pa),
            reach=2 if long else 1,
            type=dsa.melee_type(weapon.name),
            missing=weapon.missing if at else ("at", *weapon.missing),
        )

    def _with_dodge(self, sheet: Sheet, *, by_formula: bool) -> Sheet:
        """The house formula needs IN, GE and the armour's weight, which no block gives."""
        values = self.printed.values
        if by_formula:
            self.remarks.append(Msg("assumed.dodge_converted"))
            return sheet
        for key in ("aw", "vw"):
            if key in values:
                self.remarks.append(Msg(f"assumed.printed_{key}"))
                beast = replace(sheet, vw=self._number(values, "vw"))
                return replace(beast, **{key: self._number(values, key) or 0})
        if values.keys() >= {"in", "ge"} and not sheet.armour:
            self.remarks.append(Msg("assumed.dodge_formula"))
            return sheet
        return replace(sheet, missing=("aw",))


def _damaging(name: str, tp: str | None) -> Weapon:
    return Weapon(name=name, tp=tp) if tp else Weapon(name=name, missing=("tp",))


def _as_thrown(name: str) -> str:
    mark = f" ({'FK' if _SHOT.search(name) else 'Wurf'})"
    return dsa.named(name[: limits.NAME - 10] + mark)


def _ranged(weapon: Weapon, fk: int | None, ranges: tuple[int, ...], *, thrown: bool) -> Weapon:
    missing = weapon.missing if fk else ("fk", *weapon.missing)
    kind = "thrown" if thrown else "shot"
    return replace(weapon, fk=fk, ranges=ranges, type=kind, missing=missing)
