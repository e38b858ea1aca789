"""`rules`: every number of a system, and where it comes from."""

from itertools import groupby

import click

from encounters.core.model.fields import written
from encounters.core.wording import tr
from encounters.table.encounter import rules_file
from tui.cli.base import RulesKey, Subcommand, upgraded_home
from tui.cli.editor import edit_until_right
from tui.cli.printer import print_lines
from tui.kit.text import Line, plain

_LOOKS = {"text": "good", "assumed": "warn", "house": "title"}


@click.command(cls=Subcommand, help="help.rules")
@click.argument("system", type=RulesKey())
@click.option("--edit", is_flag=True, help="help.edit_rules")
def rules(system: str, edit: bool) -> None:
    file = rules_file(upgraded_home(), system)
    if edit:
        file.save(edit_until_right(file.draft(), file.checked) or file.draft())
        changed = sum(setting.source == "house" for setting in file.settings())
        click.echo(tr("cli.rules_checked", path=str(file.path), changed=changed))
        return
    lines: list[Line] = []
    for table, settings in groupby(file.settings(), key=lambda setting: setting.path[:-1][:2]):
        if table:
            about = " · ".join(filter(None, map(file.explain, table)))
            lines += [(), ((".".join(table), "strong"), (f"  {about}", "faint"))]
        for path, value, source in settings:
            pair = f"  {'.'.join(path[len(table) :])} = {written(value)}"
            origin = f"{tr(f'rules.{source}'):<11}", _LOOKS[source]
            lines.append(((f"{pair:<33} ", ""), origin, (file.explain(path[-1]), "faint")))
    print_lines([*lines, (), plain(tr("cli.rules_file", rules=system, path=str(file.path)))])
