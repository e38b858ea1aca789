"""How the heroes are: life, counters, conditions, and the gear that needs repair."""

from encounters.core.mechanics.conditions import describe, listed
from encounters.core.mechanics.counters import counters
from encounters.core.model.state import Combatant, Fight
from encounters.core.system import System
from encounters.core.wording import label, say, tr
from tui.kit.text import Line, flow, plain
from tui.views.grid import harm_look


def hero_lines(system: System, fight: Fight, who: Combatant, width: int) -> list[Line]:
    items: list[Line] = [plain(f"{who.name}:", "strong")]
    if who.status != "active":
        items.append(plain(say(label(who.status)), "bad"))
    for track in system.tracks:
        now, most = track.of(who)
        items.append(
            ((f"{say(label(track.key))} ", "faint"), (f"{now}/{most}", harm_look(now, most)))
        )
    items += [
        ((f"{stock.name} ", "faint"), (stock.share, "")) for stock in counters(system.layout, who)
    ]
    items += [plain(say(describe(held, who, fight)), "warn") for held in listed(who)]
    items += [plain(say(badge), "warn") for badge in system.badges(who)]
    if worn := system.presentation.worn(who.sheet):
        items += [plain(tr("party.repair"), "faint"), *(plain(say(each), "warn") for each in worn)]
    return flow(items, width, hanging="   ")


def party_lines(system: System, fight: Fight, width: int) -> list[Line]:
    heroes = (who for who in fight.lineup if who.side == "heroes")
    return [line for who in heroes for line in hero_lines(system, fight, who, width)]
