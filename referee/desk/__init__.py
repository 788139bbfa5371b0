"""The desk: a mail or a clock tick comes in; new state and outgoing mail come out.

Start with `intake/receive.py`, which shows a mail's way through, and `registry.py`, which lists every command and hook.

intake     who wrote a mail, what it asks, and the checks that it must pass
games      seats, clocks, invitations, endings and disputes of any game, known only through `games/protocol.py`
upfront    the only folder that knows Up Front: its matches, campaigns and scenarios
people     names, addresses and help
club       the ladder, ratings and open challenges, and the same for games played elsewhere
host       what the host and his deputies do, from the shell or by mail
guests     substitutes, watchers, notes for the replay, and consent to publishing
dice       rolls, sealed envelopes and plots for other games
tournaments  entries, rounds and deadlines
recovery   bounces, restores and forgetting a person

The wording of all this is in templates/desk/.
"""

from referee.desk.config import HostConfig
from referee.desk.desk import Desk

__all__ = ["Desk", "HostConfig"]
