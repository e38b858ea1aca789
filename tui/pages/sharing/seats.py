"""Each hero's own address and its QR code."""

from functools import partial

from encounters.core.wording import Refusal, tr
from encounters.seats.register import SeatRegister, heroes_of
from encounters.table.encounter import Encounter
from tui.kit.keys import Binding, arrows, bind
from tui.kit.page import Host, Page
from tui.kit.panel import Frame, patch
from tui.kit.text import (
    Line,
    beside,
    flow,
    length,
    paragraph,
    plain,
    rule,
    short_name,
    window,
    wrap,
)
from tui.pages.sharing.code import TEXT_WIDTH, code_lines
from tui.pages.sharing.process import ServerProcess

_LISTED = 6


class SeatsPage(Page):
    def __init__(self, host: Host, encounter: Encounter, server: ServerProcess) -> None:
        super().__init__(host)
        self._register, self._server = SeatRegister(encounter.home), server
        self._heroes = heroes_of(encounter.system.key, encounter.fight)
        if not self._heroes:
            raise Refusal("seat.no_heroes")
        self._seats, self._marked, self._asking = self._register.seats_for(self._heroes), 0, False

    def active_bindings(self) -> list[Binding]:
        if self._asking:
            no = dict.fromkeys(("escape", "n"), partial(self._ask, False))
            return [
                Binding(
                    dict.fromkeys("yj", self._revoke), tr("share.revoke_yes"), tr("share.yes_key")
                ),
                Binding(no, tr("share.no"), "Esc"),
            ]
        trusted = self._register.read().trusted
        return [
            arrows(tr("share.other_hero"), self._move),
            bind("x", tr("share.revoke"), partial(self._ask, True)),
            bind(
                "t",
                tr("share.distrust" if trusted else "share.trust"),
                partial(self._register.trust, not trusted),
            ),
            Binding(dict.fromkeys(("escape", "q"), self.host.close), tr("key.back"), "Esc"),
        ]

    def _move(self, step: int) -> None:
        self._marked = (self._marked + step) % len(self._seats)

    def _ask(self, asking: bool) -> None:
        self._asking = asking

    def _revoke(self) -> None:
        self._asking = False
        self._seats = self._register.seats_for(self._heroes, self._seats[self._marked].of)

    def poll(self) -> bool:
        before = self._server.serving
        self._server.poll()
        return before != self._server.serving

    def frame(self, width: int, height: int) -> Frame:
        seat, serving, notice = self._seats[self._marked], self._server.serving, self.host.notice
        foot = wrap(notice.text, width, notice.look)[:3] if notice.text else []
        foot += flow((key.line for key in self.active_bindings()), width)
        lines = [rule(tr("share.seat_of", name=seat.name), width)]
        if self._asking:
            lines += [(), *paragraph(tr("share.revoke_question", name=seat.name), width, "strong")]
        elif serving:
            address = serving.address_of(seat.token)
            lines += wrap(address, width, "strong", hanging="")
            code = code_lines(address, width - TEXT_WIDTH, height - len(lines) - len(foot))
            taken = length(code[0]) + 2 if code else 0
            words = self._words(width - taken, is_local=not (serving.public or serving.relayed))
            lines += beside([((" ", ""), *line) for line in code], taken, words)
        else:
            lines += [(), plain(f" {tr('share.off')}")]
        room = height - len(foot)
        return {
            "main": patch(0, 0, width, height, [*lines[:room], *[()] * (room - len(lines)), *foot])
        }

    def _words(self, width: int, *, is_local: bool) -> list[Line]:
        top = window(len(self._seats), self._marked, _LISTED)
        names: list[Line] = [
            (
                (" ", ""),
                (f" {short_name(seat.name, width - 4)} ", "chosen" if n == self._marked else ""),
            )
            for n, seat in enumerate(self._seats[top : top + _LISTED], top)
        ]
        mode = "share.trusted" if self._register.read().trusted else "share.untrusted"
        return [
            (),
            *names,
            (),
            *(paragraph(tr("share.seat_local"), width, "warn") if is_local else ()),
            *paragraph(tr("share.seat_what"), width),
            *paragraph(tr(mode), width),
        ]
