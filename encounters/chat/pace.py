"""When the next request may be sent."""

from collections import deque

# So many requests in so many seconds, each a little inside Discord's limit for a channel.
_LIMITS = ((5, 2.2), (29, 61.0))
# After so many in a minute the rest are spread out, so that the channel never stands still.
_BRISK, _GAP = 18, 5.0
_LONGEST_PAUSE = 60.0


class Pace:
    def __init__(self) -> None:
        self._sent = deque[float](maxlen=_LIMITS[-1][0])
        self._not_before, self._failures = 0.0, 0

    def is_due(self, now: float) -> bool:
        sent = self._sent
        is_full = any(len(sent) >= most and now < sent[-most] + span for most, span in _LIMITS)
        is_busy = len(sent) >= _BRISK and now < sent[-_BRISK] + 60 and now < sent[-1] + _GAP
        return now >= self._not_before and not (is_full or is_busy)

    def answered(self, now: float, wait: float, *, failed: bool) -> None:
        """`wait` is what the service asked for. Each failure in a row doubles the pause."""
        self._sent.append(now)
        self._failures = min(self._failures + 1, 10) if failed else 0
        pause = min(2.0 ** (self._failures - 1), _LONGEST_PAUSE) if failed else 0
        self._not_before = now + max(wait, pause)
