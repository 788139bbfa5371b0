"""The desk: a message or a clock tick comes in; new state and outgoing mail come out.

A mail passes `door` (who wrote it, and may he be answered?) and then `attending` (do all that it asks, or
nothing). To add mail commands, write a module that registers them with `commands.command`, put its wording
in templates/desk/, and import it here.
"""

from referee.desk import account, catalogue, clocks, designing, endings, invitations, reference, talk
from referee.desk.desk import Desk
from referee.desk.errand import House

__all__ = [
    "Desk",
    "House",
    "account",
    "catalogue",
    "clocks",
    "designing",
    "endings",
    "invitations",
    "reference",
    "talk",
]
