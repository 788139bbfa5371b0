"""Sorting a mail's lines into orders, conditions, settings and chatter."""
