"""Bir Hacheim. Its scoring and weapon pits are in rules/variants/common/net_scoring.py."""
