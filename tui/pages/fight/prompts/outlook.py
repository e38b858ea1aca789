"""What a question says of the roll ahead: the number needed, and the odds."""

from collections.abc import Sequence

from encounters.commands.language import Command
from encounters.core.play.scene import Forbidden
from encounters.core.questions import Roll, V
from encounters.core.wording import Refusal, say, title, tr
from encounters.log.entries import arithmetic
from tui.kit.text import Line, abridged, flow, length, plain, size, wrap
from tui.pages.fight.session import Session
from tui.pages.fight.target import likely_target
from tui.views.grid import brief
from tui.views.results import in_brief, odds_summary, percent, remarks_on

# The lines that traits may take up in a question.
_REMARKS = 2


def needed(roll: Roll[V]) -> Line:
    """`Sword: ANW 14 + BK 2 − SG 4 = 12 or less`"""
    if roll.adds_up:
        added = arithmetic((("", 0), *roll.terms)).removeprefix("0")
        return (f" {title(roll.name)}: ", ""), (f"{roll.dice.bare}{added}", "strong")
    if roll.needed is None:
        return plain(f" {title(roll.name)}")
    terms = tuple(term for n, term in enumerate(roll.terms) if term[1] or not n)
    sum_ = f"{arithmetic(terms)} = " if len(terms) > 1 else ""
    return (f" {title(roll.name)}: {sum_}", ""), (tr("fight.or_less", needed=roll.needed), "strong")


def whole(line: Line, width: int) -> list[Line]:
    """A sum is broken and never cut, since it ends in the number that matters."""
    if length(line) <= width:
        return [line]
    *start, (end, look) = line
    *lines, last = wrap(
        "".join(text for text, _ in start).strip() or end.strip(), width - size(end) - 1
    )
    return [*lines, (*last, (f" {end}", look))] if start else [*lines, last]


def matchup(roll: Roll[V]) -> str:
    if roll.who and roll.target:
        return f"{brief(roll.who)} → {brief(roll.target)}"
    if roll.who and roll.against:
        return tr("fight.against", name=brief(roll.who), other=brief(roll.against))
    return brief(roll.who) if roll.who else ""


def with_odds(session: Session, command: Command | None, line: Line, width: int) -> list[Line]:
    """A line is kept for the odds, so that nothing jumps when they arrive."""
    lines = whole(line, width)
    if command is None or not session.language.actions[command.verb].strikes:
        return lines
    odds = session.forecast.of(command)
    if not odds:
        return [*lines, ()]
    remarks = remarks_on(session.system, odds)
    if remarks[_REMARKS:]:
        remarks[_REMARKS - 1 :] = [" · ".join(remarks[_REMARKS - 1 :])]
    lines += [line for text in remarks for line in abridged(text, width, "warn")]
    if odds[1:]:
        return [*lines, *flow((plain(f"{brief(o.target)} {in_brief(o)}") for o in odds), width)]
    return [*lines, ((" ", ""), *odds_summary(odds[0]))]


def brief_odds(session: Session, command: Command) -> str:
    odds = session.forecast.of(command)
    return in_brief(odds[0]) if odds else ""


def share_odds(session: Session, shares: Sequence[Command], chosen: Command) -> str:
    """For one way to split a pool: the chances to hit the likeliest foe, and to be hit by them."""
    fight, actor = session.fight, session.actor
    enemies = [who.id for who in fight.enemies(actor) if not who.hidden] if actor else []
    if not (actor and (foe := likely_target(session.encounter, actor, enemies))):
        return ""
    figures = []
    for sign, by, at in (("→", actor.id, foe), ("←", foe, actor.id)):
        for verb in ("attack", "cast"):
            blow = Command(verb, {"target": (f"#{at}",)}, by=f"#{by}")
            found = [
                session.forecast.of(blow, after=each) for each in (shares[0], shares[-1], chosen)
            ]
            chances = [odds[0].hit for odds in found if odds]
            # A pool for spells does nothing for a sword.
            if chances[2:] and chances[0] != chances[1]:
                figures.append(f"{sign}{percent(chances[2])}")
                break
    return f"({' '.join(figures)})" if figures else ""


def preview(session: Session, command: Command, width: int) -> list[Line]:
    """The first roll that a command would lead to, with the odds."""
    try:
        question = session.encounter.preview(command)
    except Forbidden as forbidden:
        return [plain(f" {say(forbidden.rule)}.", "warn"), ()]
    except Refusal as refusal:
        return [plain(f" {refusal}", "warn"), ()]
    return with_odds(
        session, command, needed(question) if isinstance(question, Roll) else (), width
    )
