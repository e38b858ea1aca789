"""Figures about a fight: its final scores, and an action's odds."""

from fractions import Fraction

from encounters.core.dice import round_half_up
from encounters.core.model.state import Combatant
from encounters.core.play.history import History
from encounters.core.system import System
from encounters.core.wording import label, language, say, tr
from encounters.log import summary
from encounters.odds import Odds
from tui.kit.text import Line, bar, fit, left, length, plain, right
from tui.views.grid import Grid, Marks, leading

_SCORE_COLUMNS = ("hits", "dealt", "taken")


def percent(chance: float | Fraction) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    whole = round_half_up(*(100 * chance).as_integer_ratio())
    if whole in (0, 100) and chance not in (0, 1):
        return ">99%" if whole else "<1%"
    return f"{whole}%"


def decimal(number: float | Fraction) -> str:
    text = f"{float(number):.1f}"
    return text.replace(".", ",") if language() == "de" else text


class ScoreGrid(Grid):
    """The grid of a fight that has ended: what everyone did, and what is left of them."""

    def __init__(self, system: System, history: History, width: int) -> None:
        super().__init__(system, history.fight, width)
        self._scores = {score.who.id: score for score in summary.scores(history)}

    def heading(self, aside: str = "") -> Line:
        names = [
            *(say(label(t.key)) for t in self.system.tracks),
            *(tr(f"score.{c}") for c in _SCORE_COLUMNS),
        ]
        text = f"  {right('#', self._handle)}   {left(tr('grid.name'), self._name)}"
        return fit(
            plain(f"{text}{figures(names)}  {tr('grid.state')} {aside}", "faint"), self.width
        )

    def _row(self, who: Combatant, marks: Marks) -> Line:
        score = self._scores[who.id]
        points = ("{}/{}".format(*track.of(who)) for track in self.system.tracks)
        cells = figures(
            [*points, f"{score.hits}/{score.attacks}", str(score.dealt), str(score.taken)]
        )
        start = *self.lead(who, marks), (f"{cells}  ", "")
        return fit(
            (*start, (leading(self._states[who.id], self.width - length(start)), "")), self.width
        )


def figures(texts: list[str]) -> str:
    return "".join(right(text, 10) for text in texts)


def odds_summary(odds: Odds) -> Line:
    hit = tr("odds.hit", chance=percent(odds.hit))
    if odds.futile:
        return (f"{hit} · ", ""), (tr("odds.futile", why=odds.futile), "warn")
    if (points := float(odds.expected)) < 0:
        return plain(tr("odds.heals", chance=percent(odds.hit), points=decimal(-points)))
    if not points:
        return plain(tr("odds.works", chance=percent(odds.hit)))
    return plain(f"{hit} · {tr('odds.rest', points=decimal(points), out=percent(odds.out))}")


def odds_chart(odds: Odds, width: int) -> list[Line]:
    highest, room = max(odds.damage.values()), min(40, width - 14)
    bars = [
        (
            (f"{points:>4} ", ""),
            (open_bar(chance / highest, room), "key"),
            (f" {percent(chance)}", ""),
        )
        for points, chance in odds.damage.items()
    ]
    return [plain(tr("odds.heading", name=odds.target.name), "strong"), *bars, odds_summary(odds)]


def open_bar(share: float | Fraction, width: int) -> str:
    return bar(float(share), width).rstrip("·")


def in_brief(odds: Odds) -> str:
    if not odds.expected:
        return f"({percent(odds.hit)})"
    return tr("odds.brief", chance=percent(odds.hit), points=decimal(abs(odds.expected)))
