"""Telling which word was meant, whatever its case, language or umlaut spelling."""

import re
import shlex
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from encounters.core import limits
from encounters.core.wording import Refusal, entry, label, language

# Between two letters it is part of a word, as in Al'Anfa, and opens no quotation.
_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")
_FOLDS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "×": "x"} | dict.fromkeys(" -_."))
_CONTROLS = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]"
    r"|[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)


def clean(text: str) -> str:
    """One line of the user's text, without anything that a terminal would obey."""
    words = _CONTROLS.sub("", re.sub(r"[\t\n\r]", " ", text)).split()
    return unicodedata.normalize("NFC", " ".join(words))


def printable(text: str) -> str:
    """Without anything that a terminal would obey, but with its lines and spaces."""
    return "\n".join(_CONTROLS.sub("", line) for line in text.split("\n"))


def split_words(line: str) -> list[str]:
    """As a shell would."""
    if len(line) > limits.LINE:
        raise Refusal("error.long_line", most=limits.LINE)
    masked = _APOSTROPHE.sub("\0", clean(line))
    try:
        return [word.replace("\0", "'").strip() for word in shlex.split(masked)]
    except ValueError:
        raise Refusal("error.quote") from None


@lru_cache(maxsize=8192)
def fold(word: str) -> str:
    # Numbers stay apart: "Ork 1 2" is not Ork 12.
    apart = re.sub(r"(?<=\d) (?=\d)", "/", unicodedata.normalize("NFC", word))
    return apart.casefold().translate(_FOLDS) or word


def spellings(word: str) -> list[str]:
    return [word, *entry(f"name.{word}")]


def find(typed: str, words: Collection[str]) -> str | None:
    """The one of `words` that `typed` spells. A word itself wins over another's synonym."""
    wanted = fold(typed)
    for word in words:
        if fold(word) == wanted:
            return word
    return next((word for word in words if wanted in map(fold, spellings(word))), None)


def fitting(typed: str, names: Collection[str]) -> list[str]:
    """The names that begin with it or, unless that is just one, that have it as a word."""
    wanted = fold(typed)
    starting = [name for name in names if typed and fold(name).startswith(wanted)]
    if len(starting) == 1 or not typed or typed.isdigit():
        return starting
    words = {name: [fold(word) for word in re.split(r"[\s,/()-]+", name)] for name in names}
    whole = [name for name in names if wanted in words[name]]
    return whole or starting or [n for n in names if any(w.startswith(wanted) for w in words[n])]


def pick(typed: str, words: Collection[str], what: str) -> str:
    found = find(typed, words)
    if found is None:
        raise unknown(typed, (form for word in words for form in spellings(word)), what)
    return found


def nearest(typed: str, known: Iterable[str], least: int = 60) -> str | None:
    """`least` is how alike they have to be, in percent."""
    # Imported here, so that only a mistake pays for it.
    from rapidfuzz import fuzz, process

    folded = {fold(word): word for word in reversed(list(known))}
    found = process.extractOne(fold(typed), list(folded), scorer=fuzz.ratio, score_cutoff=least)
    return folded[found[0]] if found else None


def unknown(typed: str, known: Iterable[str], what: str) -> Refusal:
    """The refusal for a word that is none of the known ones, naming the nearest."""
    typed = clean(typed)[:60]
    if near := nearest(typed, known):
        return Refusal("error.nearest", what=label(what), typed=typed, nearest=near)
    return Refusal("error.unknown", what=label(what), typed=typed)


def as_word(key: str) -> str:
    """How one of our words is typed in the user's language."""
    german = spellings(key)[2:] if language() == "de" else []
    return next((form.lower() for form in german if re.fullmatch(r"\w+", form)), key)
