"""Dice and sealed envelopes by mail."""
