"""Talents, spells, manoeuvres and ammunition of DSA, from the names that sources give them."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bestiary.formats.dsa import named
from encounters.core.model.sheets import Reserve
from encounters.core.spelling import find, fold
from encounters.systems.dsa.checks import USUAL_TALENTS
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import ATTRIBUTES, Sheet, Spell, Talent, Weapon

# The talents that repair gear, in both editions. A source of DSA 4.1 states their checks.
_CRAFTS = {
    "Metallbearbeitung": "FF/KO/KK",
    "Lederbearbeitung": "FF/GE/KO",
    "Holzbearbeitung": "FF/GE/KK",
    "Stoffbearbeitung": "KL/FF/FF",
    **dict.fromkeys(("Grobschmied", "Lederarbeiten", "Bogenbau", "Schneidern"), ""),
}
_CHECK = re.compile(r"\b({0}) ?/ ?({0}) ?/ ?({0})\b".format("|".join(ATTRIBUTES)), re.I)
# Where the English edition has another name than our own English.
_ENGLISH = {
    "forcefulblow": "mighty",
    "precisethrust": "precise",
    "preciseshot": "precise",
    "roundhouse": "sweep",
    "onslaught": "lunge",
    "defensiveposture": "stance",
}
_ADVANTAGES = {
    "tough": ("Zäher Hund", "Tenacious"),
    "iron": ("Eisern",),
    "brittle": ("Glasknochen",),
}
# Each kind of weapon, and what it shoots. A crossbow may be called a bow, so it comes first.
_MISSILES = {
    r"armbrust|crossbow|arbal|eisenwalder": r"(bolzen|bolts?)$",
    r"schleuder|sling|balestr": r"(kugeln?|schleuder(stein|blei)e?|bullets?)$",
    r"bogen|bow\b": r"(pfeile?|arrows?)$",
}


def check_in(text: str) -> str | None:
    """The three attributes, unless one is left open as in `KL/CH/**`."""
    found = _CHECK.search(text)
    return "/".join(found.groups()).upper() if found else None


def is_usual(name: str) -> bool:
    return bool(find(name, USUAL_TALENTS))


def talent(name: str, points: int, check: str = "") -> Talent:
    usual = USUAL_TALENTS.get(find(name, USUAL_TALENTS) or "")
    attributes = check_in(check) or usual or _CRAFTS.get(name)
    found = Talent(name=named(name), points=points)
    if attributes:
        return replace(found, attributes=attributes)
    return replace(found, missing=("attributes",))


def in_order(talents: Iterable[Talent]) -> tuple[Talent, ...]:
    """The best craft first, since a repair takes that unless told otherwise."""
    return tuple(sorted(talents, key=lambda t: (0, -t.points) if t.name in _CRAFTS else (1, 0)))


def spell(name: str, fw: int, pays: str, check: str = "", cost: int | None = None) -> Spell:
    attributes = check_in(check)
    missing = (*(() if attributes else ("attributes",)), *(("cost",) if cost is None else ()))
    found = Spell(name=named(name), fw=fw, pays=pays, cost=cost or 0, missing=missing)
    return replace(found, attributes=attributes) if attributes else found


def manoeuvre(rules: Rules, name: str, level: int = 1) -> str | None:
    """The word that `with=` takes for a special ability, if it is a manoeuvre here."""
    known = {key: each for key, each in rules.book.items() if not each.granted} | rules.manoeuvres
    # "Präziser Schuss/Wurf" is one ability.
    name = name.partition("/")[0]
    key = find(_ENGLISH.get(fold(name), name), known)
    if key is None:
        return None
    level = min(level, known[key].levels)
    return f"{key}:{level}" if level > 1 else key


def advantage(name: str) -> str | None:
    """The sheet's key for it."""
    return next((key for key, names in _ADVANTAGES.items() if find(name, names)), None)


def is_ammunition(name: str) -> bool:
    return any(_fits(missile, name) for missile in _MISSILES.values())


def _fits(missile: str, name: str) -> bool:
    # In "Köcher, Leder (20 Pfeile)" the brackets say what would fit in.
    bare = re.split(r"[(,]", name)[0].strip()
    return bool(re.search(missile, bare, re.I)) and not re.search("köcher|kristall", bare, re.I)


def with_ammunition(sheet: Sheet, stock: Iterable[tuple[str, int]]) -> Sheet:
    """A counter for each kind, from which the weapons that shoot it take."""
    amounts: dict[str, int] = {}
    for name, amount in stock:
        if amount > 0:
            amounts[named(name)] = amounts.get(named(name), 0) + amount
    counters = tuple(Reserve(name=name, max=amount) for name, amount in amounts.items())
    weapons = tuple(_loaded(weapon, list(amounts)) for weapon in sheet.weapons)
    return replace(sheet, counters=counters, weapons=weapons)


def _loaded(weapon: Weapon, names: Sequence[str]) -> Weapon:
    if weapon.ammo in names:
        return weapon
    kinds = (missile for arm, missile in _MISSILES.items() if re.search(arm, weapon.name, re.I))
    missile = next(kinds, None) if weapon.type == "shot" else None
    return replace(weapon, ammo=next((n for n in names if missile and _fits(missile, n)), ""))
