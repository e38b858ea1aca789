"""The line in which a field of the form explains itself."""

from encounters.core.wording import known, label, tr
from tui.pages.bestiary.draft import Draft, Place

# What a combatant has left goes by the key of its maximum, and is not that.
_LEFT = ("life", "stock")


def explanation(draft: Draft, place: Place) -> str:
    """The most particular that the catalogue has: for this system, this part, or any."""
    kind = draft.gear_kind(place)
    if kind == "talent" and place.key in ("name", draft.system.layout.slot(kind).grade):
        name = draft.holder(place).name if draft.is_being else draft.entry.name
        uses = draft.look.talent_uses(draft.system.rules, name)
        return tr("field.talent_on", what=tuple(map(label, uses))) if uses else tr("field.idle")
    part = place.part if place.part != "record" else kind
    keys = (
        f"{table}.{key}"
        for key in (f"{part}_{place.key}", *((part,) if part in _LEFT else (place.key, part)))
        for table in (f"field_{draft.system.key}", "field")
    )
    return next((tr(key) for key in keys if known(key)), "")
