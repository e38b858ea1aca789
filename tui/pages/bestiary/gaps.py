"""One page with every number that the heroes lack, to fill in."""

from collections.abc import Callable
from functools import partial

from bestiary.library import Bestiary, Changes
from bestiary.supplies import check_answer, suggestion
from encounters.core.model.fields import is_blank
from encounters.core.wording import Refusal, known, label, tr
from tui.kit.editor import Editor
from tui.kit.keys import Binding, arrows, bind
from tui.kit.page import Host, Page
from tui.kit.panel import PANEL_HEIGHT, Frame, patch
from tui.kit.text import Line, cut, fit, left, plain, rule, size, window, wrap
from tui.views.figures import caption

_VALUE = 12


class GapsPage(Page):
    def __init__(
        self, host: Host, bestiary: Bestiary, rules: str, saved: Callable[[Changes], None]
    ) -> None:
        """`saved` gets the changes that undo the saving."""
        super().__init__(host)
        self._bestiary, self._rules, self._saved = bestiary, rules, saved
        self._needs = bestiary.needs(rules)
        if not self._needs:
            raise Refusal("gaps.none")
        system = bestiary.system(rules)
        shelf = bestiary.shelf(system)
        self._offers = [suggestion(system, shelf, n.holder, n.gap.key) for n in self._needs]
        self._typed = [""] * len(self._needs)
        self._at, self._top, self._editor = 0, 0, Editor()

    def bindings(self) -> list[Binding]:
        is_last = self._at == len(self._needs) - 1
        keys = [
            bind("enter", tr("gaps.done"), self._save)
            if is_last
            else bind("enter", tr("gaps.next"), partial(self._move, 1)),
            arrows(tr("key.choose"), self._move, letters=False),
            Binding(
                {"pageup": partial(self._move, -10), "pagedown": partial(self._move, 10)},
                tr("key.page"),
                quiet=True,
            ),
        ]
        if self._offers[self._at] and not self._editor.text:
            keys.append(bind("tab", tr("gaps.take"), self._take_offer))
        else:
            keys.append(bind("tab", tr("gaps.next"), partial(self._move, 1), quiet=True))
        return [*keys, bind("escape", tr("gaps.done"), self._save)]

    def press(self, key: str) -> bool:
        return super().press(key) or self._editor.press(key)

    def paste(self, text: str) -> None:
        self._editor.paste(text)

    def _take_offer(self) -> None:
        self._editor.replace(self._offers[self._at])

    def _keep(self) -> None:
        """A wrong value holds the cursor, so that the next one cannot land in a wrong row."""
        text = "" if is_blank(self._editor.text) else self._editor.text.strip()
        if text:
            check_answer(self._needs[self._at], text)
        self._typed[self._at] = text

    def _move(self, step: int) -> None:
        self._keep()
        self._at = max(0, min(len(self._needs) - 1, self._at + step))
        self._editor = Editor(self._typed[self._at], fresh=True)

    def _save(self) -> None:
        self._keep()
        answers = [pair for pair in zip(self._needs, self._typed, strict=True) if pair[1]]
        if answers and (undo := self._bestiary.answer(self._rules, answers)):
            self._saved(undo)
        self.host.close()
        if answers:
            open_ones = len(self._bestiary.needs(self._rules))
            self.host.say(tr("gaps.saved", count=len(answers), left=open_ones))

    def _row(self, number: int, widths: tuple[int, int], width: int) -> Line:
        need, is_here = self._needs[number], number == self._at
        value = self._editor.line(_VALUE) if is_here else plain(self._typed[number], "good")
        if not (self._editor.text if is_here else self._typed[number]):
            offer = self._offers[number]
            value += plain(f"({offer})", "faint") if offer else plain("?", "warn")
        lead: Line = (
            (" » " if is_here else "   ", ""),
            (left(need.name, widths[0]), "strong" if is_here else ""),
            (f"  {left(caption(need.gap.key), widths[1])} ", "title" if is_here else "faint"),
        )
        return fit((*lead, *fit(value, _VALUE), (f" {need.first_names}", "faint")), width)

    def _lines(self, width: int, room: int) -> list[Line]:
        rows: list[int | str] = []
        for number, need in enumerate(self._needs):
            if not number or need.gap.kind != self._needs[number - 1].gap.kind:
                rows.append(tr(f"block.{need.gap.kind}" if need.gap.kind else "heading.values"))
            rows.append(number)
        at = rows.index(self._at)
        self._top = window(len(rows), at, room, window(len(rows), at - 1, room, self._top))
        widths = (
            min(width * 2 // 5, max(size(need.name) for need in self._needs)),
            max(size(caption(need.gap.key)) for need in self._needs),
        )
        return [
            plain(f" {row}", "key") if isinstance(row, str) else self._row(row, widths, width)
            for row in rows[self._top : self._top + room]
        ]

    def frame(self, width: int, height: int) -> Frame:
        need, offer, room = self._needs[self._at], self._offers[self._at], height - PANEL_HEIGHT
        progress = tr("gaps.progress", done=sum(map(bool, self._typed)), total=len(self._needs))
        head = rule(tr("gaps.title", rules=label(self._rules)), width, progress)
        body = [head, *self._lines(width, room - 1)]
        advice = wrap(
            tr(f"gap.{need.gap.key}" if known(f"gap.{need.gap.key}") else "gap.other"), width
        )
        advice.append(
            plain(
                cut(
                    f" {tr('gaps.lacked_by', heroes=tuple(hero.name for hero in need.heroes))}",
                    width,
                ),
                "faint",
            )
        )
        if offer:
            advice += wrap(tr("gaps.offer", value=offer), width, "warn")
        where = f"{need.name} · {caption(need.gap.key)}"
        return self.with_panel(
            {"main": patch(0, 0, width, room, body)}, width, height, where, advice
        )
