"""Iwo Jima."""
