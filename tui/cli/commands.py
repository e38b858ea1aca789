"""The commands besides `demo` and `play`, in the order of the help."""

from tui.cli import (
    analysis,
    bestiary,
    chronicle,
    fights,
    handover,
    log,
    party,
    post,
    rules,
    screens,
    seats,
)
from tui.cli.completion import ENTRY

COMMANDS = (
    *(fights.run, fights.list_fights, fights.show),
    *(fights.copy, fights.rename, fights.delete, fights.restore, party.party),
    *(handover.export, handover.import_fight),
    *(log.log, chronicle.chronicle, screens.watch, log.serve, post.post, seats.seats),
    *(analysis.odds, analysis.simulate),
    *(bestiary.bestiary, rules.rules),
)

for param in (p for each in bestiary.bestiary.commands.values() for p in each.params):
    if param.name in ("name", "names", "search"):
        param.type = ENTRY
