"""One sitting at one fight. Keys, prompts and drawing read it, and the page changes it."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from encounters.commands.language import Command, Language
from encounters.core.actions import Action, is_granted
from encounters.core.model.state import Combatant, Fight
from encounters.core.params import Several, Someone
from encounters.core.spelling import find
from encounters.core.system import System
from encounters.core.wording import Refusal, label
from encounters.table.composition import Composition, Request
from encounters.table.encounter import Encounter
from tui.pages.fight.forecast import Forecast
from tui.pages.fight.log_text import LogText
from tui.pages.fight.selection import Selection
from tui.pages.fight.target import first_choice
from tui.pages.workspace import Workspace

if TYPE_CHECKING:
    from encounters.seats.screen import DeclaredTurn


class Session:
    def __init__(
        self, workspace: Workspace, encounter: Encounter, wake: Callable[[], None]
    ) -> None:
        self.workspace, self.encounter = workspace, encounter
        self.selection = Selection()
        # The action that is being put together.
        self.request: Request | None = None
        self.forecast = Forecast(encounter, wake)
        self.log = LogText()
        self.whole_map = False
        self.typed_lines: list[str] = []
        # What a player has declared, while it waits for the GM.
        self.declared: DeclaredTurn | None = None

    @property
    def fight(self) -> Fight:
        return self.encounter.fight

    @property
    def system(self) -> System:
        return self.encounter.system

    @property
    def language(self) -> Language:
        return self.encounter.language

    @property
    def actor(self) -> Combatant | None:
        return self.fight.combatants.get(self.selection.stand_in or 0) or self.fight.active

    @property
    def selected(self) -> Combatant | None:
        return self.selection.on(self.fight)

    @property
    def composition(self) -> Composition:
        """For the prompts of an action, which are open only while there is one."""
        assert self.request is not None
        return self.request.composition

    def look_ahead(self) -> None:
        """Have ready what the next key is likely to show: a proposal, or a plain attack's odds."""
        self.forecast.propose_next()
        with suppress(Refusal):
            if attack := self.aimed(self.language.actions["attack"]):
                self.forecast.of(attack, later=True)

    def aimed(self, action: Action) -> Command | None:
        """An attack at whom its question would open on."""
        target = next((p for p in action.params if isinstance(p, Someone) and p.enemy), None)
        if not (action.strikes and target):
            return None
        command = self.command_for(action)
        context = self.language.context(command, self.fight)
        handle = first_choice(self.encounter, context, target, self.selection.handle)
        return command.having(target.name, f"#{handle}") if handle else None

    def _idle_actor(self, action: Action) -> int | None:
        """Outside anyone's turn: whoever is selected, unless just one other can do it."""
        if self.fight.active or not action.anytime:
            return None
        able = [who.id for who in action.able(self.system, self.fight)]
        is_sole = len(able) == 1 and action.blocked is not None
        return able[0] if is_sole else self.selection.handle

    def is_offered(self, action: Action) -> bool:
        """A manoeuvre of the GM's own may be granted by a trait that nobody in this fight has."""
        if (who := self.actor or self.selected) is None:
            return not action.granted
        if action.is_data and label(action.verb) == action.verb:
            granted = self.workspace.bestiary.granted(self.system.key)
            if any(find(word, [action.verb]) for word in granted):
                return is_granted(who, action.verb)
        return action.is_offered(self.fight, who)

    def command_for(self, action: Action) -> Command:
        """An action with what the screen already says: who acts, and who is selected."""
        selection = self.selection
        by = selection.stand_in or self._idle_actor(action)
        command = Command(action.verb, by=f"#{by}" if by and action.acts else "")
        first = action.params[0] if action.params else None
        for param in action.params:
            command = command.having(param.name, param.preset) if param.preset else command
        is_selected = isinstance(first, Someone) and first.required and not first.enemy
        # Nothing on the screen would say whom it is about before it has happened.
        is_blind = action.section != "combatant" and len(action.params) == 1
        if (
            isinstance(first, Someone)
            and is_selected
            and (selection.ticked or not (first.whole_side or is_blind))
        ):
            chosen = selection if isinstance(first, Several) else Selection(selection.handle)
            command = command.having(first.name, *(f"#{handle}" for handle in chosen.chosen()))
        return command
