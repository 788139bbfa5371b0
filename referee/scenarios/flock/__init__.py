"""Getting the Flock Out."""
