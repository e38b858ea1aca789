"""What happens to a bug: one line for the GM, and the traceback in a file."""

import tempfile
import traceback
from contextlib import suppress

from encounters.core.spelling import clean
from encounters.core.wording import tr


def report_fault(error: Exception) -> str:
    where = "–"
    with (
        suppress(OSError),
        tempfile.NamedTemporaryFile("w", prefix="kampfrunde-", suffix=".log", delete=False) as file,
    ):
        file.writelines(traceback.format_exception(error))
        where = file.name
    return tr("cli.fault", what=clean(repr(error))[:80], path=where)
