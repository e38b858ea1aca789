"""Changing a combatant by hand. Every change goes through `assign`, whichever verb asked for it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import get_args

from msgspec import inspect
from msgspec.structs import replace

from encounters.commands.renaming import following, read_renamings, redirected, typed_renamings
from encounters.commands.sources import Sources
from encounters.commands.values import absolute, present
from encounters.core import limits
from encounters.core.actions import Action
from encounters.core.dice import parse_dice
from encounters.core.health import settle, tell_status, with_maximum
from encounters.core.mechanics import initiative, turns
from encounters.core.mechanics.conditions import unanchor
from encounters.core.mechanics.counters import counters, set_counter
from encounters.core.mechanics.hands import is_bare, take_in_hand
from encounters.core.mechanics.movement import find_room
from encounters.core.mechanics.sightings import sight
from encounters.core.model.fields import fields, is_blank, read, written
from encounters.core.model.patches import differences, patched
from encounters.core.model.sheets import Sheet, edit
from encounters.core.model.sides import SIDES
from encounters.core.model.state import Combatant, Roller, Status, Track
from encounters.core.params import Context, Param, Pick, Several, Someone, Values, Words, one_of
from encounters.core.play.scene import Scene
from encounters.core.questions import Option
from encounters.core.spelling import clean, find, fold, pick
from encounters.core.system import System
from encounters.core.targets import carried
from encounters.core.traits.checking import dealt_by, doubts_about
from encounters.core.wording import Msg, Refusal, Text, label, msg

ONE = Someone("who", positional=True, required=True)
SEVERAL = Several("who", positional=True, required=True, with_latecomers=True)
# For what happens to someone in the fight.
PRESENT = Several("who", positional=True, required=True)

# The combatant's own values, as against those on its sheet.
_OWN_KEYS = ("name", "side", "status", "hidden", "dice", "group", "note", "arrives")


def read_name(typed: str) -> str:
    return str(read(inspect.StrType(min_length=1, max_length=limits.NAME), typed, "name"))


def keys(system: System) -> list[str]:
    maxima = (f"{track.key}_max" for track in system.tracks)
    return [*system.layout.keys, *maxima, *system.play_keys, *_OWN_KEYS]


def is_sheet_key(system: System, key: str) -> bool:
    return key in system.layout.keys or ("." in key and not _is_rest_of_counter(key))


def _is_rest_of_counter(key: str) -> bool:
    return "." in key and bool(find(key.rpartition(".")[2], ["left"]))


def become(scene: Scene, who: Combatant) -> None:
    """Whoever has that handle gets all these values."""
    scene.change(who, **{key: getattr(who, key) for key in who.__struct_fields__ if key != "id"})


def assign(sources: Sources, scene: Scene, handle: int, values: Mapping[str, str]) -> list[int]:
    """Returns those whose place in the order has to be found anew."""
    if sources.in_camp and not find(values.get("side", "heroes"), ["heroes"]):
        raise Refusal("error.only_heroes")
    system, values, before = sources.system, dict(values), scene[handle]
    # Whoever hides does so first, and whoever appears last, so that the rest stays out of sight.
    hidden = values.pop("hidden", None)
    if hidden is not None and not before.hidden:
        _set_own(scene, scene[handle], "hidden", hidden)
    for track in system.tracks:
        _set_track(scene, scene[handle], track, values)
    moved = _set_initiative(scene, scene[handle], values.pop("ini")) if "ini" in values else []
    if on_sheet := {key: value for key, value in values.items() if is_sheet_key(system, key)}:
        _set_sheet(sources, scene, scene[handle], on_sheet)
    for key, typed in values.items():
        if _is_rest_of_counter(key):
            stock = pick(
                key.rpartition(".")[0],
                [each.name for each in counters(system.layout, scene[handle])],
                "counter",
            )
            set_counter(
                scene,
                scene[handle],
                stock,
                read(inspect.IntType(ge=0, le=limits.NUMBER), typed, "left"),
            )
        elif key in system.play_keys:
            system.adjust(scene, scene[handle], key, typed)
        elif key in _OWN_KEYS:
            _set_own(scene, scene[handle], key, typed)
    if hidden is not None:
        _set_own(scene, scene[handle], "hidden", hidden)
    if scene[handle].group not in ("", before.group):
        moved += _fall_in(scene, scene[handle])
    return moved


def refitted(
    sources: Sources, scene: Scene, sheet: Sheet, values: Mapping[str, str], held: str = ""
) -> Sheet:
    """A sheet in play, with typed values and whatever follows from them."""
    system, shelf = sources.system, sources.shelf(scene)
    changed: Sheet = system.refit(sheet, system.assign(sheet, values, shelf, held), values, shelf)
    return changed


def _set_sheet(sources: Sources, scene: Scene, who: Combatant, values: dict[str, str]) -> None:
    layout = sources.system.layout
    sheet = refitted(sources, scene, who.sheet, values, who.wielded)
    more = max(0, who.actions_left + sheet.actions - who.sheet.actions)
    if renamings := typed_renamings(layout, who.sheet, sheet, values):
        sheet = redirected(layout, sheet, renamings)
        become(scene, following(who, renamings))
    scene.change(who, sheet=sheet, actions_left=more)
    if "weapon" in values:
        scene.system.wields(scene, scene.change(who, wielded=""))
    # Like life, the key of a counter says what is left of it, and only ever raises its maximum.
    for key in values.keys() & layout.reserves.keys():
        if (left := getattr(sheet, key)) is not None and (
            most := max(left, getattr(who.sheet, key) or 0)
        ):
            scene.change(who, sheet=edit(scene[who.id].sheet, key, most))
            set_counter(scene, who, layout.reserves[key].name, left)


def tell_armour(system: System, scene: Scene, who: Combatant) -> None:
    figure = msg("log.named", name=label("rs"), value=system.rs(who))
    scene.tell("log.changes_armour", who, figure=figure, public=who.known)


def dealt_in(scene: Scene) -> Iterator[str]:
    for who in scene.fight.lineup:
        yield from dealt_by(scene.system, who.sheet)
        yield from (word for held in who.conditions for word in (held.name, *held.deals))


def doubts_of(system: System, scene: Scene, who: Combatant) -> list[Msg]:
    return [*system.doubts(who.sheet), *doubts_about(system, who.sheet.traits, dealt_in(scene))]


def tell_doubts(system: System, scene: Scene, who: Combatant, known: Sequence[Msg] = ()) -> None:
    for doubt in doubts_of(system, scene, who):
        if doubt not in known:
            scene.tell("log.note_on", who, tone="note", public=False, text=doubt)


def _set_track(scene: Scene, who: Combatant, track: Track, values: dict[str, str]) -> None:
    key, most_key = track.key, f"{track.key}_max"
    if key not in values and most_key not in values:
        return
    old = track.of(who)[1]
    if most_key in values:
        most = read(inspect.IntType(ge=1, le=limits.NUMBER), values.pop(most_key), most_key)
        who = with_maximum(who, track, most)
    if key in values:
        now = read(inspect.IntType(ge=0, le=limits.NUMBER), values.pop(key), key)
        overdrawn = tuple(each for each in who.overdrawn if each[0] != key)
        who = replace(who, overdrawn=overdrawn, **{key: now, most_key: max(now, track.of(who)[1])})
    most = track.of(who)[1]
    become(scene, replace(who, sheet=who.sheet if most == old else edit(who.sheet, key, most)))
    settle(scene, who)


def _set_initiative(scene: Scene, who: Combatant, typed: str) -> list[int]:
    """A number is this fight's result and leaves dice on the sheet alone. Dice replace them."""
    dice = parse_dice(typed)
    if dice.number or not scene.system.initiative(who).number:
        scene.change(who, sheet=edit(who.sheet, "ini", typed))
    band = [c for c in scene.fight.lineup if c.id == who.id or (who.group and c.group == who.group)]
    result = None if dice.number else dice.bonus
    for member in band:
        initiative.settle_on(scene, member, result)
    return [member.id for member in band]


