"""Verifying one game's audit file."""
