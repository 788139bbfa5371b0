"""Scenario K, Elite Troops on the Attack."""
