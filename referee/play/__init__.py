"""A player's mail at the table: his lines, his standing orders, and the rehearsal that checks them first."""

from referee.play.lines import looks_like_order, rejoin
from referee.play.match import Match

__all__ = ["Match", "looks_like_order", "rejoin"]
