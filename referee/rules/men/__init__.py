"""Morale, rallying, leaders, crews and weapons (10, 11, 15, 18)."""
