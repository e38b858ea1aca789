"""What the story is made of: the sentences that a reader may know, and what each is to it."""

from typing import NamedTuple

from msgspec.structs import replace

from encounters.core.model.events import Reckoned, Role, Rolled, Told
from encounters.core.play.history import Step
from encounters.core.system import System
from encounters.core.wording import Arg
from encounters.log.entries import marks
from encounters.log.glossary import names_translated, translated
from encounters.log.players import as_players_see, seen_marks

# A system adds its own. Whatever is not listed is told as the full log has it.
_KINDS = {
    **dict.fromkeys(("casts", "casts_self", "casts_at"), "cast"),
    **dict.fromkeys(("heals", "heals_self"), "heal"),
    **dict.fromkeys(("pushed", "pushed_to"), "push"),
    **dict.fromkeys(("narration", "note", "note_on", "rolls"), "narration"),
    **dict.fromkeys(("door_open_by", "door_shut_by"), "door"),
    "attacks_area": "area",
    "unseen_hit": "unseen hit",
    "unseen_glance": "unseen no_effect",
    "unseen_miss": "unseen miss",
    "no_effect": "no_effect",
    "suffers": "suffer",
    "condition": "condition",
    "moves": "move",
    **dict.fromkeys(("faces", "placed", "idle", "delays", "wields", "initiative"), "detail"),
    **dict.fromkeys(("condition_ends", "keeps_up", "fails_to_resist", "starts", "cast"), "detail"),
    **dict.fromkeys(("counter", "spends", "regains", "holds", "changes_armour"), "detail"),
    **dict.fromkeys(("goes_before", "goes_after", "swap"), "detail"),
}
_SHARED = {f"log.{key}": kind for key, kind in _KINDS.items()} | {
    "status.active": "rise",
    **{f"status.{status}": "fall" for status in ("down", "unconscious", "dead")},
}


class Deed(NamedTuple):
    kind: str
    # "passing", "counter" or "unseen", for an attack that is not an ordinary one.
    occasion: str
    # With the names of what ships in the reader's language.
    told: Told
    marks: tuple[str, ...]
    # The weapon, as its owner's sheet has it.
    weapon: str

    @property
    def points(self) -> int:
        """0 unless the reader may know them."""
        points = dict(self.told.figure.args).get("points") if self.told.figure else 0
        return points if isinstance(points, int) else 0

    def value(self, name: str) -> Arg:
        return dict(self.told.text.args).get(name, "")


def deed_of(system: System, step: Step, told: Told, *, gm: bool) -> Deed | None:
    """The players' story is made only of what their allowlist lets through."""
    seen = told if gm else as_players_see(told)
    if seen is None or (gm and told.echo):
        return None
    key = seen.text.key
    occasion, _, kind = (system.deeds.get(key) or _SHARED.get(key, "")).rpartition(" ")
    if seen.tone in ("round", "turn"):
        kind = "end" if key.startswith("log.ends_") else seen.tone
    elif gm and not kind and seen.tone == "info" and not seen.public:
        kind = "detail"
    marked = marks(step, seen.workings) if gm else seen_marks(step, seen)
    return Deed(kind, occasion, _translated(seen, kind), marked, seen.means)


def _translated(told: Told, kind: str) -> Told:
    return replace(
        told,
        text=told.text if kind == "narration" else names_translated(told.text),
        actor=told.actor and _named(told.actor),
        target=told.target and _named(told.target),
        others=tuple(map(_named, told.others)),
        means=translated(told.means),
        workings=tuple(map(_worded, told.workings)),
    )


def _named(role: Role) -> Role:
    return role if role.hero else replace(role, name=translated(role.name))


def _worded(part: Rolled | Reckoned) -> Rolled | Reckoned:
    if isinstance(part, Reckoned):
        return part
    return replace(
        part, name=names_translated(part.name), open_name=names_translated(part.open_name)
    )