def _fall_in(scene: Scene, who: Combatant) -> list[int]:
    """Whoever joins a group takes its initiative."""
    others = (c for c in scene.fight.combatants.values() if c.id != who.id)
    mate = next((c for c in others if c.group == who.group), None)
    if mate is None:
        return []
    initiative.settle_on(scene, who, mate.initiative)
    return [who.id]


def _set_own(scene: Scene, who: Combatant, key: str, typed: str) -> None:
    if key == "arrives":
        _set_arrival(scene, who, typed)
        return
    field, begun = fields(Combatant)[key], scene.fight.phase != "preparing"
    value = read_name(typed) if key == "name" else field.read(typed)
    if key == "name" and any(
        fold(c.name) == fold(value) for c in scene.fight.lineup if c is not who
    ):
        raise Refusal("error.name_taken", name=value)
    if key == "status" and value == "active":
        empty = [track.key for track in scene.system.tracks if not track.of(who)[0]]
        if empty:
            raise Refusal("error.still_empty", name=who.name, track=label(empty[0]))
    if getattr(who, key) == value:
        return
    if key == "hidden" and who.arrives and scene.fight.phase == "running":
        turns.call_in(scene, [who.id])
        initiative.arrive(scene, [who.id])
        return
    changed = scene.change(who, **{key: value})
    if key == "name":
        scene.change(who, alias="")
        scene.tell("log.renamed", who, public=begun, name=value)
    elif key == "side":
        scene.tell(f"log.sides_{value}", changed, public=begun)
    elif key == "status":
        tell_status(scene, changed)
        find_room(scene, changed)
        scene.system.changed(scene, scene[who.id])
    elif key == "hidden":
        scene.change(who, arrives=0)
        sight(scene, [who.id])
        scene.tell("log.hides" if value else "log.appears", scene[who.id], public=begun)


