"""The game of Up Front. No I/O, no clock, and no randomness of its own: start at table.py."""

VERSION = "1"  # goes up whenever a ruling changes
