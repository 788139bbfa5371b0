"""Southern France - Die Hards."""
