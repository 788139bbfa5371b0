"""Scenario K, Elite Troops on the Attack. Its data is in rules/data/scenarios/K.toml."""
