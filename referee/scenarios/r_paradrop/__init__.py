"""Scenario R, Paratroop Drop."""
