"""An audit file in words: one turn with its proofs, or the whole game as a page."""

from referee.review.account import account
from referee.review.page import replay_page

__all__ = ["account", "replay_page"]
