"""Seats, invitations, clocks, chat and endings of a game."""
