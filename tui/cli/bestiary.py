"""`bestiary` and its subcommands."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
from msgspec import Struct
from msgspec.structs import replace

from bestiary.entry import BEINGS, CREATURE, HERO, Entry, first_values, key_of, kinds, missing_keys
from bestiary.gaps import has_gaps
from bestiary.library import Bestiary, Changes
from encounters.core.model.fields import build
from encounters.core.spelling import clean, fold, nearest, pick, unknown
from encounters.core.wording import Msg, Refusal, label, say, tr
from encounters.log import summary
from encounters.storage.exports import write_export
from encounters.storage.text import read_limited
from encounters.systems import SYSTEMS
from tui.cli import printer
from tui.cli.base import Group, json_option, print_json, rules_option, upgraded_home
from tui.cli.editor import edit_until_right
from tui.cli.gaps import gaps
from tui.cli.screens import open_bestiary
from tui.kit.text import Line, left, rule, shown, size
from tui.views.sheet import entry_lines

# The readers and the search are imported where they are used, so that no other command pays.

_FORMATS = ("toml", "json", "csv")


@click.group(cls=Group, help="help.bestiary", invoke_without_command=True)
@rules_option
@click.pass_context
def bestiary(context: click.Context, rules: str | None) -> None:
    if context.invoked_subcommand is None:
        open_bestiary(rules)


bestiary.add_command(gaps)


def _chosen(rules: str | None) -> str | None:
    """`--rules` may stand before the subcommand as well as after it."""
    group = click.get_current_context().parent
    return rules or (group.params["rules"] if group else None)


def _everything(library: Bestiary, rules: str | None) -> list[Entry]:
    keys = [key for key in SYSTEMS if _chosen(rules) in (key, None)]
    return [entry for key in keys for entry in library.entries(key).values()]


def _namesakes(library: Bestiary, rules: str | None, name: str) -> list[Entry]:
    """Every entry of that name, a system's creature before its gear."""
    keys = [key for key in SYSTEMS if _chosen(rules) in (key, None)]
    found = (library.find(key, kind, name) for key in keys for kind in kinds(library.system(key)))
    if entries := {entry.key: entry for entry in found if entry}:
        return list(entries.values())
    # One of no known kind can still be mended.
    return [entry for entry in _everything(library, rules) if fold(entry.name) == fold(name)]


def _named(library: Bestiary, rules: str | None, name: str) -> list[Entry]:
    if entries := _namesakes(library, rules, name):
        return entries
    _warn(library.strays())
    raise unknown(name, (entry.name for entry in _everything(library, rules)), "name")


def _warn(faults: Iterable[Msg]) -> None:
    for fault in faults:
        click.echo(shown(say(fault)), err=True)


def _sound(library: Bestiary, entries: list[Entry]) -> list[Entry]:
    """Faulty entries are named and passed over. If all are, that is a refusal."""
    faults = [entry.fault(library.system(entry.rules)) for entry in entries]
    sound = [entry for entry, fault in zip(entries, faults, strict=True) if not fault]
    if entries and not sound:
        _warn(filter(None, faults[:-1]))
        entries[-1].record(library.system(entries[-1].rules))
    _warn(filter(None, faults))
    return sound


@bestiary.command("list", help="help.bestiary_list")
@click.argument("search", nargs=-1)
@rules_option
@json_option
def list_entries(search: tuple[str, ...], rules: str | None, as_json: bool) -> None:
    from bestiary.search import Index

    library, typed = Bestiary(upgraded_home()), clean(" ".join(search))
    entries = Index(_everything(library, rules)).search(typed)
    _warn(library.strays())
    _warn(filter(None, (entry.fault(library.system(entry.rules)) for entry in entries)))
    if as_json:
        keys = ("name", "rules", "kind", "tags")
        print_json([{key: getattr(entry, key) for key in keys} for entry in entries])
    elif not entries:
        raise Refusal("bestiary_cli.no_match", typed=typed)
    else:
        printer.print_lines(_listing(entries))


