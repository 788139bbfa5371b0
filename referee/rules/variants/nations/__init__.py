"""National rules and troop types."""
