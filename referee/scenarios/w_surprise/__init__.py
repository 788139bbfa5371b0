"""Scenario W, Surprise Attack. Its data is in rules/data/scenarios/W.toml."""
