"""A fight as such a file. It holds nothing of the GM's heroes but where they stand."""

import shlex
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from encounters.commands.sources import summonable
from encounters.commands.values import present
from encounters.core import limits
from encounters.core.map.board import Board, cell_name
from encounters.core.map.terrain import FIXED_SIGNS, OPEN, WALL
from encounters.core.mechanics import initiative
from encounters.core.mechanics.counters import counters
from encounters.core.mechanics.sightings import numbered, stem_of
from encounters.core.model.events import Changed
from encounters.core.model.fields import plain, written
from encounters.core.model.sheets import Sheet
from encounters.core.model.state import Combatant, Condition, Fight
from encounters.core.play.history import Step
from encounters.core.spelling import find, fitting, fold
from encounters.core.system import System
from encounters.core.wording import Msg, Refusal, label, msg
from encounters.storage import house_rules
from encounters.table.encounter import Encounter
from encounters.table.fight_rules import Key, as_tables, own_settings, settings_in
from encounters.table.handover.contents import (
    MapPart,
    Participant,
    PreparedFight,
    Summonable,
)
from encounters.table.handover.enclosed import summoned_by
from encounters.table.handover.layout import as_toml


class Exported(NamedTuple):
    text: str
    # What the file lacks.
    notices: list[Msg]


