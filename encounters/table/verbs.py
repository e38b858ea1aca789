"""The words that no manoeuvre of the GM's own can be called."""

from functools import cache
from typing import cast

from encounters.commands.language import Language
from encounters.commands.sources import Library, Parties, Sources
from encounters.core.spelling import find
from encounters.storage import house_rules
from encounters.systems import SYSTEMS
from encounters.tactics.proposals import AUTO

# Version 2 of the house rules keeps these free as well, so that a file is upgraded only once.
_RESERVED = ("rule", "Regel", "help", "Hilfe")


@cache
def _verbs(rules: str) -> list[str]:
    kind = SYSTEMS[rules]
    # Listing the verbs reads neither a bestiary nor a party.
    sources = Sources(house_rules.under(kind, {}), cast(Library, None), cast(Parties, None))
    changeable = house_rules.shipped_manoeuvres(kind)
    return [v for v in (*Language(sources).verbs, AUTO, *_RESERVED) if v not in changeable]


def is_verb(rules: str, name: str) -> bool:
    return find(name, _verbs(rules)) is not None
