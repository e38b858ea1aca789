"""The parties as one fight sees them: with what it has done to them so far."""

from collections.abc import Callable, Iterator

from encounters.commands.lasting import at_rest
from encounters.commands.news import joined_as
from encounters.commands.sources import Change, Entrant, News, Party, as_json
from encounters.core.model.events import Joined
from encounters.core.model.state import Combatant, Fight, Membership
from encounters.core.play.history import History
from encounters.core.spelling import find, fold
from encounters.core.wording import Refusal, label
from encounters.party.booking import identity, member
from encounters.party.ledger import Ledger, edited_entries
from encounters.party.outcome import as_they_came, due, own_party
from encounters.storage.fights import FightFile, FightHeader
from encounters.systems import SYSTEMS

# How a command names the party that has no name.
UNNAMED = "-"


class PartyView:
    def __init__(
        self, ledger: Ledger, now: Callable[[], tuple[FightHeader, History]], *, in_camp: bool
    ) -> None:
        """`now` gives the fight as far as it has been played, saved or not."""
        self.ledger, self._now, self._in_camp = ledger, now, in_camp

    @property
    def _is_apart(self) -> bool:
        """A demo and a party's own page have no party but the one that is asked for by name."""
        return self._now()[0].demo or self._in_camp

    def spellings(self) -> list[str]:
        return [name or UNNAMED for name in self.ledger.names()]

    def _states(self) -> dict[str, Fight]:
        """The fight's own party first, and then the one that was played last."""
        header, history = self._now()
        owed = due(self.ledger.system, header, history, so_far=True)
        names, fight = [*self.ledger.names(), *owed.outcome], history.fight
        if fight.party or any(who.member for who in fight.lineup):
            names.sort(key=lambda name: name != own_party(fight))
        return {name: self.ledger.state(name, header, owed) for name in dict.fromkeys(names)}

    def _membership(self, party: str, state: Fight, who: Combatant) -> Membership:
        taken = as_json(at_rest(self.ledger.system, who))
        return Membership(party, identity(state, who), taken)

    def _living(self, party: str, state: Fight) -> Iterator[Membership]:
        heroes = (who for who in state.lineup if who.side == "heroes" and who.status != "dead")
        return (self._membership(party, state, who) for who in heroes)

    def _find(self, states: dict[str, Fight], *names: str) -> Membership | None:
        for party, state in states.items():
            by_name = (who for who in state.lineup if fold(who.name) in map(fold, names))
            if who := next(by_name, None) or member(state, fold(names[-1])):
                return self._membership(party, state, who)
        return None

    def hero(self, name: str) -> Membership | None:
        return None if self._is_apart else self._find(self._states(), name)

    def party(self, name: str) -> Party | None:
        if self._is_apart and not name:
            return None
        states = self._states()
        named = "" if name == UNNAMED else find(name, states) if name else None
        if name and named is None:
            return self._of_fight(name, states)
        # A file that has never had a hero only marks an upgrade.
        usual = next((party for party in states if states[party].roster), None)
        party = usual if named is None else named
        if party is None or party not in states:
            return None
        heroes = [Entrant(member=each) for each in self._living(party, states[party])]
        return Party(party, heroes) if heroes else None

    def _of_fight(self, name: str, states: dict[str, Fight]) -> Party | None:
        """What that fight has yet to book comes along, and is then this one's to book."""
        system, home = self.ledger.system, self.ledger.home
        file = FightFile(home.fight(name), SYSTEMS)
        file.refresh()
        if not file.exists:
            raise home.no_such_fight(name)
        if file.header.rules != system.key:
            raise Refusal("error.other_rules", name=name, rules=label(file.header.rules))
        fight, heroes = file.history.fight, []
        for who in sorted(fight.lineup, key=lambda who: who.id):
            if who.side == "heroes" and who.status != "dead":
                now = None if file.header.demo else self._counterpart(fight, who, states)
                unbooked = Entrant(as_json(at_rest(system, who)), now and (who.member or now))
                heroes.append(Entrant(member=now) if now and fight.phase == "ended" else unbooked)
        return Party(own_party(fight), heroes, name) if heroes else None

    def _counterpart(
        self, fight: Fight, who: Combatant, states: dict[str, Fight]
    ) -> Membership | None:
        """A combatant as a party has them now."""
        if not who.member:
            return self._find(states, who.name, joined_as(fight, who))
        state = states.get(party := who.member.party, Fight())
        found = member(state, who.member.hero)
        return self._membership(party, state, found) if found else None

    def news(self) -> News:
        ledger, history = self.ledger, self._now()[1]
        entries = edited_entries(ledger.system, ledger.library, history.fight)
        if self._is_apart or not (history.fight.combatants or history.fight.party):
            return News(entries=entries)
        states = self._states()
        changes = list(self._changes(history, states))
        return News(changes, self._newcomers(history, states, changes), entries)

    def _changes(self, history: History, states: dict[str, Fight]) -> Iterator[Change]:
        fight, again = history.fight, history.fight.phase == "ended"
        there = {(who.member.party, who.member.hero) for who in fight.lineup if who.member}
        for who in (who for who in fight.lineup if who.member or who.side == "heroes"):
            now = self._counterpart(fight, who, states)
            if not who.member and (now is None or (now.party, now.hero) in there):
                continue
            if again:
                # All that happened to them is in the party by now.
                yield Change(joined_as(fight, who), as_json(who), now)
            elif now != who.member:
                came = None if who.member else as_they_came(history, history.length + 1, 0)[who.id]
                base = who.member.taken if who.member else as_json(came or who)
                yield Change(joined_as(fight, who), base, now)
            there |= {(now.party, now.hero)} if now else set()

    def _newcomers(
        self, history: History, states: dict[str, Fight], changes: list[Change]
    ) -> list[Entrant]:
        """Whoever was in this fight and has been removed sits it out."""
        fight = history.fight
        if not fight.party or fight.phase != "preparing" or fight.party_name not in states:
            return []
        joined = (
            e.combatant for s in history.backwards() for e in s.events if isinstance(e, Joined)
        )
        seen = {who.member.hero if who.member else fold(who.name) for who in joined}
        members = (*(who.member for who in fight.lineup), *(each.member for each in changes))
        seen |= {each.hero for each in members if each}
        living = self._living(fight.party_name, states[fight.party_name])
        return [Entrant(member=each) for each in living if each.hero not in seen]
