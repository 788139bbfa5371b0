"""Bounces, lost mail, and repeating the host's acts after a restore."""
