"""Anzio - Intelligence Wants a Prisoner."""
