"""Scenario P, Evacuation."""
