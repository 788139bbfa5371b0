"""Germany - The Colmar Pocket."""
