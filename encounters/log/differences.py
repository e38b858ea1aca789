"""How one state of a fight differs from another, in words for the GM."""

from collections.abc import Iterator, Mapping

from encounters.core.map.board import cell_name
from encounters.core.mechanics.conditions import with_level
from encounters.core.mechanics.counters import counters
from encounters.core.model.state import Combatant, Fight
from encounters.core.system import System
from encounters.core.wording import label, say, tr


def differences(system: System, old: Fight, new: Fight, handles: Mapping[int, int]) -> list[str]:
    """`handles` says who in `old` is who in `new`."""
    found: list[str] = []
    for was in old.lineup:
        now = new.combatants.get(handles.get(was.id, 0))
        found += _of_one(system, was, now) if now else [tr("change.gone", name=was.name)]
    known = {handles.get(handle) for handle in old.combatants}
    found += [tr("change.new", name=who.name) for who in new.lineup if who.id not in known]
    acting = [fight.active.id if fight.active else 0 for fight in (old, new)]
    if new.phase != old.phase:
        found.append(tr(f"change.{new.phase}"))
    elif new.active and (old.round, handles.get(acting[0])) != (new.round, acting[1]):
        found.append(tr("change.turn", name=new.active.name, round=new.round))
    return found


def _of_one(system: System, was: Combatant, now: Combatant) -> Iterator[str]:
    if was == now:
        return
    name, before, after = now.name, _numbers(system, was), _numbers(system, now)
    if was.name != name:
        yield tr("change.name", old=was.name, name=name)
    for what in after:
        if before.get(what, 0) != after[what]:
            yield tr(
                "change.points", name=name, before=before.get(what, 0), after=after[what], what=what
            )
    if was.status != now.status:
        stands = now.status == "active"
        yield (
            tr("change.stands", name=name)
            if stands
            else tr("change.status", name=name, status=label(now.status))
        )
    had, has = (
        {with_level(c.name, who.level(c.name)): None for c in who.conditions} for who in (was, now)
    )
    yield from (tr("change.status", name=name, status=each) for each in has if each not in had)
    yield from (tr("change.free", name=name, condition=each) for each in had if each not in has)
    if was.position != now.position and now.position:
        yield tr("change.place", name=name, cell=cell_name(now.position))


def _numbers(system: System, who: Combatant) -> dict[str, int]:
    numbers = {say(label(track.key)): track.of(who)[0] for track in system.tracks}
    numbers |= {stock.name: stock.value for stock in counters(system.layout, who)}
    return numbers | {say(label("qs")): system.quality(who) or 0}
