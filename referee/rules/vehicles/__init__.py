"""Vehicles and guns (28, 29, 34)."""
