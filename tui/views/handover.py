"""What a fight's file holds, as it would come out with the GM's own party."""

from collections.abc import Iterator
from itertools import starmap

from encounters.core.mechanics.sightings import stem_of
from encounters.core.model.state import Fight
from encounters.core.system import System
from encounters.core.wording import label, say, tr
from encounters.storage import house_rules
from encounters.table.fight_rules import as_pair, own_settings, settings_in
from encounters.table.handover.setting_up import Incoming, hero_places
from encounters.table.handover.writing import drawing_of
from encounters.table.supposing import Supposed
from tui.kit.text import Line, plain, wrap
from tui.views.grid import grid_for
from tui.views.lineup import lineup_of

# A larger map is only named.
_MOST_ROWS = 20


def contents(incoming: Incoming, supposed: Supposed, width: int) -> list[Line]:
    prepared, system, fight = incoming.prepared, supposed.language.system, supposed.fight
    heading = prepared.title or tr("home.default_name")
    lines: list[Line] = [((f" {heading}", "strong"), (f" · {say(label(system.key))}", "faint"))]
    lines = wrap(heading, width, "strong") if len(heading) > width - 10 else lines
    for text in (prepared.notes, prepared.narration):
        for paragraph in filter(None, text.split("\n\n")):
            lines += wrap(" ".join(paragraph.split()), width, hanging=" ")
    for text, look in _remarks(incoming, system, fight):
        lines += wrap(text, width, look)
    if fight.order:
        lines += [(), *grid_for(lineup_of(system, fight), width).whole()]
    traits = {
        stem_of(who.name): tuple(trait.name for trait in who.sheet.traits)
        for who in fight.lineup
        if who.sheet.traits and who.side != "heroes"
    }
    for name in traits:
        lines += wrap(tr("import.traits", name=name, traits=traits[name]), width, "faint")
    if board := fight.board:
        size = f"{board.width}x{board.height}"
        lines += [(), plain(f" {tr('import.map', shape=label(board.shape), size=size)}")]
        if board.height <= _MOST_ROWS and 2 * board.width < width - 2:
            lines += [plain(f" {row}", "faint") for row in drawing_of(board).splitlines()]
    return lines


def _remarks(incoming: Incoming, system: System, fight: Fight) -> Iterator[tuple[str, str]]:
    if brought := dict(settings_in(incoming.prepared.house_rules)):
        yield tr("import.its_rules", rules=tuple(starmap(as_pair, brought.items()))), "warn"
    settings = house_rules.settings(type(system), incoming.house_rules)
    changed = {each.path for each in settings if each.source == "house"}
    if count := len(changed - own_settings(fight).keys()):
        yield tr("import.your_rules", count=count), "warn"
    if heroes := tuple(who.name for who in fight.lineup if who.side == "heroes"):
        yield tr("import.party", names=heroes), "good"
    elif places := hero_places(incoming.prepared, samples=False):
        yield tr("import.no_party_places", places=" · ".join(places)), "warn"
    else:
        yield tr("import.no_party"), "warn"
    if samples := [each for each in incoming.prepared.combatants if each.side == "heroes"]:
        yield (
            tr("import.samples", names=tuple(each.name or each.entry for each in samples)),
            "faint",
        )
