"""Telling what the sender wrote from what he quoted."""
