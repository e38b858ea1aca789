"""How a 3W6 sheet is arranged for reading and editing."""

from collections.abc import Mapping
from typing import ClassVar

from encounters.core.model.presentation import Presentation
from encounters.core.spelling import find
from encounters.systems.three_d6.rules import Rules

_DEFENCES = ("vew", "mvew", "krw", "sg", "sg_mental", "sg_widerstand")


class ThreeD6Presentation(Presentation):
    attributes = ("stae", "kon")
    rows = (
        ("lp", "zaeh", "ini", "movement", "moves", "actions"),
        ("anw", "manw", "bk", "bg", "st_mod", "magie_mod", "fokus"),
        (*_DEFENCES, "rs", "tv", "tv_magie", "pr"),
    )
    essential = ("ini", "anw", "rs")
    effective: ClassVar[Mapping[str, str]] = {
        "vew": "sg_physical",
        "sg": "sg_physical",
        "mvew": "sg_mind",
        "sg_mental": "sg_mind",
    }
    headline: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "weapon": ("rd", "sb"),
        "armour": ("rs", "tv"),
        "talent": ("level",),
    }
    groups: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "life": ("lp", "zaeh", "ini", "movement", "moves", "actions"),
        "attributes": ("stae", "kon"),
        "attack": ("anw", "bk"),
        "defence": (*_DEFENCES, "pr", "tv_magie"),
        "magic": ("manw", "bg", "magie_mod", "fokus"),
    }

    def talent_uses(self, rules: object, name: str) -> tuple[str, ...]:
        assert isinstance(rules, Rules)
        key = find(name, rules.talents)
        return (rules.talents[key],) if key else ()
