"""The values of a sheet in the user's words."""

import re
from collections.abc import Iterable

from encounters.core.model.fields import written
from encounters.core.model.vocabulary import Taking, key_in, takings, word_in
from encounters.core.wording import label, language, say, tr

# Fields that hold the GM's own words, which are never translated.
_VERBATIM = ("ward", "pays", "ammo", "with", "summons", "changes", "verb")
# Fields that hold words of the rules, and the table of the wording that has those, if any.
VOCABULARY = {"when": "moment", "affects": "affected", "manoeuvres": "", "grants": ""}
VOCABULARY |= {"resist": "", "flees_at": "", "area": "area"}
VOCABULARY |= dict.fromkeys(("deals", "unless", "takes", "immune"), "kind")


def kinds_text(kinds: Iterable[str], between: str = ", ") -> str:
    return between.join(say(word_in("kind", kind)) for kind in kinds)


def _taking_text(taking: Taking) -> str:
    share = tr(f"share.{taking.share}") + (str(taking.most) if taking.share == "max" else "")
    return f"{'!' * taking.others}{kinds_text(taking.kinds, '/')}:{share}"


def spoken(key: str, value: object) -> str:
    """A value as it is read. It can be typed that way too."""
    if isinstance(value, tuple) and key in VOCABULARY:
        if key == "takes":
            return ", ".join(map(_taking_text, takings(value)))
        parts = (str(each).partition(":") for each in value)
        return ", ".join(_own_word(key, name) + colon + level for name, colon, level in parts)
    text = written(value)
    if isinstance(value, float) and language() == "de":
        return text.replace(".", ",")
    if key in ("harm", "heal", "effect", "rounds"):
        text = re.sub(r"(?<![A-Z])COST\b", say(label("cost")).upper(), text)
    if key in VOCABULARY:
        word = re.split("[:+-]", text)[0]
        return _own_word(key, word) + text.removeprefix(word)
    return text if key in _VERBATIM else "/".join(say(label(part)) for part in text.split("/"))


def _own_word(key: str, word: str) -> str:
    table = VOCABULARY[key]
    return say(word_in(table, word) if table and key_in(table, word) == word else label(word))
