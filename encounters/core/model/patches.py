"""A change to a sheet as text, so that a step can hold what a form has changed.

A patch is a JSON object with the keys that differ. `null` stands for a key's default, and in a list
of gear, a bare name for that piece as it is.
"""

import msgspec

from encounters.core.model.fields import build, plain, written
from encounters.core.model.sheets import Layout, S, Sheet, own_fields
from encounters.core.wording import Refusal, Text, label, msg


def patch_between(before: Sheet, after: Sheet) -> str:
    old, new = plain(before), plain(after)
    changed = {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
    for key, pieces in changed.items():
        if same := _by_name(old.get(key)):
            changed[key] = pieces and [p["name"] if same.get(p["name"]) == p else p for p in pieces]
    return msgspec.json.encode(changed).decode() if changed else ""


def _by_name(value: object) -> dict[str, object]:
    """Empty for anything but a list of gear."""
    pieces = value if isinstance(value, list) else []
    return {piece["name"]: piece for piece in pieces if isinstance(piece, dict)}


def patched(sheet: S, patch: str) -> S:
    try:
        changed = msgspec.json.decode(patch, type=dict)
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("error.bad_sheet") from None
    values = plain(sheet)
    for key, value in changed.items():
        if (there := _by_name(values.get(key))) and isinstance(value, list):
            # A piece that a correction has taken away stays away.
            kept = (there.get(each) if isinstance(each, str) else each for each in value)
            values[key] = [piece for piece in kept if piece is not None]
        else:
            values[key] = value
    return build(type(sheet), {key: value for key, value in values.items() if value is not None})


def differences(layout: Layout, before: Sheet, after: Sheet) -> list[Text]:
    """Values with what they were and are, and gear that came or went by name."""
    values: list[Text] = [
        msg("log.change", what=label(key), before=written(was) or "–", after=written(now) or "–")
        for key, field in layout.fields.items()
        if (now := getattr(after, field.attribute)) != (was := getattr(before, field.attribute))
    ]
    old, new = ({piece.name: piece for _, piece in layout.gear(each)} for each in (before, after))
    for name in old | new:
        if name not in old or name not in new or type(old[name]) is not type(new[name]):
            values.append(name)
            continue
        values += [
            msg(
                "log.change",
                what=msg("log.named", name=name, value=label(key)),
                before=written(was) or "–",
                after=written(now) or "–",
            )
            for key, field in own_fields(type(new[name])).items()
            if (now := getattr(new[name], field.attribute))
            != (was := getattr(old[name], field.attribute))
        ]
    return values
