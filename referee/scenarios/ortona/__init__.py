"""Ortona."""
