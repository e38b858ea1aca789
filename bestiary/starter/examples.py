"""The demos: prepared fights that ship, and serve as examples of such files."""

from msgspec.structs import replace

from bestiary.starter import starter
from encounters.core.shipped import shipped_text
from encounters.core.wording import language
from encounters.table.handover.contents import PreparedFight, parse_fight


def demo_text(name: str) -> str:
    return shipped_text(__name__, f"demos/{name}.toml")


def demo(name: str) -> PreparedFight:
    """With the names of its entries in the current language."""
    prepared = parse_fight(demo_text(name), name)
    names = {german: entry.name for entry, (german, _) in starter(prepared.rules, language())}
    combatants = (replace(each, entry=names.get(each.entry, "")) for each in prepared.combatants)
    return replace(prepared, combatants=tuple(combatants))
