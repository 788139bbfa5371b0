"""Night Jungle Assault, on Guadalcanal. Its rules are all shared ones."""
