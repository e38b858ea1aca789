"""A change to a sheet as text, so that a step can hold what a form has changed.

A patch is a JSON object with the keys that differ. `null` stands for a key's default.
"""

import msgspec

from encounters.core.model.fields import build, written
from encounters.core.model.sheets import Layout, S, Sheet
from encounters.core.wording import Refusal, Text, label, msg


def patch_between(before: Sheet, after: Sheet) -> str:
    old, new = (msgspec.json.decode(msgspec.json.encode(sheet)) for sheet in (before, after))
    changed = {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
    return msgspec.json.encode(changed).decode() if changed else ""


def patched(sheet: S, patch: str) -> S:
    try:
        changed = msgspec.json.decode(patch, type=dict)
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("error.bad_sheet") from None
    values = msgspec.json.decode(msgspec.json.encode(sheet)) | changed
    return build(type(sheet), {key: value for key, value in values.items() if value is not None})


def differences(layout: Layout, before: Sheet, after: Sheet) -> list[Text]:
    """Values with what they are now, and gear by name."""
    values: list[Text] = [
        msg("log.named", name=label(key), value=written(now) or "–")
        for key, field in layout.fields.items()
        if (now := getattr(after, field.attribute)) != getattr(before, field.attribute)
    ]
    old, new = ([piece for _, piece in layout.gear(sheet)] for sheet in (before, after))
    return [
        *values,
        *dict.fromkeys(piece.name for piece in (*old, *new) if (piece in old) != (piece in new)),
    ]