def _set_arrival(scene: Scene, who: Combatant, typed: str) -> None:
    """A round that is still to come or, left blank, now."""
    if is_blank(typed):
        if who.arrives:
            _set_own(scene, who, "hidden", "no")
        return
    earliest = scene.fight.round + 1 if scene.fight.phase == "running" else 1
    round_ = read(inspect.IntType(ge=earliest, le=999), typed, "arrives")
    unanchor(scene, [who.id])
    scene.change(who, arrives=round_, hidden=True)
    scene.change_fight(turn=tuple(handle for handle in scene.fight.turn if handle != who.id))


def _patch_sheet(sources: Sources, scene: Scene, who: Combatant, patch: str) -> list[Text]:
    """Returns what has changed."""
    sheet = patched(who.sheet, patch)
    scene.change(
        who, sheet=sheet, actions_left=max(0, who.actions_left + sheet.actions - who.sheet.actions)
    )
    if sources.system.rs(scene[who.id]) != sources.system.rs(who):
        tell_armour(sources.system, scene, scene[who.id])
    return differences(sources.system.layout, who.sheet, sheet)


def _change(system: System, who: Combatant, key: str, typed: str) -> Msg:
    before = clean(written(present(system, who, key)))[: limits.NAME]
    gear, _, part = clean(key).rpartition(".")
    what = msg("log.named", name=gear, value=label(part)) if gear else label(part)
    return msg("log.change", what=what, before=before or "–", after=clean(typed) or "–")


