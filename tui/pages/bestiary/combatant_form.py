"""The bestiary's form on one combatant of a fight."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from bestiary.library import Bestiary
from encounters.commands.renaming import write_renamings
from encounters.core.model.patches import patch_between
from encounters.core.model.state import Combatant
from encounters.core.system import System
from encounters.core.wording import Refusal, label, say, tr
from tui.kit.keys import Binding, Intent, bind
from tui.kit.page import Host
from tui.kit.text import Line, fit, plain, wrap
from tui.pages.bestiary.combatant_draft import QUICK, CombatantDraft
from tui.pages.bestiary.field_page import FieldPage


class CombatantForm(FieldPage):
    _draft: CombatantDraft

    def __init__(
        self,
        host: Host,
        bestiary: Bestiary,
        system: System,
        who: Combatant,
        done: Callable[[tuple[str, ...], str, str], Intent],
        others: Collection[str] = (),
    ) -> None:
        """`done` gets what `set` takes: its pairs, a patch for the sheet, and renamed gear."""
        draft = CombatantDraft(system, who, bestiary, others)
        super().__init__(host, draft, QUICK, who.name, tr("editing.combatant_scope"))
        self._who, self._done = who, done

    def _is_changed(self) -> bool:
        draft = self._draft
        return draft.record != self._who.sheet or any(draft.pairs()) or bool(draft.text(QUICK))

    def _completions(self) -> list[str]:
        return self._draft.completions(self._editor.text) if self._place == QUICK else []

    def _complete(self) -> None:
        head, space, _ = self._editor.text.rpartition(" ")
        self._editor.replace(f"{head}{space}{self._completions()[0]}=")
        self._typed()

    def _enter(self) -> Binding:
        return bind("enter", tr("key.apply"), self._finish)

    def bindings(self) -> list[Binding]:
        enter, moves, *others = super().bindings()
        if not self._completions():
            return [enter, moves, *others]
        complete = bind("tab", tr("key.complete"), self._complete)
        return [enter, complete, replace(moves, cap="↑↓"), *others]

    def _advice(self, width: int) -> list[Line]:
        if keys := self._completions():
            return [fit(plain(" " + "  ".join(f"{key}=" for key in keys), "faint"), width)]
        if self._place == QUICK:
            system = self._draft.system
            life, attack = (
                say(label(k)).lower() for k in (system.tracks[0].key, system.attack_keys[0])
            )
            return wrap(tr("editing.quick", example=f"{life}=5 {attack}=12"), width)
        return super()._advice(width)

    def _save(self) -> None:
        try:
            pairs = (*self._draft.pairs(), *self._draft.quick_pairs())
        except Refusal:
            self._go(QUICK)
            self._amend()
            raise
        patch = patch_between(self._who.sheet, self._draft.sheet())
        renamed = write_renamings(self._draft.renamings())
        self.host.close(self._done(pairs, patch, renamed) if pairs or patch else None)
