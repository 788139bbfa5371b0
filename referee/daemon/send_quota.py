"""Staying under the provider's sending quota, and sharing out the last of it."""

from collections import Counter, deque
from collections.abc import Iterable
from datetime import datetime, timedelta

SHORT = 0.75  # of the quota; beyond it solo games wait, and so does anyone who has had more than his share
ASK_AGAIN = timedelta(minutes=10)


class Quota:
    """At most `limit` mails in any span of `period`."""

    def __init__(self, period: timedelta, limit: int, sent: Iterable[tuple[datetime, str]] = ()) -> None:
        self.period, self.limit = period, limit
        self._sent = deque(sent)
        self._each = Counter(recipient for _, recipient in self._sent)

    def spend(self, recipient: str, when: datetime) -> None:
        self._sent.append((when, recipient))
        self._each[recipient] += 1

    def used(self, now: datetime) -> int:
        while self._sent and abs(now - self._sent[0][0]) >= self.period:  # the date may have gone back
            recipient = self._sent.popleft()[1]
            self._each[recipient] -= 1
            if not self._each[recipient]:
                del self._each[recipient]
        return len(self._sent)

    def spent_until(self, now: datetime) -> datetime | None:
        return self._sent[-self.limit][0] + self.period if self.used(now) >= self.limit else None

    def is_short(self, now: datetime) -> bool:
        """A limit by the minute only sets the pace: the order of the line shares that out."""
        return self.period >= timedelta(hours=1) and self.used(now) >= SHORT * self.limit

    def must_wait(self, recipient: str, low: bool, now: datetime) -> bool:
        """One share is kept for whoever has yet to write."""
        return self.is_short(now) and (low or self._each[recipient] >= self.limit / (len(self._each) + 1))
