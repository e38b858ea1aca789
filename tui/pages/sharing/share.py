"""The players' address and its QR code."""

import getpass
import os
from functools import partial

from encounters.core.wording import tr
from encounters.table.encounter import Encounter
from encounters.web.registry import Serving
from tui.kit.keys import Binding, bind
from tui.kit.page import Host, Page
from tui.kit.panel import Frame, patch
from tui.kit.text import Line, beside, flow, length, paragraph, plain, rule, wrap
from tui.pages.sharing.child import OWN_PIDS
from tui.pages.sharing.code import TEXT_WIDTH, code_lines
from tui.pages.sharing.discord import DiscordPage, discord_state
from tui.pages.sharing.process import ServerProcess
from tui.pages.sharing.seats import SeatsPage


class SharePage(Page):
    def __init__(self, host: Host, encounter: Encounter) -> None:
        super().__init__(host)
        self._encounter, self._home = encounter, encounter.home
        self._server = ServerProcess(self._home, encounter.name)
        self._discord = discord_state(self._home)
        self._asking = False
        if not self._server.serving:
            self._server.start(public=False)

    def active_bindings(self) -> list[Binding]:
        server, serving = self._server, self._server.serving
        if self._asking:
            no = dict.fromkeys(("escape", "n"), partial(self._ask, False))
            return [
                Binding(dict.fromkeys("yj", self._open), tr("share.yes"), tr("share.yes_key")),
                Binding(no, tr("share.no"), "Esc"),
            ]
        keys = [bind("p", tr("share.seats"), self._open_seats)] if serving else []
        if serving and not serving.relayed:
            close = bind("l", tr("share.close"), partial(server.start, public=False))
            ask = bind("n", tr("share.open"), partial(self._ask, True))
            keys.append(close if serving.public else ask)
        if serving:
            keys += [bind("x", tr("share.stop"), server.stop)]
        elif not server.starting:
            keys.append(bind("s", tr("share.start"), partial(server.start, public=False)))
        keys.append(
            bind("d", "Discord", lambda: self.host.open(DiscordPage(self.host, self._home)))
        )
        back = Binding(dict.fromkeys(("escape", "q"), self.host.close), tr("key.back"), "Esc")
        return [*keys, back]

    def _open_seats(self) -> None:
        self.host.open(SeatsPage(self.host, self._encounter, self._server))

    def _ask(self, asking: bool) -> None:
        self._asking = asking

    def _open(self) -> None:
        self._asking = False
        self._server.start(public=True)

    def poll(self) -> bool:
        before = self._server.serving, self._server.starting, self._discord
        self._server.poll()
        self._discord = discord_state(self._home)
        return before != (self._server.serving, self._server.starting, self._discord)

    def leave(self) -> None:
        self._server.let_go()

    def frame(self, width: int, height: int) -> Frame:
        serving, notice = self._server.serving, self.host.notice
        foot = wrap(notice.text, width, notice.look)[:3] if notice.text else []
        if self._discord[0]:
            foot += wrap(f"Discord: {self._discord[0]}", width, self._discord[1])
        foot += flow((key.line for key in self.active_bindings()), width)
        lines = [rule(tr("share.title"), width)]
        if self._asking:
            lines += [(), *paragraph(tr("share.question"), width, "strong")]
            lines += paragraph(tr("share.warning"), width)
        elif serving:
            # On lines of their own, so that they can be copied whole.
            lines += wrap(serving.address, width, "strong", hanging="")
            if not (serving.public or serving.relayed) and _on_ssh():
                lines += wrap(_tunnel(serving.port), width, "key")
            lines += self._beside_code(serving, width, height - len(lines) - len(foot))
        else:
            lines += [
                (),
                plain(f" {tr('share.starting' if self._server.starting else 'share.off')}"),
            ]
        room = height - len(foot)
        body = [*lines[:room], *[()] * (room - len(lines))]
        return {"main": patch(0, 0, width, height, [*body, *foot])}

    def _beside_code(self, serving: Serving, width: int, height: int) -> list[Line]:
        code = code_lines(serving.address, width - TEXT_WIDTH, height)
        taken = length(code[0]) + 2 if code else 0
        if serving.relayed:
            reach = ["share.relayed"]
        elif serving.public:
            reach = ["share.public", *(["share.public_ssh"] if _on_ssh() else [])]
        else:
            reach = ["share.local", "share.local_ssh" if _on_ssh() else "share.for_phones"]
        words: list[Line] = [()]
        lasts = "share.lasts" if serving.pid in OWN_PIDS else "share.stays"
        for n, key in enumerate([*reach, "share.overlay", lasts]):
            words += paragraph(tr(key), width - taken, "" if n else "warn")
        if not code:
            return [*words, *paragraph(tr("share.no_code"), width, "faint")]
        return beside([((" ", ""), *line) for line in code], taken, words)


def _on_ssh() -> bool:
    return bool(os.environ.get("SSH_CONNECTION"))


def _tunnel(port: int) -> str:
    """The command for the GM's own computer, to the address by which it reached this one."""
    *_, machine, door = ["HOST", "22", *os.environ["SSH_CONNECTION"].split()[2:4]]
    option = "" if door == "22" else f"-p {door} "
    return f"ssh -N -L {port}:127.0.0.1:{port} {option}{getpass.getuser()}@{machine}"
