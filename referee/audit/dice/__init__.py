"""Provable dice, and the signed slips that carry them."""
