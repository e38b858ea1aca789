"""The headed paragraphs of a stat block: talents, spells, abilities and when it flees."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from bestiary.formats import training
from bestiary.formats.stat_blocks.flight import NEVER, read_flight, surrenders
from bestiary.formats.stat_blocks.traits import traits_named, with_traits
from encounters.core.wording import Msg, msg
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import Sheet

_HEADINGS = {
    "talents": "Talente|Fertigkeiten|Skills|Talents",
    "spells": "Zauber(?:sprüche|fertigkeiten)?|Rituale|Spells|Rituals",
    "liturgies": "Liturgien|Zeremonien|Liturgical Chants|Liturgies|Ceremonies",
    "abilities": "(?:Kampfs|S)onderfertigkeiten|SF|Besondere (?:Kampfregeln|Manöver)|Manöver"
    "|Special Abilities",
    "advantages": "(?:Vorteile|Vor-) ?(?:/|und) ?Nachteile|Vorteile|Nachteile"
    "|Advantages ?/ ?Disadvantages|Advantages|Disadvantages",
    "flight": "Flucht(?:verhalten)?|Escape",
    "ammunition": "Munition|Ammunition",
}
_ANY = "|".join(f"(?P<{key}>{printed})" for key, printed in _HEADINGS.items())
_PLAIN = "|".join(_HEADINGS.values())
_PARAGRAPH = re.compile(
    # A heading on a line of its own, or before a list, may go without its colon.
    rf"(?:(?<![\w/])(?=(?:{_PLAIN}) ?:)|^(?=(?:{_PLAIN})(?:$| [A-ZÄÖÜ])))(?:{_ANY}) ?:?\s*+"
    # It ends at an empty line or at the next heading.
    rf"(?P<body>.{{0,4000}}?)(?=\n\n|\Z|(?<![\w/])(?:{_PLAIN}) ?:|^(?:{_PLAIN})$"
    r"|^(?!Heilkunde)[A-ZÄÖÜ][^:\n,]{1,40}:| (?!Heilkunde)[A-ZÄÖÜ][\w/]{2,40}:(?! ?\d))",
    re.M | re.S,
)
# Most blocks list their talents by group, each of which is read as a paragraph of talents.
_GROUP = re.compile(
    r"(?<![\w/])(?<!Heilkunde )(?:Körper(?:lich)?|Gesellschaft(?:s|lich)?|Natur|Wissens?|Handwerks?"
    r"|Physical|Social|Nature|Knowledge|Craft)(?:e? ?[Tt]alente| [Ss]kills)?(?: ?:|$)"
    r"(?=\s*(?:-|keine\b|none\b|[^\W\d][^\d:.,;]{1,80}?:?[\s(]+-?\d))",
    re.M,
)
_TALENTS = re.compile(rf"\b\w{{0,14}}(?i:{_HEADINGS['talents']})\b")
_GRADED = re.compile(
    r"(?P<name>[^\W\d][^\d()]*?):? ?(?P<early>\([^()]*[^\d()][^()]*\))? ?"
    r"\(?(?P<points>-?\d{1,2}(?: ?/ ?-?\d{1,2})*)\)?(?: ?(?P<late>\([^()]*\)))?"
)
_LEVELLED = re.compile(r"(.+?)(?: ((?:I{1,3}|[123])(?: ?[-+/] ?(?:I{1,3}|[123]))*))?(?: ?\(.*\))?")


def is_heading(line: str) -> bool:
    return bool(re.fullmatch(rf"{_PLAIN}|Sonderregeln?|Special Rules?|Ausrüstung|Equipment", line))


@dataclass
class Paragraphs:
    """Reads them onto a sheet, for one variant of a creature."""

    rules: Rules
    sheet: Sheet
    variant: int
    remarks: list[Msg]
    unread: list[str] = field(default_factory=list)

    def read(self, text: str) -> str:
        """Returns what is left for the notes."""
        if talents := _TALENTS.search(text):
            text = text[: talents.start()] + _GROUP.sub("\nTalente:", text[talents.start() :])
        rest = _PARAGRAPH.sub(self._paragraph, text)
        self.sheet = replace(self.sheet, talents=training.in_order(self.sheet.talents))
        return rest

    def _paragraph(self, found: re.Match[str]) -> str:
        kind, body = next(key for key in _HEADINGS if found[key]), found["body"].strip()
        if kind == "flight":
            self._flight(found[kind], " ".join(body.split()))
            return found[0]
        left = [item for item in _items(body) if not self._take(kind, item)]
        if left and kind not in ("abilities", "advantages"):
            self.unread.append(f"{found[kind]}: {', '.join(left)}")
        return f"\n{found[kind]}: {', '.join(left)}\n" if left else "\n"

    def _take(self, kind: str, item: str) -> bool:
        if item.lower() in ("-", "keine", "none"):
            return True
        if kind in ("abilities", "advantages") and (traits := traits_named(item, self.sheet)):
            self.sheet = with_traits(self.sheet, traits)
            return True
        if kind == "abilities":
            return self._ability(item)
        if kind == "advantages":
            keys = [key for part in item.split("/") if (key := training.advantage(part))]
            self.sheet = replace(self.sheet, **dict.fromkeys(keys, True))
            return bool(keys) and "/" not in item
        if kind == "ammunition":
            return self._ammunition(item)
        return self._graded(kind, item)

    def _mine(self, parts: list[str]) -> str:
        return parts[min(self.variant, len(parts) - 1)].strip()

    def _graded(self, kind: str, item: str) -> bool:
        found, sheet = _GRADED.fullmatch(item), self.sheet
        if not found:
            return False
        name, points = found["name"], int(self._mine(found["points"].split("/")))
        aside = f"{found['early'] or ''}{found['late'] or ''}"
        if kind == "talents":
            talent = replace(training.talent(name, points, aside), description=_beyond(aside))
            self.sheet = replace(sheet, talents=(*sheet.talents, talent))
            return True
        cost = re.search(r"[(,;] ?(\d{1,3}) ?(?:AsP|KaP|AE|KP) ?[),;]", aside)
        pays = "AsP" if kind == "spells" else "KaP"
        spell = training.spell(name, points, pays, aside, int(cost[1]) if cost else None)
        spell = replace(spell, description=_beyond(aside))
        self.sheet = replace(sheet, spells=(*sheet.spells, spell))
        return True

    def _ability(self, item: str) -> bool:
        found = _LEVELLED.fullmatch(item)
        assert found is not None
        # "I/II" is one level for each variant, and "I+II" or "I-III" all up to the last.
        grade = re.split("[-+]", self._mine((found[2] or "I").split("/")))[-1].strip()
        word = training.manoeuvre(
            self.rules, found[1], int(grade) if grade.isdigit() else len(grade)
        )
        if word:
            key = word.partition(":")[0]
            others = (each for each in self.sheet.manoeuvres if each.partition(":")[0] != key)
            self.sheet = replace(self.sheet, manoeuvres=(*others, word))
        # What stands in brackets, such as the weapons that it is for, stays in the notes.
        return bool(word) and "(" not in item

    def _ammunition(self, item: str) -> bool:
        found = re.fullmatch(r"(\d{1,3}) ?x? (\D+)|(\D+?):? \(?(\d{1,3})\)?", item)
        if found:
            stock = [(counter.name, counter.max) for counter in self.sheet.counters]
            stock.append((found[2] or found[3], int(found[1] or found[4])))
            self.sheet = training.with_ammunition(self.sheet, stock)
        return bool(found)

    def _flight(self, heading: str, body: str) -> None:
        flight = read_flight(body, self.sheet.lep or 0, self._mine)
        self.sheet = replace(self.sheet, surrenders=bool(flight and surrenders(body)))
        if flight and flight.mark:
            self.sheet = replace(self.sheet, flees_at=flight.mark)
            if flight.is_partial:
                _, is_pain, level = flight.mark.partition(":")
                mark = f"Schmerz {level}" if is_pain else msg("assumed.lep_left", left=flight.mark)
                self.remarks.append(msg("assumed.flight", printed=body, value=mark))
        elif not (flight or NEVER.search(body)):
            self.unread.append(f"{heading}: {body}")


def _beyond(aside: str) -> str:
    """What brackets say besides the check and a plain cost."""
    known = r"\w\w ?/ ?\w\w ?/ ?\w\w|\d+ ?(AsP|KaP|AE|KP)|\W"
    return aside.strip("()") if re.sub(known, "", aside) else ""


def _items(body: str) -> list[str]:
    """Apart at commas outside brackets, and where a line ends with its number."""
    marked = re.sub(r"(?<=[\d)])\n(?=[^\W\d])", ",", body)
    if not re.search("[,;]", body):
        # A list with an item on each line.
        marked = re.sub(r"\n(?=[A-ZÄÖÜ](?!I*\b))(?![^\n]*\d)", ",", marked)
    parts = re.findall(r"(?:\([^()]*\)|[^,;])+", marked)
    return [item for part in parts if (item := " ".join(part.split()).rstrip("."))]
