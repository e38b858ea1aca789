"""What the DSA readers share: the book's numbers as gear with a QS, and a checked entry."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import replace

from bestiary.entry import Entry, plain
from bestiary.formats.findings import Found, Skipped
from bestiary.formats.reference import Reference
from encounters.core import limits
from encounters.core.dice import Dice, parse_pool
from encounters.core.model import fields
from encounters.core.model.sheets import Filled, Gear, edit
from encounters.core.spelling import clean
from encounters.core.wording import Msg, Refusal, Text, label, msg
from encounters.systems.dsa.checks import attributes_of
from encounters.systems.dsa.rules import Rules, WeaponType
from encounters.systems.dsa.sheet import LAYOUT, Armour, Sheet, Shield, Spell, Talent, Weapon

_SHOWN = ("lep", "ini", "aw", "vw", "gs", "asp", "kap", "schips", "sk", "zk", "mr")

G = TypeVar("G", bound=Gear)

# These files are German, and so are the names made up for them.
UNARMED, ATTACK, ARMOUR, HIDE = "Waffenlos", "Angriff", "Rüstung", "Natürlicher Rüstungsschutz"


def book_rules(reference: Reference, edition: str) -> Rules:
    """The formulas of the edition that a file was made for, whichever one the GM plays."""
    rules = reference.system("dsa").rules
    assert isinstance(rules, Rules)
    return replace(rules, edition=edition)


def named(text: str) -> str:
    """A name, with room left for a number."""
    return clean(text)[: limits.NAME - 3].strip()


def is_unarmed(name: str) -> bool:
    return name.lower() in ("waffenlos", "raufen", "ringen", "unarmed", "brawling")


def hide(rs: int) -> Armour:
    """It has no QS, so it never wears, and it counts beside any suit."""
    return Armour(name=HIDE, rs=rs, adds=True)


def melee_type(name: str, *, dagger: bool = False) -> WeaponType:
    if dagger or re.search(r"dolch|(?<!hau)(?<!enter)messer\b|dagger|knife", name, re.I):
        return "dagger"
    return "hammer" if re.search(r"hammer\b", name, re.I) else "other"


def with_damage(weapon: Weapon, dice: Dice, strength: int = 0) -> Weapon:
    """The flat bonus becomes the QS. What the wielder's strength adds cannot wear away."""
    qs = max(0, dice.bonus) if dice.number else 0
    return replace(weapon, tp=str(dice._replace(bonus=dice.bonus - qs + strength)), qs=qs)


def with_pool(weapon: Weapon) -> Weapon:
    """The same for the damage that it states, which may have dice of several kinds."""
    *others, last = parse_pool(weapon.tp)
    weapon = with_damage(weapon, last)
    return replace(weapon, tp="+".join([*map(str, others), weapon.tp]))


def with_rs(armour: Armour, rs: int) -> Armour:
    return replace(armour, rs=rs - rs // 2, qs=rs // 2)


def with_parry(shield: Shield, parry: int, bonus: int) -> Shield:
    """`parry` is the book's total, with the shield's bonus in it."""
    qs = max(0, bonus) // 2
    return replace(shield, pa=parry - qs, qs=qs)


def from_the_book(record: Filled, key: str, typed: str) -> Filled:
    """With a total that the GM has looked up, split as an import would have split it."""
    entered: Any = edit(record, key, typed)
    if isinstance(entered, Weapon) and key == "tp" and entered.qs == 0:
        entered = with_pool(entered)
    elif isinstance(entered, Armour) and key == "rs" and entered.qs == 0:
        entered = with_rs(entered, entered.rs)
    elif isinstance(entered, Spell | Talent) and key == "attributes":
        attributes_of(entered.attributes)
    return cast("Filled", entered)


def in_all(piece: Gear, key: str) -> str:
    """The total that a book would print, for a value of which a part is the QS."""
    if isinstance(piece, Weapon) and key == "tp":
        *others, last = parse_pool(piece.tp)
        return "+".join(map(str, (*others, last._replace(bonus=last.bonus + (piece.qs or 0)))))
    return str(piece.rs + (piece.qs or 0)) if isinstance(piece, Armour) and key == "rs" else ""


def finish(
    kind: str, name: str, sheet: Sheet, remarks: Sequence[Msg], notes: str = ""
) -> Found | Skipped:
    """The entry, checked like one that was typed, with what was read."""
    name = clean(name)[: limits.NAME].strip()
    gear = {slot.attribute: _distinct(slot.on(sheet)) for slot in LAYOUT.slots}
    head = {"rules": "dsa", "kind": kind, "name": name, "notes": notes}
    try:
        sheet = fields.build(Sheet, msgspec.to_builtins(replace(sheet, **gear)))
        entry = replace(fields.build(Entry, head), values=plain(sheet))
    except Refusal as refusal:
        return Skipped(name or "?", refusal.reason)
    return Found(entry, name, (*_summary(sheet), *dict.fromkeys(remarks)), merges=True)


def _distinct(pieces: Sequence[G]) -> tuple[G, ...]:
    """Commands tell gear by its name, so a second sabre is "Säbel 2"."""
    found: dict[str, G] = {}
    for piece in pieces:
        names = (piece.name, *(f"{piece.name} {n}" for n in range(2, len(found) + 2)))
        name = next(name for name in names if name not in found)
        found[name] = replace(piece, name=name)
    return tuple(found.values())


def _summary(sheet: Sheet) -> Iterator[Msg]:
    figures = _figures(sheet, *_SHOWN)
    if sheet.flees_at:
        when = "surrenders_at" if sheet.surrenders else "flees_at"
        figures += (msg(f"assumed.{when}", mark=_with_level(sheet.flees_at)),)
    figures += () if sheet.size == "medium" else (label(sheet.size),)
    yield msg("assumed.read", values=figures)
    for piece in (*sheet.weapons, *sheet.armour, *sheet.shields):
        values = _figures(piece, "at", "fk", "pa", "tp", "rs", "qs", "be", "stein")
        if isinstance(piece, Weapon):
            values += (label(piece.type),) if piece.type != "other" else ()
            values += (Msg("assumed.long"),) if piece.reach > 1 else ()
        elif isinstance(piece, Armour | Shield) and not piece.worn:
            values += (Msg("assumed.not_worn"),)
        if values:
            yield msg("assumed.gear", name=piece.name, values=values)
    lists: dict[str, tuple[Text, ...]] = {
        "talents": tuple(f"{talent.name} {talent.points}" for talent in sheet.talents),
        "spells": tuple(f"{spell.name} {spell.fw}" for spell in sheet.spells),
        "counters": tuple(f"{counter.name} {counter.max}" for counter in sheet.counters),
        "manoeuvres": tuple(map(_with_level, sheet.manoeuvres)),
        "traits": tuple(trait.name for trait in sheet.traits),
        "advantages": tuple(label(k) for k in ("tough", "iron", "brittle") if getattr(sheet, k)),
    }
    for key, items in lists.items():
        if items:
            yield msg("assumed.gear", name=Msg(f"listed.{key}"), values=items)
    if sheet.spells:
        yield Msg("assumed.no_effect")


def _with_level(word: str) -> Text:
    key, _, level = word.partition(":")
    return msg("log.named", name=label(key), value=level) if level else label(key)


def _figures(record: Sheet | Gear, *keys: str) -> tuple[Text, ...]:
    values = {key: getattr(record, key, None) for key in keys if key not in record.missing}
    return tuple(
        msg("log.named", name=label(key), value=fields.written(value))
        for key, value in values.items()
        if value or (value == 0 and key not in ("qs", "be", "stein"))
    )
