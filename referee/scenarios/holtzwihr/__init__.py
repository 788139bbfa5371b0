"""Audie at Holtzwihr."""
