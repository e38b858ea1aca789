"""The words that no manoeuvre of the GM's own can be called."""

from functools import cache
from typing import cast

from encounters.commands.language import HELP, Language
from encounters.commands.sources import Library, Parties, Sources
from encounters.core.spelling import find
from encounters.storage import house_rules
from encounters.systems import SYSTEMS
from encounters.table.fight_rules import RULE
from encounters.tactics.proposals import AUTO


def shipped_language(rules: str) -> Language:
    """Good for its verbs alone. Listing those reads neither a bestiary nor a party."""
    system = house_rules.under(SYSTEMS[rules], {})
    return Language(Sources(system, cast(Library, None), cast(Parties, None)))


@cache
def _verbs(rules: str) -> list[str]:
    changeable = house_rules.shipped_manoeuvres(SYSTEMS[rules])
    return [v for v in (*shipped_language(rules).verbs, AUTO, RULE, HELP) if v not in changeable]


def is_verb(rules: str, name: str) -> bool:
    return find(name, _verbs(rules)) is not None
