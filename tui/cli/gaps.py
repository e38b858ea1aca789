"""`bestiary gaps`: the numbers that imported heroes lack."""

import shlex
from collections.abc import Sequence

import click

from bestiary.gaps import Need
from bestiary.library import Bestiary
from bestiary.supplies import check_answer, suggestion
from encounters.core.model.fields import is_blank
from encounters.core.spelling import as_word, clean, find, fold
from encounters.core.wording import Refusal, tr
from encounters.systems import SYSTEMS
from tui.cli import printer
from tui.cli.base import Subcommand, json_option, print_json, upgraded_home
from tui.kit.text import left, shown, size


@click.command(cls=Subcommand, help="help.bestiary_gaps")
@click.argument("values", nargs=-1, metavar="[NAME.KEY=VALUE]...")
@json_option
def gaps(values: tuple[str, ...], as_json: bool) -> None:
    library = Bestiary(upgraded_home())
    if values:
        _enter(library, values)
    needs = _needs(library)
    if as_json:
        print_json([_data(library, need) for need in needs])
    elif values:
        click.echo(tr("gaps.saved", count=len(values), left=len(needs)))
    elif needs:
        _list(library, needs)
    else:
        click.echo(tr("gaps.none"))


def _needs(library: Bestiary) -> list[Need]:
    return [need for rules in SYSTEMS for need in library.needs(rules)]


def _word(need: Need) -> str:
    """A number that is its bearer's, such as a shield's parry, goes by both names."""
    owner = f"{need.heroes[0].name}." if need.gap.gear and not need.is_shared else ""
    return f"{owner}{need.name}.{as_word(need.gap.key)}"


def _offer(library: Bestiary, need: Need) -> str:
    system = library.system(need.heroes[0].rules)
    return suggestion(system, library.shelf(system), need.holder, need.gap.key)


def _data(library: Bestiary, need: Need) -> dict[str, object]:
    return {
        "name": need.name,
        "kind": need.gap.kind or None,
        "key": need.gap.key,
        "heroes": [hero.name for hero in need.heroes],
        "suggestion": _offer(library, need) or None,
    }


def _list(library: Bestiary, needs: Sequence[Need]) -> None:
    width = max(size(_word(need)) for need in needs) + 2
    for need in needs:
        offer = _offer(library, need)
        aside = f"  ({tr('gaps.suggested', value=offer)})" if offer else ""
        printer.print_lines(
            [((left(_word(need), width), "strong"), (need.first_names, ""), (aside, "faint"))]
        )
    line = f"kampfrunde bestiary gaps {shlex.quote(f'{_word(needs[0])}=')}…"
    click.echo(shown(tr("gaps.how", line=line)))


def _enter(library: Bestiary, values: Sequence[str]) -> None:
    """All of them, or none."""
    needs, answers = _needs(library), list[tuple[Need, str]]()
    for pair in map(clean, values):
        word, _, value = pair.partition("=")
        owner, _, key = word.rpartition(".")
        meant = [
            need
            for need in needs
            if fold(owner) == fold(_word(need).rpartition(".")[0]) and find(key, [need.gap.key])
        ]
        if not meant:
            raise Refusal("gaps.unknown", typed=word)
        if is_blank(value):
            raise Refusal("gaps.no_value", word=word)
        check_answer(meant[0], value)
        answers.append((meant[0], value))
    for rules in SYSTEMS:
        if own := [answer for answer in answers if answer[0].heroes[0].rules == rules]:
            library.answer(rules, own)
