"""Salerno - You Never Know Whom You Might Meet."""
