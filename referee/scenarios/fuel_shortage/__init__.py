"""Fuel Shortage."""
