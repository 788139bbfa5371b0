"""The notation: text to orders, and orders back to text. See docs/notation.md."""

from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.reading import clauses, read, readable
from referee.orders.writing import write

__all__ = ["Ambiguous", "Unreadable", "clauses", "read", "readable", "write"]
