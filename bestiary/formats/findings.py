"""What every reader gives: entries, what it had to skip, and remarks on the whole source."""

from typing import NamedTuple

from bestiary.entry import Entry
from encounters.core.wording import Msg, Text, msg


class Found(NamedTuple):
    entry: Entry
    # Where it stands in the source, such as its row.
    place: Text
    # What was read, and what had to be assumed.
    remarks: tuple[Msg, ...] = ()
    # Whether the source is another program's, and so knows nothing of what the GM has added.
    merges: bool = False


class Skipped(NamedTuple):
    place: Text
    why: Msg

    @property
    def reason(self) -> Msg:
        return msg("error.in_file", path=self.place, why=self.why)


Finding = Found | Skipped | Msg
