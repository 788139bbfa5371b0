"""A player's mail at the table: his lines, his standing orders, and the rehearsal that checks them first."""

from referee.play.match import Match
from referee.play.parsing.chatter import end_of_talk, looks_like_order, rejoin

__all__ = ["Match", "end_of_talk", "looks_like_order", "rejoin"]
