"""The story's words. An entry of its wording may hold several, with bars between."""

from collections import Counter
from collections.abc import Sequence

from encounters.core.wording import LANGUAGES, Arg, entry, language, say, tr
from encounters.log.entries import listed

_NAMED = 4


def variants(key: str) -> list[str]:
    forms = entry(key)
    return forms[LANGUAGES.index(language())].split("|") if forms else []


class Phrases:
    """Takes each entry's variants in turn, so that the same round always reads the same."""

    def __init__(self, first: int) -> None:
        self._first, self._used = first, Counter[str]()

    def __call__(self, key: str, **values: Arg) -> str:
        forms = variants(f"phrase.{key}")
        self._used[key] += 1
        form = forms[(self._first + self._used[key]) % len(forms)]
        return form.format_map({name: say(value) for name, value in values.items()})


def counted(key: str, number: int, **values: Arg) -> str:
    """The first variant is for one, and the last for any other number."""
    form = variants(f"counted.{key}")[0 if number == 1 else -1]
    return form.format_map({name: say(each) for name, each in (values | {"count": number}).items()})


def some_of(names: Sequence[str], most: int = _NAMED) -> str:
    if len(names) <= most + 1:
        return listed(names)
    return tr("story.and_more", names=tuple(names[:most]), count=len(names) - most)


def with_weapon(name: str) -> str:
    """`mit dem Speer`. It is empty where the noun's ending does not tell its gender."""
    if name.lower() in (form.lower() for form in entry("name.unarmed")):
        return tr("story.bare_handed")
    for gender in ("feminine", "other"):
        if " " not in name and name.lower().endswith(tuple(variants(f"ending.{gender}"))):
            return tr(f"story.with_{gender}", weapon=name)
    return tr("story.with_other", weapon=name) if language() == "en" else ""
