"""Anzio - The Big Prize."""
