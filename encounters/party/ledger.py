"""The parties of one rule system. A party's file is the one truth about its heroes.

A fight is saved first, with a digest of what it has done to them, and then the party. Where the
two digests differ, the second write is still due.
"""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from encounters.commands.language import BOOKED
from encounters.commands.lasting import at_rest, changes_between
from encounters.commands.news import NEWS, take_news
from encounters.commands.sources import Creature, Library, News
from encounters.commands.updates import updated
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.answers import Answers
from encounters.core.play.history import Step
from encounters.core.play.recording import RecordedScene
from encounters.core.play.scene import Scene
from encounters.core.spelling import fold
from encounters.core.system import System
from encounters.core.wording import Msg, Refusal, msg
from encounters.party.booking import BOOKING, FIGHT, Booked, book, identity, in_full, post
from encounters.party.files import Booking, PartyFile, party_name, party_path
from encounters.party.outcome import Due, Share, due
from encounters.party.released import ReleasedParties, is_released_end
from encounters.storage.fights import FightFile, FightHeader, headers_in, is_copy, new_header
from encounters.storage.home import Home
from encounters.systems import SYSTEMS


class Known(NamedTuple):
    # 0 for a file that only marks an upgrade, and -1 where that is not known.
    played: int
    rules: str
    name: str


def known_parties(home: Home) -> list[Known]:
    """Of all systems, the one that was played last first. A sync tool's copy is none."""
    known = []
    for rules in SYSTEMS:
        headers = headers_in(folder := home.parties / rules)
        for stem in sorted(path.stem for path in folder.glob("*.json")):
            header = headers.get(stem)
            # A damaged one is listed, so that whoever needs it says so.
            if not (header and is_copy(stem, header, headers.items())):
                known.append(
                    Known(header.played if header and header.name else -1, rules, party_name(stem))
                )
    return sorted(known, key=lambda each: -each.played)


def next_played(home: Home) -> int:
    return max([0, *(each.played for each in known_parties(home))]) + 1


def edited_entries(system: System, library: Library, fight: Fight) -> dict[str, Creature]:
    """Those of its heroes that have no party to bring the edits."""
    heroes = (who for who in fight.lineup if who.side == "heroes" and who.entry and not who.member)
    entries = ((who, library.entry(system, who.entry)) for who in heroes)
    return {
        who.entry: entry for who, entry in entries if entry and updated(system, who, entry) != who
    }


def _scene(system: System, party: Fight) -> RecordedScene:
    return RecordedScene(system, party, Answers((), lambda roll: roll.throw(Random())))


def _step(scene: RecordedScene) -> Step:
    return Step(line=BOOKED, events=tuple(scene.events), read=scene.read)


def booked_again(system: System, party: Fight, step: Step, news: list[object]) -> Step:
    """After a correction of what came before it."""
    scene = _scene(system, party)
    scene.read.update(step.read | {NEWS: [*news, *step.read.get(NEWS, ())]})
    take_news(system, scene)
    post(system, scene)
    return _step(scene)


