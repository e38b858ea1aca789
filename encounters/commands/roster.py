"""Who is in the fight: adding, bringing the party, removing, and keeping for later."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Literal

from msgspec.structs import astuple, replace

from encounters.commands import edits
from encounters.commands.sources import Creature, Entrant, Sources, as_json, from_json, summonable
from encounters.commands.values import absolute
from encounters.commands.variants import laid_on
from encounters.core import limits
from encounters.core.actions import Action
from encounters.core.health import with_maximum
from encounters.core.mechanics import initiative
from encounters.core.mechanics.conditions import unanchor
from encounters.core.mechanics.movement import free_near
from encounters.core.mechanics.sightings import numbered, sight, stem_of, tell_of
from encounters.core.model.events import Joined, Left
from encounters.core.model.fields import is_blank
from encounters.core.model.sheets import Sheet
from encounters.core.model.sides import SIDES, Side, camp
from encounters.core.model.state import Combatant, Fight, Membership
from encounters.core.params import Flag, Number, Pick, Values, Words, one_of
from encounters.core.play.scene import Scene
from encounters.core.spelling import fold, unknown
from encounters.core.system import System
from encounters.core.wording import Refusal, label, msg


def add(
    sources: Sources,
    scene: Scene,
    name: str,
    count: int = 1,
    side: Side | Literal[""] = "",
    hidden: bool = False,
    group: bool = False,
    blank: bool = False,
    variant: str = "",
    values: Mapping[str, str] = {},
) -> None:
    if sources.in_camp and side not in ("", "heroes"):
        raise Refusal("error.only_heroes")
    if "," in name and not (
        blank
        or scene.read.get(f"model {name}")
        or sources.hero(scene, name)
        or sources.creature(scene, name)
    ):
        for each in filter(None, map(str.strip, name.split(","))):
            add(sources, scene, each, count, side, hidden, group, blank, variant, values)
        return
    known = scene.read.get(f"model {name}")
    if counted := re.fullmatch(r"([0-9]{1,9})x? (.+)", name):
        count, name = count * int(counted[1]), counted[2]
    _check_room(scene.fight, count)
    name, values = edits.read_name(name), dict(values)
    called = edits.read_name(values.pop("name")) if "name" in values else None
    model = _model(sources, scene, name, values, known, blank=blank)
    sheet, idle = laid_on(sources, scene, model.sheet, variant)
    model, rest = _with_values(sources, scene, model, sheet, values)
    is_there = _is_there(scene.fight, model)
    alone = count == 1 and not called
    if is_there and alone and side in ("", "heroes"):
        scene.forbid(msg("blocked.already_there", name=model.name))
    side = side or ("heroes" if sources.in_camp else "")
    # A double is someone else. A hero who comes back has their own name again.
    is_hero = alone and not is_there and model.side == "heroes"
    taken = (*(() if is_hero else scene.fight.roster), *(who.name for who in scene.fight.lineup))
    if sources.in_camp:
        taken += tuple(scene.fight.roster[handle - 1] for handle in scene.fight.order)
    names = numbered(called or model.name, count, taken)
    model = replace(
        model,
        side=side or model.side,
        hidden=hidden or not is_blank(values.get("arrives")),
        group=names[0] if group else "",
        member=model.member if is_hero and camp(side or "heroes") == "heroes" else None,
    )
    handles = [join(scene, replace(model, name=each)) for each in names]
    for handle in handles:
        edits.assign(sources, scene, handle, rest)
    _announce(scene, handles, in_camp=sources.in_camp)
    if "armour" in values and model.entry:
        edits.tell_armour(sources.system, scene, scene[handles[0]])
    if variant:
        key = "log.variant_in_part" if idle else "log.variant"
        first, keys = scene[handles[0]], tuple(map(label, idle))
        scene.tell(key, first, public=False, variant=variant, keys=keys)
    edits.tell_doubts(sources.system, scene, scene[handles[0]])


def _is_there(fight: Fight, model: Combatant) -> bool:
    heroes = {fold(who.name) for who in fight.lineup if who.side == "heroes"}
    by_name = model.side == "heroes" and fold(model.name) in heroes
    return by_name or bool(model.member and has_member(fight, model.member))


def has_member(fight: Fight, member: Membership) -> bool:
    there = (who.member for who in fight.lineup if who.member)
    return any((each.party, each.hero) == (member.party, member.hero) for each in there)


def _model(
    sources: Sources,
    scene: Scene,
    name: str,
    values: dict[str, str],
    known: str | None,
    *,
    blank: bool,
) -> Combatant:
    """Whom a line means. A step of version 2 has `known` that."""
    system = sources.system
    blank = blank or bool(known)
    member = None if blank else sources.hero(scene, name)
    creature = None if blank or member else sources.creature(scene, name)
    if not (member or creature or blank) and is_blank(values.get(system.tracks[0].key)):
        name = scene.recall(f"name {name}", partial(_by_beginning, sources, name))
        member, creature = sources.hero(scene, name), sources.creature(scene, name)
    if known:
        return from_json(system, known)
    if member:
        return replace(from_json(system, member.taken), member=member)
    if creature and creature.summons:
        scene.change_fight(summonable=tuple(map(as_json, creature.summons)))
    if creature:
        return _enlisted(system, creature)
    return system.enlist(system.layout.sheet(), id=0, name=name)


def _enlisted(system: System, creature: Creature) -> Combatant:
    entry, side, sheet, notes, _ = astuple(creature)
    return system.enlist(sheet, id=0, name=entry, side=side, entry=entry, origin=sheet, note=notes)


def _with_values(
    sources: Sources, scene: Scene, model: Combatant, sheet: Sheet, values: dict[str, str]
) -> tuple[Combatant, dict[str, str]]:
    """With that sheet and the values that belong on it. Returns the others too."""
    system = sources.system
    values = absolute(system, system.enlist(sheet, id=0, name=""), values)
    # Beside `lp_max`, `lp` is what is left of it. For an entry, `ini` is this fight's result.
    in_play = [track.key for track in system.tracks if f"{track.key}_max" in values]
    in_play += ["ini"] if model.member or model.entry else []
    on_sheet = {
        k: v for k, v in values.items() if edits.is_sheet_key(system, k) and k not in in_play
    }
    sheet = edits.refitted(sources, scene, sheet, on_sheet) if on_sheet else sheet
    if sheet != model.sheet:
        model = with_own_maxima(system, replace(model, sheet=sheet))
    return model, {key: value for key, value in values.items() if key not in on_sheet}


def with_own_maxima(system: System, who: Combatant) -> Combatant:
    """Those that its sheet gives."""
    for track in system.tracks:
        who = with_maximum(who, track, track.of(system.enlist(who.sheet, id=0, name=""))[1])
    return who


def _by_beginning(sources: Sources, typed: str) -> str:
    system, party = sources.system, sources.parties.party("")
    heroes = [arrived(system, each).name for each in party.heroes] if party else []
    names = list(dict.fromkeys([*sources.library.creature_names(system), *heroes]))
    starting = [name for name in names if fold(name).startswith(fold(typed))]
    if len(starting) > 1:
        raise Refusal("error.ambiguous", typed=typed, names=tuple(starting[:6]))
    if not starting:
        why = unknown(typed, names, "creature").reason
        raise Refusal("error.creature", why=why, life=system.tracks[0].key)
    return starting[0]


def arrived(system: System, hero: Entrant) -> Combatant:
    state = hero.state or (hero.member.taken if hero.member else "")
    return replace(from_json(system, state), member=hero.member)


def _check_room(fight: Fight, count: int) -> None:
    if not 0 < count <= limits.COMBATANTS - len(fight.combatants):
        raise Refusal("error.combatants", most=limits.COMBATANTS)


def join(scene: Scene, joiner: Combatant) -> int:
    handle = len(scene.fight.roster) + 1
    scene.apply(Joined(replace(joiner, id=handle)))
    return handle


def _announce(scene: Scene, handles: list[int], *, in_camp: bool) -> None:
    sight(scene, handles)
    joiners = [scene[handle] for handle in handles]
    if in_camp:
        key = "log.join_party" if handles[1:] else "log.joins_party"
        tell_of(scene, key, joiners, public=False)
    elif len(handles) > 6:
        scene.tell(
            "log.join_many", joiners[0], joiners[-1], public=scene.fight.phase != "preparing"
        )
    elif handles[1:]:
        tell_of(scene, "log.join_all", joiners, public=scene.fight.phase != "preparing")
    else:
        scene.tell("log.joins", joiners[0], public=scene.fight.phase != "preparing")
    if scene.fight.phase == "running":
        initiative.arrive(scene, handles)


def summon(sources: Sources, scene: Scene) -> None:
    """Those whom a spell has called. They come in beside their caster."""
    if sources.in_camp:
        raise Refusal("error.only_heroes")
    for handle, entry, bond in map(astuple, scene.summons):
        caster = scene[handle]
        brought = (
            None if caster.side == "heroes" else summonable(sources.system, scene.fight, entry)
        )
        creature = brought or sources.creature(scene, entry)
        if creature is None:
            raise unknown(entry, sources.library.creature_names(sources.system), "creature")
        _check_room(scene.fight, 1)
        (name,) = numbered(creature.name, 1, scene.fight.roster)
        called = replace(
            _enlisted(sources.system, creature),
            name=name,
            side="allies" if caster.side == "heroes" else caster.side,
            hidden=caster.hidden,
            position=caster.position and free_near(scene.fight, caster.position),
            facing=caster.facing,
            conditions=(bond,) if bond else (),
            summoned=bool(bond),
        )
        _announce(scene, [join(scene, called)], in_camp=False)
    scene.system.follow_up(scene)


def bring_party(sources: Sources, scene: Scene, fight: str = "") -> None:
    party = sources.party(scene, fight)
    if party is None:
        raise Refusal("error.no_party")
    if party.fight:
        scene.tell("log.party", public=False, fight=party.fight)
    else:
        scene.tell("log.party_own", public=False)
    came = bring(sources.system, scene, party.heroes, in_camp=sources.in_camp)
    if not came and scene.fight.phase != "preparing":
        raise Refusal("error.party_here")
    scene.change_fight(party="brought", party_name=party.name)


def bring(system: System, scene: Scene, heroes: Iterable[Entrant], *, in_camp: bool) -> list[int]:
    """Those who are not there yet."""
    fight, coming = scene.fight, (arrived(system, each) for each in heroes)
    absent = [hero for hero in coming if not _is_there(fight, hero)]
    if not absent:
        return []
    _check_room(fight, len(absent))
    handles = []
    for hero in absent:
        (name,) = numbered(hero.name, 1, (who.name for who in scene.fight.lineup))
        member = None if in_camp else hero.member
        handles.append(join(scene, replace(hero, name=name, member=member)))
    _announce(scene, handles, in_camp=in_camp)
    return handles


def copies_of(system: System, fight: Fight, model: Combatant, count: int) -> list[Combatant]:
    """Unhurt, and not yet placed."""
    taken = (*fight.roster, *(who.name for who in fight.lineup))
    shared = {
        key: getattr(model, key)
        for key in (
            "side",
            "hidden",
            "arrives",
            "entry",
            "origin",
            "note",
            "group",
            "dice",
            "facing",
        )
    }
    return [
        system.enlist(model.sheet, id=0, name=name, **shared)
        for name in numbered(stem_of(model.name), count, taken)
    ]


def duplicate(sources: Sources, scene: Scene, who: int, count: int = 1) -> None:
    _check_room(scene.fight, count)
    model, handles = scene[who], []
    for copy in copies_of(sources.system, scene.fight, model, count):
        position = model.position and free_near(scene.fight, model.position)
        handles.append(join(scene, replace(copy, position=position, initiative=model.initiative)))
    _announce(scene, handles, in_camp=sources.in_camp)


def remove(sources: Sources, scene: Scene, who: tuple[int, ...]) -> None:
    for handle in who:
        key = "log.leaves_party" if sources.in_camp else "log.leaves"
        scene.tell(key, scene[handle], public=scene.fight.phase != "preparing")
    take_out(scene, who)


def take_out(scene: Scene, handles: tuple[int, ...]) -> None:
    unanchor(scene, handles)
    for handle in handles:
        scene.apply(Left(handle))


def actions(sources: Sources) -> Iterator[Action]:
    params = (
        Words("name", most=limits.LINE, greedy=True, positional=True, required=True),
        Number("count", least=1, most=limits.COMBATANTS, dice=True),
        Pick("side", one_of(*SIDES)),
        Flag("hidden"),
        Flag("group"),
        Flag("blank"),
        Words("variant", most=200),
        Values("values", lambda _: edits.keys(sources.system)),
    )
    yield Action("add", partial(add, sources), params, "fight", "a", "+", acts=False)
    source = Words(
        "fight",
        greedy=True,
        positional=True,
        asked=lambda _: len(sources.parties.spellings()) > 1,
        suggest=lambda _: sources.parties.spellings(),
    )
    yield Action("party", partial(bring_party, sources), (source,), "fight", "p", acts=False)
    more = (edits.ONE, Number("count", least=1, most=limits.COMBATANTS, asked=True))
    yield Action("duplicate", partial(duplicate, sources), more, "combatant", "m", acts=False)
    yield Action("remove", partial(remove, sources), (edits.SEVERAL,), "combatant", "x", acts=False)
