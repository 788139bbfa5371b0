"""Trouble with the referee's own mail account, and with the services that it depends on."""