def export_fight(encounter: Encounter) -> Exported:
    """One that has begun is written as it was just before."""
    history, notices = encounter.history, list[Msg]()
    steps = history.steps()
    start = next((n for n, step in enumerate(steps) if _starts(step)), None)
    fight = encounter.fight if start is None else history.before(start + 1)
    if start is not None:
        notices.append(msg("handover.as_prepared"))
    system = encounter.system_at(fight)
    theirs = [who for who in fight.lineup if who.side == "heroes" or who.member]
    others = [who for who in fight.lineup if who.side != "heroes" and not who.member]
    notices += [msg("handover.a_member", name=who.name) for who in theirs if who.side != "heroes"]
    singles = [_participant(system, who, others, notices) for who in others]
    places = tuple(_place(who) for who in theirs if who.position)
    prepared = PreparedFight(
        rules=system.key,
        title=fight.title,
        notes=_texts(steps[:start], "note", "log.note"),
        narration=_texts(steps[:start], "narrate", "log.narration"),
        disclose=fight.discloses,
        map=_map(fight.board, places),
        combatants=tuple(_gathered(singles)),
        summonable=tuple(_summonable(encounter, system, fight, others, notices)),
    )
    rules = _needed_rules(encounter, system, fight, prepared)
    text = as_toml(replace(prepared, house_rules=as_tables(rules) or None))
    if len(text.encode()) > limits.FIGHT_BYTES:
        raise Refusal("handover.too_big", most=limits.FIGHT_BYTES // 1_000_000)
    return Exported(text, notices)


def _starts(step: Step) -> bool:
    return any(isinstance(event, Changed) and "phase" in event.values for event in step.events)


def _texts(steps: Iterable[Step], verb: str, key: str) -> str:
    """Only the last sentence of such a step is the GM's. Those before it are news of the party."""
    own = (step.told[-1].text for step in steps if step.line.startswith(f"{verb} ") and step.told)
    return "\n\n".join(str(dict(text.args)["text"]) for text in own if text.key == key)


def _map(board: Board | None, heroes: tuple[str, ...]) -> MapPart | None:
    return MapPart(shape=board.shape, drawing=drawing_of(board), heroes=heroes) if board else None


def drawing_of(board: Board) -> str:
    fixed = {kind: sign for sign, kind in FIXED_SIGNS.items()}
    signs = {cell: kind.sign for cell, kind in board.terrain.items()}
    signs |= dict.fromkeys(board.walls, fixed[WALL])
    return "\n".join(
        " " * (board.shape == "hex" and row % 2 == 0)
        + " ".join(signs.get((column, row), fixed[OPEN]) for column in range(1, board.width + 1))
        for row in range(1, board.height + 1)
    )


def _place(who: Combatant) -> str:
    return f"{cell_name(who.position)} {who.facing or ''}".strip() if who.position else ""


def _participant(
    system: System, who: Combatant, others: list[Combatant], notices: list[Msg]
) -> Participant:
    sheet = who.sheet
    if sheet.ward and not fitting(sheet.ward, [each.name for each in others]):
        sheet = replace(sheet, ward="")
        notices.append(msg("handover.left_out", name=who.name, what=msg("handover.its_ward")))
    held = [each for each in who.conditions if not each.trait]
    tied = [each for each in held if each.anchor or each.source or each.kept]
    if lost := (*(label(each.name) for each in tied), *_only_in_play(system, who)):
        notices.append(msg("handover.left_out", name=who.name, what=lost))
    return Participant(
        name=who.name,
        side=who.side,
        places=(_place(who),) if who.position else (),
        hidden=who.hidden and not who.arrives,
        arrives=who.arrives,
        group=who.group,
        initiative=None if who.initiative is None else initiative.current(system, who),
        dice=who.dice,
        note=who.note,
        conditions=tuple(_spelt(system, each) for each in held if each not in tied),
        changes=shlex.join(_changes(system, who)),
        sheet=_table(sheet),
    )


def _table(sheet: Sheet) -> Any:
    """A sheet that has nothing but defaults is a sheet all the same."""
    return plain(sheet) or {"actions": sheet.actions}


def _changes(system: System, who: Combatant) -> Iterator[str]:
    fresh = system.enlist(who.sheet, id=0, name="")
    for track in system.tracks:
        (now, most), (_, usual) = track.of(who), track.of(fresh)
        yield from [f"{track.key}_max={most}"] * (most != usual)
        yield from [f"{track.key}={now}"] * (now != most)
    for key in (*system.play_keys, "status"):
        if (value := _standing(system, who, key)) != _standing(system, fresh, key):
            yield f"{key}={written(value)}"
    for stock in counters(system.layout, who):
        yield from [f"{stock.name}.left={stock.value}"] * (stock.value != stock.reserve.max)
    if who.wielded and any(piece.name == who.wielded for _, piece in system.layout.gear(who.sheet)):
        yield f"weapon={who.wielded}"


def _standing(system: System, who: Combatant, key: str) -> object:
    """A key that is no value of its own is one of the weapon in hand."""
    own = present(system, who, key)
    return bool(present(system, who, f"{who.wielded or 'weapon'}.{key}")) if own is None else own


def _only_in_play(system: System, who: Combatant) -> list[Msg]:
    """What it has done before the start, such as splitting a pool."""
    fresh = system.enlist(who.sheet, id=0, name="")
    tracks = (key for track in system.tracks for key in (track.key, f"{track.key}_max"))
    own = set(who.__struct_fields__) - {*Combatant.__struct_fields__, *system.play_keys, *tracks}
    differs = any(getattr(who, key) != getattr(fresh, key) for key in {*own, "lost", "uses"})
    return [msg("handover.its_deeds")] * differs


def _spelt(system: System, held: Condition) -> str:
    usual = system.conditions().get(held.name, Condition(held.name))
    values: dict[str, object] = dict(each for each in held.modifiers if each not in usual.modifiers)
    for key in ("level", "harm", "heal", "deals", "takes", "immune", "hold"):
        if getattr(held, key) != getattr(usual, key):
            values[key] = getattr(held, key)
    if held.clock == "rounds":
        values["rounds"] = held.times or held.left
    pairs = (f"{key}={written(value)}" for key, value in values.items())
    return shlex.join([held.name, *pairs, *["secret"] * held.secret])


def _gathered(singles: Iterable[Participant]) -> Iterator[Participant]:
    """Copies become one entry with a count, where that gives them the same names."""

    def kind(each: Participant) -> object:
        return replace(each, name=stem_of(each.name), places=()), bool(each.places)

    taken: list[str] = []
    for _, group in groupby(singles, kind):
        first, *rest = alike = list(group)
        names = [each.name for each in alike]
        if rest and names == numbered(stem_of(first.name), len(names), taken):
            places = tuple(place for each in alike for place in each.places)
            yield replace(first, name=stem_of(first.name), count=len(names), places=places)
        else:
            yield from alike
        taken += names


def _summonable(
    encounter: Encounter, system: System, fight: Fight, foes: list[Combatant], notices: list[Msg]
) -> Iterator[Summonable]:
    wanted = list(dict.fromkeys(name for who in foes for name in summoned_by(system, who.sheet)))
    # The list grows by what those summon in turn.
    for name in wanted:
        creature = summonable(system, fight, name) or encounter.library.creature(system, name)
        if creature is None or creature.side == "heroes":
            notices.append(msg("handover.not_summonable", name=name))
            continue
        wanted += [each for each in summoned_by(system, creature.sheet) if not find(each, wanted)]
        yield Summonable(name=name, sheet=_table(creature.sheet))


def _needed_rules(
    encounter: Encounter, system: System, fight: Fight, prepared: PreparedFight
) -> dict[Key, object]:
    """All that is not as it ships, less the GM's manoeuvres and terrain that it has no use for."""
    settings = house_rules.settings(type(system), encounter.house_rules)
    changed = {each.path: each.value for each in settings if each.source == "house"}
    on_map = {kind.key: kind for kind, _ in fight.board.areas} if fight.board else {}
    gone = {key: plain(kind) for key, kind in on_map.items() if key not in system.terrains}
    changed |= {key: v for key, v in settings_in({"terrain": gone}) if gone and key[-1] != "key"}
    shipped = house_rules.under(type(system), {})
    others = [value for key, value in changed.items() if key[0] != "manoeuvres"]
    mentions = fold(
        msgspec.json.encode([prepared.combatants, prepared.summonable, others]).decode()
    )

    def is_needed(key: Key) -> bool:
        if key[0] == "terrain":
            return key[1] in on_map
        if key[0] != "manoeuvres" or key[1] in shipped.actions:
            return True
        names = key[1], str(changed.get((*key[:2], "name")) or key[1])
        return any(fold(name) in mentions for name in names)

    return {key: changed[key] for key in changed if is_needed(key)} | own_settings(fight)
