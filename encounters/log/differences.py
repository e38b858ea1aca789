"""How one state of a fight differs from another, in words for the GM."""

from collections.abc import Iterator, Mapping

from encounters.core.map.board import cell_name
from encounters.core.mechanics.conditions import with_level
from encounters.core.mechanics.counters import counters
from encounters.core.model.state import Combatant, Fight
from encounters.core.system import System
from encounters.core.wording import Msg, label, msg, say


def differences(system: System, old: Fight, new: Fight, handles: Mapping[int, int]) -> list[str]:
    """`handles` says who in `old` is who in `new`."""
    found: list[Msg] = []
    for was in old.lineup:
        now = new.combatants.get(handles.get(was.id, 0))
        found += of_one(system, was, now) if now else [msg("change.gone", name=was.name)]
    known = {handles.get(handle) for handle in old.combatants}
    found += [msg("change.new", name=who.name) for who in new.lineup if who.id not in known]
    acting = [fight.active.id if fight.active else 0 for fight in (old, new)]
    if new.phase != old.phase:
        found.append(msg(f"change.{new.phase}"))
    elif new.active and (old.round, handles.get(acting[0])) != (new.round, acting[1]):
        found.append(msg("change.turn", name=new.active.name, round=new.round))
    return list(map(say, found))


def of_one(system: System, was: Combatant, now: Combatant) -> Iterator[Msg]:
    if was == now:
        return
    name, before, after = now.name, _numbers(system, was), _numbers(system, now)
    if was.name != name:
        yield msg("change.name", old=was.name, name=name)
    for what in after:
        if before.get(what, 0) != after[what]:
            yield msg(
                "change.points", name=name, before=before.get(what, 0), after=after[what], what=what
            )
    yield from _of_gear(system, was, now)
    if was.status != now.status:
        stands = now.status == "active"
        yield (
            msg("change.stands", name=name)
            if stands
            else msg("change.status", name=name, status=label(now.status))
        )
    had, has = (
        {with_level(c.name, who.level(c.name)): None for c in who.acquired} for who in (was, now)
    )
    yield from (msg("change.status", name=name, status=each) for each in has if each not in had)
    yield from (msg("change.free", name=name, condition=each) for each in had if each not in has)
    if was.position != now.position and now.position:
        yield msg("change.place", name=name, cell=cell_name(now.position))


def _numbers(system: System, who: Combatant) -> dict[str, int]:
    numbers = {say(label(track.key)): track.of(who)[0] for track in system.tracks}
    return numbers | {stock.name: stock.value for stock in counters(system.layout, who)}


def _of_gear(system: System, was: Combatant, now: Combatant) -> Iterator[Msg]:
    had, has = (
        {
            piece.name: getattr(piece, "qs", None)
            for slot, piece in system.layout.gear(who.sheet)
            if not slot.grade
        }
        for who in (was, now)
    )
    for gear in had | has:
        if gear not in had or gear not in has:
            yield msg("change.gains" if gear in has else "change.loses", name=now.name, gear=gear)
        elif had[gear] != has[gear]:
            what = msg("change.qs_of", gear=gear)
            yield msg(
                "change.points",
                name=now.name,
                before=had[gear] or 0,
                after=has[gear] or 0,
                what=what,
            )
