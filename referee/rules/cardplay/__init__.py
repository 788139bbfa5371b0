"""The deck, the hand and discards (2.2, 4.3, 4.4)."""
