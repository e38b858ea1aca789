"""The home screen's part for parties: how one of them is, and the way to any of them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from encounters.core.model.state import Combatant, Track
from encounters.core.wording import Refusal, label, tr
from encounters.party.ledger import known_parties
from encounters.storage.fights import FightHeader
from encounters.systems import SYSTEMS
from tui.kit.page import Page
from tui.kit.prompts import Item, ListPrompt, TextPrompt
from tui.kit.text import Line, flow, rule, wrap
from tui.pages.launcher import open_party
from tui.pages.workspace import Workspace
from tui.views.grid import brief, harm_look


class PartyChooser:
    def __init__(self, page: Page, workspace: Workspace) -> None:
        self._page, self._workspace = page, workspace
        self._known: list[tuple[str, str]] | None = None
        self._shown: dict[tuple[str, str, int, int], list[Line]] = {}

    def forget(self) -> None:
        self._known, self._shown = None, {}

    def known(self) -> list[tuple[str, str]]:
        """The rules and the name of each. The one that was played last comes first."""
        if self._known is None:
            # A damaged party says so where it is shown.
            with suppress(Refusal):
                self._workspace.settled()
            parties = known_parties(self._workspace.home)
            self._known = [(each.rules, each.name) for each in parties if each.played]
        return self._known

    def open(self) -> None:
        if len(self.known()) == 1:
            self._open(*self.known()[0])
        else:
            self.choose()

    def choose(self) -> None:
        parties = sorted(self.known())
        items = [Item(_called(*each), partial(self._open, *each)) for each in parties]
        items += [
            Item(tr("home.new_party", rules=label(rules)), partial(self._found, rules))
            for rules in SYSTEMS
        ]
        self._page.prompt = ListPrompt(
            tr("home.which_party"), items, parties.index(self.known()[0]) if parties else 0
        )

    def _found(self, rules: str) -> None:
        """Only a second party needs a name."""
        if (rules, "") in self.known():
            self._page.prompt = TextPrompt(tr("home.party_name"), "", partial(self._open, rules))
        else:
            self._open(rules, "")

    def _open(self, rules: str, name: str) -> None:
        open_party(self._page.host, self._workspace, name, rules)
        self._page.prompt = None

    def lines(self, width: int, most: int, fight: FightHeader | None) -> list[Line]:
        """The party of that fight or, if it has none, the one that was played last."""
        if not self.known():
            return []
        own = fight and (fight.rules, fight.party)
        key = *(own if own and own in self.known() else self.known()[0]), width, most
        if key not in self._shown:
            self._shown[key] = self._lines(*key)
        return self._shown[key]

    def _lines(self, rules: str, name: str, width: int, most: int) -> list[Line]:
        heading = rule(_called(rules, name), width)
        try:
            camp = self._workspace.camp(name, rules)
        except Refusal as refusal:
            return [heading, *wrap(str(refusal), width, "bad")][:most]
        items = [
            _hero(camp.system.tracks, who) for who in camp.fight.lineup if who.status != "dead"
        ]
        return [heading, *flow(items, width, "   ", "   ", "   ")][:most] if items else []


def _called(rules: str, name: str) -> str:
    return tr("home.party_of" if name else "home.usual_party", name=name, rules=label(rules))


def _hero(tracks: Sequence[Track], who: Combatant) -> Line:
    points = (track.of(who) for track in tracks)
    return (brief(who), ""), *((f" {now}/{most}", harm_look(now, most)) for now, most in points)
