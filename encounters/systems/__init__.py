"""The rule systems, by the key that commands and saves know them under."""

from typing import Any

from encounters.core.system import System
from encounters.core.wording import include
from encounters.systems.dsa.system import Dsa
from encounters.systems.three_d6.system import ThreeD6

include(__name__)

# Here each system's own types are forgotten. From here on, code sees what the core knows.
SYSTEMS: dict[str, type[System[Any, Any]]] = {system.key: system for system in (ThreeD6, Dsa)}
