"""The lines of a stat block on what a creature is: size, type, poison and special rules."""

import re
from dataclasses import dataclass
from typing import get_args

from msgspec.structs import replace

from bestiary.formats import dsa
from bestiary.formats.stat_blocks import traits
from bestiary.starter import ready_trait
from encounters.core.model.sheets import Trait
from encounters.core.spelling import find
from encounters.core.wording import Msg, msg
from encounters.systems.dsa.sheet import Sheet, Size

_SIZE = re.compile(r"\b(?:Größenkategorie|Grössenkategorie|Größe|Size Category|Size): ?(\w+)[.,;]?")
_TYPE = re.compile(r"\b(?:Typus|Typ|Type): ?([^\n:]{1,120})")
_TYPES = {
    "Untoter Leib": "untot|undead",
    "Dämonenleib": "dämon|demon",
    "Elementarleib": "elementar|elemental",
    "Geisterleib": r"geist(er)?(wesen)?\b|ghost|spirit",
}
_RULES = re.compile(r"(?:Sonderregeln?|Special Rules?):? ?")
_HEADED = re.compile(r"\*?\)? ?([A-ZÄÖÜ][^:\n,.]{1,50}): ?(.*)")
_POISON = re.compile(r"gift|poison|venom", re.I)
# What stands among the special rules and is none.
_NO_RULE = re.compile(
    "Schmerz|Pain|Beute|Loot|Anzahl|Number|Jagd|Hunt|Flucht|Escape|Kampfverhalten|Combat Behavior"
    "|Typ|Verbreitung|Vorkommen|Ausrüstung|Equipment|Tierkunde|Magiekunde|Götter|Sphärenkunde|QS "
    "|Sonderfertigkeiten|Special Abilities|Vorteile|Nachteile|Talente|Zauber:"
)
# The parts of a poison's own paragraph.
_OF_POISON = re.compile(
    "Stufe|Art|Widerstand|Wirkung|Beginn|Dauer|Level|Resistance:|Effect|Start|Durat"
)
# Poison that comes with no wound.
_BY_ITSELF = re.compile("spuck|wolke|atem|odem|hauch|resist|spit|cloud|breath", re.I)
_AT_HIT = re.compile(r"\b(trifft|Treffer|(gelungene|erfolgreiche)\w* (Attacke|Angriff)|hits)\b")


@dataclass
class Nature:
    """Reads them onto a sheet."""

    sheet: Sheet
    # The values that were printed with something in brackets behind them.
    figures: list[str]
    remarks: list[Msg]

    def read(self, text: str) -> str:
        """Returns what is left for the notes."""
        text = _SIZE.sub(self._size, text)
        if kind := _TYPE.search(text):
            said = re.sub(r"(?i)\b(nicht|kein\w*|not|non)[ -]?\w+", "", kind[1])
            named = (name for name in _TYPES if re.search(_TYPES[name], said, re.I))
            self._add([ready_trait("dsa", name) for name in named][:1])
        self._limit_attacks()
        rest, is_among_rules = [], False
        for paragraph in _paragraphs(text):
            if heading := _RULES.match(paragraph):
                paragraph, is_among_rules = paragraph[heading.end() :], True
            if not self._take(" ".join(paragraph.split()), is_rule=is_among_rules):
                rest.append(paragraph)
        return "\n".join(rest)

    def _add(self, found: list[Trait]) -> bool:
        self.sheet = traits.with_traits(self.sheet, found)
        return bool(found)

    def _size(self, found: re.Match[str]) -> str:
        size = find(re.sub("mittelgroß", "medium", found[1]), get_args(Size))
        if size:
            self.sheet = replace(self.sheet, size=size)
        return "" if size else found[0]

    def _limit_attacks(self) -> None:
        """`Aktionen: 2 (max. 1 × Biss)`"""
        limits = re.findall(r"(?:max\w*\.?|,) ?(\d) ?[x×] ?([^,;()]+)", " ".join(self.figures))
        most = {name.strip(): int(times) for times, name in limits}
        weapons = (replace(w, per_turn=most.get(w.name, 0)) for w in self.sheet.weapons)
        self.sheet = replace(self.sheet, weapons=tuple(weapons))

    def _take(self, paragraph: str, *, is_rule: bool) -> bool:
        if self._add(traits.withstood(paragraph)):
            return True
        headed = _HEADED.fullmatch(paragraph)
        if not headed or _NO_RULE.match(headed[0].lstrip("*) ")):
            return False
        name, text = headed[1].strip(), headed[2]
        if found := traits.common(name, text, self.sheet) or traits.withstood(name):
            return self._add([replace(found[0], description=text)])
        if _POISON.search(name) and re.search("immun", name, re.I):
            spared = traits.withstood("Immunität gegen Gift")[0]
            return self._add([replace(spared, name=dsa.named(name), description=text)])
        if _POISON.search(name) and _BY_ITSELF.search(name):
            return self._add([Trait(name=dsa.named(name), description=text)])
        if _POISON.search(name):
            poison = traits.poison(name, text, self._poisoned_weapon(text))
            if poison.acts:
                self.remarks.append(msg("assumed.poison", name=name))
            return self._add([poison])
        if healing := traits.regeneration(name, text):
            return self._add([healing])
        when = "hit" if _AT_HIT.search(text) else "always"
        return is_rule and self._add([Trait(name=dsa.named(name), when=when, description=text)])

    def _poisoned_weapon(self, text: str) -> str:
        """The one that is marked as in `TP 1W6+2 (+Gift)*`, or that the paragraph names."""
        marked = " ".join(each for each in self.figures if _POISON.search(each) or "*" in each)
        named = [each.name for each in self.sheet.weapons if each.name in (marked or text)]
        return named[0] if len(named) == 1 else ""


def _paragraphs(text: str) -> list[str]:
    """Each runs from a line with a heading to the next, or to an empty line."""
    found: list[str] = []
    for line in text.split("\n"):
        in_poison = found and _POISON.search(found[-1].partition(":")[0]) and _OF_POISON.match(line)
        opens = _HEADED.match(line) or _RULES.match(line) or traits.withstood(line.strip())
        if found and found[-1].strip() and line.strip() and (in_poison or not opens):
            found[-1] += f"\n{line}"
        else:
            found.append(line)
    return found
