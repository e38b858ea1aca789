"""Such a file as text, laid out as one would write it by hand."""

from typing import Any

import tomli_w

from encounters.core.model.fields import plain
from encounters.core.wording import tr
from encounters.table.handover.contents import END, FORMAT, KIND, PreparedFight


def as_toml(prepared: PreparedFight) -> str:
    head = plain(prepared)
    rules, area = head.pop("house_rules", None), head.pop("map", None)
    lists = {key: head.pop(key, []) for key in ("combatants", "summonable")}
    comment = "".join(f"# {line}\n" for line in tr("handover.preamble").splitlines())
    parts = [comment + _pairs({"format": FORMAT.version, "kind": KIND} | head)]
    if rules:
        tables = {key: rules.pop(key) for key in list(rules) if isinstance(rules[key], dict)}
        parts += [f"[house_rules]\n{_pairs(rules)}"] if rules else []
        parts += (f"[house_rules.{key}]\n{_pairs(tables[key])}" for key in tables)
    if area:
        area["drawing"] += "\n"
        parts.append(f"[map]\n{_pairs(area)}")
    for key, tables in lists.items():
        for table in tables:
            sheet = table.pop("sheet")
            parts.append(f"[[{key}]]\n{_pairs(table)}\n[{key}.sheet]\n{_pairs(sheet)}")
    return "\n".join([*parts, f"[{END}]\n"])


def _pairs(table: dict[str, Any]) -> str:
    """A line for each value, and for each piece of gear. TOML has no way to write a null."""
    lines = []
    for key, value in table.items():
        if isinstance(value, list) and any(isinstance(each, dict) for each in value):
            lines += [f"{_key(key)} = [\n", *(f"    {_inline(each)},\n" for each in value), "]\n"]
        elif isinstance(value, str):
            lines.append(tomli_w.dumps({key: value}, multiline_strings=True))
        elif value is not None:
            lines.append(f"{_key(key)} = {_inline(value)}\n")
    return "".join(lines)


def _inline(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        pairs = (f"{_key(k)} = {_inline(v)}" for k, v in value.items() if v is not None)
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")


def _key(name: str) -> str:
    return tomli_w.dumps({name: 0}).removesuffix(" = 0\n")
