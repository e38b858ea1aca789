"""The rule systems, by the key that commands and saves know them under."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any, TypeVar

from encounters.core.model.presentation import Presentation
from encounters.core.system import System
from encounters.core.wording import include
from encounters.systems import dsa, three_d6

T = TypeVar("T")

include(__name__)

_PACKAGES = {"3w6": three_d6, "dsa": dsa}


class _Parts(Mapping[str, T]):
    """One part of each system, imported when it is asked for. A fight needs only its own."""

    def __init__(self, module: str) -> None:
        self._module = module

    def __getitem__(self, key: str) -> T:
        module = import_module(f"{_PACKAGES[key].__name__}.{self._module}")
        part: T = getattr(module, self._module.upper())
        return part

    def __contains__(self, key: object) -> bool:
        return key in _PACKAGES

    def __iter__(self) -> Iterator[str]:
        return iter(_PACKAGES)

    def __len__(self) -> int:
        return len(_PACKAGES)


# Here each system's own types are forgotten. From here on, code sees what the core knows.
SYSTEMS = _Parts[type[System[Any, Any]]]("system")
PRESENTATIONS = _Parts[Presentation]("presentation")
