"""The search for gear of any kind to put on a sheet."""

from collections.abc import Callable
from typing import NamedTuple

from encounters.core.model.sheets import Gear, Slot, Trait
from encounters.core.spelling import fold
from encounters.core.wording import label, say, tr
from tui.kit.editor import Editor
from tui.kit.keys import Binding, arrows, bind
from tui.kit.prompts import Prompt
from tui.kit.text import Line, fit, left, plain, size, window
from tui.pages.bestiary.draft import Draft
from tui.views.figures import stated
from tui.views.gear import details
from tui.views.traits import sentence

_ROWS = 6


class GearOffer(NamedTuple):
    slot: Slot
    piece: Gear


class GearPrompt(Prompt):
    takes_text = True

    def __init__(
        self, draft: Draft, take: Callable[[Slot, Gear], None], invent: Callable[[str], None]
    ) -> None:
        super().__init__(tr("editing.gear"))
        self.editor = Editor()
        self._draft, self._take, self._invent = draft, take, invent
        self._marked = 0
        # Each piece, and the names that it goes by in either language.
        self._stock: dict[tuple[str, str], tuple[GearOffer, list[str]]] = {}
        for slot in draft.system.layout.slots:
            usual = draft.look.usual_talents() if slot.kind == "talent" else ()
            for name, piece in (*draft.shelf(slot.kind).items(), *((t.name, t) for t in usual)):
                held = GearOffer(slot, piece), [fold(piece.name)]
                self._stock.setdefault((slot.kind, piece.name), held)[1].append(fold(name))

    def _offers(self) -> list[GearOffer | None]:
        """What fits, the best first. None stands for a new piece under the typed name."""
        typed = self.editor.text.strip()
        wanted = fold(typed)

        def rank(offer: GearOffer, names: list[str]) -> tuple[bool, bool, bool]:
            is_kind = wanted == fold(say(label(offer.slot.kind)))
            return wanted not in names, not is_kind, not any(n.startswith(wanted) for n in names)

        fitting = [
            (rank(offer, names), offer)
            for offer, names in self._stock.values()
            if any(wanted in name for name in (*names, fold(say(label(offer.slot.kind)))))
        ]
        offers: list[GearOffer | None] = [o for _, o in sorted(fitting, key=lambda f: f[0])]
        return [*offers, None] if typed else offers

    def bindings(self) -> list[Binding]:
        return [
            bind("enter", tr("form.take"), self._choose),
            arrows(tr("key.choose"), self._move, letters=False),
            bind("tab", tr("key.complete"), self._complete),
        ]

    def takes(self, key: str) -> bool:
        # `+ Leder` is how one would say it, and neither sign belongs to the name.
        if key in ("+", " ") and not self.editor.text:
            return True
        if self.editor.press(key):
            self._marked = 0
            return True
        return False

    def paste(self, text: str) -> None:
        self.editor.paste(text)
        self._marked = 0

    def _move(self, step: int) -> None:
        self._marked = (self._marked + step) % max(1, len(self._offers()))

    def _chosen(self) -> GearOffer | None:
        return next(iter(self._offers()[self._marked :]), None)

    def _complete(self) -> None:
        if offer := self._chosen():
            self.editor.replace(offer.piece.name)
            self._marked = self._offers().index(offer)

    def _choose(self) -> None:
        if offer := self._chosen():
            self._take(*offer)
        else:
            self._invent(self.editor.text.strip())

    def _row(self, offer: GearOffer | None, look: str) -> Line:
        if offer is None:
            return ("   ", ""), (tr("editing.invent", name=self.editor.text.strip()), look)
        main = self._draft.look.headline.get(offer.slot.kind, ())
        system, piece = self._draft.system, offer.piece
        if isinstance(piece, Trait):
            items = [plain(sentence(system, piece) or piece.description)]
        else:
            items = details(system, stated(piece, {}, main))
        return (
            ("   ", ""),
            (left(offer.piece.name, 24), look),
            (f" {left(say(label(offer.slot.kind)), 8)}", "key"),
            *(span for item in items for span in (("  ", ""), *item)),
        )

    def answer_lines(self, width: int) -> list[Line]:
        offers = self._offers()
        top = window(len(offers), self._marked, _ROWS)
        rows = [
            fit(self._row(offer, "chosen" if n == self._marked else ""), width)
            for n, offer in enumerate(offers[top : top + _ROWS], top)
        ]
        question = f" {tr('editing.gear_name')}: "
        asked: Line = (question, ""), *self.editor.line(width - size(question))
        return [asked, *rows, *[()] * (_ROWS - len(rows))]
