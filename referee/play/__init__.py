"""A player's mail in a game: reading its lines, checking them in a dry run, holding them and playing them."""

from referee.play.match import Match
from referee.play.parsing.wrapping import end_of_talk, looks_like_order, rejoin

__all__ = ["Match", "end_of_talk", "looks_like_order", "rejoin"]
