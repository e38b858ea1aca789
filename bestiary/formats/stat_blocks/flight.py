"""When a printed creature gives up the fight."""

import re
from collections.abc import Callable
from typing import NamedTuple

from encounters.core.dice import round_half_up

NEVER = re.compile(
    r"-$|\b(nie(mals)?|nicht|keine?|bis zum (Tod|Ende)|never|not|to the death)\b", re.I
)
_SURRENDERS = re.compile(
    r"ergib|ergeben|gibt .{0,40}auf\b|geben .{0,40}auf\b|kapitul|surrender|gives? up", re.I
)

_LOSS = re.compile(r"verl(ust|or|ier)|los[st]|schaden", re.I)
_FRACTIONS = {
    r"drei ?viertel\w*|three quarters": "3/4",
    r"zwei ?drittel\w*|two thirds": "2/3",
    r"viertels?|quarter": "1/4",
    r"drittels?|third": "1/3",
    r"hälfte|halben?|half": "1/2",
}
_LEVELS = {
    "i": 1,
    "ii": 2,
    "iii": 3,
    "iv": 4,
    "ein": 1,
    "erste": 1,
    "zwei": 2,
    "drei": 3,
    "vier": 4,
}
_LEVEL = r"[1-4]|iv|i{1,3}|ein|erste|zwei|drei|vier"
_PAIN = re.compile(
    rf"(?:schmerz|pain)(?:[ -]?(?:stufe|level))? ?\+?({_LEVEL})\b"
    rf"|\b({_LEVEL})(?:e[rn]?|[rn]|te[rn]?|\.)? (?:stufen?|levels?)(?: of)? (?:schmerz|pain)"
    rf"|\b({_LEVEL})(?:e[rn]?|[rn]|te[rn]?|\.)? schmerzstufe"
    rf"|(?:stufe|level) ({_LEVEL}) (?:of )?(?:schmerz|pain)",
    re.I,
)
_FIRST_HARM = re.compile(
    r"erste\w* (verletzung|treffer|wunde|schaden)"
    r"|(sobald|wenn|bei) [^.]{0,30}(verletz|schaden|verwund)"
    r"|first (wound|hit|injury)|(when|if|once) [^.]{0,20}(hurt|injured|wounded|damaged?)",
    re.I,
)
_AT_ONCE = re.compile(r"\b(sofort|immer|stets|immediately|always|at once)\b", re.I)


class Flight(NamedTuple):
    # As `flees_at` takes it. It is empty if the creature would be down by then.
    mark: str
    # Whether the line says more than that.
    is_partial: bool = False


def read_flight(body: str, lep: int, mine: Callable[[list[str]], str]) -> Flight | None:
    """`mine` picks one variant's share of `50/75 %`."""
    worded = body
    for words, fraction in _FRACTIONS.items():
        worded = re.sub(rf"(?i)\b({words})\b", fraction, worded)
    worded = re.sub(r"\b([1-3])/([2-4])\b", _as_percent, worded)
    # Such as "50 % des Rudels".
    worded = re.sub(r"\d+ ?% (?:des|der|of the) (?!Le?P\b|Leben|life)\w+", "", worded)
    shares = re.findall(r"(?<!\d)(100|\d{1,2}) ?(?:%|Prozent|percent|/(?= ?\d+ ?%))", worded)
    points = re.findall(r"(?<![\d/])(\d{1,4}) ?Le?P\b|\bLe?P (\d{1,4})\b", worded)
    levels = ["".join(found).lower() for found in _PAIN.findall(body)]
    lost, has_but = bool(_LOSS.search(body)), bool(NEVER.search(body))
    is_partial = has_but or len(shares) + len(points) + len(levels) > 1
    # A share of something else, such as the pack, is no rule for its own life.
    if shares and re.search(r"Le?P\b|Leben|life|% ?\.?$", worded):
        left = 100 - int(mine(shares)) if lost else int(mine(shares))
        return Flight(f"{left}%" if left > 0 else "", is_partial)
    if points:
        left = lep - int("".join(points[0])) if lost else int("".join(points[0]))
        return Flight(str(left) if left > 0 else "", is_partial)
    if levels:
        level = mine(levels)
        return Flight(f"pain:{_LEVELS.get(level, level)}", is_partial)
    if has_but:
        return None
    if _FIRST_HARM.search(body) and lep > 1:
        return Flight(str(lep - 1), is_partial=True)
    return Flight("100%", is_partial=True) if _AT_ONCE.search(body) else None


def surrenders(body: str) -> bool:
    clauses = re.split(r"[,;.]| aber | but ", body)
    return any(_SURRENDERS.search(each) and not NEVER.search(each) for each in clauses)


def _as_percent(fraction: re.Match[str]) -> str:
    return f"{round_half_up(100 * int(fraction[1]), int(fraction[2]))} %"
