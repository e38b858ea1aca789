"""The menu: every action, in sections, with what it does and is worth, or why it is blocked."""

from collections.abc import Mapping
from functools import partial
from string import ascii_lowercase
from typing import get_args

from msgspec import Struct

from encounters.commands.language import Command
from encounters.core.actions import Action
from encounters.core.actions import Section as SectionName
from encounters.core.play.scene import Forbidden
from encounters.core.wording import Refusal, label, say, title, tr
from tui.kit.keys import Binding, Handler, bind
from tui.kit.panel import Patch
from tui.kit.prompts import Prompt
from tui.kit.text import Line, wrap
from tui.pages.fight.help import purpose
from tui.pages.fight.intents import Cancel, Start
from tui.pages.fight.session import Session
from tui.views.grid import brief
from tui.views.menu import MenuItem, MenuView, Section, in_columns
from tui.views.results import odds_summary

_SCREEN = "screen"
_SECTIONS = (*get_args(SectionName), _SCREEN)


class _MenuEntry(Struct, frozen=True):
    key: str
    name: str
    run: Handler
    verb: str
    action: Action | None = None
    # Why it cannot be done now.
    blocked: str = ""


class Menu(Prompt):
    wants_room = True

    def __init__(self, session: Session, screen_keys: Mapping[str, Binding]) -> None:
        """`screen_keys` fill the last section: what is not an action of the rules."""
        super().__init__("")
        self._session, self._screen_keys = session, screen_keys
        self._columns = 1
        self._open(0 if session.actor else _SECTIONS.index("fight"))

    def _open(self, section: int) -> None:
        self._section, self._marked = section % len(_SECTIONS), 0
        name, session = _SECTIONS[self._section], self._session
        if name == _SCREEN:
            self._choices = [
                _MenuEntry(b.spelt, title(b.what), next(iter(b.keys.values())), verb)
                for verb, b in self._screen_keys.items()
            ]
        else:
            actions = [a for a in session.language.actions.values() if a.section == name]
            actions = list(filter(session.is_offered, actions))
            taken = {action.key for action in actions}
            self._choices = [self._choice(action, taken) for action in actions]
        actor = [session.actor.id] if session.actor else []
        handles = {"manoeuvres": actor, "combatant": session.selection.chosen()}.get(name, ())
        self._subject = ", ".join(
            brief(session.fight.combatants[handle])
            for handle in handles
            if handle in session.fight.combatants
        )
        self._move(0)

    def _choice(self, action: Action, taken: set[str]) -> _MenuEntry:
        letters = (*say(action.title).lower(), *ascii_lowercase)
        key = action.key or next(
            (c for c in letters if c in ascii_lowercase and c not in taken), ""
        )
        taken.add(key)
        run = partial(Start, action.verb)
        return _MenuEntry(
            key, title(action.title), run, action.verb, action, self._obstacle(action)
        )

    def _obstacle(self, action: Action) -> str:
        session, fight = self._session, self._session.fight
        if action.needs_map and fight.board is None:
            return tr("fight.no_map")
        try:
            if actor := action.acts and (
                session.actor or session.language.actor(session.command_for(action), fight)
            ):
                reason = action.obstacle(session.system, fight, actor)
                return f"{say(reason)}." if reason else ""
            if not any(param.required for param in action.params) and action.verb != "party":
                session.encounter.preview(Command(action.verb))
        except Forbidden as forbidden:
            return f"{say(forbidden.rule)}."
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _move(self, step: int) -> None:
        self._marked = (self._marked + step) % len(self._choices)
        self.title = ": ".join(filter(None, (self._subject, self._choices[self._marked].name)))

    def bindings(self) -> list[Binding]:
        steps = {"left": -1, "right": 1, "up": -self._columns, "down": self._columns}
        sections = {str(n + 1): partial(self._open, n) for n in range(len(_SECTIONS))}
        sections |= {
            "tab": partial(self._open, self._section + 1),
            "shift+tab": partial(self._open, self._section - 1),
        }
        return [
            Binding(
                {c.key: partial(Cancel, c.run) for c in self._choices},
                tr("key.choose"),
                "a–z",
                quiet=True,
            ),
            Binding(sections, tr("key.section"), "Tab 1–5"),
            Binding(
                {key: partial(self._move, step) for key, step in steps.items()},
                tr("key.choose"),
                "←↑↓→",
            ),
            bind("enter", tr("key.confirm"), partial(Cancel, self._choices[self._marked].run)),
            bind("backspace", tr("key.back"), Cancel, quiet=True),
        ]

    def info(self, width: int) -> list[Line]:
        choice = self._choices[self._marked]
        about = wrap(purpose(self._session.language, choice.verb), width)
        if choice.action is None:
            return about
        return [
            *about,
            *(
                wrap(choice.blocked, width, "warn")
                if choice.blocked
                else self._worth(choice.action)
            ),
        ]

    def _worth(self, action: Action) -> list[Line]:
        """Against whom the action would open on."""
        command = self._session.aimed(action)
        odds = command and self._session.forecast.of(command)
        if not odds:
            return []
        actor, target = self._session.actor, odds[0].target
        fields = (actor and self._session.fight.distance(actor, target)) or 0
        key = "fight.worth_afar" if fields > 1 else "fight.worth"
        against = tr(key, name=brief(target), count=fields)
        return [((f" {against} ", "faint"), *odds_summary(odds[0]))]

    def menu(self, width: int, bottom: int, most: int) -> Patch[MenuView]:
        """It rises from the panel, as high as its entries need."""
        items = tuple(MenuItem(each.key, each.name, bool(each.blocked)) for each in self._choices)
        sections = tuple(
            Section(title(label(name)), items if n == self._section else ())
            for n, name in enumerate(_SECTIONS)
        )
        view = MenuView(sections, self._marked)
        self._columns, rows = in_columns(view, width)
        height = min(most, 1 + len(rows))
        return Patch(0, bottom - height, width, height, view)
