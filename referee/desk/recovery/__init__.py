"""Bounces, the host's commands about people, and the games that a restore could not bring up to date."""
