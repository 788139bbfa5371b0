"""What the host and his deputies do. The shell and the `host` mail commands call the same functions."""
