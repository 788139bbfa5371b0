"""An audit file in words: one turn with its proofs, or the whole game as a page."""

from referee.replay.one_turn import account
from referee.replay.page import TurnNote, WholeLog, replay_page

__all__ = ["TurnNote", "WholeLog", "account", "replay_page"]