class Ledger:
    def __init__(self, home: Home, system: System, library: Library) -> None:
        self.home, self.system, self.library = home, system, library
        self._files: dict[str, PartyFile] = {}

    def names(self) -> list[str]:
        return [each.name for each in known_parties(self.home) if each.rules == self.system.key]

    def file(self, name: str) -> PartyFile:
        rules = self.system.key
        if name not in self._files:
            self._files[name] = PartyFile(party_path(self.home, rules, name))
            self._files[name].header = new_header(rules)
        self._files[name].refresh()
        if self._files[name].header.rules != rules:
            raise Refusal("error.damaged", path=str(self._files[name].path), advice="")
        return self._files[name]

    def _levelled(self, file: PartyFile) -> RecordedScene:
        """The party, with the level-ups that the bestiary has."""
        system, fight = self.system, file.history.fight
        scene = _scene(system, fight)
        if entries := edited_entries(system, self.library, fight):
            scene.recall(NEWS, lambda: [News(entries=entries)])
            take_news(system, scene)
        return scene

    def _book_on(
        self, scene: Scene, file: PartyFile, party: str, fight: str, header: FightHeader, owed: Due
    ) -> dict[str, Booked]:
        had = file.booked(header.id)
        if had is None:
            had = {hero: in_full(share) for hero, share in owed.upgraded.get(party, {}).items()}
        booked = book(self.system, scene, fight, owed.outcome.get(party, {}), had)
        if BOOKING in scene.read:
            scene.read[FIGHT] = header.id
        return booked

    def state(self, party: str, header: FightHeader, owed: Due) -> Fight:
        """A party as it is once that fight's outcome is booked. Nothing is saved."""
        scene = self._levelled(file := self.file(party))
        self._book_on(scene, file, party, "", header, owed)
        return scene.fight

    def book(self, fight: FightFile) -> tuple[list[Msg], list[Msg]]:
        """Returns what that has changed, and what could not be booked."""
        changes, warnings = list[Msg](), list[Msg]()
        owed = due(self.system, fight.header, fight.history)
        digests = owed.digests()
        for party in dict.fromkeys([*digests, *self.names()]):
            while (file := self.file(party)).digest(fight.header.id) != digests.get(party, ""):
                scene, history = self._levelled(file), file.history.fork()
                is_first = file.booked(fight.header.id) is None
                heroes = self._book_on(scene, file, party, fight.path.stem, fight.header, owed)
                if BOOKING in scene.read:
                    history.add(_step(scene))
                is_played = is_first and not (owed.upgraded or fight.header.copied)
                played = (
                    next_played(self.home) if is_played or not file.exists else file.header.played
                )
                booking = Booking(fight.header.id, digests.get(party, ""), heroes)
                # A party that the GM has deleted is not made again for nothing.
                is_gone = not (file.exists or BOOKING in scene.read)
                if is_gone or file.save_booking(history, booking, played):
                    told = _step(scene).told
                    changes += [each.text for each in told if each.text.key == "log.booked"]
                    warnings += [each.text for each in told if each.tone == "note"]
                    warnings += _strangers(owed.outcome.get(party, {}), heroes) if is_first else ()
                    break
        return changes, warnings

    def mend(self) -> None:
        """Upgrade the parties of earlier versions, and make the writes that are still due."""
        rules = self.system.key
        fights = {name: each for name, each in self.home.headers().items() if each.rules == rules}
        self._upgrade(fights)
        parties = {name: self.file(name) for name in self.names()}
        for name, header in sorted(fights.items(), key=lambda each: each[1].ended or 0):
            has = {party: file.digest(header.id) for party, file in parties.items()}
            if header.name == name and header.booked != {
                p: each for p, each in has.items() if each
            }:
                fight = FightFile(self.home.fight(name), SYSTEMS)
                try:
                    fight.refresh()
                except Refusal:
                    # A damaged fight takes nothing from the party, and says so when it is opened.
                    continue
                self.book(fight)

    def _upgrade(self, fights: Mapping[str, FightHeader]) -> None:
        rules = self.system.key
        played = {name: self.file(name).path.stat().st_mtime for name in self.names()}
        for header in fights.values():
            if is_released_end(header, rules):
                played[header.party] = max(played.get(header.party, 0), header.ended or 0)
        old = [
            name
            for name in sorted(played, key=played.__getitem__)
            if not self.file(name).header.name
        ]
        released = ReleasedParties(self.home, rules) if old else None
        for name in old:
            while released and not (file := self.file(name)).header.name:
                self._take_over(file, released.heroes(name, file))

    def _take_over(self, file: PartyFile, heroes: list[Combatant]) -> None:
        system, fight, history = self.system, file.history.fight, file.history.fork()
        shares = {}
        for hero in heroes:
            old = next((who for who in fight.lineup if fold(who.name) == fold(hero.name)), None)
            key = identity(fight, old) if old else fold(hero.name)
            changes = changes_between(system, old or hero, hero)
            shares[key] = Share(at_rest(system, hero), hero.status != "dead", changes)
        scene = _scene(system, fight)
        book(system, scene, "", shares, {})
        if scene.events:
            history.add(_step(scene))
        played = next_played(self.home) if heroes or file.exists else 0
        file.save(history, replace(file.header, played=played))


def _strangers(shares: Mapping[str, Share], booked: Mapping[str, Booked]) -> list[Msg]:
    return [
        msg("party.not_booked", name=share.before.name)
        for hero, share in shares.items()
        if hero not in booked and any(share.changes) and ("status",) not in share.changes.values
    ]
