"""Anzio - Expand the Bridgehead."""
