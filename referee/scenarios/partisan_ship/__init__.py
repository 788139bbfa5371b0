"""Partisan Ship."""
