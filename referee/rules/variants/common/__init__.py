"""Building blocks that any scenario file can name."""
