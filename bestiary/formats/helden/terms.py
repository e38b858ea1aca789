"""The words and numbers of DSA 4.1 that both exports use."""

import re

from encounters.core.dice import plain_minus
from encounters.systems.dsa.rules import Species, WeaponType

# By their attribute on a sheet.
ATTRIBUTES = {
    "mu": "Mut",
    "kl": "Klugheit",
    "in_": "Intuition",
    "ch": "Charisma",
    "ff": "Fingerfertigkeit",
    "ge": "Gewandtheit",
    "ko": "Konstitution",
    "kk": "Körperkraft",
}
PARRYING_WEAPON = "Paradewaffe"
# Each ranged talent, and what the names of its weapons hold.
RANGED = {
    "Armbrust": "armbrust|balestr|arbal|eisenwalder",
    "Bogen": "bogen",
    "Schleuder": "schleuder",
    "Blasrohr": "blasrohr",
    "Diskus": "diskus",
    "Wurfspeere": "speer|dschadra|efferdbart",
    "Wurfbeile": "beil|axt|keule|schneidzahn",
    "Wurfmesser": "dolch|messer|stern|scheibe|borndorn",
    "Belagerungswaffen": "katapult|rotze|hornisse",
}

_TWO_HANDED = ("Zweihand", "Anderthalb", "Infanterie", "Stäbe", "Speere", "Bogen", "Armbrust")
_UNZEN_PER_STEIN = 40


def numbers(text: str | None) -> list[int]:
    """The whole numbers in `0 /-1`, `BE-2` or `5 / 15 / 25`. A `*` holds none."""
    return [int(each) for each in re.findall(r"-?[0-9]{1,9}", plain_minus(text or ""))]


def number(text: str | None) -> int:
    return next(iter(numbers(text)), 0)


def stein(unzen: str | None) -> float | None:
    found = re.fullmatch(r"[0-9]{1,9}([.,][0-9]+)?", (unzen or "").strip())
    return round(float(found[0].replace(",", ".")) / _UNZEN_PER_STEIN, 2) if found else None


def species(race: str) -> Species:
    race = race.lower()
    if "zwerg" in race:
        return "dwarf"
    if "elf" in race:
        return "half_elf" if "halb" in race else "elf"
    return "human"


def ranged_type(talent: str) -> WeaponType:
    return "thrown" if talent.startswith(("Wurf", "Diskus")) else "shot"


def ranged_talent(weapon: str) -> str:
    return next((talent for talent, names in RANGED.items() if re.search(names, weapon, re.I)), "")


def takes_both_hands(talent: str) -> bool:
    return talent.startswith(_TWO_HANDED)


def with_variant(name: str, variant: str) -> str:
    variant = variant.strip()
    return (
        f"{name} ({variant})" if variant and not variant.isdigit() and variant not in name else name
    )


def reach(classes: str) -> int:
    """The distance classes Stangenwaffe and Pike make a long weapon."""
    return 2 if re.search("[SP]", classes) else 1
