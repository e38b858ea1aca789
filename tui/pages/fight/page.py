"""The fight page. Its keys return intents, and this is the one place that carries them out.

Prompts are imported when they are first opened, to keep the first frame quick.
"""

from contextlib import suppress

from msgspec.structs import replace

from encounters.commands.language import UNDO, Command
from encounters.core.actions import Action
from encounters.core.model.state import Roller
from encounters.core.params import Param
from encounters.core.play.history import HistoryChange
from encounters.core.questions import as_shown
from encounters.core.wording import Refusal, tr
from encounters.table.composition import Composition, Request, carry_on
from encounters.table.encounter import Encounter
from encounters.table.rehearsal import Pending
from encounters.tactics.proposals import AUTO
from tui.kit.keys import Binding, Handler, Intent
from tui.kit.page import Host, Page
from tui.kit.panel import Frame
from tui.kit.prompts import Prompt, TextPrompt
from tui.kit.text import Line
from tui.pages.fight.bindings import bindings
from tui.pages.fight.drawing import (
    Drawing,
    note_lines,
    notes_in_action,
    panel_title,
    with_log_in_sight,
)
from tui.pages.fight.guidance import confirmation, guidance, hint, idle_turn
from tui.pages.fight.help import command_help
from tui.pages.fight.intents import (
    Ask,
    Cancel,
    Leave,
    Open,
    PlayDeclared,
    Proceed,
    Run,
    Select,
    SendBack,
    Start,
)
from tui.pages.fight.keymap import key_for
from tui.pages.fight.proposal import proposal_line
from tui.pages.fight.seat_link import SeatLink
from tui.pages.fight.session import Session
from tui.pages.fight.view import view_of
from tui.pages.workspace import Workspace


