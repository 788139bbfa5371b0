"""A campaign's audit file, and verifying it."""
