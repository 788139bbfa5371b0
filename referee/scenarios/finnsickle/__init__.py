"""FinnSickle."""
