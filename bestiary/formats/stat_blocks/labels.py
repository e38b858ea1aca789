"""Finding labelled values such as `LeP 31` in pasted text, wherever its lines happen to break."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from encounters.core.dice import plain_minus
from encounters.core.spelling import clean
from encounters.core.wording import Refusal

# The keys that can be part of one attack's line.
ATTACK_KEYS = ("at", "pa", "at_pa", "fk", "tp", "rw", "ranges", "dk", "lz", "ini")

_NUMBER = r"[0-9]{1,4}(?![0-9])"
_NONE = r"-(?![0-9]|[a-zäöü]|[A-ZÄÖÜ][a-zäöü]{2})"
_DIE = r"[0-9]{0,2} ?[WwDd](?:[0-9]{1,3}|(?![a-zäöüA-Z]))"
_TERM = rf"(?:{_DIE}|{_NUMBER})"
_SUM = rf"[+]?{_TERM}(?:\s?[+-]\s?{_TERM}){{0,3}}"


def _several(one: str) -> str:
    """One value, or one for each variant. A dash stands for none."""
    return rf"(?:{one}|{_NONE})(?:\s?/\s?(?:{one}|{_NONE})){{0,7}}"


_PLAIN = _several(rf"{_NUMBER}(?:,[0-9](?![0-9]))?")
_DAMAGE = rf"\(\s?{_several(_SUM)}\s?\)|{_several(_SUM)}"
_SIGNED = _several(rf"[+-]?{_NUMBER}")

# For each key, how it is printed and what may follow.
_LABELS = {
    "rs_be": (r"(?i:RS\s?/\s?BE)|PRO\s?/\s?ENC", _PLAIN),
    "at_pa": (r"(?i:AT\s?/\s?PA)", _PLAIN),
    "mu": ("MU|Mut|COU|Courage", _PLAIN),
    "kl": ("KL|Klugheit|SGC|Sagacity", _PLAIN),
    "ini": ("INI|Initiative", _several(_SUM)),
    # In small letters it is a word, unless the next attribute follows.
    "in": (r"IN|Intuition|INT|\b[Ii]n(?=:? ?\d+\W+[Cc]h\b)", _PLAIN),
    "ch": ("CH|Charisma|CHA", _PLAIN),
    "ff": ("FF|Fingerfertigkeit|DEX|Dexterity", _PLAIN),
    "ge": ("GE|Gewandtheit|AGI|Agility", _PLAIN),
    "ko": ("KO|Konstitution|CON|Constitution", _PLAIN),
    "kk": ("KK|Körperkraft|STR|Strength", _PLAIN),
    "lep": ("L[eE][pP]|LE|LP|Lebenspunkte|Lebensenergie|Life Points", _PLAIN),
    "aw": ("AW|Ausweichen|DO|Dodge", _PLAIN),
    "vw": ("VW|Verteidigung|DE|Defen[sc]e", _PLAIN),
    "gs": ("GS|Geschwindigkeit|MOV|Movement", _PLAIN),
    "rs": ("RS|Rüstungsschutz|PRO|Protection", _PLAIN),
    "at": ("AT|Attacke|Attack", _PLAIN),
    "pa": ("PA|Parade|Parry", _PLAIN),
    "fk": ("FK|Fernkampf|RC", _PLAIN),
    "tp": (r"TP ?\(A\)|TP|Trefferpunkte|Schaden|DP|Damage", _DAMAGE),
    "ranges": ("RW|Reichweiten?|RA|Range", rf"{_NUMBER}(?:\s?/\s?{_NUMBER}){{1,7}}"),
    "rw": (
        "RW|Reichweite|RE|Reach|RA",
        rf"(?i:kurz|mittel|(?:über)?lang|short|medium|long)|{_PLAIN}",
    ),
    "dk": ("DK", rf"[HNSP](?:[/,]? ?[HNSP](?![A-Za-zäöü])|[HNSP]){{0,3}}(?![a-zäöü])|{_NONE}"),
    "lz": ("LZ|Ladezeit|RT", rf"{_PLAIN}(?: (?:Aktion(?:en)?|actions?)\b(?!:))?"),
    "actions": ("Aktionen|Actions", _PLAIN),
    "asp": ("A[sS]P|AE|Astralenergie|Astralpunkte", _PLAIN),
    "kap": ("K[aA]P|KE|KP|Karmaenergie|Karmapunkte", _PLAIN),
    "schips": ("Schips?|SchiPs?|Schicksalspunkte|FtP|Fate Points", _PLAIN),
    "sk": ("SK|Seelenkraft|SPI|Spirit", _SIGNED),
    "zk": ("ZK|Zähigkeit|TOU|Toughness", _SIGNED),
    "mr": ("MR|Magieresistenz", _SIGNED),
    # These only go into the notes, but they hold a line of values together.
    "other": ("A[uU]P|AU|GW|BE|ENC|SO|WS|BF", _SIGNED),
}
# People type the German short forms in any case. Those that are words as well are not among them.
_LOOSE = {"mu", "kl", "ini", "ch", "ff", "ge", "ko", "kk", "lep", "aw", "vw", "gs", "rs", "at"}
_LOOSE |= {"pa", "fk", "tp", "rw", "dk", "lz", "asp", "kap", "schips", "sk", "zk", "mr"}
_LABELS |= {
    key: (rf"{printed}|\b(?i:{short})", value)
    for key, (printed, value) in _LABELS.items()
    if (short := "rw" if key == "ranges" else key) in _LOOSE
}
_ANY_LABEL = "|".join(printed for printed, _ in _LABELS.values())
_LABELLED = re.compile(
    # Where spaces went missing, a label may follow a digit or a small letter, but no capital.
    r"(?:(?<![A-ZÄÖÜ])|(?<=DK [HNSP]))(?:"
    + "|".join(rf"(?:{printed})\s?[:=]?\s*(?P<{key}>{v})" for key, (printed, v) in _LABELS.items())
    + r")(?P<aside>(?:\*|\s?\([^()]{0,200}\)| ?\+ ?[A-Z][a-zäöü]{2,20}\b(?!:)){0,5})"
)
# A PDF's ligatures, wide letters and unbreakable hyphens.
_TYPESET = re.compile(r"[\ufb00-\ufb06\uff01-\uff5e\u2011]")
_LABEL = re.compile("|".join(f"(?P<{key}>{printed})" for key, (printed, _) in _LABELS.items()))
# "Rüstung: Ringelhemd (RS 4, BE 2)", and the same without the heading or the brackets.
_WORN = re.compile(
    r"^(?P<lead>(?:Ausrüstung|Equipment): ?(?:[^\n]{0,200}, )?)?(?:(?:Rüstung|Armou?r): ?)?"
    r"(?P<name>[A-ZÄÖÜ][a-zäöüß][^\d\n():,]{1,40}?):? ?\(?(?:RS|PRO):? ?(?P<rs>\d{1,2})"
    r"(?: ?[,;/]? ?(?:BE|ENC):? ?(?P<be>\d{1,2}))?(?:\)(?=[,;.]|$)|$)",
    re.M,
)
# "Werte der Vogelscheuche:" names the creature, and "Werte:" nothing. Neither is a weapon.
_VALUES_OF = re.compile(
    r"^(?:(?:Kampf|Spiel)werte|Werte|Stats|Statistics)"
    r"(?: (?:de[rs]|eine[rs]|vo[nm]|für|of|for)(?: (?:de[nmr]|die|das|eine?[nmr]?|the|an?))?"
    r" ([^\W\d][^:\n]{0,59})(?::|$)|:(?= ?[A-Z]{2})) ?",
    re.M,
)
# What is left over and yet looks like an attack or a value.
_FIGURE = re.compile(
    rf"\b(?:{_ANY_LABEL})\b:? ?[-+(]?\d|\b(?:AT|PA|FK|TP|INI|RS|AW|VW|GS|DP)\b|\b\d*[WwDd]\d+\b"
    r"|\b[A-Z]{2,4}:? ?[-+]?\d|^[^\w(]*\d|^[^\W\d][\w /-]{0,40}:? [-+]?\d+(?:/\d+)*$"
    rf"|^(?:{_ANY_LABEL})\b|^[A-Z]{{2,3}}$"
)
_BETWEEN = re.compile(r"[\s,;|/·•*]*")
_BROKEN_OFF = re.compile(rf"\s*(?:[+/]|(?:{_ANY_LABEL}):?)\s*")


class Value(NamedTuple):
    key: str
    # Without spaces, so `12/14+1W6`.
    text: str
    # What stands in brackets behind it.
    aside: str
    printed: str
    # The text between the value before and this one.
    before: str


def key_of_label(word: str) -> str | None:
    found = _LABEL.fullmatch(word.rstrip(":"))
    return found.lastgroup if found else None


def looks_like_a_value(line: str) -> bool:
    # The fight works out the levels of Schmerz itself.
    return bool(_FIGURE.search(line)) and not line.startswith(("Schmerz", "Pain", "Seite "))


def has_values(pasted: str) -> bool:
    text = _tidy(pasted)
    return any(not _is_prose(text, run) for run in _runs(text))


def scan(pasted: str) -> tuple[list[Value], str]:
    """The values in order, and the text after the last."""
    text, values, end = _tidy(pasted), [], 0
    for run in _runs(text):
        if not _is_prose(text, run):
            for match in run:
                key, before = _key(match), text[end : match.start()]
                value = "".join(match[key].split()).strip("()")
                before = "\n" * before.count("\n") if _BETWEEN.fullmatch(before) else before
                values.append(Value(key, value, clean(match["aside"]), clean(match[0]), before))
                end = match.end()
    if values and _BROKEN_OFF.fullmatch(text, end):
        raise Refusal("importing.broken_off", last=clean(values[-1].printed + text[end:]))
    return values, text[end:]


def _tidy(pasted: str) -> str:
    text = _TYPESET.sub(lambda found: unicodedata.normalize("NFKC", found[0]), pasted)
    text = plain_minus(text).replace("\u2010", "-")
    text = "\n".join(clean(line).lstrip("#>•· ") for line in text.splitlines())
    text = re.sub(r"\xad\n?|(?<=[a-zäöüß])-\n(?!und |oder )(?=[a-zäöüß])", "", text)
    text = _VALUES_OF.sub(lambda found: f"\n{found[1]}\n" if found[1] else "", text)
    return _WORN.sub(_as_rs_and_be, text)


def _as_rs_and_be(found: re.Match[str]) -> str:
    # "Wolf RS 2" could as well be the start of a block.
    if not re.search("[(:]", found[0]) or key_of_label(found["name"].strip()):
        return found[0]
    lead = found["lead"].rstrip(", ") + "\n" if found["lead"] else ""
    return f"{lead}RS/BE {found['rs']}/{found['be'] or '-'} ({found['name'].strip()})"


def _key(match: re.Match[str]) -> str:
    return next(key for key in _LABELS if match[key] is not None)


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    """Values that follow each other with no words between them."""
    run: list[re.Match[str]] = []
    for match in _LABELLED.finditer(text):
        if run and not _BETWEEN.fullmatch(text, run[-1].end(), match.start()):
            yield run
            run = []
        run.append(match)
    if run:
        yield run


def _is_prose(text: str, run: list[re.Match[str]]) -> bool:
    """Whether values are only mentioned in a sentence, as in "flieht bei LeP 10 oder weniger"."""
    keys, start, end = [_key(match) for match in run], run[0].start(), run[-1].end()
    before = text[max(0, start - 80) : start].rpartition("\n")[2].strip()
    after = text[end : end + 80].partition("\n")[0].strip(" ,;")
    if before.endswith("("):
        return "tp" not in keys
    if len(run) > 1:
        return bool(before[-1:].islower() and (after[:1].islower() or after.startswith(".")))
    if keys[0] == "rs_be" or (keys[0] in ("actions", "schips") and not after[:1].islower()):
        return False
    opens = not before or (before.endswith(":") and keys[0] in ATTACK_KEYS)
    return not (opens and re.fullmatch(rf"|{_ANY_LABEL}|[A-ZÄÖÜ][\w -]*:.*", after))
