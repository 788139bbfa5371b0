"""Scenario W, Surprise Attack."""
