"""An unofficial play-by-email referee for Up Front."""
