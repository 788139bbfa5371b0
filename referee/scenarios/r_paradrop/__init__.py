"""Scenario R, Paratroop Drop. Its data is in rules/data/scenarios/R.toml."""
