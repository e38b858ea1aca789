"""What a rule system offers to the rest of the program."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from msgspec import Struct

from encounters.core import holds, sustaining
from encounters.core.abilities import Repertoire
from encounters.core.actions import Action
from encounters.core.dice import at_grade
from encounters.core.effects import read_effect
from encounters.core.ground import expose
from encounters.core.health import upkeep
from encounters.core.map.terrain import FIXED_SIGNS
from encounters.core.mechanics.counters import find_counter
from encounters.core.model.presentation import Presentation
from encounters.core.model.sheets import Gear, Reserve, Shelf, Trait
from encounters.core.model.state import Combatant, F, Fight
from encounters.core.play.scene import R, Ruleset, Scene
from encounters.core.spells import Magic
from encounters.core.targets import MOD
from encounters.core.traits import moments, steady
from encounters.core.traits.checking import check_trait
from encounters.core.wording import Msg, Refusal, Text


class Result(Struct, frozen=True):
    """How a check came out."""

    what: Text
    # 0 for a failure. Of two that succeed, the higher wins.
    grade: int
    # The grade in the system's own terms, if it has any.
    figure: Msg | None = None


class System(Ruleset[F, R]):
    """A rule system under one set of house rules."""

    key: ClassVar[str]
    # The keys of its attack values.
    attack_keys: ClassVar[tuple[str, ...]]
    # The keys that are modifiers, for which `+2` is a value like any other.
    signed_keys: ClassVar[tuple[str, ...]]
    # The kinds of roll and of choice that a command can answer beforehand.
    dice_kinds: ClassVar[tuple[str, ...]]
    choice_kinds: ClassVar[tuple[str, ...]] = ()
    # Headings and widths for `cells`.
    columns: ClassVar[tuple[tuple[str, int], ...]]
    # What `set` can change besides the sheet, for `adjust` to apply.
    play_keys: ClassVar[tuple[str, ...]] = ()

    # A fighter's own fields that outlast the fight, besides the tracks.
    lasting: ClassVar[tuple[str, ...]] = ()
    # Whether a spell's targets always share one roll.
    casts_together: ClassVar[bool] = False
    # The counter that pays for rolling again, in a system that allows it.
    luck: ClassVar[str] = ""
    # The kinds of roll that it buys again.
    second_chances: ClassVar[tuple[str, ...]] = ()
    # What a new hero's sheet begins with.
    hero_values: ClassVar[Mapping[str, int]] = {}
    fighter: ClassVar[type[Combatant]]
    rules_record: ClassVar[type[Struct]]
    presentation: ClassVar[Presentation]
    # What its own sentences are to the story. One that is not listed is told as it stands.
    deeds: ClassVar[Mapping[str, str]] = {}

    @cached_property
    def actions(self) -> dict[str, Action]:
        return {action.verb: action for action in self.list_actions()}

    @abstractmethod
    def list_actions(self) -> Iterator[Action]: ...

    def check_rules(self) -> None:
        """Refuse house rules whose parts do not fit together."""
        signs = dict(FIXED_SIGNS)
        for key, kind in self.terrains.items():
            if signs.setdefault(kind.sign, key) != key or key in FIXED_SIGNS.values():
                raise Refusal("error.sign_taken", key=f"terrain.{key}", sign=kind.sign)

    @cached_property
    def grantable(self) -> list[str]:
        return [verb for verb, action in self.actions.items() if action.is_data]

    # Traits, holds and lasting spells

    def follow_up(self, scene: Scene[F, Any]) -> None:
        if _has_ties(scene.fight):
            steady.renew(scene)
            moments.after_harm(scene)
            holds.loosen(scene)
            sustaining.let_lapse(scene)
            steady.renew(scene)

    def begin_turn(self, scene: Scene[F, Any], fighter: F) -> None:
        """What is due in any system: traits, the upkeep of spells, conditions, and the ground."""
        if fighter.sheet.traits:
            steady.renew(scene)
            moments.at_turn(scene, scene[fighter.id])
            fighter = scene.change(fighter, stopped=(), stopped_in_turn=fighter.stopped)
        if fighter.recent:
            sustaining.pay_upkeep(scene, fighter)
            fighter = scene[fighter.id]
        upkeep(scene, fighter)
        if fighter.position:
            expose(scene, fighter, turn_of=fighter.id)

    @cached_property
    def escape(self) -> Action:
        return Action(
            "escape",
            self._escape,
            (MOD,),
            cost=1,
            blocked=holds.not_held,
            offered=lambda _, who: bool(holds.holds_on(who)),
        )

    def _escape(self, scene: Scene[F, Any], actor: F, mod: int = 0) -> None:
        for hold in holds.holds_on(actor)[:1]:
            if self.check(scene, actor, hold.hold, mod, secret=False).grade:
                holds.free(scene, actor, hold)
                holder = scene.fight.combatants.get(0 if hold.kept else hold.source or 0)
                if holder and not holder.hidden:
                    scene.tell("log.escapes_from", scene[actor.id], holder, public=True)
                else:
                    scene.tell("log.escapes", scene[actor.id], public=True)
            else:
                scene.tell("log.struggles", actor, tone="miss", public=True)

    @abstractmethod
    def resist_named(self, typed: str) -> None:
        """Refuse what a trait cannot be resisted with."""

    @abstractmethod
    def resistible(self) -> Sequence[str]:
        """The words worth offering for that."""

    # Checks and rest

    @abstractmethod
    def check(
        self, scene: Scene[F, Any], fighter: F, what: str, mod: int, *, secret: bool
    ) -> Result:
        """Roll on a talent, a value or a number. A positive `mod` is harder."""

    @abstractmethod
    def checkable(self, fighter: F) -> Sequence[str]:
        """The words worth offering for a check."""

    def has_luck(self, fighter: F) -> bool:
        stock = self.luck and find_counter(self.layout, fighter, self.luck)
        return bool(stock and stock.value)

    def night_dice(self) -> str:
        """What a night gives back of life and of each counter that rests, if the rules say."""
        return ""

    # Sheets

    @abstractmethod
    def enlist(self, sheet: Any, **values: Any) -> F:
        """A fresh fighter from a sheet."""

    def expand(self, sheet: Any, values: Mapping[str, Any]) -> Mapping[str, Any]:
        """Spell out typed values that stand for several."""
        return values

    def assign(self, sheet: Any, values: Mapping[str, Any], shelf: Shelf, held: str = "") -> Any:
        """The sheet with typed values applied."""
        changed = self.layout.assign(sheet, self.expand(sheet, values), shelf, held)
        known = {piece for _, piece in self.layout.gear(sheet)}
        for _, piece in self.layout.gear(changed):
            # A mistake is pointed out now, and not in the middle of a fight.
            if piece not in known:
                self.check_piece(changed, piece)
        if ":" in (changed.flees_at or "") and "pain" not in self.conditions():
            raise Refusal("error.no_pain")
        return changed

    def check_piece(self, sheet: Any, piece: Gear) -> None:
        if isinstance(piece, Magic | Reserve) and piece.effect:
            read_effect(self, at_grade(piece.effect, 1))
        if isinstance(piece, Trait):
            check_trait(self, sheet, piece, self.grantable)
            if piece.resist:
                self.resist_named(piece.resist)

    def refit(self, before: Any, after: Any, typed: Mapping[str, str], shelf: Shelf) -> Any:
        """The sheet `after`, with what follows from someone in a fight changing gear."""
        return after

    @abstractmethod
    def receive(self, scene: Scene[F, Any], fighter: F, piece: Gear) -> None:
        """Put someone else's piece on the sheet. What is in hand stays there."""

    def doubts(self, sheet: Any) -> list[Msg]:
        """Values that exclude each other, and which of them counts."""
        return []

    @abstractmethod
    def rs(self, fighter: F) -> int: ...

    def stock(self) -> Sequence[tuple[Sequence[str], Gear]]:
        """Gear that the rules themselves define, with the names it goes by."""
        return ()

    def adjust(self, scene: Scene[F, Any], fighter: F, key: str, typed: str) -> None:
        """Set one of `play_keys`."""

    # What is shown

    @abstractmethod
    def derived(self, fighter: F) -> dict[str, int | str]:
        """The values that the rules work out from the sheet."""

    def gear_derived(self, fighter: F, piece: Gear) -> dict[str, int | bool]:
        return {}

    def quality(self, fighter: F) -> int | None:
        """What wear can take from a fighter's gear, in a system that has wear."""
        return None

    @abstractmethod
    def cells(self, fighter: F) -> tuple[Text, ...]: ...

    @abstractmethod
    def badges(self, fighter: F) -> list[Text]:
        """What the grid shows of a fighter's state besides its status and conditions."""

    @abstractmethod
    def repertoire(self) -> Repertoire[F]: ...


def _has_ties(fight: Fight[F]) -> bool:
    """Most fights have nothing to follow up."""
    for who in fight.combatants.values():
        if who.sheet.traits or who.summoned:
            return True
        if who.conditions and any(held.source or held.trait for held in who.conditions):
            return True
    return False
