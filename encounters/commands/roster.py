"""Who is in the fight: adding, bringing the party, removing, and keeping for later."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from encounters.commands import edits
from encounters.commands.sources import Creature, Sources
from encounters.commands.updates import updated
from encounters.core import limits
from encounters.core.actions import Action
from encounters.core.mechanics import initiative, turns
from encounters.core.mechanics.conditions import unanchor
from encounters.core.mechanics.movement import free_near
from encounters.core.mechanics.sightings import numbered, sight, stem_of, tell_of
from encounters.core.model.events import Joined, Left
from encounters.core.model.fields import is_blank
from encounters.core.model.sides import SIDES
from encounters.core.model.state import Combatant, Fight
from encounters.core.params import Flag, Number, Pick, Values, Words, one_of
from encounters.core.play.scene import OutsideWrite, Scene
from encounters.core.spelling import find, fold, unknown
from encounters.core.system import System
from encounters.core.wording import Refusal, msg


def add(
    sources: Sources,
    scene: Scene,
    name: str,
    count: int = 1,
    side: str = "",
    hidden: bool = False,
    group: bool = False,
    values: Mapping[str, str] = {},
) -> None:
    if counted := re.fullmatch(r"([0-9]{1,9})x? (.+)", name):
        count, name = count * int(counted[1]), counted[2]
    _check_room(scene.fight, count)
    values = dict(values)
    called = edits.read_name(values.pop("name")) if "name" in values else None
    model, rest = _model(sources, sources.system, name, values)
    present = {fold(who.name) for who in scene.fight.lineup if who.side == "heroes"}
    as_hero = model.side == "heroes" and side in ("", "heroes")
    if as_hero and count == 1 and not called and fold(model.name) in present:
        scene.forbid(msg("blocked.already_there", name=model.name))
    side = side or ("heroes" if sources.in_camp else "")
    taken = (*scene.fight.roster, *(who.name for who in scene.fight.lineup))
    names = numbered(called or model.name, count, taken)
    hidden = hidden or not is_blank(values.get("arrives"))
    model = replace(model, side=side or model.side, hidden=hidden, group=names[0] if group else "")
    handles = [_join(scene, replace(model, name=each)) for each in names]
    for handle in handles:
        edits.assign(sources, scene, handle, rest)
    _announce(sources, scene, handles)
    if "armour" in values and model.entry:
        edits.tell_armour(sources.system, scene, scene[handles[0]])
    edits.tell_doubts(sources.system, scene, scene[handles[0]])


def _model(
    sources: Sources, system: System, name: str, values: dict[str, str]
) -> tuple[Combatant, dict[str, str]]:
    """Whom a line means, and the values that are still to be set on them."""
    has_life = not is_blank(values.get(system.tracks[0].key))
    stated = values.keys() & set(system.layout.keys)
    whole = has_life and (len(stated) > 2 or bool(stated & set(system.attack_keys)))
    party = None if whole else sources.usual_party()
    heroes = {hero.name: hero for hero in party.heroes} if party else {}
    if hero := find(name, heroes):
        return _carried(sources, heroes[hero]), values
    creature = None if whole else sources.library.creature(system, name)
    if creature is None and not has_life:
        creature = _by_beginning(sources, system, name, heroes)
    # Beside `lp_max`, `lp` is what is left of it. For an entry, `ini` is this fight's result.
    in_play = [track.key for track in system.tracks if f"{track.key}_max" in values]
    in_play += ["ini"] if creature else []
    on_sheet = {
        k: v for k, v in values.items() if edits.is_sheet_key(system, k) and k not in in_play
    }
    entry, side, sheet, notes = creature or Creature("", "foes", system.layout.sheet())
    origin = sheet if creature else None
    sheet = edits.refitted(sources, sheet, on_sheet) if on_sheet else sheet
    model = system.enlist(
        sheet, id=0, name=entry or name, side=side, entry=entry, origin=origin, note=notes
    )
    return model, {key: value for key, value in values.items() if key not in on_sheet}


def _by_beginning(sources: Sources, system: System, typed: str, heroes: Iterable[str]) -> Creature:
    names = sources.library.creature_names(system)
    starting = [name for name in names if fold(name).startswith(fold(typed))]
    if len(starting) > 1:
        raise Refusal("error.ambiguous", typed=typed, names=tuple(starting[:6]))
    creature = sources.library.creature(system, starting[0]) if starting else None
    if creature is None:
        why = unknown(typed, [*names, *heroes], "creature").reason
        raise Refusal("error.creature", why=why, life=system.tracks[0].key)
    return creature


def _carried(sources: Sources, hero: Combatant) -> Combatant:
    """A hero with their harm, gear and conditions, but without their place in the old fight."""
    return replace(
        updated(sources, hero),
        status="active" if hero.status in ("fled", "surrendered") else hero.status,
        hidden=False,
        alias="",
        engaged=0,
        arrives=0,
        group="",
        conditions=tuple(filter(turns.outlasts_fight, hero.conditions)),
        initiative=None,
        last_round=0,
        delaying=False,
        actions_left=0,
        position=None,
        facing=None,
        turned_from=None,
        hurries=False,
        lost=(),
        trail=(),
    )


def _check_room(fight: Fight, count: int) -> None:
    if not 0 < count <= limits.COMBATANTS - len(fight.combatants):
        raise Refusal("error.combatants", most=limits.COMBATANTS)


def _join(scene: Scene, joiner: Combatant) -> int:
    handle = len(scene.fight.roster) + 1
    scene.apply(Joined(replace(joiner, id=handle)))
    return handle


def _announce(sources: Sources, scene: Scene, handles: list[int]) -> None:
    sight(scene, handles)
    joiners = [scene[handle] for handle in handles]
    if sources.in_camp:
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


def bring_party(sources: Sources, scene: Scene, fight: str = "") -> None:
    """Add the party, and before the start bring those who are here already up to date."""
    party = sources.party(fight)
    if party is None:
        raise Refusal("error.no_party")
    present = {fold(who.name): who for who in scene.fight.lineup}
    absent = [hero for hero in party.heroes if fold(hero.name) not in present]
    if scene.fight.phase != "preparing" and not absent:
        raise Refusal("error.party_here")
    if party.fight:
        scene.tell("log.party", public=False, fight=party.fight)
    else:
        scene.tell("log.party_own", public=False)
    for hero in party.heroes:
        here = present.get(fold(hero.name))
        if here and scene.fight.phase == "preparing":
            edits.become(
                scene,
                replace(
                    _carried(sources, hero), id=here.id, position=here.position, facing=here.facing
                ),
            )
    for dead in (present[fold(name)] for name in party.dead if fold(name) in present):
        scene.change(dead, status="dead")
    if absent:
        _check_room(scene.fight, len(absent))
        _announce(sources, scene, [_join(scene, _carried(sources, hero)) for hero in absent])
    scene.change_fight(party=str(party.stamp), party_name=party.name)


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
        handles.append(_join(scene, replace(copy, position=position, initiative=model.initiative)))
    _announce(sources, scene, handles)


def remove(sources: Sources, scene: Scene, who: tuple[int, ...]) -> None:
    unanchor(scene, lambda anchor: anchor in who)
    for handle in who:
        key = "log.leaves_party" if sources.in_camp else "log.leaves"
        scene.tell(key, scene[handle], public=scene.fight.phase != "preparing")
        scene.apply(Left(handle))


def keep(sources: Sources, scene: Scene, who: int, name: str = "", replace: bool = False) -> None:
    fighter = scene[who]
    name = name or fighter.entry or re.sub(r" \d+$", "", fighter.name)
    if sources.library.creature(sources.system, name) and not replace:
        raise Refusal("error.entry_exists", name=name)
    scene.writes.append(OutsideWrite("creature", name, Creature(name, fighter.side, fighter.sheet)))
    scene.change(fighter, entry=name, origin=fighter.sheet)
    scene.tell("log.kept", fighter, public=False, name=name)


def actions(sources: Sources) -> Iterator[Action]:
    params = (
        Words("name", greedy=True, positional=True, required=True),
        Number("count", least=1, most=limits.COMBATANTS, dice=True),
        Pick("side", one_of(*SIDES)),
        Flag("hidden"),
        Flag("group"),
        Values("values", lambda _: edits.keys(sources.system)),
    )
    yield Action("add", partial(add, sources), params, "fight", "a", "+", acts=False)
    source = Words(
        "fight",
        greedy=True,
        positional=True,
        asked=lambda _: len(sources.parties()) > 1,
        suggest=lambda _: sources.parties(),
    )
    yield Action("party", partial(bring_party, sources), (source,), "fight", "p", acts=False)
    more = (edits.ONE, Number("count", least=1, most=limits.COMBATANTS, asked=True))
    yield Action("duplicate", partial(duplicate, sources), more, "combatant", "m", acts=False)
    yield Action("remove", partial(remove, sources), (edits.SEVERAL,), "combatant", "x", acts=False)
    keeping = (edits.ONE, Words("name", asked=True), Flag("replace", asked=True))
    yield Action("keep", partial(keep, sources), keeping, "combatant", "b", acts=False)
