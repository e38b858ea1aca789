"""What a reader or writer may look up. None of them can reach the GM's entries."""

from typing import Protocol

from encounters.core.model.sheets import Shelf
from encounters.core.system import System


class Reference(Protocol):
    def system(self, rules: str) -> System: ...
    def shelf(self, system: System) -> Shelf: ...
    def is_shipped(self, rules: str, kind: str, name: str) -> bool: ...
