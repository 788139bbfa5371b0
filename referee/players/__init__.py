"""The automatic players. Each gets a seat's view and its legal orders, never the game."""
