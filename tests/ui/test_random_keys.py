"""Random keys at every page: whatever is pressed, nothing breaks and nothing overflows."""

import string
from random import Random

import pytest

from encounters.core.wording import use_language
from tests.ui.keyboard import laid_out
from tui.kit.shell import Shell
from tui.kit.text import shown, use_ascii
from tui.pages.home import HomePage
from tui.pages.launcher import open_demo, open_party
from tui.pages.workspace import Workspace

NAMED = ["enter", "backspace", "tab", "up", "down", "left", "right", "pageup", "home", "delete"]
KEYS = [
    *string.ascii_letters,
    *string.digits * 3,
    *" +-=:.,/?!'\"[ä語",
    *NAMED * 2,
    *["enter"] * 25,
    *["escape"] * 10,
    *"mmmmaannyye",
    *(f"ctrl+{letter}" for letter in "nkxfudo"),
]
SIZES = [(80, 24), (80, 24), (120, 40), (60, 18), (200, 19), (20, 5)]


@pytest.mark.parametrize("seed", range(6))
def test_random_keys_never_run_into_a_bug(home, rules, seed, monkeypatch, tmp_path):
    def fail(error):
        raise error

    monkeypatch.setattr("tui.kit.shell.report_fault", fail)
    monkeypatch.setattr("tui.pages.simulation._FIGHTS", 1)
    # Random keys must neither open a port nor write wherever they happen to spell.
    monkeypatch.setattr("tui.pages.sharing.process.ServerProcess.start", lambda self, public: None)
    monkeypatch.setattr("tui.pages.sharing.export.write_export", lambda home, path, data: None)
    monkeypatch.setattr("tui.pages.handover.write_export", lambda home, path, data: None)
    monkeypatch.chdir(tmp_path)
    use_language("de" if seed % 2 else "en")
    use_ascii(ascii_only := seed % 3 == 2)
    rng = Random(seed)
    shell, workspace = Shell(), Workspace(home, Random(seed))
    for _ in range(1200):
        if not shell.pages or rng.random() < 0.01:
            shell.quit()
            shell.open(HomePage(shell, workspace))
            if rng.random() < 0.8:
                open_demo(shell, workspace, rules)
            else:
                open_party(shell, workspace, "", rules)
        if rng.random() < 0.01:
            shell.paste(rng.choice(["12", "Ork\n\x1b[31mLeP 3", "[/]" * 40]))
        shell.press(rng.choice(KEYS))
        if shell.pages:
            width, height = rng.choice(SIZES)
            # The shell would show a refusal in the page's place.
            shell.pages[-1].frame(80, 24)
            for pane in shell.frame(width, height).values():
                assert pane.x + pane.width <= width and pane.y + pane.height <= height
                assert len(laid_out(pane)) == pane.height
                texts = "".join(shown(text) for line in laid_out(pane) for text, _ in line)
                assert "\x1b" not in texts and "\n" not in texts
                assert texts.isascii() or not ascii_only
    shell.quit()
