"""What the fallen carry, with a key for each hero who can take it."""

from functools import partial

from encounters.commands.language import Command
from encounters.commands.things import Spoil, spoils
from encounters.core.model.fields import written
from encounters.core.wording import label, say, title, tr
from encounters.log.entries import gist
from tui.kit.keys import Binding, Intent, arrows, bind
from tui.kit.prompts import Prompt
from tui.kit.text import Line, abridged, fit, flow, left, rule, size, window
from tui.pages.fight.intents import Ask, Cancel, Run
from tui.pages.fight.session import Session
from tui.views.grid import brief

_KEYS = "123456789"


class LootPrompt(Prompt):
    wants_room = True

    def __init__(self, session: Session, place: int = 0) -> None:
        super().__init__(title(tr("key.loot")))
        self._session = session
        self._spoils = spoils(session.system.layout, session.fight)
        self._place, self._top = min(place, len(self._spoils) - 1), 0
        takers = (who for who in session.fight.lineup if who.side == "heroes")
        living = sorted((who for who in takers if who.status != "dead"), key=lambda who: who.id)
        self._heroes = dict(zip(_KEYS, living, strict=False))

    def bindings(self) -> list[Binding]:
        gifts = {key: partial(self._give, hero.id) for key, hero in self._heroes.items()}
        return [
            arrows(tr("key.choose"), self._move),
            Binding(gifts, tr("key.give"), "–".join(sorted({"1", str(len(gifts))}))),
            bind("backspace", tr("key.back"), Cancel, quiet=True),
        ]

    def is_outdated(self, only_added: bool) -> bool:
        return True

    def _move(self, step: int) -> None:
        self._place = (self._place + step) % len(self._spoils)

    def _give(self, hero: int) -> Intent:
        owner, _, piece, count = self._spoils[self._place]
        words = {"who": f"#{owner.id}", "item": piece.name, "receiver": f"#{hero}"}
        words |= {"count": str(count)} if count > 1 else {}
        return Run(Command("give", {key: (word,) for key, word in words.items()}), then=self._again)

    def _again(self) -> Intent | None:
        session = self._session
        left_over = spoils(session.system.layout, session.fight)
        return Ask(LootPrompt(session, self._place)) if left_over else None

    def info(self, width: int) -> list[Line]:
        last = self._session.encounter.history.last
        return (
            abridged(f"{gist(last)}.", width, "good")
            if last and last.line.startswith("give")
            else []
        )

    def answer_lines(self, width: int) -> list[Line]:
        heroes = (((f"{key} ", "key"), (brief(hero), "")) for key, hero in self._heroes.items())
        return flow(heroes, width, "   ")

    def overlay(self, width: int, height: int) -> list[Line]:
        self._top = window(len(self._spoils), self._place, height - 1, self._top)
        room = max(size(brief(each.owner)) for each in self._spoils)
        lines = (
            fit(self._line(each, room, chosen=n == self._place), width)
            for n, each in list(enumerate(self._spoils))[self._top : self._top + height - 1]
        )
        return [rule(tr("fight.loot"), width, f"{self._place + 1} / {len(self._spoils)}"), *lines]

    def _line(self, spoil: Spoil, room: int, *, chosen: bool) -> Line:
        owner, slot, piece, count = spoil
        keys = (*self._session.system.presentation.headline.get(slot.kind, ()), "qs")
        numbers = {key: written(getattr(piece, key, None)) for key in keys}
        about = "  ".join(f"{say(label(key))} {text}" for key, text in numbers.items() if text)
        return (
            (f" {'»' if chosen else ' '}{left(brief(owner), room)}  ", "faint"),
            (f"{count} {piece.name}" if slot.grade else piece.name, "chosen" if chosen else ""),
            ("" if slot.grade else f"  {about}", "faint"),
        )