def set_values(
    sources: Sources,
    scene: Scene,
    who: tuple[int, ...],
    values: Mapping[str, str],
    sheet: str = "",
    renamed: str = "",
) -> None:
    moved: dict[int, None] = {}
    for handle in who:
        doubts = doubts_of(sources.system, scene, scene[handle])
        if renamed:
            become(scene, following(scene[handle], read_renamings(renamed)))
        changes = _patch_sheet(sources, scene, scene[handle], sheet) if sheet else []
        given = absolute(sources.system, scene[handle], values)
        if values.keys() - {"name", "side", "status", "hidden"}:
            changes += [_change(sources.system, scene[handle], *pair) for pair in given.items()]
        if changes:
            scene.tell("log.set", scene[handle], public=False, values=tuple(changes))
        moved |= dict.fromkeys(assign(sources, scene, handle, given))
        scene.append_workings()
        if any(key == "armour" or find(key.rpartition(".")[2], ["worn"]) for key in values):
            tell_armour(sources.system, scene, scene[handle])
        tell_doubts(sources.system, scene, scene[handle], doubts)
    if moved and scene.fight.phase == "running":
        initiative.roll_initiative(scene, moved)
        initiative.slot_in(scene, moved)


def wield(scene: Scene, actor: Combatant, weapon: str) -> None:
    if is_bare(weapon):
        scene.change(actor, wielded=weapon)
    take_in_hand(scene, actor, weapon)
    scene.tell("log.wields", actor, public=scene.fight.phase != "preparing", weapon=weapon)


def drop(sources: Sources, scene: Scene, who: int, item: str) -> None:
    system, sheet = sources.system, scene[who].sheet
    slot, piece = system.layout.piece(sheet, item)
    lighter = system.refit(sheet, slot.drop(sheet, piece.name), {}, sources.shelf(scene))
    fighter = scene.change(scene[who], sheet=lighter)
    system.wields(scene, fighter)
    scene.tell("log.drops", fighter, public=fighter.known, gear=piece.name)
    if slot.kind == "armour":
        tell_armour(system, scene, fighter)


def _belongings(context: Context) -> list[Option]:
    gear = context.system.layout.gear(context.fight.combatants[context.args["who"]].sheet)
    return [Option(piece.name, piece.name, alias=slot.kind) for slot, piece in gear]


def actions(sources: Sources) -> Iterator[Action]:
    def setter(verb: str, key: str, params: tuple[Param, ...], **fixed: str) -> Action:
        """A verb that is short for `set`."""

        def rule(scene: Scene, who: int | tuple[int, ...], **values: str) -> None:
            set_values(sources, scene, (who,) if isinstance(who, int) else who, values | fixed)

        return Action(verb, rule, params, "combatant", key, acts=False)

    def last_word(name: str, *words: str) -> Pick:
        return Pick(name, one_of(*words), positional=True, required=True)

    values = Values("values", lambda _: keys(sources.system), required=True)
    params = SEVERAL, values, Words("sheet", most=limits.LINE), Words("renamed", most=limits.LINE)
    yield Action("set", partial(set_values, sources), params, "combatant", "v", "=", acts=False)
    yield setter("status", "s", (SEVERAL, last_word("status", *get_args(Status))))
    yield setter("hide", "i", (SEVERAL,), hidden="yes")
    yield setter("reveal", "e", (SEVERAL,), hidden="no")
    yield setter("side", "w", (SEVERAL, last_word("side", *SIDES)))
    yield setter("rename", "n", (ONE, Words("name", positional=True, required=True)))
    yield setter("rolls", "t", (SEVERAL, last_word("dice", *get_args(Roller))))
    yield setter("group", "g", (SEVERAL, Words("group", positional=True, required=True)))
    item = Pick("item", _belongings, positional=True, required=True)
    yield Action("drop", partial(drop, sources), (ONE, item), "combatant", acts=False)
    weapon = Pick("weapon", carried("weapon"), greedy=True, positional=True, required=True)
    yield Action("wield", wield, (weapon,), key="w", hotkey="w", anytime=True)
