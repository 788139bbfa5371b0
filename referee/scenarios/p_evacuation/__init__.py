"""Scenario P, Evacuation. Its data is in rules/data/scenarios/P.toml."""
