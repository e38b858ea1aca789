"""The rule systems, by the key that commands and saves know them under."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from encounters.core.system import System
from encounters.core.wording import include

# Their wording is needed whichever is played.
from encounters.systems import dsa, three_d6  # noqa: F401

include(__name__)

# Here each system's own types are forgotten. From here on, code sees what the core knows.
_Kind = type[System[Any, Any]]


def _three_d6() -> _Kind:
    from encounters.systems.three_d6.system import ThreeD6

    return ThreeD6


def _dsa() -> _Kind:
    from encounters.systems.dsa.system import Dsa

    return Dsa


class _Systems(Mapping[str, _Kind]):
    """Each is imported when it is asked for, as a fight needs only its own."""

    def __init__(self, loaders: Mapping[str, Callable[[], _Kind]]) -> None:
        self._loaders = loaders

    def __getitem__(self, key: str) -> _Kind:
        return self._loaders[key]()

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)


SYSTEMS = _Systems({"3w6": _three_d6, "dsa": _dsa})
