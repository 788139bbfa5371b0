"""Nightmare in Stalingrad. Its Booby Traps, Pillbox and sappers are in rules/variants/common/ruined_town.py."""
