"""The game of Up Front. No I/O, no clock, and no randomness of its own: start at engine.py."""
