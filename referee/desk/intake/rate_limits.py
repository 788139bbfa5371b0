"""How much mail anyone can make the referee send. Counts go by arrival times."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from referee.desk.context import Context
from referee.store import people

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    period: timedelta = DAY
    ends_loops: bool = False  # it holds even where the host has lifted the limits
    in_a_row: bool = False  # the period runs from the latest mail, so that a slow loop ends too

    def key(self, context: Context, who: str) -> bytes:
        return context.tx.keys.derive("tally", self.name, who)[:16]

    def excess(self, context: Context, who: str = "", about: str = "") -> int:
        """Count one more, or from one if `about` has changed.

        Returns how far that is beyond the limit: 0 for the last that is allowed.
        """
        if not (self.ends_loops or context.config.limited):
            return -self.most
        key, subject, session = self.key(context, who), self.key(context, about), context.tx.session
        stored = people.tally(session, key)
        count, last_subject, until = stored or (0, b"", context.now)
        if until <= context.now or last_subject != subject:
            count, until = 0, context.now + self.period
        count += 1
        if self.in_a_row and count <= self.most:
            until = context.now + self.period
        people.put_tally(session, key, count, subject, until, new=not stored)
        return count - self.most

    def allows(self, context: Context, who: str = "") -> bool:
        return self.excess(context, who) <= 0


def clear(context: Context, counts: Sequence[Limit], *whose: str) -> None:
    people.drop_tallies(context.tx.session, [limit.key(context, who) for limit in counts for who in whose])


IDLE = Limit("mails that ask nothing", 20, ends_loops=True, in_a_row=True)
IDLE_ALIKE = Limit("mails that ask nothing, in the same words", 5, ends_loops=True, in_a_row=True)
FRUITLESS = Limit("mails that move no game", 300, ends_loops=True, in_a_row=True)
FRUITLESS_ALIKE = Limit("mails that move no game, in the same words", 30, ends_loops=True, in_a_row=True)
DOUBTFUL = Limit("unproved mails that may be a responder's", 20, ends_loops=True)
AFTER_STOP = Limit("answers after stop", 2, timedelta(days=30), ends_loops=True)

RATE = Limit("mails from a player", 120, timedelta(hours=1))
TO_PLAYER = Limit("answers to a player's unproved mail", 10)
TO_STRANGER = Limit("answers to a stranger", 3)
TO_STRANGERS = Limit("answers to all strangers", 100)
LINKS = Limit("questions to an address about its other spellings", 5)
INVITATIONS_FROM = Limit("invitations from a player", 10)
INVITATIONS_TO = Limit("invitations to an address", 5)
SLIPS = Limit("dice and envelopes from a player to those who want them", 200)
WATCHING = Limit("requests to watch a game", 10)
PUBLISHING = Limit("requests to publish one game", 1)
INVITATIONS = Limit("all invitations", 100)