class FightPage(Page):
    def __init__(self, host: Host, workspace: Workspace, encounter: Encounter) -> None:
        super().__init__(host)
        self.session = Session(workspace, encounter, host.wake)
        self._drawing = Drawing(self.session.log)
        # The prompt that was put up for the session's request. A modifier may ask in between.
        self._asking: Prompt | None = None
        self._turn: tuple[int, tuple[int, ...]] | None = None
        self._joined, self._active = len(encounter.fight.roster), 0
        self._trouble = ""
        # Whether the last key ended a proposed turn, and so passed the turn on by itself.
        self._just_passed = False
        # With what they were made for. Most keys change none of that.
        self._keys: tuple[object, list[Binding]] | None = None
        self._afterwards: Handler | None = None
        self._seats = SeatLink(host, self.session, self.apply)
        self._follow_fight()
        self._seats.resume()

    def bindings(self) -> list[Binding]:
        session = self.session
        basis = session.encounter.history, session.fight, session.system, session.selection.stand_in
        if self._keys is None or self._keys[0] != (basis, session.whole_map):
            self._keys = (basis, session.whole_map), bindings(session)
        if session.declared:
            from tui.pages.fight.declared import declared_keys

            return [*declared_keys(session, session.declared), *self._keys[1]]
        return list(self._keys[1])

    def press(self, key: str) -> bool:
        try:
            return self._seats.swallows(key) or self._press(key)
        finally:
            self._seats.keep(after_key=True)

    def _press(self, key: str) -> bool:
        session = self.session
        if self.prompt and self._has_gone_stale():
            # The key was meant for what stood there before.
            return True
        session.forecast.interrupt()
        if session.selection.digits and not key.isdigit():
            session.selection = replace(session.selection, digits="")
            # After a mistyped handle, Backspace starts the number over and is no step back.
            if key == "backspace":
                return True
        just_passed, self._just_passed = self._just_passed, False
        if (
            just_passed
            and key == key_for(session.workspace.keys, session.language, "next")
            and session.fight.active
        ):
            # Out of habit, since every other action is followed by this key.
            self.host.say(tr("fight.passed_already", name=session.fight.active.name), "warn")
            return True
        return super().press(key)

    def _has_gone_stale(self) -> bool:
        prompt = self.prompt
        with suppress(Refusal):
            self._follow_file()
        return self.prompt is not prompt

    def paste(self, text: str) -> None:
        if self.prompt is None:
            raise Refusal("fight.paste_how")
        self.prompt.paste(text)

    def apply(self, intent: Intent) -> None:
        session = self.session
        match intent:
            case Start(verb, dice):
                self._start(session.language.actions[verb], dice)
            case Run(command, about, then):
                session.selection = session.selection.at(about or session.selection.handle)
                self._proceed(Composition(session.encounter.resolve(command)))
                if then and not self.prompt and (following := then()):
                    self.apply(following)
            case Proceed(composition, typed):
                self._proceed(composition)
                if typed and self.prompt:
                    self.prompt.paste(typed)
            case PlayDeclared():
                self._seats.play()
            case SendBack():
                self._seats.send_back()
            case Ask(prompt, selection, warning):
                self.prompt, session.selection = prompt, selection or session.selection
                if warning:
                    self.host.say(warning, "warn")
            case Select(selection, complaint):
                session.selection = selection
                if complaint:
                    self.host.say(complaint, "bad")
            case Open(page, afterwards):
                self._afterwards = afterwards
                self.host.open(page(self.host))
            case Cancel(then):
                self.cancel()
                if then and (following := then()):
                    self.apply(following)
            case Leave():
                self.host.close()

    def _start(self, action: Action, dice: Roller | None) -> None:
        if action.verb == "add":
            from tui.pages.fight.prompts.add import AddPrompt

            self.prompt = AddPrompt(self.session)
        elif (
            action.verb == "set"
            and (who := self.session.selected)
            and not self.session.selection.ticked
        ):
            from tui.pages.fight.sheets import edit_in_form

            self.apply(edit_in_form(self.session, who))
        elif action.needs_map and self.session.fight.board is None:
            raise Refusal("fight.no_map")
        elif action.verb == "terrain":
            from tui.pages.fight.prompts.brush import BrushPrompt

            self.prompt = BrushPrompt(self.session)
        else:
            self._proceed(Composition(self.session.command_for(action), guided=True, dice=dice))

    def _proceed(self, composition: Composition) -> None:
        """If that is refused, the open question stays as it was."""
        session = self.session
        outcome = carry_on(session.encounter, composition)
        if isinstance(outcome, Request):
            self._ask(outcome)
            return
        if said := confirmation(composition.command.verb, outcome):
            self.host.say(said, "warn")
        if notices := session.encounter.take_notices():
            self.host.say(" ".join(filter(None, (self.host.notice.text, *notices))), "warn")
        self.cancel()
        session.selection = session.selection.cleared()
        self._follow_fight()
        fight = session.fight
        if composition.command.verb == UNDO and self._leaves_half_a_proposal(outcome):
            self._proceed(composition)
            return
        if (
            composition.command.verb == "next"
            and not composition.command.step
            and (idle := idle_turn(session))
        ):
            self._proceed(Composition(Command("next")))
            self.host.say(f"{idle} {self.host.notice.text}".strip(), "warn")
            return
        if composition.then and outcome.applied:
            self._seats.play_on(composition.then, outcome.applied.actor)
            return
        spent = not (fight.active and fight.active.actions_left and fight.active.status == "active")
        if composition.passes_turn and spent and fight.turn and session.system.undecided(fight):
            self.apply(Start("next"))
        elif composition.passes_turn:
            session.selection = session.selection.at(None).within(fight)
        self._just_passed = composition.passes_turn and self.prompt is None

    def _leaves_half_a_proposal(self, undone: HistoryChange) -> bool:
        """One key plays a proposal and passes the turn on, so one key takes both back."""
        steps = () if undone.revision else (undone.withdrawn, self.session.encounter.history.last)
        try:
            commands = [self.session.language.parse(step.line) for step in steps if step]
        except Refusal:
            # A manoeuvre that the house rules no longer have.
            return False
        return [(each.verb, dict(each.args)) for each in commands] == [("next", {}), (AUTO, {})]

    def _ask(self, request: Request) -> None:
        """If it is the open question, what has been typed or marked in it stays."""
        from tui.pages.fight.questions import ask_for, is_same

        session, prompt = self.session, self.prompt
        is_open = session.request and prompt is self._asking and is_same(session.request, request)
        if not (is_open and isinstance(request.need, Param)):
            typed = prompt.editor if is_open and isinstance(prompt, TextPrompt) else None
            self.apply(ask_for(session, request, typed))
        session.request, self._asking = request, self.prompt

    def cancel(self) -> None:
        session = self.session
        self.prompt = session.request = None
        session.selection = session.selection.within(session.fight)

    def _follow_fight(self) -> None:
        """The selection goes to whoever has just joined, and along when the turn passes."""
        fight, selection = self.session.fight, self.session.selection
        if self._joined < len(fight.roster):
            selection = selection.at(len(fight.roster))
        if self._turn != (fight.round, fight.turn) or selection.handle == self._active:
            selection = selection.at(None)
        self._active = fight.active.id if fight.active else 0
        self._joined, self._turn = len(fight.roster), (fight.round, fight.turn)
        self.session.selection = selection.within(fight)

    def poll(self) -> bool:
        changed, prompt = self._follow_file(), self.prompt
        is_typing = isinstance(prompt, TextPrompt) and bool(prompt.editor.text)
        return self._seats.poll(is_asking=prompt is not None, is_typing=is_typing) or changed

    def _follow_file(self) -> bool:
        session, before = self.session, self.session.fight
        history = session.encounter.history
        try:
            changed = session.encounter.refresh()
        except Refusal as refusal:
            # Said once, and again by any action that it stands in the way of.
            if self._trouble != (trouble := str(refusal)):
                self._trouble = trouble
                raise
            return False
        self._trouble = ""
        if changed:
            now = session.fight
            # A correction is about steps by their numbers, which may no longer be the same.
            moved_on = bool(session.request and session.composition.command.step) or (
                before.turn != now.turn or not before.combatants.keys() <= now.combatants.keys()
            )
            if session.request and moved_on:
                self.cancel()
                self.host.say(tr("fight.moved_on"), "warn")
            elif session.request:
                self._ask_anew(session.request)
            elif self.prompt and self.prompt.is_outdated(
                session.encounter.history.extends(history)
            ):
                self.cancel()
                self.host.say(tr("fight.list_changed"), "warn")
            # An open question may be answered by the selection, which must not move under the GM.
            if not session.request:
                self._follow_fight()
        return changed

    def _ask_anew(self, request: Request) -> None:
        """If the open question's numbers have changed, what was typed for it no longer counts."""
        if not isinstance(old := request.need, Pending):
            return
        try:
            new = self.session.encounter.preview(request.composition.command)
        except Refusal:
            new = None
        if new and as_shown(new) == as_shown(old.question):
            return
        self.cancel()
        if new and new.kind == old.question.kind:
            self._proceed(request.composition)
        self.host.say(tr("fight.numbers_changed" if self.prompt else "fight.moved_on"), "warn")

    def resume(self) -> None:
        afterwards, self._afterwards = self._afterwards, None
        if afterwards and not self.prompt and (intent := afterwards()):
            self.apply(intent)

    def leave(self) -> None:
        self.session.forecast.interrupt()
        self._seats.leave()

    def frame(self, width: int, height: int) -> Frame:
        session, view = self.session, view_of(self.session, self.prompt)
        frame = self._drawing.frame(view, width, height)
        if self.prompt:
            notes = notes_in_action(view, width) if session.request else []
            advice = hint(session, self.prompt)
            return with_log_in_sight(
                self.with_panel(frame, width, height, hint=advice, notes=notes)
            )
        advice = "" if self.host.notice.text else guidance(session) or hint(session, None)
        proposal = session.selected is session.actor and proposal_line(session, width)
        if session.declared:
            from tui.pages.fight.declared import declared_line

            proposal = declared_line(session, session.declared, width)
        if session.fight.active:
            session.look_ahead()
        selected = [proposal] if proposal else self._drawing.selected_lines(view, width)
        panel = width, height, panel_title(view), [*selected, *note_lines(view, width)], advice
        footed = self.with_panel(frame, *panel)
        if "main" in footed and (covered := len(footed["main"].covered)):
            # The heroes' summary must not lose its last lines to the many keys between fights.
            return self.with_panel(self._drawing.frame(view, width, height - covered), *panel)
        return with_log_in_sight(footed)

    def more_help(self, width: int) -> list[Line]:
        return command_help(self.session.language, width)
