"""The data files that lie in our packages."""

import sys
from pathlib import Path


def shipped_text(module: str, name: str) -> str:
    """The file beside a module. Importing importlib.resources for this would slow start-up."""
    return Path(str(sys.modules[module].__file__)).parent.joinpath(name).read_text("utf-8")
