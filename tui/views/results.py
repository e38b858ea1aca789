"""Figures about a fight: its final scores, and an action's odds."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from encounters.core.dice import round_half_up
from encounters.core.model.sheets import Trait
from encounters.core.system import System
from encounters.core.wording import label, language, say, tr
from encounters.odds import Odds
from tui.kit.text import Line, bar, plain, wrap
from tui.views.traits import remark


def percent(chance: float | Fraction) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    whole = round_half_up(*(100 * chance).as_integer_ratio())
    if whole in (0, 100) and chance not in (0, 1):
        return ">99%" if whole else "<1%"
    return f"{whole}%"


def decimal(number: float | Fraction, places: int = 1) -> str:
    text = f"{float(number):.{places}f}"
    return text.replace(".", ",") if language() == "de" else text


def _tells_apart(texts: Iterable[str], numbers: Sequence[float]) -> bool:
    return len(set(texts)) == len({round(number, 9) for number in numbers})


def decimals(numbers: Sequence[float]) -> list[str]:
    """With a second place, if one would make two look alike that are not."""
    texts = list(map(decimal, numbers))
    return texts if _tells_apart(texts, numbers) else [decimal(each, 2) for each in numbers]


def percents(shares: Sequence[float]) -> list[str]:
    texts = list(map(percent, shares))
    if _tells_apart(texts, shares):
        return texts
    return [f"{text}%" for text in decimals([100 * share for share in shares])]


def exact_places(numbers: Iterable[Fraction]) -> int:
    """Two, unless the second would say nothing."""
    return 2 if any(round(100 * number) % 10 for number in numbers) else 1


def odds_summary(odds: Odds, places: int = 1) -> Line:
    hit = tr("odds.hit", chance=percent(odds.hit))
    if odds.futile:
        return (f"{hit} · ", ""), (tr("odds.futile", why=odds.futile), "warn")
    if (points := float(odds.expected)) < 0:
        return plain(tr("odds.heals", chance=percent(odds.hit), points=decimal(-points, places)))
    if not points:
        return plain(tr("odds.works", chance=percent(odds.hit)))
    rest = tr("odds.rest", points=decimal(points, places), out=percent(odds.out))
    return plain(f"{hit} · {rest}")


def odds_chart(system: System, odds: Odds, width: int) -> list[Line]:
    highest, room = max(odds.damage.values()), min(40, width - 14)
    bars = [
        (
            (f"{points:>4} ", ""),
            (open_bar(chance / highest, room), "key"),
            (f" {percent(chance)}", ""),
        )
        for points, chance in odds.damage.items()
    ]
    heading = plain(tr("odds.heading", name=odds.target.name), "strong")
    remarks = (wrap(text, width, "warn", "", "  ") for text in remarks_on(system, [odds]))
    places = exact_places([odds.expected, *odds.tracks.values()])
    parts = (f"{decimal(abs(n), places)} {say(label(key))}" for key, n in odds.tracks.items())
    apart = [plain(tr("odds.tracks", parts=" · ".join(parts)))] if len(odds.tracks) > 1 else []
    summary = [odds_summary(odds, places), *(apart if odds.expected else ())]
    return [heading, *bars, *summary, *(line for each in remarks for line in each)]


def remarks_on(system: System, odds: Iterable[Odds]) -> list[str]:
    """What blunts the attack comes before what it sets off."""
    parts = [part for each in odds for part in each.remarks]
    parts.sort(key=lambda part: isinstance(part, Trait))
    return list(dict.fromkeys(remark(system, part) for part in parts))


def open_bar(share: float | Fraction, width: int) -> str:
    return bar(float(share), width).rstrip("·")


def in_brief(odds: Odds) -> str:
    if not odds.expected:
        return f"({percent(odds.hit)})"
    return tr("odds.brief", chance=percent(odds.hit), points=decimal(abs(odds.expected)))