def _listing(entries: list[Entry]) -> Iterable[Line]:
    width = max(size(entry.name) for entry in entries) + 2
    for entry in entries:
        yield (
            (left(entry.name, width), "strong"),
            (left(say(label(entry.rules)), 5) + left(say(label(entry.kind)), 10), ""),
            (", ".join(entry.tags), "faint"),
        )


@bestiary.command(help="help.bestiary_show")
@click.argument("name", nargs=-1, required=True)
@rules_option
@json_option
def show(name: tuple[str, ...], rules: str | None, as_json: bool) -> None:
    library = Bestiary(upgraded_home())
    entries = _sound(library, _named(library, rules, " ".join(name)))
    if as_json:
        print_json([_data(library, entry) for entry in entries])
        return
    for number, entry in enumerate(entries):
        if number:
            click.echo()
        if len(entries) > 1:
            printer.print_lines([rule(say(label(entry.rules)), printer.width())])
        printer.print_lines(entry_lines(library.system(entry.rules), entry, printer.width()))


class _EntryData(Struct, kw_only=True):
    """What `--json` prints of an entry."""

    name: str
    rules: str
    kind: str
    tags: tuple[str, ...]
    notes: str
    values: dict[str, Any]
    gear: list[dict[str, Any]]


def _data(library: Bestiary, entry: Entry) -> _EntryData:
    system = library.system(entry.rules)
    head = {key: getattr(entry, key) for key in ("name", "rules", "kind", "tags", "notes")}
    if entry.kind not in BEINGS:
        return _EntryData(**head, values=entry.values, gear=[])
    fighter = entry.fighter(system)
    values = summary.values(system, fighter)
    # A number that is still missing is not reported as if it were known.
    values |= dict.fromkeys(missing_keys(system, fighter.sheet))
    return _EntryData(**head, values=values, gear=summary.gear(system, fighter))


def _to_edit(library: Bestiary, rules: str | None, name: str, kind: str | None) -> Entry | None:
    found = _namesakes(library, rules, name)
    if kind:
        found = [e for e in found if e.key == key_of(e.rules, kind, e.name)]
    if any(other.rules != found[0].rules for other in found):
        raise Refusal("bestiary_cli.both", name=found[0].name)
    return next(iter(found), None)


def _blank(library: Bestiary, rules: str | None, name: str, kind: str) -> tuple[Entry, str]:
    """A new entry, and the comment that says so."""
    others = [entry.name for entry in _everything(library, rules)]
    if not (key := _chosen(rules)):
        why = unknown(name, others, "name").reason
        raise Refusal("cli.needs_rules", why=why, systems=" | ".join(SYSTEMS))
    kind = pick(kind, kinds(library.system(key)), "kind")
    entry = build(Entry, {"rules": key, "kind": kind, "name": name})
    entry = replace(entry, values=first_values(library.system(key), kind))
    lines = [tr("in_editor.new", name=entry.name)]
    lines += [tr("in_editor.near", nearest=near)] if (near := nearest(name, others, 80)) else []
    return entry, "".join(f"# {line}\n" for line in lines)


@bestiary.command(help="help.bestiary_edit")
@click.argument("name", nargs=-1, required=True)
@rules_option
@click.option("--kind", metavar="KIND", help="help.bestiary_kind")
def edit(name: tuple[str, ...], rules: str | None, kind: str | None) -> None:
    from bestiary.formats import native, proofreading

    library, typed = Bestiary(upgraded_home()), " ".join(name)
    every_kind = [each for key in SYSTEMS for each in kinds(library.system(key))]
    kind = kind and pick(kind, every_kind, "kind")
    old = _to_edit(library, rules, typed, kind)
    entry, remark = (old, "") if old else _blank(library, rules, typed, kind or CREATURE)
    clashes: list[str] = []

    def changes(new: Entry) -> Changes:
        merge = library.merged(entry, new) if old else None
        namesake = library.find(new.rules, new.kind, new.name)
        if namesake and not (merge and namesake.key == merge.theirs.key):
            raise Refusal("bestiary_cli.name_taken", name=new.name)
        if merge is None:
            return library.changes([new])
        clashes[:] = merge.clashes
        return library.changes([merge.entry], remove=[merge.theirs])

    def saved(text: str) -> Entry:
        new = proofreading.read(library, text, entry.rules)
        library.revise(lambda: changes(new))
        return new

    system = library.system(entry.rules)
    keys = proofreading.key_list(system, entry.kind) if entry.kind in kinds(system) else ""
    if changed := edit_until_right(f"{remark}{native.entry_toml(library, entry)}\n{keys}", saved):
        click.echo(tr("bestiary_cli.saved", name=changed.name))
        if clashes:
            click.echo(tr("bestiary_cli.clash", theirs=tuple(clashes)), err=True)
    else:
        click.echo(tr("bestiary_cli.unchanged"))


