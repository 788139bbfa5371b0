"""Tournaments by mail. `referee.tournament` has their rules.

A mail or a game's end only changes the stored tournament and marks it due. `rounds.py` then does the rest, in short
steps between other mail.
"""
