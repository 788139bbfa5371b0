"""Tables for the host's acts, for people who have a part in a game without a seat, and for games played elsewhere."""
