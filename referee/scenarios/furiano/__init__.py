"""Sicily - Crossing the Furiano River."""
