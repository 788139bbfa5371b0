"""Settling what a mention means from the words around it."""
