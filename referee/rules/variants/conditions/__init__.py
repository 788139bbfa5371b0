"""Night, climate and weather."""
