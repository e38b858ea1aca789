"""The GM's side: keeping the half-entered action, and fetching what the seats have said."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import NamedTuple

from encounters.core.model.state import Combatant
from encounters.core.params import Param, Pick
from encounters.core.questions import Question
from encounters.core.wording import Refusal
from encounters.seats.exchange import (
    Declaration,
    Exchange,
    HalfAction,
    SavedAs,
    SeatReply,
    ServingScreen,
    read_as,
    write_quickly,
)
from encounters.seats.questions import addressed, open_to_seats, with_reply
from encounters.seats.register import SeatRegister
from encounters.table.composition import Composition, Override, Request
from encounters.table.encounter import Encounter
from encounters.table.rehearsal import Pending


class DeclaredTurn(NamedTuple):
    who: Combatant
    lines: tuple[str, ...]


class ScreenSide:
    """Of several screens on one fight, the seats are served by the one that was used last.

    A dropped SSH link leaves its screen running for long.
    """

    def __init__(self, encounter: Encounter, rng: Random) -> None:
        self._encounter, self._rng = encounter, rng
        self._id, self._register = os.urandom(8).hex(), SeatRegister(encounter.home)
        self._draft: HalfAction | None = None
        self._request: Request | None = None
        self._history, self._played_on = encounter.history, encounter.history
        self._questions: dict[int, Question | Pick] = {}

    @property
    def _files(self) -> Exchange:
        return Exchange(self._encounter.home.open_in(self._encounter.header))

    def _serving(self) -> ServingScreen:
        return read_as(ServingScreen, self._files.screen) or ServingScreen(self._id)

    @property
    def serves(self) -> bool:
        return self._serving().id == self._id

    def _serve(self, resumed: str = "") -> None:
        with suppress(Refusal):
            write_quickly(self._files.screen, ServingScreen(self._id, resumed))

    def leave(self) -> None:
        """A draft stays, and its folder with it."""
        if self.serves:
            with suppress(OSError):
                self._files.screen.unlink(missing_ok=True)
                self._files.folder.rmdir()

    # The half-entered action

    def resume(self) -> Composition | None:
        """What was left half entered. It is refused if the fight has gone on without it."""
        self._draft = draft = read_as(HalfAction, self._files.draft)
        self._serve(draft.id if draft else "")
        if draft is None:
            with suppress(OSError):
                self._files.draft.unlink()
                raise Refusal("seat.draft_damaged")
            return None
        if draft.size != self._encounter.history.size:
            raise Refusal("seat.draft_outdated")
        return Composition(
            draft.command,
            draft.guided,
            draft.dice,
            draft.settled,
            passes_turn=draft.passes_turn,
            declared=draft.declared,
            then=draft.then,
        )

    def used(self) -> None:
        """A key makes this the screen that plays what is declared."""
        if not (self.serves or self.is_taken_over()):
            self._serve()

    def keep(self, request: Request | None) -> None:
        """With a full disk the action goes on, and its save says what is wrong."""
        encounter, before = self._encounter, self._draft
        if (
            request is self._request
            and encounter.history is self._history
            and (request or not before)
        ):
            return
        is_kept = request and encounter.history.size and not request.composition.reopens
        self._request, self._history = request, encounter.history
        self._questions = open_to_seats(encounter, request) if request and is_kept else {}
        self._draft = self._drafted(request) if request and is_kept else None
        with suppress(Refusal, OSError):
            if self._draft and self._draft != before:
                write_quickly(self._files.draft, self._draft)
            elif before and not self._draft and not self._is_resumed_elsewhere(before):
                found = read_as(HalfAction, self._files.draft)
                if found and found.id == before.id:
                    self._files.draft.unlink()

    def _drafted(self, request: Request) -> HalfAction:
        encounter, composition, need = self._encounter, request.composition, request.need
        saved_as = SavedAs(encounter.system.key, encounter.name, encounter.is_camp)
        # A correction's preview has rolled the dice that it shows.
        command = (
            composition.command if isinstance(need, Param | Pending | Override) else need.command
        )
        return HalfAction(
            id=self._draft.id if self._draft else os.urandom(8).hex(),
            command=command,
            guided=composition.guided,
            dice=composition.dice,
            settled=composition.settled,
            passes_turn=composition.passes_turn,
            declared=composition.declared,
            then=composition.then,
            saved_as=saved_as,
            stamp=saved_as.stamp(encounter.home),
            size=encounter.history.size,
            length=encounter.history.length,
            shown=encounter.header.shown,
            questions=tuple(addressed(encounter, request, self._questions)),
        )

    def is_taken_over(self) -> bool:
        return bool(self._draft and self._is_resumed_elsewhere(self._draft))

    def _is_resumed_elsewhere(self, draft: HalfAction) -> bool:
        serving = self._serving()
        return serving.id != self._id and serving.resumed == draft.id

    # Replies

    def repliers(self) -> list[int]:
        """One that was taken is still there if the program was killed while it played it."""
        if not self._questions:
            return []
        return [*self._files.handles("taken"), *self._files.handles("said")]

    @contextmanager
    def reply_of(self, handle: int) -> Iterator[tuple[Composition, str] | None]:
        """The action with that hero's answer, and that answer, if its question is open."""
        files, draft, request = self._files, self._draft, self._request
        stage = files.stage(handle, "taken") or "said"
        reply = read_as(SeatReply, files.path(handle, stage))
        asked = [(draft.id, each.handle, each.key) for each in draft.questions] if draft else []
        if not (request and reply and (reply.action, handle, reply.key) in asked):
            files.remove(handle, "taken")
            yield None
        elif not files.advance(handle, stage, "taken"):
            yield None
        else:
            try:
                yield (
                    with_reply(request, self._questions[handle], reply.value, self._rng),
                    reply.value,
                )
            finally:
                files.remove(handle, "taken")

    # Declared turns

    def declared(self) -> DeclaredTurn | None:
        """For while no action is open. Whoever still has the turn may then declare again."""
        files, encounter = self._files, self._encounter
        for handle in encounter.fight.turn:
            if (who := encounter.fight.combatants[handle]).side == "heroes":
                if files.stage(handle, "played") and self.serves:
                    if encounter.history is self._played_on:
                        # The GM has given it up halfway.
                        files.advance(handle, "played", "returned")
                    files.remove(handle, "played")
                found = read_as(Declaration, files.path(handle, "declared"))
                if found and found.lines and found.shown == encounter.header.shown:
                    return DeclaredTurn(who, found.lines)
        return None

    def is_trusted(self) -> bool:
        return self.serves and self._register.read().trusted

    def composition(self, who: Combatant, lines: tuple[str, ...]) -> Composition:
        """The turn passes by itself only where nothing is left: no step, and no luck to spend."""
        system, language = self._encounter.system, self._encounter.language
        command = self._encounter.resolve(language.parse(lines[0]))
        passes = language.actions[command.verb].cost and not (
            who.position or system.has_luck(who) or command.step
        )
        return Composition(command, passes_turn=bool(passes), declared=True, then=lines[1:])

    @contextmanager
    def playing(self, turn: DeclaredTurn) -> Iterator[Composition]:
        """One that is refused stays declared, for the GM to change or send back."""
        self._played_on = self._encounter.history
        self._files.advance(turn.who.id, "declared", "played")
        try:
            yield self.composition(*turn)
        except Refusal:
            self._files.advance(turn.who.id, "played", "declared")
            raise

    def send_back(self, turn: DeclaredTurn) -> None:
        self._files.advance(turn.who.id, "declared", "returned")
