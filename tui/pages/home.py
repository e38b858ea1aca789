"""The home screen: the saved fights, the party, a new fight, the demos and the bestiary."""

import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from bestiary.starter import DEMOS
from encounters.core.wording import LANGUAGES, Refusal, label, language, say, tr, use_language
from encounters.storage.home import Listed
from encounters.storage.settings import save_language
from encounters.systems import SYSTEMS
from tui.kit.editor import Editor
from tui.kit.keys import Binding, arrows, bind
from tui.kit.page import Host, Page
from tui.kit.panel import PANEL_HEIGHT, Frame, patch
from tui.kit.prompts import Item, ListPrompt, TextPrompt
from tui.kit.text import Line, plain, window, wrap
from tui.pages.launcher import open_demo, open_fight
from tui.pages.party_chooser import PartyChooser
from tui.pages.workspace import Workspace
from tui.views import fight_list

if TYPE_CHECKING:
    from tui.pages.handover import Handover


class HomePage(Page):
    def __init__(self, host: Host, workspace: Workspace) -> None:
        super().__init__(host)
        self._workspace, self._home = workspace, workspace.home
        # By name, so that the cursor stays with a fight when the list is sorted anew.
        self._chosen = ""
        self._top = 0
        self._drawn: list[Listed] = []
        self._parties = PartyChooser(self, workspace)
        self._is_served = self._any_server()

    def _fights(self) -> list[Listed]:
        return sorted(
            self._home.fights(), key=lambda fight: fight_list.STAGES.index(fight_list.stage(fight))
        )

    def _place(self, fights: list[Listed]) -> int:
        """Until one is chosen, that of the fight which was played last."""
        names = [fight.name for fight in fights]
        latest = max(range(len(fights)), key=lambda n: fights[n].modified, default=0)
        return names.index(self._chosen) if self._chosen in names else latest

    def resume(self) -> None:
        self._parties.forget()

    def bindings(self) -> list[Binding]:
        fights, host, workspace = self._fights(), self.host, self._workspace
        keys = [
            bind("n", tr("home.new"), self._new),
            bind("p", tr("home.the_party"), self._parties.open),
            bind(
                "P", tr("home.other_party"), self._parties.choose, quiet=not self._parties.known()
            ),
        ]
        for number, rules in enumerate(SYSTEMS, 1):
            keys.append(
                bind(
                    str(number),
                    tr("home.demo", rules=label(rules)),
                    partial(open_demo, host, workspace, rules),
                )
            )
        keys += [
            bind("d", tr("home.more_demos"), self._choose_demo),
            bind("b", tr("key.bestiary"), self._bestiary),
            bind("i", tr("home.import"), lambda: self._handover().ask_for_file()),
        ]
        if fights:
            name = fights[self._place(fights)].name
            keys = [
                bind("enter", tr("home.resume"), partial(open_fight, host, workspace, name)),
                arrows(tr("key.choose"), self._move),
                *keys,
                bind("c", tr("home.copy"), partial(self._copy, name)),
                bind("r", tr("home.rename"), partial(self._rename, name)),
                bind("e", tr("home.export"), lambda: self._handover().ask_where_to(name)),
                bind("x", tr("home.delete"), partial(self._delete, name)),
            ]
        keys.append(bind("u", tr("home.restore"), self._restore, quiet=not self._home.discarded()))
        keys.append(bind("l", tr("settings.other_language"), self._other_language))
        return [*keys, bind("q", tr("key.quit"), host.close)]

    def _move(self, step: int) -> None:
        fights = self._fights()
        self._chosen = fights[(self._place(fights) + step) % len(fights)].name

    def _bestiary(self) -> None:
        # Imported here, to keep the first frame quick.
        from tui.pages.bestiary.browser import BestiaryPage

        self.host.open(BestiaryPage(self.host, self._workspace.bestiary, self._usual_rules()))

    def _other_language(self) -> None:
        """It changes now, even if it cannot be remembered."""
        use_language(code := next(each for each in LANGUAGES if each != language()))
        self._parties.forget()
        save_language(self._home.settings, code)
        if os.environ.get("KAMPFRUNDE_LANG", code)[:2].lower() not in ("", code):
            self.host.say(tr("settings.overruled"), "warn")

    def _handover(self) -> "Handover":
        from tui.pages.handover import Handover

        return Handover(self, self._workspace, self._choose)

    def _choose(self, name: str) -> None:
        self._chosen = name

    def _choose_demo(self) -> None:
        from bestiary.starter.examples import demo

        def play(which: str) -> None:
            open_demo(self.host, self._workspace, which)
            self.prompt = None

        files = {which: demo(which) for which in DEMOS if which not in SYSTEMS}
        items = [
            Item(f"{each.title} ({say(label(each.rules))})", partial(play, which))
            for which, each in files.items()
        ]
        self.prompt = ListPrompt(tr("home.which_demo"), items)

    def _usual_rules(self) -> str:
        if parties := self._parties.known():
            rules, _ = parties[0]
            return rules
        headers = (fight.header for fight in self._home.fights())
        return next((h.rules for h in headers if not isinstance(h, Refusal)), next(iter(SYSTEMS)))

    def _new(self) -> None:
        def named(name: str) -> None:
            if self._home.fight(name).exists():
                raise Refusal("error.fight_exists", name=name)
            self.ask_rules(name)

        editor = Editor(self._home.free_name(tr("home.default_name")), fresh=True)
        self.prompt = TextPrompt(tr("home.ask_name"), "", named, editor=editor)

    def ask_rules(self, name: str) -> None:
        def create(rules: str) -> None:
            open_fight(self.host, self._workspace, name, rules)
            self.prompt, self._chosen = None, name

        items = [Item(say(label(rules)), partial(create, rules)) for rules in SYSTEMS]
        usual = list(SYSTEMS).index(self._usual_rules())
        self.prompt = ListPrompt(tr("home.ask_rules", name=name), items, usual)

    def _copy(self, name: str) -> None:
        self._name_anew(
            name, self._workspace.settled().copy, "home.copy", self._home.free_name(name)
        )

    def _rename(self, name: str) -> None:
        self._name_anew(name, self._workspace.settled().rename, "home.rename", name)

    def _name_anew(
        self, name: str, act: Callable[[str, str], None], title: str, offer: str
    ) -> None:
        def named(new: str) -> None:
            act(name, new)
            self.prompt, self._chosen = None, new

        editor = Editor(offer, fresh=True)
        self.prompt = TextPrompt(
            f"{name}: {tr(title)}", tr("home.ask_name") + ":", named, editor=editor
        )

    def _delete(self, name: str) -> None:
        self._workspace.settled()
        self._move(1)
        self._home.discard(name)
        self.host.say(tr("home.deleted", name=name))

    def _restore(self) -> None:
        self._chosen = self._home.restore()
        self.host.say(tr("home.restored", name=self._chosen))

    def poll(self) -> bool:
        was, self._is_served = self._is_served, self._any_server()
        return self._home.fights() != self._drawn or was != self._is_served

    def _any_server(self) -> bool:
        if not any(self._home.web.glob("server-*.json")):
            return False
        # Imported here, to keep the first frame quick.
        from encounters.web.registry import ServerRegistry

        return bool(ServerRegistry(self._home).running())

    def frame(self, width: int, height: int) -> Frame:
        if self._drawn != (listed := self._home.fights()):
            self._drawn = listed
            self._parties.forget()
        fights = self._fights()
        lines: list[Line] = [
            (),
            (("   K A M P F R U N D E", "title"), (f"   {tr('home.tagline')}", "faint")),
            (),
        ]
        header = fights[self._place(fights)].header if fights else None
        party = self._parties.lines(
            width, height // 4, None if isinstance(header, Refusal) else header
        )
        rows, at = fight_list.sections(fights, self._place(fights), width)
        room = height - PANEL_HEIGHT - len(lines) - len(party)
        self._top = window(len(rows), at, room, min(self._top, at - 1))
        lines += [*rows[self._top :][:room], *party]
        if not fights:
            lines += [(), plain(f"   {tr('home.none')}")]
        if not party:
            steps = (
                ["home.first_heroes"]
                if fights
                else ["home.welcome", "home.first_heroes", "home.first_fight"]
            )
            lines += [
                line
                for key in steps
                for line in [(), *wrap(tr(key), width - 2, "faint" if fights else "", first="   ")]
            ]
        frame = {"main": patch(0, 0, width, height - PANEL_HEIGHT, lines)}
        return self.with_panel(
            frame, width, height, hint=tr("home.served") if self._is_served else ""
        )


def ask_for_rules(host: Host, workspace: Workspace, name: str) -> None:
    """For a new fight whose name has been given already."""
    page = HomePage(host, workspace)
    page.ask_rules(name)
    host.open(page)
