"""Baraque de Fraiture."""
