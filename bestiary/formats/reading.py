"""Any file that the bestiary reads, told apart by its content."""

import json
import re
from collections.abc import Iterator

from bestiary.formats import delimited, helden, native, optolith, spreadsheet, xlsx
from bestiary.formats.findings import Finding
from bestiary.formats.reference import Reference
from encounters.core import limits
from encounters.core.wording import Msg, Refusal
from encounters.storage.text import decode

PRINTED = Msg("source.stat_blocks")

_ZIP = b"PK\x03\x04"
# Files that people try in good faith, with advice on what to bring instead.
_ADVICE = {b"%PDF": "importing.pdf", b"\xd0\xcf\x11\xe0": "importing.other_office"}
# How a chat or a wiki sets off code.
_FENCED = re.compile(r"```\w*\n(.*)```", re.S)
_JSON = re.compile(r"\s*(\{|\[\s*(\{|\]|$))")
_TOML = re.compile(r"""^[ \t]*(\[\[\w+\]\]|["']?(format|rules|name)["']?[ \t]*=)""", re.I | re.M)


def read(
    reference: Reference, name: str, data: bytes, rules: str | None, *, convert: bool
) -> tuple[Msg, list[Finding]]:
    """What the format is called, and what the source holds."""
    if len(data) > limits.FILE_BYTES:
        raise Refusal("error.too_big", path=name, most=limits.FILE_BYTES // 1_000_000)
    if advice := _ADVICE.get(data[:4]):
        raise Refusal("error.in_file", path=name, why=Msg(advice))
    text = None if data.startswith(_ZIP) else re.sub(r"\r\n?", "\n", decode(data, name))
    try:
        if text is None:
            sheets, hidden = xlsx.sheets(data)
            form, findings = "spreadsheet", spreadsheet.read(reference, sheets, rules, hidden)
        else:
            form, findings = _read_text(reference, text, rules, convert=convert)
        return Msg(f"source.{form}"), list(findings)
    except Refusal as refusal:
        raise Refusal("error.in_file", path=name, why=refusal.reason) from None


def _read_text(
    reference: Reference, text: str, rules: str | None, *, convert: bool
) -> tuple[str, Iterator[Finding]]:
    if fenced := _FENCED.fullmatch(text.strip()):
        text = fenced[1]
    if not text.strip():
        raise Refusal("importing.empty")
    if text.lstrip().startswith("<"):
        return "helden", helden.read(reference, text)
    if _JSON.match(text):
        document = _parse_json(text)
        if optolith.is_hero(document):
            return "optolith", optolith.read(reference, document)
        return "json", native.read(reference, document, rules)
    if not _is_marked_up_block(text) and (delimiter := delimited.delimiter_of(text)):
        return "spreadsheet", spreadsheet.read(
            reference, {"": delimited.rows(text, delimiter)}, rules
        )
    if _TOML.search(text):
        return "toml", native.read(reference, native.parse_toml(text), rules)
    # Imported here, so that a spreadsheet does not wait for its many patterns.
    from bestiary.formats import stat_blocks

    return "stat_blocks", stat_blocks.read(reference, text, convert=convert)


def _is_marked_up_block(text: str) -> bool:
    """Whether a Markdown table is part of a stat block, and not a spreadsheet of its own."""
    if "|" not in text or not re.search(r"\|[ :]?--|--[ :]?\|", text):
        return False
    outside = "\n".join(line for line in text.splitlines() if line.count("|") < 2)
    return bool(
        re.search(r"\b(?:LeP|LP|LE|Lebens\w+)\W{0,9}\d", outside)
        or re.search(r"^[ |*]*LeP[ :*]*\|[ *]*\d", text, re.M)
    )


def _parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or not text.rstrip().endswith(("}", "]")):
            raise Refusal("importing.cut_off", form="JSON") from None
        raise Refusal("importing.broken", form="JSON", line=error.lineno) from None
    except (ValueError, RecursionError):
        raise Refusal("importing.unknown_kind") from None