@bestiary.command(help="help.bestiary_export")
@click.argument("names", nargs=-1)
@rules_option
@click.option(
    "--format",
    "form",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="help.bestiary_format",
)
@click.option("--output", "-o", metavar="FILE", default="-", help="help.bestiary_output")
def export(names: tuple[str, ...], rules: str | None, form: str | None, output: str) -> None:
    from bestiary.formats import delimited, native

    library, path = Bestiary(upgraded_home()), Path(output)
    named = {entry.key: entry for name in names for entry in _named(library, rules, name)}
    _warn(() if names else library.strays())
    entries = _sound(library, list(named.values()) or _everything(library, rules))
    form = form or path.suffix[1:].lower()
    if form == "csv":
        entries = [entry for entry in entries if entry.kind in BEINGS]
        if not entries:
            raise Refusal("bestiary_cli.csv_no_gear")
        click.echo(tr("bestiary_cli.csv_partial"), err=True)
        text = delimited.to_csv(library, entries)
    else:
        text = (native.to_json if form == "json" else native.to_toml)(library, entries)
    if output == "-":
        click.echo(text, nl=False)
        return
    # Without a byte-order mark, Excel takes UTF-8 for its own encoding.
    write_export(library.home, path, text.encode("utf-8-sig" if form == "csv" else "utf-8"))
    # The target may be standard output under another name, and this is no part of the export.
    aside = not path.is_file() or path.is_relative_to("/dev/fd") or output == "/dev/stdout"
    click.echo(tr("bestiary_cli.exported", count=len(entries), path=clean(output)), err=aside)


@bestiary.command("import", help="help.bestiary_import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@rules_option
@click.option("--dry-run", is_flag=True, help="help.bestiary_dry_run")
@click.option("--replace", is_flag=True, help="help.bestiary_replace")
@click.option("--convert", is_flag=True, help="help.bestiary_convert")
@json_option
def import_files(
    files: tuple[str, ...],
    rules: str | None,
    dry_run: bool,
    replace: bool,
    convert: bool,
    as_json: bool,
) -> None:
    from bestiary.intake import PASTE, read_sources

    library, stdin = Bestiary(upgraded_home()), sys.stdin.buffer
    sources = [(f, read_limited(stdin if f == PASTE else Path(f), clean(f))) for f in files]
    reading = read_sources(library, sources, _chosen(rules), convert=convert)
    report = reading.report(replace)
    if reading.conflicts and not replace:
        report.append(tr("bestiary_cli.use_replace"))
    if dry_run:
        report.append(tr("bestiary_cli.dry_run"))
    elif overtaken := reading.save(library, replace).overtaken:
        report.append(tr("importing.overtaken", names=overtaken))
    lacking = {e.rules for e in reading.entries(replace) if e.kind == HERO and has_gaps(e)}
    if lacking and not dry_run:
        report.append(tr("gaps.by_command", count=sum(len(library.needs(key)) for key in lacking)))
    click.echo(shown("\n".join(report)), err=as_json)
    if as_json:
        read = [arrival.found.entry for arrival in reading.arrivals]
        print_json([_data(library, entry) for entry in read if entry.kind in BEINGS])
