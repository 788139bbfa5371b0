"""Campaigns by mail."""
