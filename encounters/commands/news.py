"""Until it starts, a fight has its heroes as they are now, with what the GM prepared on top."""

import msgspec
from msgspec.structs import replace

from encounters.commands import roster
from encounters.commands.edits import become
from encounters.commands.lasting import changed, changes_between, lacking, take_on
from encounters.commands.sources import Change, News, Sources, as_json, from_json, typed
from encounters.commands.updates import same_edition, updated
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.scene import Scene
from encounters.core.spelling import fold
from encounters.core.system import System

# The key under which a step keeps the news that it took in.
NEWS = "news"


def joined_as(fight: Fight, who: Combatant) -> str:
    return fight.roster[who.id - 1]


def look_for_news(sources: Sources, scene: Scene) -> None:
    if (news := sources.parties.news()) != News():
        scene.recall(NEWS, lambda: [news])


def take_news(system: System, scene: Scene) -> None:
    for news in msgspec.convert(scene.read.get(NEWS, []), list[News]):
        heroes = {joined_as(scene.fight, who): who for who in scene.fight.lineup}
        for change in news.changes:
            if change.who in heroes:
                _follow_party(system, scene, heroes[change.who], change)
        for who in scene.fight.lineup:
            if who.side == "heroes" and not who.member and who.entry in news.entries:
                entry = typed(system, news.entries[who.entry])
                scene.tell("log.updated", _become(scene, updated(system, who, entry)), public=False)
        roster.bring(system, scene, news.newcomers, in_camp=False)


def _follow_party(system: System, scene: Scene, who: Combatant, change: Change) -> None:
    if change.member is None:
        scene.tell("log.left_party", who, public=False)
        roster.take_out(scene, (who.id,))
        return
    now, base = (from_json(system, each) for each in (change.member.taken, change.base))
    prepared = changes_between(system, *(same_edition(system, each, now) for each in (base, who)))
    rested, member = changed(system, now, prepared), change.member
    if scene.fight.phase == "ended":
        # Any difference comes from a correction before this new start, and is booked with that.
        member = replace(member, taken=as_json(rested))
    new = _become(scene, replace(take_on(system, who, rested), member=member))
    if replace(new, member=who.member) != who:
        scene.tell("log.as_in_party", new, public=False)
    for each in lacking(system, now, prepared):
        scene.tell("log.note", tone="note", public=False, text=each)


def _become(scene: Scene, who: Combatant) -> Combatant:
    """A new name is passed over if someone else has it."""
    taken = any(fold(c.name) == fold(who.name) for c in scene.fight.lineup if c.id != who.id)
    become(scene, replace(who, name=scene[who.id].name) if taken else who)
    return scene[who.id]
