"""The words that no manoeuvre of the GM's own can be called."""

from functools import cache
from typing import cast

from encounters.commands.language import Language
from encounters.commands.sources import Library, Parties, Sources
from encounters.core.spelling import find
from encounters.storage import house_rules
from encounters.systems import SYSTEMS
from encounters.table.fight_rules import RULE
from encounters.tactics.proposals import AUTO

# The command line of the screen takes it, and no script.
HELP = "help"


@cache
def _verbs(rules: str) -> list[str]:
    kind = SYSTEMS[rules]
    # Listing the verbs reads neither a bestiary nor a party.
    sources = Sources(house_rules.under(kind, {}), cast(Library, None), cast(Parties, None))
    changeable = house_rules.shipped_manoeuvres(kind)
    return [v for v in (*Language(sources).verbs, AUTO, RULE, HELP) if v not in changeable]


def is_verb(rules: str, name: str) -> bool:
    return find(name, _verbs(rules)) is not None
