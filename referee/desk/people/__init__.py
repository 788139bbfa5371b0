"""A person's name, address and settings, and help."""
