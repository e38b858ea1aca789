"""What a hero of DSA 4.1 has learnt and is gifted with, the same from either export."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bestiary.formats import training
from bestiary.formats.helden import terms
from encounters.core.dice import parse_dice
from encounters.core.wording import Msg, msg
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import HERO_SCHIPS, Sheet, Spell

_LITURGY, _LITURGICAL = "Liturgie: ", "Liturgiekenntnis"
_BLADE_DANCER, _DANCES_UP_TO_BE = "Klingentänzer", 2
_LANGUAGE = re.compile("Sprachen kennen|Lesen/Schreiben")


class Skill(NamedTuple):
    """A talent or a spell. All but its points is free text."""

    name: str
    points: int
    check: str
    variant: str = ""
    cost: str = ""
    time: str = ""
    resisted: str = ""


class Learning(NamedTuple):
    # Without the combat techniques, which are in the weapons' values.
    talents: Sequence[Skill]
    spells: Sequence[Skill]
    abilities: Sequence[str]
    traits: Sequence[str]

    def onto(self, rules: Rules, sheet: Sheet, remarks: list[Msg]) -> tuple[Sheet, str]:
        """The sheet with it, and the notes for what a sheet has no place for."""
        kept = [
            training.talent(each.name, each.points, each.check)
            for each in self.talents
            if (each.points > 0 or (each.points and training.is_usual(each.name)))
            and not _LANGUAGE.match(each.name)
        ]
        if count := sum(
            each.points > 0 and bool(_LANGUAGE.match(each.name)) for each in self.talents
        ):
            remarks.append(msg("assumed.other_talents", count=count))
        words = {name: training.manoeuvre(rules, name) for name in self.abilities}
        advantages = {name: training.advantage(name) for name in self.traits}
        sheet = replace(
            sheet,
            schips=HERO_SCHIPS,
            talents=training.in_order(kept),
            spells=(*map(_spell, self.spells), *self._liturgies()),
            manoeuvres=tuple(dict.fromkeys(filter(None, words.values()))),
            **dict.fromkeys(filter(None, advantages.values()), True),
        )
        if _BLADE_DANCER in self.abilities and sheet.be <= _DANCES_UP_TO_BE:
            sheet = replace(sheet, ini=str(parse_dice(sheet.ini or "0")._replace(number=2)))
        remarks.append(msg("assumed.schips", count=HERO_SCHIPS))
        rest = {
            "Vor- und Nachteile": [name for name, key in advantages.items() if not key],
            "Sonderfertigkeiten": [
                n for n, w in words.items() if not (w or n.startswith(_LITURGY))
            ],
        }
        notes = "\n".join(f"{key}: {', '.join(names)}" for key, names in rest.items() if names)
        if notes:
            remarks.append(Msg("assumed.traits_noted"))
        return sheet, notes

    def _liturgies(self) -> Iterator[Spell]:
        """All of them are rolled on the one talent."""
        known = (each for each in self.talents if each.name.startswith(_LITURGICAL))
        talent = max(known, key=lambda each: each.points, default=Skill("", 0, ""))
        for name in self.abilities:
            if name.startswith(_LITURGY):
                yield training.spell(
                    name.removeprefix(_LITURGY), talent.points, "KaP", talent.check
                )


def _spell(skill: Skill) -> Spell:
    cost = re.fullmatch(r"([0-9]{1,3})(?: ?AsP)?", skill.cost.strip())
    time = re.fullmatch(r"([1-9][0-9]?)(?: ?Akt\w*\.?)?", skill.time.strip())
    name = terms.with_variant(skill.name, skill.variant)
    spell = training.spell(name, skill.points, "AsP", skill.check, int(cost[1]) if cost else None)
    # What is no plain number stays in sight, for when the fight asks for one.
    texts = {"Kosten": "" if cost else skill.cost, "Zauberdauer": "" if time else skill.time}
    return replace(
        spell,
        time=int(time[1]) if time else 1,
        against="mr" if "MR" in skill.resisted + skill.check else "none",
        description=", ".join(
            f"{key} {text.strip()}" for key, text in texts.items() if text.strip()
        ),
    )
